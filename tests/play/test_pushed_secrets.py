"""Twin games, played move by move, push the same frames to all who cannot tell them apart.

Text such as `<W|8S>` is the first choice in one twin, and the second in the other.
"""

import re

import pytest

from games.models import Game
from games.play import store
from games.play.live_game import dumps_state
from tests.support.cast import game_of, make_due, stacked

RUN = "3H 4S 5D 6C 7H"
ANNS = f"{RUN} X 1C 1D <W 2C|8H 2D>"
BENS = "12H 12H 12D 12C 12S 4H 4D 8C <W X|2S 8D>"
CATS = "9C 9C 9D 9D 10C 10C 10D 10D 11C 11C"
DANS = "1H 1S 3C 3D 5C 5S 7C 7D 9H 9S"
HEADER = re.compile(r'<data id="version"[^>]*></data>')
TIMING = re.compile(r' data-(left|reserve)="[\d.]+"| data-accepted')


class Twin:
    """One of the two games, with a socket for each seat and one for a spectator."""

    def __init__(self, number, people, open_socket):
        self.number, self.people, self.open_socket = number, people, open_socket

    def own(self, text):
        return re.sub(r"<(.*?)\|(.*?)>", lambda choice: choice[1 + self.number], text)

    def deal(self, *hands, draws, deck_size=None, **options):
        people = self.people[: len(hands)]
        deck = stacked(*map(self.own, hands), up="6S", draws=self.own(draws))
        self.game = game_of(*people, deck=deck, **options)
        if deck_size:
            state = self.game.state
            kept, buried = state.deck[:deck_size], state.deck[deck_size:]
            state = state._replace(deck=kept, discard=buried + state.discard)
            Game.objects.filter(pk=self.game.pk).update(snapshot=dumps_state(state))
        self.pages = {user.username: self.open_socket(self.game, user) for user in people}
        self.pages["spectator"] = self.open_socket(self.game, None)
        for page in self.pages.values():  # arrivals are announced at no fixed moment
            seats = [f"who-{seat}" for seat in range(len(people))]
            page.until(lambda: not any("away" in page.text(it) for it in seats))  # noqa: B023
            page.frames[:] = [repr(sorted(page.regions.items()))]

    def plays(self, name, *moves):
        # Were the ticker's catching up to outrun the answer, it would show the old selection.
        self.sends(name, "select", "")
        for move in moves:
            self.pages[name].play(self.own(move))
            self._all_reach(self.pages[name].version)

    def sends(self, name, kind, cards):
        """A selection or a preview, which changes nothing in the game."""
        self.pages[name].send(kind, cards=self.own(cards).split())
        self.pages[name].send("unknown")  # its refusal comes after the answer
        assert "not a type of message" in self.pages[name].next_notice()

    def is_refused(self, name, move):
        self.pages[name].send("move", move=self.own(move))
        self.pages[name].next_notice()

    def times_out(self):
        version = store.read(self.game.id).version
        make_due(self.game)
        self._all_reach(version + 1)

    def _all_reach(self, version):
        for page in self.pages.values():
            page.reach(version)

    def pushed_to(self, name):
        """All but the time left, and the heartbeats, which only repeat the last header."""
        frames = []
        for frame in self.pages[name].frames:
            assert self.game.state.seed not in frame
            frame = TIMING.sub("", frame).replace(self.game.id, "")
            if not (HEADER.fullmatch(frame) and (len(frames) == 1 or frames[-1].startswith(frame))):
                frames.append(frame)
        return frames


def an_opponent_draws_selects_and_is_refused(twin):
    twin.deal(ANNS, CATS, draws="<X|3S> 11H <W|5H>")
    twin.plays("Ann", "draw deck")
    twin.sends("Ann", "select", "<W 2C|8H>")
    twin.is_refused("Ann", "discard <8H|W>")
    twin.plays("Ann", "discard 1C")
    twin.plays("Ben", "draw deck")
    twin.sends("Ben", "select", "9C 9C W 8H")
    for move in ("discard W", "take hand W", "take hand 8H", "look 0"):
        twin.is_refused("Ben", move)
    twin.plays("Ben", "discard 11H")
    twin.plays("Ann", "draw deck")
    twin.sends("Ann", "drop", "3H 4S <W|5H> 6C 7H")
    twin.plays("Ann", "discard 1D")
    return {"Ann"}


def a_thief_sees_nothing_of_what_the_victim_draws_later(twin):
    twin.deal(f"{RUN} X 1C 1D 2C 2D", CATS, draws="12C <W|8S> 3S")
    twin.plays("Ann", "draw deck", f"drop run {RUN}", "take hand 9C", "end")
    twin.plays("Ben", "draw deck", "end")
    twin.plays("Ann", "draw deck")
    twin.sends("Ann", "select", "X")
    twin.is_refused("Ann", "take hand W")
    twin.plays("Ann", "end")
    return {"Ben"}


def a_third_player_watches_a_look_and_a_take(twin):
    twin.deal(ANNS, BENS, CATS, draws="<X|3S> <W|5H> 11H")
    twin.plays("Ann", "draw deck", f"drop run {RUN}", "look 1")
    twin.is_refused("Ann", "take hand <2S|W>")
    twin.is_refused("Cat", "take hand W")
    twin.plays("Ann", "take hand <W|2S>", "end")
    twin.plays("Ben", "draw deck", "end")
    twin.plays("Cat", "draw deck", "discard 11H")
    return {"Ann", "Ben"}


def a_partner_watches_a_look_and_a_take(twin):
    twin.deal(ANNS, BENS, CATS, DANS, draws="<X|3S>", teams=True)
    twin.plays("Ann", "draw deck")
    twin.sends("Ann", "select", "<W 2C|8H>")
    twin.plays("Ann", f"drop run {RUN}", "look 1", "take hand <X|8D>", "end")
    return {"Ann", "Ben"}


def opponents_watch_a_swap_and_one_that_times_out(twin):
    cats = "9C 9C 9D 9D 10C 10C 10D X <W 11C|2H 11D>"
    twin.deal(
        ANNS,
        DANS,
        cats,
        "12H 12H 12D 12D 12C 12C 12S 12S 4H 4D",
        draws="<W|3S> 11H <6D|5H>",
        teams=True,
        clock="standard",
    )
    twin.plays("Ann", "draw deck", "swap")
    twin.is_refused("Ann", "trade 1C <2H|W>")
    twin.plays("Ann", "trade <2C|8H> <W|2H>", "end")
    twin.plays("Ben", "draw deck", "discard 11H")
    twin.plays("Cat", "draw deck", "swap")
    twin.times_out()
    return {"Ann", "Cat"}


def known_cards_go_by_what_was_seen_and_not_by_what_is_so(twin):
    """Cat sees Ben's hand, and then Ann takes a card that Cat cannot see."""
    twin.deal(ANNS, BENS.replace("<W X|2S 8D>", "W X"), f"{CATS[:-3]} X", draws="3S 11H 5H 2H 3C")
    twin.plays("Ann", "draw discard", "discard 1C")
    twin.plays("Ben", "draw deck", "discard 3S")
    twin.plays("Cat", "draw deck", "steal", "look 1", "take nothing", "end")
    assert twin.pages["Cat"].regions["seat-1"].count("<use") == 10
    assert "6 of spades" in twin.pages["spectator"].regions["seat-0"]
    twin.plays("Ann", "draw deck", "steal", "look 1", "take hand <W|X>")
    assert "<use" not in twin.pages["Cat"].regions["seat-1"]
    twin.sends("Cat", "recap", "")
    twin.sends("Cat", "discards", "")
    twin.pages["Cat again"] = twin.open_socket(twin.game, twin.people[2])
    return {"Ann", "Ben"}


def the_deck_is_reshuffled(twin):
    """The twins bury the same cards, and their seeds put them in different orders."""
    twin.deal(
        f"{RUN} X 1C 1D 2C <W|8H>",
        CATS,
        draws="<8H|W> 11H",
        deck_size=2,
        seed=twin.own("<first seed|second seed>"),
    )
    twin.plays("Ann", "draw deck", "discard 1C")
    twin.plays("Ben", "draw deck", "discard 11H")
    twin.plays("Ann", "draw deck", "discard 1D")
    assert store.read(twin.game.id).state.shuffles == 1
    return {"Ann"}


@pytest.mark.parametrize(
    "story",
    [
        an_opponent_draws_selects_and_is_refused,
        a_thief_sees_nothing_of_what_the_victim_draws_later,
        a_third_player_watches_a_look_and_a_take,
        a_partner_watches_a_look_and_a_take,
        opponents_watch_a_swap_and_one_that_times_out,
        known_cards_go_by_what_was_seen_and_not_by_what_is_so,
        the_deck_is_reshuffled,
    ],
)
def test_only_those_in_the_know_are_pushed_different_frames(
    server, join, ann, ben, cat, dan, story
):
    """A story returns the names of those who have seen a card that differs."""
    first, second = (
        Twin(number, [ann, ben, cat, dan], lambda game, who: join(server, game, who))
        for number in range(2)
    )
    in_the_know = story(first)
    story(second)
    for name in first.pages:
        if name in in_the_know:
            assert first.pushed_to(name) != second.pushed_to(name), name
        else:
            assert first.pushed_to(name) == second.pushed_to(name), name
