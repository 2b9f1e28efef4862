import os

from daphne.management.commands.runserver import Command as DaphneCommand
from django.core.management import CommandError

from games.operations import startup
from games.sockets.daphne_server import GuardedServer


class Command(DaphneCommand):  # type: ignore[misc]
    server_cls = GuardedServer

    def check_migrations(self) -> None:
        """Apply them instead of warning, so that a fresh checkout runs with this one command."""
        try:
            startup.prepare_database()
        except CommandError as error:
            self.stderr.write(str(error))
            os._exit(1)  # this is the reloader's thread, where an exception would end nothing
