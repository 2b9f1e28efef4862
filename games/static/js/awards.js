// The news of an achievement, which comes with the banner. It takes no tap and goes by itself.

const READ_AFTER = 2500; // a page that is left sooner leaves the news to the next one
const SHOWN_FOR = 7000;
const TICK = 250;
const banner = document.getElementById("banner");
const place = document.getElementById("award-news");
const shown = new Set();

function show() {
  const news = banner.querySelector("template[data-awards]");
  const keys = news?.dataset.awards.trim().split(" ") ?? [];
  if (document.hidden || keys.every((key) => shown.has(key))) return;
  for (const key of keys) shown.add(key);
  const card = document.importNode(news.content.firstElementChild, true);
  place.replaceChildren(card);
  afterShowingFor(READ_AFTER, () => markTold(keys));
  afterShowingFor(SHOWN_FOR, () => card.remove());
}

/** The table hides the news during a steal, and that time does not count. */
function afterShowingFor(time, then) {
  if (time <= 0) return then();
  const shownFor = () => (getComputedStyle(place).visibility === "hidden" ? 0 : TICK);
  setTimeout(() => afterShowingFor(time - shownFor(), then), TICK);
}

function markTold(keys) {
  const csrfmiddlewaretoken = banner.closest("form").elements.csrfmiddlewaretoken.value;
  const body = new URLSearchParams({ csrfmiddlewaretoken, keys: keys.join(" ") });
  navigator.sendBeacon(place.dataset.told, body); // if it is lost, the next page tells them again
}

banner.addEventListener("htmx:afterSwap", show);
// Another tab may have told them while this one was hidden.
document.addEventListener("visibilitychange", () => {
  if (document.hidden || !banner.querySelector("template[data-awards]")) return;
  banner.lastResponse = null; // or the same answer would not be swapped in
  htmx.trigger(banner, "look");
});
