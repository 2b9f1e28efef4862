from typing import IO, Any

from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBadRequest


class PageHandler(ASGIHandler):
    def create_request(self, scope: Any, body_file: IO[bytes]) -> Any:
        """Django reads the Content-Type before any middleware could refuse a bad one."""
        try:
            return super().create_request(scope, body_file)
        except (ValueError, LookupError):
            cause = "The Content-Type header cannot be read."
            return None, HttpResponseBadRequest(cause, content_type="text/plain")
