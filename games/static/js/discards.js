// Looking through the discard pile.

import { send } from "./connection.js";

const viewer = document.getElementById("pile-viewer");

export function seeDiscards() {
  if (send({ type: "discards" })) viewer.showModal();
}

document.getElementById("room").addEventListener("frame", ({ detail: frame }) => {
  if (viewer.open && frame.getElementById("piles")) send({ type: "discards" });
});
