"""Playing a script in a browser with as few presses and drags as the table allows."""

from collections import Counter

from games.bots.levels import choose
from games.engine import moves
from games.engine.perspective import perspective
from games.engine.rules import apply
from games.engine.state import Phase, Setup, deal
from games.play import store
from tests.browser.hands import Dragger
from tests.support.cast import game_of, member, session_of
from tests.support.sockets import Page


def script(seed):
    """A duel between two medium bots, as each mover and move. The server makes the looks."""
    state = deal(Setup(2), seed)
    while state.phase is not Phase.OVER:
        move = choose("medium", perspective(state, state.seat))
        if not isinstance(move, moves.Look):
            yield state.seat, move
        state, _ = apply(state, move)


class Counted(Dragger):
    def __init__(self, page, drags):
        super().__init__(page)
        self.drags, self.gestures = drags, 0

    def press(self, target):
        self.gestures += 1
        target.dispatch_event("click")  # which, like a key, is never taken for a double tap

    def carry(self, source, target):
        self.gestures += 1
        self.lift(source, target)
        self.point("up", target)

    def put(self, cards, place, move):
        names = [str(card.picked_up()) for card in cards]
        fives = [it.split() for it in (place.get_attribute("data-ready") or "").split(",")]
        at = next((at for at, five in enumerate(fives) if Counter(five) == Counter(names)), None)
        # A card that is in none of the better fives brings this one along.
        lead = min(set(names).difference(*fives[: at or 0]))
        if self.drags and (at is not None or len(names) == 1):
            self.carry(self.card(lead), place)
        else:
            self.select(" ".join(names) if at is None else lead if at else "")
            for _ in range(1 if at is None else 2):
                self.press(place)
        self.page.wait_for_selector("#room:not([data-attempting])")
        answers = self.page.locator(".plan")
        if answers.count():
            texts = answers.evaluate_all("all => all.map(it => it.dataset.move)")
            self.press(answers.nth([*map(_gist, texts)].index(_gist(str(move)))))

    def make(self, move):
        match move:
            case moves.DrawDeck() | moves.DrawDiscard():
                self.press(self.page.locator(f'[data-move="{move}"]'))
            case moves.Drop(kind, cards):
                self.put(cards, self.bank(kind), move)
            case moves.Fortify(_, kind, card):
                self.put([card], self.bank(kind), move)
            case moves.Discard(card):
                self.put([card], self.place("discard"), move)
            case moves.Steal():
                self._steal()
            case moves.End() if self.page.locator(
                '[data-move="end"]:not([data-by-itself])'
            ).count():
                self.press(self.button("End turn"))
            case moves.TakeFromBank() | moves.TakeFromHand() | moves.TakeNothing():
                self._take(move)

    def _steal(self):
        if self.drags:
            self.carry(self.card("X"), self.page.locator(".far"))
        else:
            self.select("X")
            self.press(self.page.locator(".aim"))

    def _take(self, move):
        if isinstance(move, moves.TakeNothing):
            self.press(self.button("Take nothing"))
            return self.press(self.button("Yes, take nothing"))
        picks = self.page.locator("[data-takes]")
        texts = picks.evaluate_all("all => all.map(it => it.dataset.takes)")
        text = (
            str(move)
            if str(move) in texts
            else next(it for it in texts if _gist(it) == _gist(str(move)))
        )
        pick = picks.nth(texts.index(text))
        if self.drags:
            return self.carry(pick, self.page.locator("#hand"))
        self.press(pick)
        return self.press(self.button("Take"))


def _gist(move):
    """Without the half of a wild that its bank ignores, which the table does not ask about."""
    words = (word[:-1] if word.startswith("W=") else word for word in move.split())
    return sorted("W" if word.startswith("W=") and " run " not in move else word for word in words)


def count(browser, server, games, way):
    """The person takes each seat in turn, and the other seat's moves come through a socket."""
    person, other, counts = member(f"By-{way}"), member(f"Against-{way}"), []
    context = browser.new_context(base_url=server.url, reduced_motion="reduce")
    context.add_cookies([{"name": "sessionid", "value": session_of(person), "url": server.url}])
    page = context.new_page()
    for number in range(games):
        seat, seed = number % 2, f"gestures {number}"
        game = game_of(*([other, person] if seat else [person, other]), seed=seed)
        page.goto(game.get_absolute_url())
        player = Counted(page, drags=way == "drag")
        socket = Page(server, f"/ws/game/{game.id}/", session_of(other)).reach(0)
        for version, (mover, move) in enumerate(script(seed), 1):
            if mover == seat:
                player.make(move)
            else:
                socket.play(_as_laid(move, store.read(game.id).state))
            socket.reach(version)
            page.wait_for_function(
                "least => version.value >= least && !('attempting' in room.dataset)", arg=version
            )
        assert not store.read(game.id).in_play
        socket.close()
        counts.append(player.gestures)
    return {"total": sum(counts), "fewest": min(counts), "most": max(counts)}


def _as_laid(move, state):
    """The table may have declared a wild's free half otherwise than the script did."""
    if not isinstance(move, moves.TakeFromBank):
        return str(move)
    laid = (
        moves.TakeFromBank(move.kind, it) for it in state.banks[state.victim].of(move.kind).cards
    )
    return next(str(it) for it in laid if _gist(str(it)) == _gist(str(move)))
