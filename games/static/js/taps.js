// The second half of a double tap would land on whatever the first half put under the finger.

const DOUBLE_TAP = { within: 350, pixels: 24 };
let lastTap = { timeStamp: -Infinity };
let isTouch = false;

// On iOS a click does not say that it came from a finger, and the press before it does.
addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"), { capture: true });

/** Ask once about each click that does something. */
export function isSecondTap(click) {
  if (!click.detail) return false; // from a key or a script
  const near = Math.hypot(click.clientX - lastTap.clientX, click.clientY - lastTap.clientY);
  const soon = click.timeStamp - lastTap.timeStamp < DOUBLE_TAP.within;
  lastTap = click;
  return click.detail > 1 || (isTouch && soon && near < DOUBLE_TAP.pixels);
}
