"""Answers that the lobby's views share."""

from collections.abc import Iterator
from contextlib import contextmanager

import segno
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.safestring import mark_safe
from django_htmx.http import HttpResponseClientRedirect

from games.engine.errors import Refusal


@contextmanager
def telling_refusals(request: HttpRequest) -> Iterator[None]:
    """A refusal becomes a message on the next page."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, str(refusal))


def number(form: QueryDict, button: str) -> int | None:
    value = form.get(button, "").strip()
    return int(value) if value.isascii() and value.isdecimal() and len(value) < 18 else None


def is_refresh(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if is_refresh(request) else redirect(url)


def invitation(request: HttpRequest, path: str) -> dict[str, str]:
    link = request.build_absolute_uri(path)
    code = segno.make(link).svg_inline(dark="#08251c", light="#fbf6e9", border=3, omitsize=True)
    return {"link": link, "qr": mark_safe(code)}
