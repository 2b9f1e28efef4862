// The line beside the piles: the latest news or, after a time away, all of it since the player's turn.

import { ask } from "./connection.js";
import { announce } from "./notices.js";

const AWAY = 10_000;
const room = document.getElementById("room");
const latest = document.getElementById("latest");
let hiddenAt = performance.now();
let isSkipping = false;

function say(text, isAlarming) {
  latest.textContent = latest.title = text;
  latest.classList.toggle("alarm", isAlarming);
}

/** What the player lost stays on show until they move. Otherwise it is the last news worth telling. */
function showLatest() {
  const log = [...document.getElementById("log").children];
  const sinceMyMove = log.slice(log.findLastIndex((line) => line.matches(".mine")) + 1);
  const losses = sinceMyMove.filter((line) => line.matches(".alarm"));
  const recent = (losses.length ? losses : log.filter((line) => !line.matches(".quiet"))).slice(-2);
  const isShort = recent.reduce((length, line) => length + line.textContent.length, 0) < 95;
  // "That broke your Run" makes sense only after the line before it.
  const [first, second] = recent.map((line) => line.matches('[data-moment^="break"], [data-moment^="mend"]'));
  const both = second || (isShort && !first);
  say(recent.slice(both ? 0 : -1).map((line) => line.textContent).join(" "), losses.length > 0);
}

/** The bots' moves will be too quick to follow, so they are summed up when the turn comes. */
export function skipAhead() {
  if (!isSkipping && document.getElementById("do-skip")) isSkipping = ask({ type: "skip" });
}

room.addEventListener("frame", ({ detail: frame }) => {
  const recap = frame.getElementById("recap");
  if (recap) {
    say(recap.textContent, recap.value === "alarm");
    announce(recap.textContent);
  } else if (frame.getElementById("log")) showLatest();
  if (isSkipping && !document.getElementById("do-skip")) isSkipping = !ask({ type: "recap" });
});
room.addEventListener("down", () => (isSkipping = false));

document.addEventListener("visibilitychange", () => {
  if (document.hidden) hiddenAt = performance.now();
  else if (performance.now() - hiddenAt > AWAY) ask({ type: "recap" });
});

showLatest();
