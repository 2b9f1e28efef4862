// Applying a frame from the server. htmx swaps the regions; this keeps what a swap would lose.

import { pointOutAdvice } from "./advice.js";
import { call, chime, flagTitle } from "./attention.js";
import { fly } from "./motion.js";
import { announce, show } from "./notices.js";

const byId = (id) => document.getElementById(id);
const lastSwapped = new Map();
let wasMyTurn = false;

export const isMyTurn = () => !!document.querySelector("#prompt .yours");
const sceneTitle = () => byId("stage").querySelector("h2")?.textContent;
const turnLine = () => byId("advice").textContent || byId("prompt").textContent;

export function applyFrame(frame, hand) {
  // A line that falls between two moves may be sent again after a reconnection.
  for (const line of frame.querySelectorAll("#log > li[id]")) if (byId(line.id)) line.remove();
  const lines = [...frame.querySelectorAll("#log > li")];
  const isFirstFrame = !lastSwapped.size;
  const regions = changedRegions(frame);
  if (!regions.length) return;

  const focused = document.activeElement;
  const focusedRegion = regions.find((region) => byId(region.id).contains(focused))?.id;
  const before = hand.remember();
  const lineBefore = turnLine();
  const sceneBefore = sceneTitle();
  const wasOffering = !!byId("offer").querySelector("[data-mine]");
  const html = regions.map((region) => region.outerHTML).join("");
  htmx.swap(document.body, html, { swapStyle: "none", settleDelay: 0 });

  const swapped = (id) => regions.some((region) => region.id === id);
  const lost = swapped("hand") ? hand.arrange(before) : [];
  const isNewScene = sceneTitle() !== sceneBefore || isFirstFrame;
  if (swapped("stage") && byId("stage").firstChild && isNewScene) focusStage();
  else if (focusedRegion && focusedRegion !== "hand") restoreFocus(focused, focusedRegion);

  pointOutAdvice();
  tell(lines, lost);
  if (isMyTurn() && turnLine() !== lineBefore) announce(turnLine());
  if (swapped("offer") && byId("offer").firstChild) announce(byId("offer").querySelector("p").textContent);
  if (wasOffering && !byId("offer").firstChild && !document.querySelector(".end")) show("No draw: the game goes on.");
  noteTurn();
}

/** A reconnection resends everything. Swapping what is the same would reset a half-made choice. */
function changedRegions(frame) {
  return [...frame.querySelectorAll("[hx-swap-oob]")].filter((region) => {
    if (region.id === "notice" || !byId(region.id)) return false;
    if (region.matches("ol")) return true;
    const isNew = lastSwapped.get(region.id) !== region.innerHTML;
    lastSwapped.set(region.id, region.innerHTML);
    return isNew;
  });
}

/** On its heading, so that a held key cannot take a card, and Tab leads to the choices. */
function focusStage() {
  const heading = byId("stage").querySelector("h2");
  byId("stage").scrollTop = 0;
  if (document.activeElement.matches("dialog *, .side *")) return;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}

function restoreFocus(focused, regionId) {
  if (focused.isConnected) return;
  const same = (focused.id && byId(focused.id)) || byId(regionId).querySelector("button");
  (same ?? byId("hand").querySelector("button") ?? byId("do-finish"))?.focus({ preventScroll: true });
}

function tell(lines, lostCards) {
  if (!lines.length) return;
  const textOf = (some) => some.map((line) => line.textContent).join(" ");
  const alarming = lines.filter((line) => line.matches(".alarm"));
  for (const line of lines) if (!alarming.includes(line)) announce(line.textContent);
  if (alarming.length) {
    const deselected = lostCards.length ? " It is no longer selected." : "";
    show(textOf(alarming.slice(-2)) + deselected, { alarming: true });
    chime(330, 247);
  }
  for (const line of lines.slice(-3)) if (line.dataset.path) fly(line.dataset.path);
  showLatest();
}

/** What the player lost stays on show until they move. Otherwise it is the last news worth telling. */
export function showLatest() {
  const log = [...byId("log").children];
  const sinceMyMove = log.slice(log.findLastIndex((line) => line.matches(".mine")) + 1);
  const losses = sinceMyMove.filter((line) => line.matches(".alarm"));
  const recent = (losses.length ? losses : log.filter((line) => !line.matches(".quiet"))).slice(-2);
  const isShort = recent.reduce((length, line) => length + line.textContent.length, 0) < 95;
  byId("latest").textContent = recent.slice(isShort ? 0 : -1).map((line) => line.textContent).join(" ");
  byId("latest").classList.toggle("alarm", losses.length > 0);
}

export function noteTurn() {
  if (isMyTurn() && !wasMyTurn) call("Your turn");
  if (!isMyTurn() && wasMyTurn) flagTitle("");
  wasMyTurn = isMyTurn();
}
