import asyncio
from contextlib import suppress
from typing import Any

from django.http import HttpRequest
from servestatic.middleware import ServeStaticMiddleware


class StaticFilesMiddleware(ServeStaticMiddleware):  # type: ignore[misc]
    """Also serves what a newer process has collected since this one listed the files."""

    async def __call__(self, request: HttpRequest) -> Any:
        address = request.path_info
        is_unlisted = address.startswith(self.static_prefix) and address not in self.files
        if is_unlisted and self.use_static_root:
            with suppress(OSError, ValueError):  # no file could have that name
                if found := await asyncio.to_thread(self.find_file, address):
                    return await self.aserve(found, request)
        return await super().__call__(request)
