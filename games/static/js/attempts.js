// A move on its way. Its cards set off at once, and slide back if the server does not play it.

import { ask, send } from "./connection.js";
import * as hand from "./hand.js";
import { carry } from "./motion.js";

const room = document.getElementById("room");
const isGuided = !!room.querySelector(".table.guided");
const waiting = []; // the first has been sent; a second waits for its answer, and the version in it

export const isAttempting = () => waiting.length > 0;

/**
 * `cards` are those of the hand that the message uses, and `pictures` the elements that travel `to`.
 * A drag gives the box that they set off `from`.
 */
export function attempt(message, { cards = [], pictures = cards, to, from } = {}) {
  // Only a card can be put down early. Anything else is a second press of the same thing.
  if (waiting.length > (message.type === "put" ? 1 : 0)) return;
  const made = {
    message: { cards: hand.namesOf(cards), ...message },
    cards,
    wereSelected: cards.filter(hand.isSelected),
    flight: carry(to ? pictures : [], to, from),
  };
  hand.select(hand.selected().filter((card) => !cards.includes(card)), { quietly: true });
  room.dataset.attempting = "";
  if (waiting.push(made) === 1) sendNext();
}

function sendNext() {
  if (!send(waiting[0].message)) takeBack();
}

function land() {
  waiting.shift().flight.land();
  if (waiting.length) return sendNext();
  delete room.dataset.attempting;
  if (hand.selected().length) ask({ type: "select" });
  room.dispatchEvent(new Event("played"));
}

function recall() {
  const recalled = waiting.splice(0);
  delete room.dataset.attempting;
  for (const { flight } of recalled) flight.slideBack();
  return recalled;
}

function takeBack() {
  const again = recall().flatMap((made) => made.wereSelected);
  // In a lesson they stay down, or the card that the nudge asks for would join the wrong one.
  hand.select([...hand.selected(), ...(isGuided ? [] : again)], { quietly: true });
  ask({ type: "select" });
}

room.addEventListener("frame", ({ detail: frame }) => {
  if (!waiting.length) return;
  const { accepted, preview } = frame.getElementById("version")?.dataset ?? {};
  if (frame.getElementById("notice")) takeBack();
  else if (accepted !== undefined) land();
  else if (preview && waiting[0].message.type !== "move") hand.select(recall()[0].cards, { quietly: true });
});
room.addEventListener("down", () => waiting.length && takeBack());
