// The countdown. It runs from the seconds that the server says are left, never from the date.

import { sound } from "./sounds.js";

const WARN_AT = 10;

export function startClock(element, { isMine, onWarning }) {
  let endsAt = null;
  let reserve = 0;
  let warned = false;

  function draw() {
    element.hidden = endsAt === null;
    if (endsAt === null) return;
    const left = Math.max(0, (endsAt - performance.now()) / 1000);
    const onReserve = reserve > 0 && left <= reserve;
    const shown = Math.ceil(onReserve ? left : left - reserve);
    element.textContent = `${Math.floor(shown / 60)}:${String(shown % 60).padStart(2, "0")}`;
    element.classList.toggle("reserve", onReserve);
    element.classList.toggle("urgent", left <= WARN_AT);
    if (left <= WARN_AT && !warned && isMine()) {
      sound("hurry");
      onWarning(`${Math.ceil(left)} seconds left.`);
    }
    warned = left <= WARN_AT;
  }

  setInterval(draw, 250);
  return function set({ left, reserve: held }) {
    endsAt = left === undefined ? null : performance.now() + left * 1000;
    reserve = Number(held ?? 0);
    draw();
  };
}
