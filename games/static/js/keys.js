// The keyboard at the table: arrows between its rows, and single keys for its buttons.

import * as hand from "./hand.js";

const ROWS = ["piles", "hand", "controls"].map((id) => document.getElementById(id));
const LIKELIEST = ".lit, .new, #controls > :not([aria-disabled], #do-sort)";
const NUMBER_KEYS = [..."1234567890-="];
const SETTING = "single-keys";
const all = (selector) => [...document.querySelectorAll(selector)];
const singleKeys = document.getElementById(SETTING);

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

/** The numbers count whatever is being chosen from. In a swap, that is their card and then yours. */
function numbered() {
  const picks = document.querySelector(".swapping :checked") ? [] : all(".pick input");
  return [all(".plan"), all(".aim.lit"), picks].find((choices) => choices.length) ?? hand.held();
}

function buttonFor(key) {
  if (NUMBER_KEYS.includes(key)) return numbered()[NUMBER_KEYS.indexOf(key)];
  const places = all(hand.selected().length ? ".bank.empty.aimed" : "[data-ready]");
  if (key === "B" && (places.length === 1 || !hand.selected().length) && places[0]) return places[0];
  return document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isBusy = document.querySelector("dialog[open]") || target.matches("input:not([type=radio]), textarea");
  if (isBusy || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "Escape") return hand.select([]);
  if (!singleKeys.checked) return;
  if (key === "?") return document.getElementById("keys").showModal();
  const button = buttonFor(key.length === 1 ? key.toUpperCase() : key);
  if (!button) return;
  event.preventDefault();
  if (button.matches("input, #hand > *")) button.focus();
  button.click();
});

// Somebody who dictates, or whose hands slip, needs a way to turn them off.
singleKeys.checked = localStorage.getItem(SETTING) !== "off";
singleKeys.addEventListener("change", () => localStorage.setItem(SETTING, singleKeys.checked ? "on" : "off"));
