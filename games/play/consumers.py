"""The socket of a game's page. It carries requests to `actions`, and pictures back."""

import logging
from collections.abc import Callable, Sequence
from urllib.parse import parse_qs

from django.db import Error as DatabaseError

from games.bots import advice
from games.broadcast import Message, game_group
from games.database import in_database, in_shared_commit
from games.engine.errors import Refusal, Unreadable
from games.engine.moves import TurnMove
from games.engine.notation import quoted
from games.models import Game
from games.play import actions, coaching, due, live, requests, seat_view, thinking
from games.play.live import Live, Step
from games.play.requests import Request
from games.play.screen import plans
from games.play.screen.chat import chat_html
from games.play.screen.scene import Intent
from games.play.seat_view import SeatView
from games.sockets.courier import NUDGE, Closed, Courier, notice
from games.sockets.switchboard import switchboard
from games.talk import chat

log = logging.getLogger(__name__)
SAID = '<data id="said"></data>'


class GameConsumer(Courier):
    window: SeatView
    is_seated = False  # whether `window` exists yet
    _missed = False  # an announcement that only a fresh reading can make up for
    _catching_up = False
    _ignored: frozenset[int] = frozenset()

    async def welcome(self) -> None:
        game_id = self.scope["url_route"]["kwargs"]["game_id"]
        logged = parse_qs(self.scope["query_string"].decode("latin-1")).get("moves", ["0"])[0]
        since = int(logged) if logged.isascii() and logged.isdecimal() and len(logged) < 7 else 0
        self.listen_to(game_group(game_id))
        try:
            reading = await in_database(seat_view.read, game_id, since)
        except Game.DoesNotExist:
            reading = None
        if reading is None or not seat_view.may_see(reading, self.user):
            await self.shut(Closed.NOT_FOUND)
            return
        self.window = SeatView.open(reading, self.user, min(since, reading.game.sitting.moves))
        self.game_id, self.is_seated = game_id, True
        await self.push(self.window.frame(reading.steps) + (NUDGE if self.user else ""))
        await self._load_chat()
        if self._missed:
            self.catch_up_soon()

    # From the page

    async def answer(self, request: Request) -> None:
        match request["type"]:
            case "sync":
                await self.catch_up()
            case "select":
                self.window.select(requests.cards(request))
                await self.push(self.window.frame())
            case "move":
                await self._play(requests.version(request), requests.turn_moves(request))
            case "drop" | "fortify" | "steal" | "discard" as action:
                await self._use_selection(action, request)
            case "resign":
                await self._act(actions.resign)
            case "offer-draw" if self.window.reading.daily:
                raise Refusal("The daily deal is played to the end: the expert takes no draws.")
            case "offer-draw":
                await self._act(actions.offer_draw)
            case "decline-draw":
                await self._act(actions.decline_draw)
            case "hint":
                await self._hint()
            case "say":
                await self._say(requests.text(request))
            case unknown:
                raise Unreadable(f"{quoted(unknown)} is not a type of message.")

    async def _use_selection(self, action: str, request: Request) -> None:
        """Play at once when the cards can mean only one thing. Otherwise show the choice."""
        window, version = self.window, requests.version(request)
        self._actor()
        actions.check_current(window.game, version)
        wanted, bank = requests.cards(request), requests.bank(request)
        window.select(wanted)
        if len(window.selected) != len(wanted):
            raise Refusal("You do not hold all of those cards.")
        if certain := plans.only_meaning(window.view(), window.selected, action, bank):
            await self._play(version, certain)
        else:
            window.intent = Intent(action, bank)
            await self.push(window.frame())

    async def _play(self, version: int, chosen: Sequence[TurnMove]) -> None:
        update = await in_shared_commit(actions.play, self._actor(), version, chosen)
        self.window.select(())
        await self._show(*update, accepted=True)

    async def _act(self, action: Callable[[actions.Actor], actions.Update]) -> None:
        await self._show(*await in_database(action, self._actor()))

    async def _hint(self) -> None:
        window = self.window
        if not window.offers_hints:
            raise Refusal("Hints are for unranked games against bots.")
        game, moves_made = window.game, window.game.sitting.moves
        if not (game.in_play and window.view().to_act):
            raise Refusal("Ask for a hint on your turn.")
        view = await in_database(due.remembering, game, game.state.seat)
        hint = await thinking.bots.think(advice.hint, view, window.deck.naming)
        if window.game.sitting.moves == moves_made:
            window.hint = coaching.advice_from(hint)
            await self.push(window.frame())

    async def _say(self, text: str) -> None:
        if self.user is None:
            raise Refusal("Log in to join the chat.")
        await in_database(chat.say, self.game_id, self.user.pk, text, self.window.seat is None)
        await self.push(SAID)

    def _actor(self) -> actions.Actor:
        if self.window.seat is None:
            raise Refusal("You are watching this game, not playing in it.")
        return actions.Actor(self.game_id, self.window.seat, self.held_pass)

    async def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, actions.SignedOut):
            await self.shut(Closed.SIGNED_OUT)
            return
        reason = notice(refusal.explain(self.window.deck.naming))
        if isinstance(refusal, actions.Stale):
            self.window.sent = {}
            await self._catch_up_if_possible(reason)
        else:
            await self.push(self.window.header() + reason)

    # From the rest of the site

    async def hear(self, message: Message) -> None:
        if message["type"] == "hearing" and self.is_seated:
            switchboard.spawn(self._show_chat(even_if_empty=True))
        elif message["group"].startswith("user."):
            await super().hear(message)
        elif not self.is_seated:
            self._missed = True
        elif message["type"] == "update":
            game = live.from_row(message["row"])
            if game.version > self.window.game.version:
                await self._show(game, live.steps_from(message["steps"]))
        elif message["type"] == "presence":
            present = frozenset(message["users"])
            self.window.reading = self.window.reading._replace(present=present)
            await self.push(self.window.frame())
        elif message["type"] == "refresh":
            self.catch_up_soon()
        elif message["type"] == "chat":
            remark = chat.Remark(*message["remark"])
            if chat.Hearing(self._ignored, self.window.is_shielded_from_spectators).hears(remark):
                await self._send_chat([remark], "beforeend")

    async def _load_chat(self) -> None:
        if await in_database(seat_view.has_chat_to_load, self.game_id, self.user):
            await self._show_chat()

    async def _show_chat(self, *, even_if_empty: bool = False) -> None:
        shielded = self.window.is_shielded_from_spectators
        self._ignored, remarks = await in_database(
            chat.overheard, self.game_id, self.user, shielded
        )
        if remarks or even_if_empty:
            await self._send_chat(remarks, "innerHTML")

    async def _send_chat(self, remarks: Sequence[chat.Remark], swap: str) -> None:
        lines = chat_html(remarks, self.game_id, self.user.pk if self.user else None)
        await self.push(f'<ol id="chat" hx-swap-oob="{swap}">{lines}</ol>')

    async def beat(self) -> None:
        await (self.push(self.window.header()) if self.is_seated else super().beat())

    # Keeping the page current

    async def _show(self, game: Live, steps: Sequence[Step], *, accepted: bool = False) -> None:
        window = self.window
        is_news = game.version > window.game.version
        if is_news and window.can_follow(game, steps):
            self._advance(game, steps)
            await self.push(window.frame(steps, accepted=accepted))
        elif accepted:
            await self.push(window.frame(accepted=True))
        has_ratings_to_show = is_news and game.terms.ladder and not game.in_play
        if game.version > window.game.version or has_ratings_to_show:
            self.catch_up_soon()

    def _advance(self, game: Live, steps: Sequence[Step]) -> None:
        was_shielded = self.window.is_shielded_from_spectators
        self.window.advance(game, steps)
        if was_shielded and not self.window.is_shielded_from_spectators:
            switchboard.spawn(self._load_chat())

    def catch_up_soon(self) -> None:
        self._missed = True
        if not self._catching_up:
            self._catching_up = True
            switchboard.spawn(self._keep_catching_up())

    async def _keep_catching_up(self) -> None:
        try:
            while self._missed and self in self.open:
                self._missed = False
                await self._catch_up_if_possible()
        finally:
            self._catching_up = False

    async def _catch_up_if_possible(self, extra: str = "") -> None:
        try:
            await self.catch_up(extra)
        except DatabaseError as error:
            log.warning("Game %s could not be read: %s", self.game_id, type(error).__name__)

    async def catch_up(self, extra: str = "") -> None:
        window = self.window
        try:
            reading = await in_database(seat_view.read, self.game_id, window.logged)
        except Game.DoesNotExist:
            reading = None
        if reading is None or not seat_view.may_see(reading, self.user):
            await self.shut(Closed.NOT_FOUND)
        elif self in self.open:
            # Something newer may have been shown while the database was read.
            is_current = reading.game.version >= window.game.version
            window.reading = reading._replace(game=window.game, steps=[])
            if is_current:
                self._advance(reading.game, reading.steps)
            await self.push(window.frame(reading.steps if is_current else ()) + extra)
