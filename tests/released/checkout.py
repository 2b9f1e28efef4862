"""How the scripts in this folder come to run the released code instead of today's."""

import os
import subprocess
import sys
from pathlib import Path

import django

RELEASE = "393bbd8"
STORED = Path(__file__).resolve().parent / "stored"


def enter(data_folder):
    """Set Django up from the checkout that the command line names, and return its path."""
    if len(sys.argv) != 2:
        sys.exit(f"Give the path of a checkout of {RELEASE}.")
    checkout = Path(sys.argv[1]).resolve()
    describe = ["git", "-C", checkout, "describe", "--always", "--dirty", "--exclude=*"]
    found = subprocess.run([*describe, "--abbrev=7"], capture_output=True, text=True, check=False)
    if found.stdout.strip() != RELEASE:
        sys.exit(f"{checkout} is not an unchanged checkout of {RELEASE}.")
    for name in list(os.environ):
        if name.startswith("FIFTHTHIRDS_") or name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
            del os.environ[name]
    os.environ["FIFTHTHIRDS_DATA_DIR"] = str(data_folder)
    os.environ["DJANGO_SETTINGS_MODULE"] = "fifththirds_site.settings"
    sys.path.insert(0, str(checkout))
    django.setup()
    return checkout
