"""This computer's address, for friends on the same network."""

from collections.abc import Iterable
from ipaddress import ip_address, ip_network

import ifaddr

# Home routers use the first, offices the second, and the third is mostly containers.
LIKELIEST_FIRST = [*map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12"))]


def own_address() -> str:
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return likeliest([address for address in found if isinstance(address, str)])  # IPv4 alone


def likeliest(addresses: Iterable[str]) -> str:
    """Blank if none of them is on a private network."""
    parsed = [*map(ip_address, addresses)]
    return next((str(it) for network in LIKELIEST_FIRST for it in parsed if it in network), "")
