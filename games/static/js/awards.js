// The news of an achievement, which comes with the banner. It takes no tap and goes by itself.

const READ_AFTER = 2500; // a page that is left sooner leaves the news to the next one
const SHOWN_FOR = 7000;
const LOOK_AGAIN = 1000; // while the table needs the room
const banner = document.getElementById("banner");
const place = document.getElementById("award-news");
const shown = new Set();

function show() {
  const news = banner.querySelector("template[data-awards]");
  const keys = news?.dataset.awards.trim().split(" ") ?? [];
  if (document.hidden || keys.every((key) => shown.has(key))) return;
  if (getComputedStyle(place).visibility === "hidden") {
    setTimeout(show, LOOK_AGAIN);
    return;
  }
  for (const key of keys) shown.add(key);
  const card = document.importNode(news.content.firstElementChild, true);
  place.replaceChildren(card);
  setTimeout(() => markTold(keys), READ_AFTER);
  setTimeout(() => card.remove(), SHOWN_FOR);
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
