"""Who plays whom: the queue in, tables out. docs/players/matchmaking.md gives the rules."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from itertools import islice

DUEL, FREE_FOR_ALL, TEAMS = "duel", "ffa", "teams"

FIRST_GAP = 50  # rating points
GAP_PER_SECOND = 5
ANY_GAP_AFTER = 60  # seconds, as are the next three
THREE_PLAYERS_AFTER = 30
# Two people turn up sooner than four, so duels would take every ticket that allows one.
DUEL_HOLD = 10
DUEL_HOLD_WHEN_NEEDED = 30

# However many blocks there are, a pass stays quick: a search gives up at a barred ticket once
# the pass has stepped over this many. The front of the queue has first use of them.
STEPS_OVER_BARRED = 5_000

_ANY_GAP = 10**8
_BEYOND_REACH = 10 * _ANY_GAP

UserPairs = Set[frozenset[int]]


@dataclass(frozen=True, slots=True)
class Ticket:
    id: int
    players: tuple[int, ...]  # one user, or a party of two
    ratings: Mapping[str, tuple[float, ...]]  # for each ladder covered, one for each player
    waited: float  # seconds
    priority: bool = False  # returned to the front after an aborted match


@dataclass(frozen=True, slots=True)
class Pairing:
    ladder: str
    tickets: tuple[int, ...]
    sides: tuple[tuple[int, ...], ...]  # user ids


def allowed_gap(waited: float) -> int:
    return _ANY_GAP if waited >= ANY_GAP_AFTER else FIRST_GAP + int(GAP_PER_SECOND * waited)


def pair(
    tickets: Iterable[Ticket],
    never: UserPairs = frozenset(),
    no_duel: UserPairs = frozenset(),
    most: int | None = None,
) -> list[Pairing]:
    """Seat whoever can be seated, from the front of the queue, at `most` so many tables.

    The pairs of users in `never` share no table, and those in `no_duel` no duel.
    """
    return list(islice(_Pass(_in_queue_order(tickets), never, no_duel).pairings(), most))


def _in_queue_order(tickets: Iterable[Ticket]) -> list[Ticket]:
    """Only a user's foremost ticket counts, so nobody meets themselves or gets two games."""
    queue: list[Ticket] = []
    queued: set[int] = set()
    for ticket in sorted(tickets, key=lambda it: (not it.priority, -it.waited, it.id)):
        if queued.isdisjoint(ticket.players):
            queued.update(ticket.players)
            queue.append(ticket)
    return queue


class _Pool:
    """The places in the queue that are still open to one sort of seat, by whole rating."""

    def __init__(self, ratings: dict[int, int], barred: Iterable[UserPairs]) -> None:
        self.ratings = ratings
        self.barred = [pairs for pairs in barred if pairs]
        self.places_at: dict[int, list[int]] = {}
        for place, rating in ratings.items():
            self.places_at.setdefault(rating, []).append(place)
        # Nothing is within reach of the two ends, so a search needs no other limit.
        self.levels = [-_BEYOND_REACH, *sorted(self.places_at), _BEYOND_REACH]

    def remove(self, table: list[int]) -> None:
        for place in table:
            if (rating := self.ratings.pop(place, None)) is None:
                continue
            places = self.places_at[rating]
            del places[bisect_left(places, place)]
            if not places:
                del self.levels[bisect_left(self.levels, rating)]


class _Pass:
    """Each ticket in turn hosts a search for a table. A table is a list of places in the queue."""

    def __init__(self, queue: list[Ticket], never: UserPairs, no_duel: UserPairs) -> None:
        self.queue = queue
        self.steps_left = STEPS_OVER_BARRED
        needed = {ladder for it in queue if DUEL not in it.ratings for ladder in it.ratings}
        solos: dict[str, dict[int, int]] = {DUEL: {}, FREE_FOR_ALL: {}, TEAMS: {}}
        parties: dict[int, int] = {}
        for place, ticket in enumerate(queue):
            for ladder, ratings in ticket.ratings.items():
                if len(ticket.players) == 1:
                    if ladder != DUEL or not _held(ticket, needed):
                        solos[ladder][place] = round(ratings[0])
                elif ladder == TEAMS:
                    parties[place] = round(sum(ratings) / 2)
        self.duellists = _Pool(solos[DUEL], [never, no_duel])
        self.free_for_all = _Pool(solos[FREE_FOR_ALL], [never])
        self.solos = _Pool(solos[TEAMS], [never])
        self.parties = _Pool(parties, [never])

    def pairings(self) -> Iterator[Pairing]:
        pools = (self.duellists, self.free_for_all, self.solos, self.parties)
        in_use = [pool for pool in pools if pool.ratings]
        seated: set[int] = set()
        for host in range(len(self.queue)):
            if host in seated or not (found := self._table_for(host)):
                continue
            ladder, table = found
            table.sort()
            seated.update(table)
            for pool in in_use:
                pool.remove(table)
            yield _pairing(ladder, [self.queue[place] for place in table])

    def _table_for(self, host: int) -> tuple[str, list[int]] | None:
        """The largest table on offer, since large ones are the hardest to fill."""
        ticket = self.queue[host]
        gap = allowed_gap(ticket.waited)
        plays_teams = TEAMS in ticket.ratings
        # Tickets that cover both four-player ladders differ in which they try first.
        teams_first = ticket.id % 2
        if plays_teams and teams_first and (table := self._teams(host, gap)):
            return TEAMS, table
        crowd = [host]
        rating = self.free_for_all.ratings.get(host)
        if rating is not None and self._fill(crowd, 3, self.free_for_all, rating, gap):
            return FREE_FOR_ALL, crowd
        if plays_teams and not teams_first and (table := self._teams(host, gap)):
            return TEAMS, table
        if len(crowd) == 3 and ticket.waited >= THREE_PLAYERS_AFTER:
            return FREE_FOR_ALL, crowd
        duel = [host]
        rating = self.duellists.ratings.get(host)
        if rating is not None and self._fill(duel, 1, self.duellists, rating, gap):
            return DUEL, duel
        return None

    def _teams(self, host: int, gap: int) -> list[int] | None:
        alone = host in self.solos.ratings
        rating = (self.solos if alone else self.parties).ratings[host]
        solos_only, with_party = [host], [host]
        by_solos = self._fill(solos_only, 3 if alone else 2, self.solos, rating, gap)
        by_party = (
            self.parties.ratings
            and self._fill(with_party, 1, self.parties, rating, gap)
            and (not alone or self._fill(with_party, 1, self.solos, rating, gap))
        )
        if by_solos and by_party:
            return min(sorted(solos_only), sorted(with_party))  # the one further forward
        return solos_only if by_solos else with_party if by_party else None

    def _fill(self, table: list[int], wanted: int, pool: _Pool, rating: int, gap: int) -> bool:
        """Add the closest in rating, equals in queue order, and say whether there were enough."""
        levels = pool.levels
        above = bisect_left(levels, rating)
        below = above - 1
        while True:
            if levels[above] - rating <= rating - levels[below]:
                level, above = levels[above], above + 1
            else:
                level, below = levels[below], below - 1
            if abs(level - rating) > gap:
                return False
            for place in pool.places_at[level]:
                if place in table:
                    continue
                if pool.barred and self._clashes(place, table, pool.barred):
                    self.steps_left -= 1
                    if self.steps_left < 0:
                        return False
                    continue
                table.append(place)
                wanted -= 1
                if not wanted:
                    return True

    def _clashes(self, place: int, table: list[int], barred: list[UserPairs]) -> bool:
        for newcomer in self.queue[place].players:
            for seated in table:
                for player in self.queue[seated].players:
                    for pairs in barred:
                        if frozenset((newcomer, player)) in pairs:
                            return True
        return False


def _held(ticket: Ticket, needed: Set[str]) -> bool:
    """Whether to keep it out of duels for now. `needed`: ladders with someone who cannot duel."""
    if len(ticket.ratings) == 1 or ticket.priority:
        return False
    hold = DUEL_HOLD if needed.isdisjoint(ticket.ratings) else DUEL_HOLD_WHEN_NEEDED
    return ticket.waited < hold


def _pairing(ladder: str, table: list[Ticket]) -> Pairing:
    sides = _even_teams(table) if ladder == TEAMS else tuple([it.players for it in table])
    return Pairing(ladder, tuple([it.id for it in table]), sides)


def _even_teams(table: list[Ticket]) -> tuple[tuple[int, ...], ...]:
    parties = tuple(it.players for it in table if len(it.players) == 2)
    by_rating = sorted(table, key=lambda it: it.ratings[TEAMS][0])
    solos = tuple(it.players[0] for it in by_rating if len(it.players) == 1)
    if len(solos) == 4:
        # The best with the worst is always the most even of the three splits.
        return (solos[0], solos[3]), (solos[1], solos[2])
    return (*parties, solos) if solos else parties
