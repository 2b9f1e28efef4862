"""A link to a table or a party, with its QR code."""

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import mark_safe


def invitation(request: HttpRequest, path: str) -> dict[str, str | bool]:
    is_loopback = split_domain_port(request.get_host())[0] in settings.LOOPBACK_HOSTS
    origin = (settings.PUBLIC_ORIGIN or settings.NETWORK_ORIGIN) if is_loopback else ""
    link = origin + path if origin else request.build_absolute_uri(path)
    code = segno.make(link).svg_inline(dark="#08251c", light="#fbf6e9", border=3, omitsize=True)
    return {"link": link, "qr": mark_safe(code), "link_is_local": is_loopback and not origin}
