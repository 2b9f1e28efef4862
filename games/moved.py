"""Modules that a release's docs named, and that have moved since. Their old imports still work.

New code imports from the new places. Add a line here whenever a documented module moves.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

# Each old module, with those that now hold its names. An old package has none of its own.
MODULES: dict[str, tuple[str, ...]] = {
    "games.history.account": (),
    "games.history.account.arrival": ("games.members.adapter",),
    "games.history.account.departure": ("games.members.closing",),
    "games.history.account.export": ("games.members.export",),
    "games.history.account.views": ("games.members.views",),
    "games.history.daily": (),
    "games.history.daily.board": ("games.solo.daily.board",),
    "games.history.daily.deal": ("games.solo.daily.deal",),
    "games.history.daily.views": ("games.solo.daily.views",),
    "games.lobby.matches": ("games.lobby.ranked.matches",),
    "games.lobby.matchmaker": ("games.lobby.ranked.matchmaker",),
    "games.lobby.parties": ("games.lobby.ranked.parties",),
    "games.lobby.queue": ("games.lobby.ranked.queue",),
    "games.lobby.queue_status": ("games.lobby.ranked.status",),
    "games.lobby.queue_views": ("games.lobby.ranked.views",),
    "games.lobby.tickets": ("games.lobby.ranked.tickets", "games.lobby.lock"),
    "games.pages": ("games.home.views",),
    "games.play.live": ("games.play.live_game", "games.play.store"),
    "games.preferences": ("games.members.preferences",),
    "games.talk": (),
    "games.talk.chat": ("games.social.chat",),
    "games.talk.views": ("games.social.views",),
}
RENAMED = {
    "ArrivalAdapter": "MemberAdapter",
    "Live": "LiveGame",
    "Sitter": "SeatState",
    "settle_due": "end_due",
    "locked": "lobby_locked",
}


class OldImports(MetaPathFinder, Loader):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname not in MODULES:
            return None
        return ModuleSpec(fullname, self, is_package=not MODULES[fullname])

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_find, module.__name__)


def _find(old_module: str, name: str) -> object:
    wanted = RENAMED.get(name, name)
    for home in map(import_module, MODULES[old_module]):
        if hasattr(home, wanted):
            return getattr(home, wanted)
    raise AttributeError(f"module {old_module!r} has no attribute {name!r}")


def keep_old_imports() -> None:
    # First, because an upgrade can leave an old package's folder behind, holding only bytecode.
    sys.meta_path.insert(0, OldImports())
