"""Whose request it is, for the limits that count by IP address. Pages and sockets both ask."""

from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings


def behind_proxies(forwarded_for: str, peer: str) -> str:
    """Counted back through our own proxies' entries, since a client can write the earlier ones.

    A request that went round the outer proxy has fewer entries, and the first is then its sender.
    """
    if proxies := settings.ALLAUTH_TRUSTED_PROXY_COUNT:
        entry = forwarded_for.split(",")[-proxies:][0].strip()
        without_port = entry.rpartition(":")[0]
        for address in (entry, without_port):
            with suppress(ValueError):
                return str(ip_address(address.strip("[]")))
    return peer
