// Telling the player things: briefly on screen, and once to a screen reader.

const SHOWN_FOR = 4500;
const toast = document.getElementById("notice");
const announcer = document.getElementById("announcer");
let fading;

/** Under the top bar, or just above the given element. */
export function show(text, { alarming = false, above = null } = {}) {
  const line = document.createElement("p");
  line.textContent = text;
  line.classList.toggle("alarm", alarming);
  toast.replaceChildren(line);
  const floor = above && Math.min(above.getBoundingClientRect().top, innerHeight);
  toast.style.top = floor ? `${Math.max(0, floor - line.offsetHeight - 4)}px` : "";
  clearTimeout(fading);
  fading = setTimeout(dismiss, SHOWN_FOR + 25 * text.length);
}

/** Near the finger that asked, but clear of the banks that it may be about. */
export function refuse(text) {
  show(text, { above: document.querySelector(".near") });
}

export function dismiss() {
  toast.replaceChildren();
}

export function announce(text) {
  const line = document.createElement("p");
  line.textContent = text;
  announcer.append(line);
  if (announcer.children.length > 20) announcer.firstElementChild.remove();
}

// What the last request had to say, which would otherwise wait for the page after the game.
if (toast.dataset.news) show(toast.dataset.news);
