// The order and selection of the cards in hand, which belong to the player and outlive every push.

const SUITS = "CDHS";
const DRAG_THRESHOLD = 10;

const numberOf = (card) => parseInt(card) || (card === "W" ? 13 : 14);
const suitOf = (card) => (parseInt(card) ? SUITS.indexOf(card.at(-1)) : SUITS.length);
const SORTS = {
  number: (a, b) => numberOf(a) - numberOf(b) || suitOf(a) - suitOf(b),
  suit: (a, b) => suitOf(a) - suitOf(b) || numberOf(a) - numberOf(b),
};

export class Hand {
  constructor(element, { storageKey, sorting, onSelect }) {
    Object.assign(this, { element, storageKey, onSelect, preferred: sorting });
    const saved = JSON.parse(sessionStorage.getItem(storageKey) ?? "{}");
    // "dragged" once the player has moved a card. A new preference overrules this game's choice.
    this.sorting = saved.preferred === sorting ? saved.sorting : sorting;
    this.arrange({ order: (saved.order ?? []).map((card) => ({ card })) });
    element.addEventListener("click", (event) => this.#clicked(event));
    element.addEventListener("keydown", (event) => this.#keyed(event));
    element.addEventListener("pointerdown", (event) => this.#drag(event));
  }

  get buttons() {
    return [...this.element.children];
  }

  get selected() {
    return this.buttons.filter(isPressed).map((button) => button.dataset.card);
  }

  /** Taken before a swap, and given to `arrange` after it. */
  remember() {
    const order = this.buttons.map((button) => ({
      card: button.dataset.card,
      pressed: isPressed(button),
      focused: button === document.activeElement,
    }));
    return { order };
  }

  /** Lay the cards out as they were. Returns those that were selected and are gone. */
  arrange({ order }) {
    const unplaced = this.buttons;
    // Of twins, the selected one stays if either does: they are the same card.
    for (const place of [...order].sort((a, b) => !!b.pressed - !!a.pressed)) {
      const at = unplaced.findLastIndex((button) => button.dataset.card === place.card);
      if (at >= 0) [place.button] = unplaced.splice(at, 1);
    }
    const kept = order.filter((place) => place.button);
    for (const button of unplaced) press(button, false);
    for (const place of kept) press(place.button, !!place.pressed);
    this.#lay([...kept.map((place) => place.button), ...unplaced]);

    const at = order.findIndex((place) => place.focused);
    if (at >= 0) (order[at].button ?? this.buttons[at] ?? this.buttons.at(-1))?.focus();
    return order.filter((place) => place.pressed && !place.button).map((place) => place.card);
  }

  select(cards) {
    const wanted = [...cards];
    for (const button of this.buttons) {
      const at = wanted.indexOf(button.dataset.card);
      press(button, at >= 0);
      if (at >= 0) wanted.splice(at, 1);
    }
  }

  deselect(cards) {
    const kept = this.selected;
    for (const card of cards) if (kept.includes(card)) kept.splice(kept.indexOf(card), 1);
    this.select(kept);
  }

  sortAnotherWay() {
    this.sorting = this.sorting === "number" ? "suit" : "number";
    this.#lay(this.buttons);
    return this.sorting;
  }

  #lay(buttons) {
    const sort = SORTS[this.sorting];
    if (sort) buttons.sort((a, b) => sort(a.dataset.card, b.dataset.card));
    if (buttons.some((button, at) => button !== this.element.children[at])) {
      this.element.append(...buttons);
    }
    const order = buttons.map((button) => button.dataset.card);
    const { preferred, sorting } = this;
    sessionStorage.setItem(this.storageKey, JSON.stringify({ preferred, sorting, order }));
  }

  #clicked(event) {
    const button = event.target.closest("button");
    if (!button || this.justDragged) return;
    press(button, !isPressed(button));
    this.onSelect();
  }

  #keyed(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const buttons = this.buttons;
    const at = buttons.indexOf(event.target);
    event.preventDefault();
    if (!event.shiftKey) return buttons.at((at + step) % buttons.length).focus();
    if (buttons[at + step]) this.#move(event.target, buttons[at + step]);
    event.target.focus();
  }

  #move(button, onto) {
    const buttons = this.buttons;
    const to = buttons.indexOf(onto);
    buttons.splice(to, 0, ...buttons.splice(buttons.indexOf(button), 1));
    this.sorting = "dragged";
    this.#lay(buttons);
  }

  #drag(down) {
    const button = down.target.closest("button");
    if (!button || down.button !== 0) return;
    const dragging = new AbortController();
    const follow = ({ clientX, clientY }) => {
      if (Math.hypot(clientX - down.clientX, clientY - down.clientY) < DRAG_THRESHOLD) return;
      const under = document.elementFromPoint(clientX, clientY)?.closest("#hand > *");
      if (!under || under === button || !button.isConnected) return;
      this.justDragged = true;
      button.classList.add("dragged");
      this.#move(button, under);
    };
    const release = () => {
      dragging.abort();
      button.classList.remove("dragged");
      setTimeout(() => (this.justDragged = false));
    };
    addEventListener("pointermove", follow, { signal: dragging.signal });
    addEventListener("pointerup", release, { signal: dragging.signal });
    addEventListener("pointercancel", release, { signal: dragging.signal });
  }
}

function isPressed(button) {
  return button.getAttribute("aria-pressed") === "true";
}

function press(button, pressed) {
  button.setAttribute("aria-pressed", pressed);
}
