"""`manage.py` and the installed `fifththirds` command."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fifththirds_site.settings")
    if sys.argv[1:2] == ["serve"]:
        # `serve` collects hashed, compressed files. Any other server reads them from the source.
        os.environ["FIFTHTHIRDS_COLLECTED_STATIC"] = "true"
    try:
        import fifththirds_site.settings  # noqa: F401 - Django would bury a bad setting's message

        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
