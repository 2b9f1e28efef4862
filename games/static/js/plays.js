// What the player can do with cards, however they ask: by tap, by drag or by key.

import { attempt } from "./attempts.js";
import * as hand from "./hand.js";
import { placeNamed, placesFor, readyWith } from "./targets.js";

const theHand = document.getElementById("hand");

export function draw(pile, from) {
  attempt({ type: "move", move: pile.dataset.move }, { pictures: [pile.querySelector("svg")].filter(Boolean), to: theHand, from });
}

export function put(cards, place, from) {
  const chair = place.closest(".chair");
  const name = place.dataset.place ?? `seat-${chair.dataset.seat}`;
  attempt({ type: "put", place: name }, { cards, to: place, from });
}

/** A ready place first picks out its own five cards, and takes them at the next press. */
export function pressPlace(place) {
  const cards = hand.selected();
  const five = readyWith(place, cards) ?? readyWith(place, []);
  if (five && cards.length < five.length) hand.select(five);
  else put(cards, place);
}

/** Drop, Fortify or Steal. Drop always asks first, so its cards have nowhere to go yet. */
export function pressAction(type) {
  const cards = hand.selected();
  const banks = placesFor(cards).filter((place) => place.matches(".bank:not(.empty)"));
  const to = { fortify: banks.length === 1 && banks[0], steal: placeNamed("discard") }[type];
  attempt({ type }, { cards, to });
}

export function answer(button) {
  const message = { type: "move", move: button.dataset.move.split(";") };
  attempt(message, { cards: hand.selected(), to: placeNamed(button.dataset.to) });
}

/** In a swap, `given` is the card that goes the other way. */
export function take(pick, { given, from } = {}) {
  const { dataset, value } = pick.querySelector("input");
  const message = { type: "move", move: dataset.takes ?? `trade ${given.dataset.card} ${value}` };
  attempt(message, { cards: given ? [given] : [], pictures: [pick], to: theHand, from });
}
