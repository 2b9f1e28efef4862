"""A link to a table or a party, with its QR code."""

import segno
from django.http import HttpRequest
from django.utils.safestring import mark_safe


def invitation(request: HttpRequest, path: str) -> dict[str, str]:
    link = request.build_absolute_uri(path)
    code = segno.make(link).svg_inline(dark="#08251c", light="#fbf6e9", border=3, omitsize=True)
    return {"link": link, "qr": mark_safe(code)}
