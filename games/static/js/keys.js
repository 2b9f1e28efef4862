// Arrow keys between the piles, the hand and the buttons, to spare a dozen Tabs each way.

const ROWS = ["piles", "hand", "controls"].map((id) => document.getElementById(id));
const LIKELIEST = ".lit, .new, #controls > :not([aria-disabled], #do-sort)";

document.getElementById("table").addEventListener("keydown", (event) => {
  const at = ROWS.findIndex((row) => row.contains(event.target));
  const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const along = { ArrowLeft: "previousElementSibling", ArrowRight: "nextElementSibling" }[event.key];
  if (at < 0 || event.defaultPrevented || !(down || along)) return; // the hand has its own Left and Right
  event.preventDefault();
  if (along) return event.target[along]?.focus();
  const row = ROWS[at + down];
  (row?.querySelector(LIKELIEST) ?? row?.querySelector("button"))?.focus();
});
