"""What the reviewing process runs. It imports this module, which must not import Django."""

from multiprocessing.connection import Connection
from typing import Any

from games.engine.records import Record


def compute(record: Record, progress: Connection) -> dict[str, Any]:
    """Once nobody listens to `progress`, sending fails, and that ends the work."""
    from games.bots.review import review  # NumPy is slow to import, and servers import this too

    with progress:
        return review(record, progress.send).as_json()
