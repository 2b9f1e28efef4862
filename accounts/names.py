"""Which usernames a person may choose. `User`'s constraints hold the database to the same."""

import re

from django.core.exceptions import ValidationError

SHORTEST, LONGEST = 2, 20
LONGEST_NICKNAME = 12  # so that with " (guest)" it fits wherever a username does
# ASCII alone, so that no name can pass for another with a Cyrillic or invisible letter.
FORBIDDEN_LETTER = r"[^A-Za-z0-9_-]"
GUEST_PREFIX = "Guest-"
DELETED_PREFIX = "deleted-"
DELETED_NAME = "Deleted player"
DEMO_PREFIX = "demo-"
RESERVED = (
    r"^(guest|deleted|demo|bot)([_0-9-]|$)"
    r"|[_-]bot[0-9]*$"
    r"|^(easy|medium|expert|house|tutor)bot[0-9]*$"
    r"|^(you|easy|medium|expert)$"
)


def validate_username(name: str) -> None:
    if re.search(FORBIDDEN_LETTER, name):
        raise ValidationError("Use only the letters A to Z, digits, - and _.")
    if not SHORTEST <= len(name) <= LONGEST:
        raise ValidationError(f"Use {SHORTEST} to {LONGEST} characters.")
    if re.search(RESERVED, name, re.IGNORECASE):
        raise ValidationError("That name is reserved for bots and guests. Please choose another.")


VALIDATORS = [validate_username]
