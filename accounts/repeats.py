"""A form that is sent twice is acted on once, and both sendings get the first one's answer.

Every rendering of a form has a token of its own, so the same body means the same press. Programs
may reuse a token on purpose, so this applies only with the field that the site's own forms add.
"""

import time
from http.cookies import SimpleCookie
from typing import Any, NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

MARKER = "once"
REMEMBERED_FOR = 60  # seconds
LONGEST_WAIT = 30  # for a first sending whose process may have died
LONGEST_FORM = 16 * 1024
_UNDER_WAY = "under way"


class Answer(NamedTuple):
    browser: str
    location: str
    cookies: SimpleCookie  # with the session, if the press signed somebody up or in


class SecondPressMiddleware(MiddlewareMixin):
    """Only a redirect is remembered. A form that is answered otherwise is safe to repeat."""

    def process_request(self, request: Any) -> HttpResponse | None:
        if not (press := _press_of(request)):
            return None
        while not cache.add(press, _UNDER_WAY, LONGEST_WAIT):
            if isinstance(answer := cache.get(press), Answer):
                return _again(request, answer)
            time.sleep(0.05)
        request.press = press
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not (press := getattr(request, "press", None)):
            return response
        if not isinstance(response, HttpResponseRedirect):
            cache.delete(press)
            return response
        browser = _browser_of(request)
        cache.set(press, Answer(browser, response.url, response.cookies), REMEMBERED_FOR)
        # After pressing something else, going Back to the old form is a new wish.
        if (earlier := cache.get(browser)) not in (None, press):
            cache.delete(earlier)
        cache.set(browser, press, REMEMBERED_FOR)
        return response


def _press_of(request: HttpRequest) -> str:
    length = request.headers.get("content-length", "")
    is_form = (
        request.method == "POST" and request.content_type == "application/x-www-form-urlencoded"
    )
    if not (is_form and length.isdecimal() and len(length) < 9 and int(length) <= LONGEST_FORM):
        return ""
    if f"&{MARKER}=".encode() not in b"&" + request.body:
        return ""
    return _key("press", request.get_full_path().encode() + b" " + request.body)


def _browser_of(request: HttpRequest) -> str:
    return _key("browser", request.COOKIES.get(settings.CSRF_COOKIE_NAME, "").encode())


def _key(what: str, secret: bytes) -> str:
    """Keyed, since a form may hold a password."""
    return f"{what}.{salted_hmac(what, secret, algorithm='sha256').hexdigest()}"


def _again(request: HttpRequest, answer: Answer) -> HttpResponse:
    response = HttpResponseRedirect(answer.location)
    if answer.browser == _browser_of(request):  # another site could make a browser send a copy
        response.cookies = answer.cookies
    return response
