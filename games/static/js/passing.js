// One device, passed round. Whoever has the turn sits nearest, and nothing is left of the last player's.

import { dismiss } from "./notices.js";

const SIDES = { 2: ["near", "far"], 3: ["near", "left", "right"], 4: ["near", "left", "far", "right"] };
const COVER_SETTLES = 900;
const room = document.getElementById("room");
const chairs = [...room.querySelectorAll(".chair")].sort((a, b) => a.dataset.seat - b.dataset.seat);

function seatNearest(seat) {
  const [near, ...others] = [...chairs.slice(seat), ...chairs.slice(0, seat)];
  if (near.matches(".near")) return;
  [near, ...others].forEach((chair, step) => (chair.className = `chair ${SIDES[chairs.length][step]}`));
  room.querySelector(".middle").after(near);
  room.querySelector(".others").append(...others);
}

room.addEventListener("frame", ({ detail: frame }) => {
  const near = frame.getElementById("version")?.dataset.near;
  if (near) seatNearest(Number(near));
  if (!frame.querySelector(".cover")) return;
  // Its button arrives where the last player's cards were, perhaps under their finger.
  const cover = room.querySelector(".cover");
  cover.classList.add("arriving");
  setTimeout(() => cover.classList.remove("arriving"), COVER_SETTLES);
  dismiss();
  for (const id of ["announcer", "latest"]) document.getElementById(id).replaceChildren();
  document.getElementById("latest").removeAttribute("title");
});
