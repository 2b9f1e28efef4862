"""What cards and steals are worth to one hand, in turns, by the house bot's rules of thumb."""

from games.bots.finish import winning_cards
from games.bots.mending import MENDING_TURNS, cards_lacking, helps_mend
from games.bots.plans import Outs, best_plan
from games.bots.shortlists import bank_takes, banks_in_reach, hand_is_open
from games.bots.style import Style
from games.engine.banks import BANK_SIZE, WINDOWS, Banks
from games.engine.cards import STEAL, WILD, Card, Cards
from games.engine.moves import TakeFromBank
from games.engine.perspective import Perspective

WIN = 100.0
_LEAST_FOR_A_WILD = 4.0  # with no use in the plan, it still insures against a steal


class Appraisal:
    """The hand and banks need not be the view's: they may be those that a drop would leave."""

    def __init__(
        self, view: Perspective, style: Style, outs: Outs, hand: Cards, banks: Banks
    ) -> None:
        self.view, self.style, self.outs, self.hand, self.banks = view, style, outs, hand, banks
        self.plan = best_plan(hand, banks, outs)
        # Setting back one of several rivals helps the others just as much.
        self.spite = style.spite / (1 if view.setup.teams else len(view.opponents(view.seat)))

    def cost(self, hand: Cards, banks: Banks | None = None) -> float:
        """How much further from a win that hand would be."""
        return best_plan(hand, banks or self.banks, self.outs).turns - self.plan.turns

    def wins(self, hand: Cards) -> bool:
        view = self.view
        table = (*view.banks[: view.seat], self.banks, *view.banks[view.seat + 1 :])
        return bool(winning_cards(hand, table, view.seat, view.setup.side(view.seat)))

    def gain(self, card: Card) -> float:
        """What one more card would be worth to the side."""
        style, hand = self.style, (*self.hand, card)
        if card == STEAL:
            return style.steal_card
        cost = self.cost(hand)
        if self.plan.turns + cost <= 0 and self.wins(hand):
            return WIN
        if card == WILD:
            return max(-cost, _LEAST_FOR_A_WILD) + style.wild
        own = style.ready_to_drop * self._completes_a_bank(card) - cost
        partner = self.view.setup.partner(self.view.seat)
        theirs = () if partner is None else self.view.banks[partner]
        mends = [MENDING_TURNS[bank.kind] for bank in theirs if helps_mend(bank, card)]
        return max([own, *mends]) + style.promise * self.promise(card, hand)

    def promise(self, card: Card, hand: Cards) -> float:
        """What a card of that hand may yet be good for, should the plan change."""
        banks, promise = self.banks, 0.0
        alike = sum(other.number == card.number for other in hand)
        if not banks.set.cards:
            promise += alike**2 * (self.outs[card.number] + 1) / 6
        if alike == 1 and not banks.run.complete:
            promise += 2 - abs(card.number - self.plan.window[2]) / 3
        if not banks.suit.cards:
            promise += sum(other.suit == card.suit for other in hand) ** 2 / 5
        return promise + 1.5 * sum(bank.takes(card) for bank in banks)

    def best_steal(self, by_steal_card: bool) -> tuple[float, int]:
        """What the best steal is worth, and from whom."""
        view, prospects = self.view, []
        for victim in view.opponents(view.seat):
            theirs = banks_in_reach(view, victim)
            worths = [
                self.gain(take.card.picked_up()) + self.harm(theirs, take)
                for take in bank_takes(theirs)
            ]
            if hand_is_open(view, victim, by_steal_card):
                worths.append(self.style.unseen_hand)
            prospects.append((max(worths, default=0.0), victim))
        return max(prospects, key=lambda prospect: prospect[0])

    def harm(self, theirs: Banks, take: TakeFromBank) -> float:
        bank = theirs.of(take.kind)
        lost = cards_lacking(bank.minus(take.card)) - cards_lacking(bank)
        urgency = 0.6 + self.style.urgency * theirs.completed
        return self.spite * urgency * lost * MENDING_TURNS[take.kind]

    def _completes_a_bank(self, card: Card) -> bool:
        suited = sum(other.suit == card.suit for other in self.hand)
        if suited == BANK_SIZE - 1 and not self.banks.suit.cards:
            return True
        held = {other.number for other in self.hand}
        return not self.banks.run.cards and any(set(run) - held == {card.number} for run in WINDOWS)
