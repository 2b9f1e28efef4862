"""`manage.py lab`: a run of the rules lab, played in the terminal."""

from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.bots import experiments
from games.bots.experiments import Counts
from games.bots.levels import LEVELS
from games.bots.modes import MODES
from games.engine import house_rules, outcomes
from games.engine.errors import Refusal
from games.engine.records import parse_rules
from games.engine.state import Setup
from games.lab import findings, runs
from games.models import LabRun
from games.operations import startup

MOST_GAMES = 1_000_000


class Command(BaseCommand):
    help = "Have bots play by house rules and by the standard rules, and print both results."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--mode", default="duel", type=_tidy, choices=MODES)
        parser.add_argument("--bot", default="medium", type=_tidy, choices=LEVELS)
        parser.add_argument("--preset", default="standard", type=_tidy, choices=house_rules.PRESETS)
        parser.add_argument(
            "--house-rule",
            action="append",
            metavar="NAME",
            help=f"may be repeated: {', '.join(house_rules.RULES)}",
        )
        parser.add_argument("--games", type=int, default=1000, help="by each set of rules")
        parser.add_argument("--seed", help="play other deals than the site's, and keep nothing")

    def handle(self, *args: Any, **options: Any) -> None:
        games, level, seed = options["games"], options["bot"], options["seed"]
        if not 1 <= games <= MOST_GAMES:
            raise CommandError(f"--games must be from 1 to {MOST_GAMES:,}.")
        if seed and not seed.isprintable():
            raise CommandError("--seed must be printable text.")
        typed = options["house_rule"] or []
        typed = [typed] if isinstance(typed, str) else typed  # `call_command` may pass one
        try:
            rules = parse_rules([*typed, *house_rules.PRESETS[options["preset"]].rules])
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        standard = MODES[options["mode"]]
        setups = list(dict.fromkeys([standard._replace(house_rules=rules), standard]))
        with tqdm(total=games * len(setups), unit="game", disable=not options["verbosity"]) as bar:
            if seed is None:
                with startup.explaining_failures():
                    startup.migrate()
                    run = runs.run_for(setups[0], level)
                    counted = [_kept(it, games, bar) for it in run.with_standard]
            else:
                counted = [experiments.play(it, level, games, seed, bar.update) for it in setups]
        self.stdout.write(f"{house_rules.summary(rules)}: {options['mode']}, {level} bots")
        self.stdout.write("\n".join(_table(setups, counted)))
        if seed is None:
            self.stdout.write(f"The site keeps this run at {run.get_absolute_url()}")


def _tidy(text: str) -> str:
    return text.strip().lower()


def _kept(run: LabRun, games: int, bar: "tqdm[Any]") -> Counts:
    """Each batch is stored at once, so an interrupted command goes on where it stopped."""
    start = bar.n
    while run.played < games:
        more = min(experiments.BATCH, games - run.played)
        runs.add_batch(run, more, experiments.play_batch(run.setup, run.level, run.played, more))
        run.refresh_from_db()
        bar.update(start + min(run.played, games) - bar.n)
    bar.update(start + games - bar.n)
    counts: Counts = run.counts
    return counts


def _table(setups: list[Setup], counted: list[Counts]) -> Iterator[str]:
    def line(label: str, cells: list[str]) -> str:
        return f"{label:26}{''.join(f'{cell:24}' for cell in cells)}".rstrip()

    yield line("", ["House rules" if it.house_rules else "Standard rules" for it in setups])
    yield line("Games", [f"{sum(it[outcomes.ENDING].values()):,}" for it in counted])
    charts = findings.charts(setups[0], counted)
    for chart in charts:
        yield chart.title
        for row in chart.rows:
            cells = [
                f"{it.value:.1f}{chart.unit} ({it.low:.1f} to {it.high:.1f})"
                if it
                else "too few games"
                for it in row.estimates
            ]
            yield line(f"  {row.label}", cells)
    yield f"Ranges are 95% intervals. {findings.verdict(charts[0])}"
