"""Ways to share cards out among banks.

Twelve cards go into six banks in millions of ways, so these are never all listed. The best way
is found by matching cards to the places that must be filled, and the others come one at a time.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations

from games.engine.banks import BANK_SIZE, WINDOWS, Bank, Kind
from games.engine.cards import NUMBERS, WILD, Card, Cards, in_order, wild_as

Share = tuple[Cards, ...]  # what each bank gets, with the wilds declared
Place = tuple[int, int]  # a bank's index, and a number in a Run or else a count from 0
Places = frozenset[Place]


class Sharing:
    def __init__(self, banks: Sequence[Bank], cards: Cards) -> None:
        self.banks, self.size, self.wilds = banks, len(cards), cards.count(WILD)
        self.runs = [at for at, bank in enumerate(banks) if bank.kind is Kind.RUN]
        # A card's homes are the Sets and Suits that take it. A stray has none, and goes first.
        self.homes = {
            card: [at for at, bank in enumerate(banks) if at not in self.runs and bank.takes(card)]
            for card in cards
        }
        self.real = sorted(filter(WILD.__ne__, cards), key=lambda card: bool(self.homes[card]))
        self._takers: dict[Place, list[int]] = {}

    def mending_all(self) -> Share | None:
        """A way to complete every bank. It may leave cards over."""
        broken = sum(bank.broken for bank in self.banks)
        places = self._most_mended([frozenset()], broken)
        return None if places is None else self._share(places, self._match(places) or {})

    def mends_all(self, share: Share) -> bool:
        return all(it.complete for it in map(grown, self.banks, share))

    def best(self, using: int | None = None) -> Share | None:
        """A way to lay every card that completes the most banks, with a card for bank `using`."""
        places = self._most_mended(self.footings if using is None else list(self._into(using)))
        if places is None:
            return None
        filled = self._match(places) or {}
        share, taken = self._share(places, filled), set(places)
        for card in (card for i, card in enumerate(self.real) if i not in filled):
            at, *_ = self.homes[card] or [
                at
                for at in self.runs
                if (at, card.number) not in taken and card.number in self.banks[at].open_numbers()
                if not self._way_to(at, card.number)
            ]
            taken.add((at, card.number))
            share = _given(share, at, card)
        return next(self._with_spare_wilds(share, set()))

    def can_use(self, at: int) -> bool:
        """Whether some way to lay every card gives one to this bank."""
        return next(self._into(at), None) is not None

    def every(self) -> Iterator[Share]:
        """Each way to lay every card, once."""
        if self.footings:
            yield from self._onward(0, ((),) * len(self.banks), frozenset(), set())

    def _takers_of(self, place: Place) -> list[int]:
        if place not in self._takers:
            at, number = place
            self._takers[place] = [
                i
                for i, card in enumerate(self.real)
                if (card.number == number if at in self.runs else at in self.homes[card])
            ]
        return self._takers[place]

    def _way_to(self, at: int, number: int) -> Places:
        return _way_to(at, self.banks[at], number)

    def _lacking(self, number: int) -> list[int]:
        return [at for at in self.runs if number not in _numbers(self.banks[at])]

    @cached_property
    def footings(self) -> list[Places]:
        """The least that the Runs must grow by to take the strays. Empty if a card must stay."""
        room = sum(len(NUMBERS) - len(self.banks[at].cards) for at in self.runs)
        if len(self.runs) == len(self.banks) and room < self.size:
            return []
        if not all(card.has_face for card in self.real):
            return []
        found: list[Places] = [frozenset()]
        for number, count in Counter(it.number for it in self.real if not self.homes[it]).items():
            grown = dict.fromkeys(
                places.union(*(self._way_to(at, number) for at in runs))
                for places in found
                for runs in combinations(self._lacking(number), count)
            )
            found = []
            for places in sorted(grown, key=len):
                if not any(map(places.issuperset, found)) and self._match(places) is not None:
                    found.append(places)
        return found

    def _into(self, at: int) -> Iterator[Places]:
        for number in self.banks[at].open_numbers() if at in self.runs else [0]:
            for footing in self.footings:
                if self._match(places := footing | {(at, number)}) is not None:
                    yield places

    def _match(self, places: Places) -> dict[int, Place] | None:
        """The place of each real card that gets one, or None if wilds cannot fill the rest."""
        if len(places) > self.size:
            return None
        filled: dict[int, Place] = {}

        def fill(place: Place, tried: set[int]) -> bool:
            for i in sorted(self._takers_of(place), key=filled.__contains__):
                if i not in tried:
                    tried.add(i)
                    if i not in filled or fill(filled[i], tried):
                        filled[i] = place
                        return True
            return False

        wilds = self.wilds
        for place in sorted(places):
            wilds -= not fill(place, set())
            if wilds < 0:
                return None
        return filled

    def _most_mended(self, starts: list[Places], at_least: int = 0) -> Places | None:
        cures = [_cures(at, bank) for at, bank in enumerate(self.banks) if bank.broken]
        if sum(len(ways[0]) for ways in cures) > self.size and at_least == len(cures):
            return None
        cures = [[it for it in ways if self._match(it) is not None] for ways in cures]
        cures = sorted(filter(None, cures), key=len)
        best = None

        def extend(places: Places, step: int, mended: int) -> None:
            nonlocal best, at_least
            if mended + len(cures) - step < at_least:
                return
            if step == len(cures):
                best, at_least = places, mended + 1
                return
            for cure in cures[step]:
                hopeful = mended + len(cures) - step >= at_least
                if hopeful and self._match(places | cure) is not None:
                    extend(places | cure, step + 1, mended + 1)
            extend(places, step + 1, mended)

        for start in starts:
            extend(start, 0, 0)
        return best

    def _share(self, places: Places, filled: dict[int, Place]) -> Share:
        cards = {place: self.real[i] for i, place in filled.items()}
        share: Share = ((),) * len(self.banks)
        for place in places:
            share = _given(share, place[0], cards.get(place) or self._wild(*place))
        return share

    def _wild(self, at: int, number: int) -> Card:
        first = self.banks[at].cards[0]
        return wild_as(number if at in self.runs else first.number, first.suit)

    def _onward(self, step: int, share: Share, holes: Places, seen: set[Share]) -> Iterator[Share]:
        """`holes` are the places that the Runs must still fill to reach the cards given them."""
        short = Counter(n for _, n in holes) - Counter(card.number for card in self.real[step:])
        if short.total() > self.wilds:
            return
        if step == len(self.real):
            for at, number in holes:
                share = _given(share, at, self._wild(at, number))
            yield from self._with_spare_wilds(share, set())
            return
        card = self.real[step]
        for at in self._lacking(card.number) + self.homes[card]:
            after, left = _given(share, at, card), holes
            if at in self.runs:
                if any(other.number == card.number for other in share[at]):
                    continue
                left = (holes | self._way_to(at, card.number)) - {(at, c.number) for c in after[at]}
            if after not in seen:
                seen.add(after)
                yield from self._onward(step + 1, after, left, seen)

    def _with_spare_wilds(self, share: Share, seen: set[Share]) -> Iterator[Share]:
        if sum(map(len, share)) == self.size:
            yield share
            return
        for at, bank in enumerate(self.banks):
            for number in grown(bank, share[at]).open_numbers() if at in self.runs else [0]:
                if (after := _given(share, at, self._wild(at, number))) not in seen:
                    seen.add(after)
                    yield from self._with_spare_wilds(after, seen)


def grown(bank: Bank, cards: Cards) -> Bank:
    return Bank(bank.kind, in_order(bank.cards + cards))


def _given(share: Share, at: int, card: Card) -> Share:
    return (*share[:at], in_order((*share[at], card)), *share[at + 1 :])


@lru_cache(maxsize=256)
def _numbers(run: Bank) -> frozenset[int]:
    return frozenset(card.number for card in run.cards)


def _way_to(at: int, run: Bank, number: int) -> Places:
    """The places beyond a Run's ends that must be filled for it to reach the number."""
    below, above = range(number, run.cards[0].number), range(run.cards[-1].number + 1, number + 1)
    return frozenset((at, n) for n in (*below, *above))


@lru_cache(maxsize=256)
def _cures(at: int, bank: Bank) -> list[Places]:
    """Each set of places that would complete a broken bank, and has none to spare."""
    if bank.kind is not Kind.RUN:
        return [frozenset((at, n) for n in range(BANK_SIZE - len(bank.cards)))]
    ways = dict.fromkeys(
        _way_to(at, bank, window[0])
        | _way_to(at, bank, window[-1])
        | {(at, n) for n in window if n not in _numbers(bank)}
        for window in WINDOWS
    )
    return sorted((way for way in ways if not any(other < way for other in ways)), key=len)
