// Lighting the places that take some cards. The server lists them with the hand, so this need not ask.

import * as hand from "./hand.js";

const room = document.getElementById("room");
let carried = null; // while cards are dragged, they count instead of the selection

export const placeNamed = (name) => room.querySelector(`[data-place="${name}"]`);

/** The best five that an empty place is ready for, of those that have these cards among them. */
export function readyWith(place, cards) {
  const fives = place.dataset.ready?.split(",").map((names) => hand.cardsNamed(names.split(" "), cards));
  return fives?.find((five) => five.length && cards.every((card) => five.includes(card))) ?? null;
}

export function placesFor(cards) {
  const key = hand.namesOf(cards).sort().join("+");
  const taking = [...document.getElementById("targets").children].filter((it) => it.value.split(" ").includes(key));
  return taking.map((it) => placeNamed(it.dataset.for)).filter(Boolean);
}

export function aimWith(cards) {
  carried = cards;
  light();
}

function light() {
  const places = room.querySelector(".question") ? [] : placesFor(carried ?? hand.selected());
  for (const place of room.querySelectorAll("[data-place]")) place.classList.toggle("aimed", places.includes(place));
}

for (const type of ["selection", "frame"]) room.addEventListener(type, light);
