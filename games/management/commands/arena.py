"""`manage.py arena CHALLENGER FIELD`: how often one bot beats another."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.bots.arena import ENTRANTS, paired_games, score
from games.bots.modes import MODES, side_count
from games.engine.errors import Refusal
from games.engine.house_rules import RULES
from games.engine.records import parse_rules


class Command(BaseCommand):
    help = "Play two bots on paired deals with seats swapped, and print the first one's win rate."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "challenger", nargs="?", default="expert", type=str.lower, choices=ENTRANTS
        )
        parser.add_argument(
            "field",
            nargs="?",
            default="medium",
            type=str.lower,
            choices=ENTRANTS,
            help="takes every other side",
        )
        parser.add_argument("--mode", default="duel", type=str.lower, choices=MODES)
        parser.add_argument("--deals", type=int, default=200, help="each is played from every side")
        parser.add_argument("--seed", default="arena", help="another text gives other deals")
        parser.add_argument(
            "--house-rule",
            type=str.lower,
            choices=RULES,
            action="append",
            help="may be repeated",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if (deals := options["deals"]) < 1:
            raise CommandError("--deals must be 1 or more.")
        challenger, field, rules = options["challenger"], options["field"], options["house_rule"]
        rules = [rules] if isinstance(rules, str) else rules or []  # `call_command` may pass one
        try:
            setup = MODES[options["mode"]]._replace(house_rules=parse_rules(rules))
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        games = paired_games(setup, ENTRANTS[challenger], ENTRANTS[field], deals, options["seed"])
        result = score(tqdm(games, total=deals, unit="deal", disable=not options["verbosity"]))
        self.stdout.write(
            f"{challenger} against {field}, {options['mode']}: won {result.rate:.1%} "
            f"(95% interval {result.low:.1%} to {result.high:.1%}; "
            f"an equal share is {1 / side_count(setup):.1%})\n"
            f"{result.wins} of {result.games} games on {result.deals} deals; "
            f"{result.draws} reached the turn limit"
        )
