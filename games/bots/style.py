"""The numbers in the house bot's judgement. Gains and costs are measured in turns."""

from typing import NamedTuple


class Style(NamedTuple):
    # What a card is worth, beyond the turns that it saves the plan.
    wild: float = 0.5
    steal_card: float = 7.0
    ready_to_drop: float = 5.5  # for completing a bank in the hand, and so earning a steal
    promise: float = 0.03  # for its use to other plans
    unseen_hand: float = 8.5  # the best card of a hand that has yet to be looked at
    pick_up: float = 1.7  # the least that makes the discard better than a blind draw

    # What an opponent's loss is worth.
    spite: float = 0.8
    urgency: float = 0.25  # more for each bank that they have complete
    caution: float = 0.5  # against discarding a card that mends their bank

    # When to spend a steal.
    steal_patience: float = 2.5  # what a Steal card should win, or else it is kept
    drop_patience: float = 2.6  # the same for a drop
    set_patience: float = 0.5  # more for a Set, which is the hardest bank to mend
    exposed_wild: float = 3.4  # the cost of each wild laid where it can be stolen
    shelter: float = 4.2  # for each wild in the hand that a first bank makes safe
    room: float = 0.7  # for sparing a discard
    crowding: float = 2.0  # more, when the plan needs every card held
    threat: float = 1.0  # for each bank that the leading opponent has down
    first_drop_round: int = 0

    # Fortifying.
    fortify: float = 0.1  # the gain from shedding a card into a bank instead of the pile
    useful_fortify: float = 1.0  # the same when it mends the bank, or guards a Set
    mend: float = 1.0  # the most that a mend for the team's sake may cost, as a share of its worth
    swap: float = 3.0  # a swap's worth for each bank that the partner is behind


HOUSE_STYLE = Style()
