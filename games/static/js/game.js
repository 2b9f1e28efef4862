// A game's page: taps go out over the socket, and frames come back. No rule of the game is here.

import { pointOutAdvice } from "./advice.js";
import { applyFrame, isMyTurn, noteTurn, showLatest } from "./board.js";
import { startClock } from "./clock.js";
import { Hand } from "./hand.js";
import { openSocket } from "./socket.js";
import { dismiss, refuse, show } from "./notices.js";
import { isSecondTap } from "./taps.js";

const room = document.getElementById("room");
const connection = document.getElementById("connection");
const header = document.getElementById("version");
const isGuided = !!document.querySelector(".table.guided");
let inUse = []; // what was selected for the last move sent; later taps must outlive its answer
let preview; // what the open preview is of, such as "drop" or "fortify 0 run"
let selectedAtOpening;

const storageKey = `hand-${room.dataset.game}`;

// Back leads to the game's table, which leads here again. Go on past it.
const [navigation] = performance.getEntriesByType("navigation");
if (navigation?.type === "back_forward" && navigation.redirectCount && sessionStorage.getItem(storageKey)) history.back();

const hand = new Hand(document.getElementById("hand"), {
  storageKey,
  sorting: room.dataset.sorting,
  onSelect: () => send({ type: "select" }),
});
const setClock = startClock(document.getElementById("clock"), { isMine: isMyTurn, onWarning: show });

const socket = openSocket({
  path() {
    selectedAtOpening = hand.selected.join(" ");
    const halfMade = preview && { cards: selectedAtOpening, preview };
    return `/ws/game/${room.dataset.game}/?${new URLSearchParams({ moves: header.dataset.moves, ...halfMade })}`;
  },
  onFrame(frame, isFirst) {
    // The deck, or who is logged in, was changed in another tab.
    const signature = frame.getElementById("signature")?.value;
    if (signature && signature !== room.dataset.signature) return location.reload();
    showConnection("");
    const latest = frame.getElementById("version");
    if (latest && Number(latest.value) < Number(header.value) && !isFirst) return;
    if (latest) readHeader(latest);
    const accepted = latest?.hasAttribute("data-accepted");
    if (accepted) hand.deselect(inUse.splice(0));
    applyFrame(frame, hand);
    const notice = frame.getElementById("notice");
    if (notice && isGuided && inUse.length) {
      hand.deselect(inUse.splice(0)); // or the card that the nudge asks for would join the wrong one
      send({ type: "select" });
    }
    if (notice) refuse(notice.textContent);
    const serverHas = preview ? selectedAtOpening : "";
    if (isFirst ? hand.selected.join(" ") !== serverHas : accepted && hand.selected.length) send({ type: "select" });
    room.dataset.connected = "";
    room.dispatchEvent(new CustomEvent("frame", { detail: frame }));
  },
  onDown: () => showConnection("Reconnecting…"),
  onClosedForGood(code) {
    if (code === 4409) showConnection("Too many tabs open");
    else location.reload(); // signed out, or shut out: the page must stop showing this hand
  },
});

function readHeader(latest) {
  header.value = latest.value;
  header.dataset.moves = latest.dataset.moves;
  preview = latest.dataset.preview;
  room.classList.toggle("over", latest.dataset.status !== "live");
  setClock(latest.dataset);
}

function showConnection(trouble) {
  if (connection.textContent !== trouble) connection.textContent = trouble;
  room.classList.toggle("offline", !!trouble);
}

export function send(message) {
  dismiss();
  if (message.type === "select") preview = undefined;
  const sent = socket.send({ version: Number(header.value), cards: hand.selected, ...message });
  if (!sent && message.type !== "select") refuse("You are not connected, so that was not sent.");
  return sent;
}

function selectOnly(cards) {
  hand.select(cards);
  send({ type: "select" });
}

room.addEventListener("click", (event) => {
  const pressed = event.target.closest("button");
  if (!pressed) return;
  document.getElementById("primer")?.remove(); // any button at all shows that it has been read
  const { move, send: type, bank, select } = pressed.dataset;
  const commits = move || type || pressed.closest("[data-moves]");
  if (commits && isSecondTap(event)) return event.preventDefault();
  if (commits) inUse = pressed.matches(".pile") ? [] : hand.selected;
  if (type === "hint") selectOnly([]); // or the cards that it advises would join others
  if (move) send({ type: "move", move });
  else if (type) send({ type, bank });
  else if (select) selectOnly(select.split(" "));
  else if ("sort" in pressed.dataset) show(`Sorted by ${hand.sortAnotherWay()}.`);
});

// A form's moves have a {} for each of its fields, in order.
room.addEventListener("submit", (event) => {
  const { moves } = event.target.dataset;
  if (!moves) return;
  event.preventDefault();
  if (!event.target.checkValidity()) return refuse(event.target.dataset.incomplete);
  const values = [...new FormData(event.target).values()];
  send({ type: "move", move: moves.replaceAll("{}", () => values.shift()).split(";") });
});

for (const type of ["change", "undone"]) {
  document.getElementById("sound")?.addEventListener(type, ({ target }) => {
    document.body.toggleAttribute("data-sound", target.checked);
  });
}

// Redeclaring a wild changes its picture in the preview.
room.addEventListener("change", ({ target }) => {
  if (!target.matches(".wilds select")) return;
  const original = target.querySelector("[selected]").dataset.symbol;
  target.picture ??= [...target.form.querySelectorAll(`use[href="#${original}"]`)].at(-1);
  target.picture?.setAttribute("href", `#${target.selectedOptions[0].dataset.symbol}`);
});

addEventListener("keydown", ({ key, repeat }) => {
  if (key === "Escape" && !repeat && !document.querySelector("dialog[open]")) selectOnly([]);
});

readHeader(header);
showLatest();
pointOutAdvice();
noteTurn();
