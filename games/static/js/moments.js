// The big moments, each with a motion, a sound and a vibration. moments.css draws the motions.

import { isStill } from "./motion.js";
import { isMuted, sound } from "./sounds.js";

const VIBRATIONS = { drop: [30], break: [70, 40, 110], mend: [20, 40, 20], brink: [40, 80, 40], win: [50, 50, 50, 50, 180], loss: [140] };
const LONGEST = 1200;
const LAST_LOOK = 800; // at the winning move, before the end screen covers it
const room = document.getElementById("room");
const seatsOnTheBrink = () => [...room.querySelectorAll(".chair:has(.brink)")];
let onTheBrink = seatsOnTheBrink();
let hasEnded = !!room.querySelector(".end");

function mark(name, element) {
  sound(name);
  if (isStill()) return;
  if (!isMuted() && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(VIBRATIONS[name]);
  element?.setAttribute("data-moment", name);
  setTimeout(() => element?.dataset.moment === name && delete element.dataset.moment, LONGEST);
}

function markTheEnd(end, wasAMove) {
  if (wasAMove && !isStill()) {
    room.classList.add("finishing");
    setTimeout(() => {
      room.classList.remove("finishing");
      if (document.activeElement === document.body) end.querySelector("h2").focus({ preventScroll: true });
    }, LAST_LOOK);
  }
  if (end.matches(".triumph")) mark("win");
  else if (end.matches(".defeat")) mark("loss");
}

room.addEventListener("frame", ({ detail: frame }) => {
  const isNews = !frame.getElementById("signature"); // a new socket's first frame tells of the past
  const moments = isNews ? [...frame.querySelectorAll("#log > [data-moment]")].slice(-2) : [];
  for (const line of moments) {
    const [name, bank] = line.dataset.moment.split(" ");
    mark(name, document.getElementById(bank).firstElementChild);
  }
  if (isNews && !moments.length && frame.querySelector("#log > [data-path]")) sound("card");

  const arrived = seatsOnTheBrink().filter((chair) => !onTheBrink.includes(chair));
  onTheBrink = seatsOnTheBrink();
  if (isNews && arrived.length) mark("brink", arrived[0]);

  const end = room.querySelector(".end");
  if (end && !hasEnded) markTheEnd(end, moments.length > 0);
  hasEnded = !!end;
});
