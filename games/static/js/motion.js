// Cards travelling across the table. They are copies that take no clicks, so nothing waits for them.

const DURATION = 320;
const STAGGER = 25;
const WIDTH = 52;
const SVG = "http://www.w3.org/2000/svg";
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

export const isStill = () => reduced.matches || document.hidden;

function cardOf(href) {
  const card = document.createElementNS(SVG, "svg");
  card.setAttribute("class", "card");
  card.setAttribute("aria-hidden", "true");
  card.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", href);
  return card;
}

export const copyOf = (picture) => cardOf(picture.querySelector("use").getAttribute("href"));

/** A bank's region has no box of its own, and a pile's includes its label. */
function boxOf(element) {
  const parts = element?.matches(".pile") ? [element.firstElementChild] : [element, element?.firstElementChild];
  return parts.map((part) => part?.getBoundingClientRect()).find((box) => box?.width);
}

/** A card centred on the box: as wide as it if it is a card's, and otherwise of a usual size. */
function poseAt(box, shift = 0) {
  const [x, y] = [box.x + box.width / 2 - WIDTH / 2 + shift, box.y + box.height / 2 - WIDTH * 0.7];
  return { translate: `${x}px ${y}px`, scale: box.width < box.height ? box.width / WIDTH : 1 };
}

function launch(card, from, to, delay) {
  card.classList.add("flying");
  document.body.append(card);
  return card.animate([from, to], { duration: DURATION, delay, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)", fill: "both" });
}

const fanned = (index, count) => (index - (count - 1) / 2) * 14;

/** A path is a source's id, a destination's id, and the sprite symbol of each card. */
export function fly(path) {
  if (isStill()) return;
  const [source, destination, ...symbols] = path.split(" ");
  const [from, to] = [source, destination].map((id) => boxOf(document.getElementById(id)));
  if (!from || !to) return;
  symbols.slice(0, 6).forEach((symbol, index, all) => {
    const card = cardOf(`#${symbol}`);
    launch(card, poseAt(from), poseAt(to, fanned(index, all.length)), index * STAGGER).onfinish = () => card.remove();
  });
}

/** Takes pictures from their places to a destination, where they wait to `land` or to `slideBack`. */
export function carry(pictures, destination, from) {
  const to = !isStill() && destination && boxOf(destination);
  const flights = (to ? pictures : []).map((picture, index) => {
    const card = copyOf(picture);
    const home = poseAt(picture.getBoundingClientRect());
    const flight = launch(card, from ? poseAt(from) : home, poseAt(to, fanned(index, pictures.length)), 0);
    return { card, flight, home };
  });
  for (const picture of pictures) picture.classList.add("sent");
  const showAgain = () => pictures.forEach((picture) => picture.classList.remove("sent"));
  return {
    land() {
      showAgain();
      for (const { card, flight } of flights) flight.finished.then(() => card.remove());
    },
    slideBack() {
      if (!flights.length) showAgain();
      for (const { card, home } of flights) {
        card.animate(home, { duration: DURATION * 0.7, easing: "ease-out", fill: "both" }).onfinish = () => {
          card.remove();
          showAgain();
        };
      }
    },
  };
}
