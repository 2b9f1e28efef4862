"""`manage.py replay FILE`: the position that each record reaches, one line of JSON each."""

import json
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.engine.errors import Refusal, RefusedInRecord, Unreadable
from games.engine.record_files import json_values
from games.engine.records import parse_record, position


class Command(BaseCommand):
    help = "Print the position that each game record reaches, or why it is refused."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="one JSON record or several; - is standard input")

    def handle(self, *args: Any, **options: Any) -> None:
        failed = False
        for answer in _answers(options["file"]):
            self.stdout.write(json.dumps(answer))
            failed |= "error" in answer
        if failed:
            sys.exit(1)


def _answers(name: str) -> Iterator[dict[str, Any]]:
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            yield from map(_answer, json_values(file))
    except Unreadable as error:
        yield {"error": str(error), "move": None}
    except OSError as error:
        yield {"error": f"Cannot read '{name}': {error.strerror or error}.", "move": None}


def _answer(data: object) -> dict[str, Any]:
    try:
        state, _ = parse_record(data).replay()
    except Refusal as refusal:
        index = refusal.index if isinstance(refusal, RefusedInRecord) else None
        return {"error": str(refusal), "move": index}
    return position(state)
