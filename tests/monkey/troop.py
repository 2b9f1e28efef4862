"""Several monkeys at one table, through one game after another."""

import random
import re
import time
from collections import Counter
from itertools import count

from games.operations.verification import problems
from games.play import store
from tests.monkey.deals import DEALS
from tests.monkey.monkey import Monkey
from tests.support.cast import member

SIZES = [(360, 640), (1024, 700), (640, 360), (412, 800)]
FOOLISHNESS = 0.15  # the share of turns at the browser that have no purpose
CHECK_EVERY = 40  # such turns
STUCK_AFTER = 60.0  # seconds without a move


class Troop:
    def __init__(self, browser, server):
        self.server, self.faults, self.endings = server, [], Counter()
        self.monkeys = [Monkey(browser, server.url, size, self.faults) for size in SIZES]

    @property
    def did(self):
        return sum((monkey.did for monkey in self.monkeys), Counter())

    def close(self):
        for monkey in self.monkeys:
            monkey.context.close()

    def play(self, deal, seed):
        """One whole game. Returns what went wrong. The seed decides the cards and the taps."""
        chance, logged, numbers = random.Random(f"{deal} {seed}"), len(self.server.log), count()
        game = DEALS[deal](lambda: member(f"Monkey-{seed}-{next(numbers)}"), chance)
        type(game).objects.filter(pk=game.pk).update(bot_pause=0)
        players = game.players.filter(user__isnull=False).select_related("user")
        seated = dict(zip(players, chance.sample(self.monkeys, len(players)), strict=True))
        for player, monkey in seated.items():
            monkey.sit_down(player.user, game, chance)

        self._play_out(game, {player.seat: it for player, it in seated.items()}, chance)

        for monkey in seated.values():
            monkey.check(at_the_table=True)
            for _ in range(3):
                monkey.fool_around()
        for monkey in seated.values():
            monkey.get_up()
        self.faults += problems([game.id])
        self.faults += re.findall(r"^(?:Traceback|\S+ \S+ ERROR).*", self.server.log[logged:], re.M)
        found, self.faults[:] = list(self.faults), []
        return found

    def _play_out(self, game, monkeys, chance):
        version, moved_at = -1, 0
        for turn in count(1):
            now = store.read(game.id)
            if not now.in_play:
                self.endings[now.state.ending or now.status] += 1
                return
            if now.version != version:
                version, moved_at = now.version, time.monotonic()
            mover = (
                None if now.mover.bot else monkeys[0 if game.kind.one_device else now.state.seat]
            )
            if time.monotonic() - moved_at > STUCK_AFTER:
                self.faults.append(f"The game is stuck after {mover and mover.trail}")
            if self.faults:
                return
            if mover is None:
                next(iter(monkeys.values())).page.wait_for_timeout(10)
            elif chance.random() < FOOLISHNESS:
                chance.choice([mover, *monkeys.values()]).fool_around()
            else:
                mover.play(now)
            if turn % CHECK_EVERY == 0:
                chance.choice(list(monkeys.values())).check()
