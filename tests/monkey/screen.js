// What a finger could reach. Only points that the browser itself finds on top are offered.
window.monkey = {
  pointOn(element) {
    element.scrollIntoView({ block: "nearest", inline: "nearest" });
    const box = element.getBoundingClientRect();
    for (const across of [0.5, 0.15, 0.85]) {
      const [x, y] = [box.left + box.width * across, box.top + box.height / 2];
      if (box.width && element.contains(document.elementFromPoint(x, y))) return [x, y];
    }
  },
  /** The first of these selectors that can be tapped. */
  find(selectors) {
    for (const element of selectors.flatMap((selector) => [...document.querySelectorAll(selector)])) {
      const point = this.pointOn(element);
      if (point) return point;
    }
  },
  anything(share, among = "a[href], button, summary, label, input[type=range]") {
    const all = [...document.querySelectorAll(among)];
    const ours = all.filter((it) => (!it.href || it.origin === location.origin) && it.checkVisibility());
    const first = Math.floor(share * ours.length);
    for (const element of [...ours.slice(first), ...ours.slice(0, first)]) {
      const point = this.pointOn(element);
      if (point) return { point, name: (element.ariaLabel || element.textContent).trim().slice(0, 40) };
    }
  },
  /** Far cheaper than the mouse, and so used for the many taps that only move the game on. */
  async tapAndWait(selectors) {
    const point = this.find(selectors);
    const answered = new Promise((go) => {
      addEventListener("frame", go, { capture: true, once: true });
      setTimeout(go, 250);
    });
    if (point) document.elementFromPoint(...point).closest("button, label")?.click();
    await answered;
  },
  table() {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const room = document.getElementById("room");
    return room && {
      game: room.dataset.game,
      connected: "connected" in room.dataset && !room.matches(".offline"),
      version: Number(document.getElementById("version").value),
      hand: all("#hand > :not(.sent, .lifted)").map((card) => card.dataset.card).sort(),
      selected: all('#hand [aria-pressed="true"]').map((card) => card.dataset.card),
      banks: Object.fromEntries(all('[id^="bank-"]').map((it) => [it.id, [...it.querySelectorAll("use")].map((use) => use.getAttribute("href"))])),
      discard: document.querySelector("#discard use")?.getAttribute("href") ?? null,
      logged: all("#log > li").length,
      ended: !!document.querySelector("#stage .end"),
      covered: !!document.querySelector("dialog[open], .side.open") && !/nothing/.test(document.querySelector("#confirm[open]")?.textContent),
      passing: !!document.querySelector(".cover"),
    };
  },
};
// Drawing the cards' art without a GPU would take most of a run, and no monkey looks at it.
addEventListener("DOMContentLoaded", () => document.querySelectorAll("symbol").forEach((art) => art.replaceChildren()));
// Nor does any monkey listen.
window.AudioContext = class extends AudioContext {
  resume = () => this.suspend();
};
