// Dragging cards with a mouse, a finger or a pen. Whatever it does can be done by taps too.

import * as hand from "./hand.js";
import { copyOf } from "./motion.js";
import { offer, want } from "./picks.js";
import { draw, put, take } from "./plays.js";
import { aimWith, placesFor, readyWith } from "./targets.js";

const THRESHOLD = 10;
const REACH = 28; // a place that takes the cards catches them from this far away
const table = document.getElementById("table");
const theHand = document.getElementById("hand");
let letGo = () => {};

function distance({ clientX: x, clientY: y }, element) {
  const box = element.getBoundingClientRect();
  return box.width ? Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom)) : Infinity;
}

function nearest(pointer, elements, reach = 0) {
  const near = [...elements].filter((element) => distance(pointer, element) <= reach);
  return near.sort((a, b) => distance(pointer, a) - distance(pointer, b))[0];
}

/** Each of these says what letting go at the pointer would do: `over` what, with which `pictures`, and `drop`. */
function fromTheHand(card) {
  const carried = hand.isSelected(card) ? hand.selected() : [card];
  aimWith(carried);
  return (pointer) => {
    const neighbour = nearest(pointer, hand.held(), 4);
    if (neighbour) return { over: neighbour, pictures: carried, drop: () => neighbour !== card && hand.move(card, neighbour) };
    const partner = table.querySelector(".chair:has(.swapping)");
    if (partner) return { over: nearest(pointer, [partner], REACH), pictures: [card], drop: () => offer(card) };
    const ready = [...table.querySelectorAll("[data-ready]")].filter((place) => readyWith(place, carried));
    const welcoming = [...placesFor(carried), ...ready];
    const place =
      nearest(pointer, [...welcoming, ...table.querySelectorAll("[data-place]")]) ??
      nearest(pointer, welcoming, REACH) ??
      nearest(pointer, table.querySelectorAll(".others .chair")); // which the server will give a reason against
    const pictures = (place && readyWith(place, carried)) ?? carried;
    return { over: place, pictures, drop: (from) => put(pictures, place, from) };
  };
}

function toTheHand(source) {
  theHand.classList.add("aimed");
  return (pointer) => {
    const over = nearest(pointer, [theHand], REACH);
    if (source.matches(".swapping .pick")) return { over, pictures: [source], drop: () => want(source) };
    if (source.matches(".pick")) return { over, pictures: [source], drop: (from) => take(source, { from }) };
    return { over, pictures: [source.querySelector("svg")], drop: (from) => draw(source, from) };
  };
}

function follow(down, source) {
  const listening = new AbortController();
  const ghost = Object.assign(document.createElement("div"), { className: "ghost" });
  let outcomeAt, outcome;

  function show(next) {
    outcome?.over?.classList.remove("over");
    next?.over?.classList.add("over");
    if (outcome?.pictures.length !== next?.pictures.length) {
      for (const picture of outcome?.pictures ?? []) picture.classList.remove("lifted");
      for (const picture of next?.pictures ?? []) picture.classList.add("lifted");
      ghost.replaceChildren(...(next?.pictures.map(copyOf) ?? []));
    }
    outcome = next;
  }

  function moved(pointer) {
    if (!outcomeAt && Math.hypot(pointer.clientX - down.clientX, pointer.clientY - down.clientY) < THRESHOLD) return;
    if (!outcomeAt) {
      outcomeAt = theHand.contains(source) ? fromTheHand(source) : toTheHand(source);
      ghost.style.setProperty("--width", `${Math.max(48, source.offsetWidth)}px`);
      document.body.append(ghost);
    }
    ghost.style.translate = `${pointer.clientX}px ${pointer.clientY}px`;
    show(outcomeAt(pointer));
  }

  letGo = (pointer) => {
    letGo = () => {};
    listening.abort();
    if (!outcomeAt) return;
    const last = pointer && outcomeAt(pointer);
    const from = ghost.firstElementChild.getBoundingClientRect();
    show(null);
    ghost.remove();
    aimWith(null);
    theHand.classList.remove("aimed");
    ignoreTheClick();
    // A card may have been stolen, or the turn timed out, while it was in the air.
    if (last?.over && source.isConnected && last.pictures.every((it) => it.isConnected)) last.drop(from);
  };

  const on = (type, act) => addEventListener(type, (event) => event.pointerId === down.pointerId && act(event), listening);
  on("pointermove", moved);
  on("pointerup", letGo);
  on("pointercancel", () => letGo());
}

/** A drag that ends where it began is followed by a click. */
function ignoreTheClick() {
  const swallow = (click) => (click.stopPropagation(), click.preventDefault());
  addEventListener("click", swallow, { capture: true, once: true });
  setTimeout(() => removeEventListener("click", swallow, { capture: true }));
}

table.addEventListener("pointerdown", (down) => {
  const source = down.target.closest("#hand > button, .pile.lit, .pick");
  if (!source || down.button !== 0 || !down.isPrimary) return;
  letGo();
  follow(down, source);
});
addEventListener("keydown", ({ key }) => key === "Escape" && letGo());
