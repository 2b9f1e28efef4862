// Cards travelling across the table. They are copies that take no clicks: the table is already up to date.

const DURATION = 340;
const STAGGER = 25;
const SVG = "http://www.w3.org/2000/svg";
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

function centreOf(id) {
  const region = document.getElementById(id);
  // A bank's region has no box of its own, and during a steal the stage stands in for the felt.
  for (const element of [region, region?.firstElementChild, document.getElementById("stage")]) {
    const box = element?.getBoundingClientRect();
    if (box?.width) return `${box.x + box.width / 2 - 24}px ${box.y + box.height / 2 - 34}px`;
  }
}

/** A path is a source's id, a destination's id, and the sprite symbol of each card. */
export function fly(path) {
  if (reduced.matches || document.hidden) return;
  const [source, destination, ...symbols] = path.split(" ");
  const [from, to] = [centreOf(source), centreOf(destination)];
  if (!from || !to) return;
  symbols.slice(0, 6).forEach((symbol, index) => {
    const card = document.createElementNS(SVG, "svg");
    card.setAttribute("class", "card flying");
    card.setAttribute("aria-hidden", "true");
    card.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#${symbol}`);
    const timing = { duration: DURATION, delay: index * STAGGER, easing: "ease-out", fill: "both" };
    const flight = document.body.appendChild(card).animate({ translate: [from, to] }, timing);
    flight.onfinish = () => card.remove();
  });
}
