// The log and chat, where they slide over the felt: they must never hide what needs an answer.

import "./lists.js";

const side = document.getElementById("side");
const toggle = document.querySelector('[data-toggle="side"]');
const isOpen = () => side.classList.contains("open");

function setOpen(open) {
  if (!open && side.contains(document.activeElement)) toggle.focus();
  side.classList.toggle("open", open);
  toggle.setAttribute("aria-expanded", open);
  toggle.classList.remove("unread");
  fit();
}

/** Down to a draw offer, or else to the line that says whose turn it is. */
function fit() {
  if (!isOpen()) return;
  const floor = [...document.querySelectorAll(".notes, .turn")].find((part) => part.offsetHeight);
  const room = floor && floor.getBoundingClientRect().top - side.getBoundingClientRect().top;
  side.style.setProperty("--room", floor ? `${room - 2}px` : "");
}

toggle.addEventListener("click", () => setOpen(!isOpen()));
side.querySelector(".shut").addEventListener("click", () => setOpen(false));
document.querySelector("main").addEventListener("click", () => isOpen() && setOpen(false));
addEventListener("keydown", ({ key }) => key === "Escape" && isOpen() && setOpen(false));
addEventListener("resize", fit);

document.getElementById("room")?.addEventListener("frame", ({ detail: frame }) => {
  const isTyping = side.querySelector("input")?.value;
  if (isOpen() && frame.querySelector(".scene, .question, .opened") && !isTyping) setOpen(false);
  fit();
});
