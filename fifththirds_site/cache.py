"""The cache holds throttles, which must neither break pages nor lapse while Redis is down."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

log = logging.getLogger(__name__)
RETRY_AFTER = 2.0
_local = LocMemCache("stand-in", {"OPTIONS": {"MAX_ENTRIES": 50_000}})


class _SitesRedis(RedisCache):
    def clear(self) -> None:
        """Only this site's keys, where Django would empty the whole of Redis's database."""
        client = self._cache.get_client(write=True)  # type: ignore[attr-defined]
        for key in client.scan_iter(f"{self.key_prefix}:*", count=1000):
            client.delete(key)


def _falling_back(operation: str) -> Callable[..., Any]:
    def attempt(self: "SharedCache", *args: Any, **options: Any) -> Any:
        # allauth's locks stay here. One that a stall left in Redis would refuse people for 10 s.
        is_lock = bool(args) and str(args[0]).endswith(":lock")
        if not is_lock and time.monotonic() >= SharedCache.down_until:
            try:
                return getattr(_SitesRedis, operation)(self, *args, **options)
            except RedisError as error:
                log.warning("The cache is down, so each process counts alone: %r", error)
                SharedCache.down_until = time.monotonic() + RETRY_AFTER
        return getattr(_local, operation)(*args, **options)

    return attempt


class SharedCache(_SitesRedis):
    """Redis, or this process's memory while Redis does not answer."""

    down_until = 0.0

    add = _falling_back("add")
    clear = _falling_back("clear")
    delete = _falling_back("delete")
    delete_many = _falling_back("delete_many")
    get = _falling_back("get")
    get_many = _falling_back("get_many")
    has_key = _falling_back("has_key")
    incr = _falling_back("incr")
    set = _falling_back("set")
    set_many = _falling_back("set_many")
    touch = _falling_back("touch")
