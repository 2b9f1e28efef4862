"""The pieces that every row of a board or a history repeats. An include for each is too slow."""

from functools import lru_cache

from django import template
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from accounts.models import User

register = template.Library()


@register.filter
@lru_cache(maxsize=4096)
def player_link(username: str, kind: str, nickname: str = "") -> SafeString:
    user = User(username=username, kind=kind, nickname=nickname)
    if not user.has_profile:
        return escape(user.name)
    link = format_html('<a href="{}">{}</a>', reverse("profile", args=[username]), username)
    if kind == User.Kind.DEMO:
        return format_html('{} <span class="badge">demo bot</span>', link)
    return link


@register.filter
@lru_cache(maxsize=1024)
def signed(change: int) -> SafeString:
    if change == 0:
        return SafeString('<span class="level">±0</span>')
    tone, sign = ("up", "+") if change > 0 else ("down", "\N{MINUS SIGN}")
    return format_html('<span class="{}">{}{}</span>', tone, sign, abs(change))
