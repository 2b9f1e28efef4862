"""People, for any template: their faces, and the names that their addresses use."""

import re
from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts import faces
from accounts.names import FORBIDDEN_LETTER

register = template.Library()


@register.filter
def face(key: str) -> SafeString:
    """Unnamed, since the person's name stands beside it. CSS sizes it with `--face-size`."""
    return format_html(
        '<img class="face" src="{}" alt="" width="32" height="32">', face_address(key)
    )


@cache
def face_address(key: str) -> str:
    return static(f"faces/{key or faces.NOBODY}.svg")


@register.filter
def in_address(shown_name: str) -> str:
    """A nickname is neither a slug nor unique, so its link must give `game` and `id` as well."""
    return "guest" if re.search(FORBIDDEN_LETTER, shown_name) else shown_name
