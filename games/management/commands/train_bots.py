"""`manage.py train_bots`: learn the expert's and the review's weights from nothing."""

from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.bots.learned.network import WEIGHTS
from games.bots.training.recipes import scaled
from games.bots.training.schedule import train


class Command(BaseCommand):
    help = "Train the expert and the review by self-play. The defaults give the shipped weights."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--into", type=Path, default=WEIGHTS, help="a folder; by default the shipped weights'"
        )
        parser.add_argument("--share", type=float, default=1.0, help="of the usual number of games")
        parser.add_argument("--seed", type=int, default=0)

    def handle(self, *args: Any, **options: Any) -> None:
        if not 0 < options["share"] <= 1000:
            raise CommandError("--share must be above 0, and 1000 at most.")
        if options["seed"] < 0:
            raise CommandError("--seed must be 0 or more.")
        recipes, folder = scaled(options["share"]), options["into"]
        games = sum(recipe.games for recipe in recipes)
        try:
            with tqdm(total=games, unit="game", disable=not options["verbosity"]) as bar:
                train(folder, recipes, options["seed"], bar.update)
        except OSError as error:
            raise CommandError(f"Cannot write to '{folder}': {error.strerror or error}.") from None
        self.stdout.write(f"The weights are in {folder}.")
