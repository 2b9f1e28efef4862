"""The house bot: hand-written judgement of the table as it lies, with no memory."""

from games.bots.appraisal import WIN, Appraisal
from games.bots.finish import winning_move
from games.bots.mending import MENDING_TURNS, helps_mend
from games.bots.plans import best_plan, spare_cards, visible_outs
from games.bots.shortlists import after_drop, thrifty_drops
from games.bots.style import HOUSE_STYLE, Style
from games.engine import moves
from games.engine.banks import BANK_SIZE, Banks, Kind
from games.engine.cards import STEAL, WILD, Card, in_order, without
from games.engine.house_rules import NO_HAND_STEALS
from games.engine.legality import refusal
from games.engine.moves import TurnMove
from games.engine.options import fortifications, legal_moves
from games.engine.perspective import Perspective
from games.engine.state import Phase

_PATIENT_ROUNDS = 12  # after these, each round makes it keener to drop, so that games end


def choose(view: Perspective, style: Style = HOUSE_STYLE) -> TurnMove:
    return winning_move(view) or _Turn(view, style).move()


class _Turn:
    def __init__(self, view: Perspective, style: Style) -> None:
        self.view, self.style = view, style
        self.hand, self.banks = view.hand, view.banks[view.seat]
        self.partner = view.setup.partner(view.seat)
        self.outs = visible_outs(view)
        self.now = Appraisal(view, style, self.outs, self.hand, self.banks)

    def move(self) -> TurnMove:
        view = self.view
        match view.phase:
            case Phase.DRAW:
                return self._draw()
            case Phase.LOOK:
                first, *others = view.opponents(view.seat)
                return moves.Look(self.now.best_steal(view.by_steal_card)[1] if others else first)
            case Phase.TAKE:
                return max(legal_moves(view), key=self._take_worth)
            case Phase.TRADE:
                return min(legal_moves(view), key=self._turns_after_trade)
        return self._mend() or self._attack() or self._close()

    def _draw(self) -> TurnMove:
        view = self.view
        if refusal(view, moves.DrawDiscard()):
            return moves.DrawDeck()
        if not view.deck_size:
            return moves.DrawDiscard()
        card = view.discard[-1]
        wanted = self.now.gain(card) >= self.style.pick_up and self._would_keep(card)
        return moves.DrawDiscard() if wanted else moves.DrawDeck()

    def _would_keep(self, card: Card) -> bool:
        """Two full hands could otherwise pass one card to and fro for ever."""
        if len(self.hand) < self.view.setup.hand_size or not card.has_face:
            return True
        view = self.view._replace(
            hand=in_order((*self.hand, card)), discard=self.view.discard[:-1], phase=Phase.PLAY
        )
        return choose(view, self.style) != moves.Discard(card)

    def _take_worth(self, take: TurnMove) -> float:
        view, now = self.view, self.now
        if not isinstance(take, moves.TakeFromBank | moves.TakeFromHand):
            return -WIN
        assert view.victim is not None
        hand, banks = view.shown, view.banks[view.victim]
        theirs = Appraisal(view, self.style, self.outs, hand, banks)
        if isinstance(take, moves.TakeFromHand):
            lost = theirs.cost(without(hand, take.card)) + 2 * (take.card == STEAL)
            return now.gain(take.card) + now.spite * lost
        lost = theirs.cost(hand, banks.holding(banks.of(take.kind).minus(take.card)))
        # Even if they can mend it from the hand, that spends a card which they were saving.
        return now.gain(take.card.picked_up()) + now.spite * lost + 0.2 * now.harm(banks, take)

    def _turns_after_trade(self, trade: TurnMove) -> float:
        assert isinstance(trade, moves.Trade)
        assert self.partner is not None
        mine = (*without(self.hand, trade.given), trade.taken)
        theirs = (*without(self.view.shown, trade.taken), trade.given)
        if self.now.wins(mine):
            return -WIN
        both = (
            best_plan(mine, self.banks, self.outs).turns,
            best_plan(theirs, self.view.banks[self.partner], self.outs).turns,
        )
        return max(both) + 0.5 * min(both)

    def _mend(self) -> TurnMove | None:
        """Alone, mending can wait for the winning turn. A partner needs it done beforehand."""
        if self.partner is None:
            return None
        view = self.view
        nearly_there = _down(self.banks) == len(Kind) and _down(view.banks[self.partner]) >= 2
        for move in fortifications(view):
            bank = view.banks[move.owner].of(move.kind)
            if helps_mend(bank, move.card) and (nearly_there or not move.card.declared):
                hand = without(self.hand, move.card.picked_up())
                cost = self.now.cost(hand, self._banks_after(move))
                own = move.owner == view.seat
                if cost < (0.5 if own else self.style.mend * MENDING_TURNS[move.kind]):
                    return move
        return None

    def _attack(self) -> TurnMove | None:
        """The drop or Steal card that gains most over waiting, if any does."""
        gains = self._drop_gains() | self._steal_card_gains()
        if not gains:
            return None
        view, style = self.view, self.style
        leader = max(_down(view.banks[seat]) for seat in view.opponents(view.seat))
        hurry = (
            style.threat * leader + max(0, view.turns / view.setup.players - _PATIENT_ROUNDS) / 3
        )
        if len(self.hand) > self.view.setup.hand_size:
            crowded = not spare_cards(self.hand, self.banks, self.now.plan)
            hurry += style.room + style.crowding * crowded
        best = max(gains, key=gains.__getitem__)
        return best if gains[best] + hurry > 0 else None

    def _steal_card_gains(self) -> dict[TurnMove, float]:
        if STEAL not in self.hand:
            return {}
        worths: dict[TurnMove, float] = {moves.Steal(): self.now.best_steal(by_steal_card=True)[0]}
        if self.partner is not None and not refusal(self.view, moves.Swap()):
            lead = _down(self.banks) - _down(self.view.banks[self.partner])
            worths[moves.Swap()] = self.style.swap * (1 + abs(lead) / 2)
        return {move: worth - self.style.steal_patience for move, worth in worths.items()}

    def _drop_gains(self) -> dict[TurnMove, float]:
        view, style = self.view, self.style
        if view.turns < style.first_drop_round * view.setup.players:
            return {}
        cheapest: dict[Kind, tuple[moves.Drop, Appraisal]] = {}
        for drop in thrifty_drops(self.hand, self.banks, BANK_SIZE, each=4):
            after = Appraisal(view, style, self.outs, *after_drop(self.hand, self.banks, drop))
            if drop.kind not in cheapest or after.plan.turns < cheapest[drop.kind][1].plan.turns:
                cheapest[drop.kind] = drop, after
        gains: dict[TurnMove, float] = {}
        for drop, after in cheapest.values():
            gain = self.now.plan.turns - after.plan.turns + after.best_steal(by_steal_card=False)[0]
            gain -= style.exposed_wild * sum(card.declared for card in drop.cards)
            gain -= style.drop_patience + style.set_patience * (drop.kind is Kind.SET)
            if not self.banks.cards and NO_HAND_STEALS not in view.setup.house_rules:
                gain += style.shelter * after.hand.count(WILD)
            if self.partner is not None and _down(after.banks) == len(Kind):
                gain += WIN / 10  # the partner cannot win, or help to mend, until it is down
            gains[drop] = gain
        return gains

    def _close(self) -> TurnMove:
        """Fortify only to make room: a card in the hand is safe, and may yet start a Set."""
        if len(self.hand) <= self.view.setup.hand_size:
            return moves.End()
        ways: list[moves.Fortify | moves.Discard] = [
            *(move for move in fortifications(self.view) if not move.card.declared),
            *map(moves.Discard, dict.fromkeys(self.hand)),
        ]
        way = min(ways, key=self._parting_cost)
        return moves.Steal() if way == moves.Discard(STEAL) else way

    def _parting_cost(self, way: moves.Fortify | moves.Discard) -> float:
        card, style, now = way.card, self.style, self.now
        if not card.has_face:
            return WIN if card == WILD else style.steal_card
        cost = style.promise * now.promise(card, self.hand)
        if isinstance(way, moves.Fortify):
            bank = self.view.banks[way.owner].of(way.kind)
            useful = way.kind is Kind.SET or helps_mend(bank, card)
            cost -= style.useful_fortify if useful else style.fortify
            return cost + now.cost(without(self.hand, card), self._banks_after(way))
        for bank in self.view.banks[self.view.opponents(self.view.seat)[0]]:
            if helps_mend(bank, card):
                cost += style.caution * now.spite * MENDING_TURNS[bank.kind]
        return cost + now.cost(without(self.hand, card))

    def _banks_after(self, move: moves.Fortify) -> Banks:
        if move.owner != self.view.seat:
            return self.banks
        return self.banks.holding(self.banks.of(move.kind).plus(move.card))


def _down(banks: Banks) -> int:
    return sum(bool(bank.cards) for bank in banks)
