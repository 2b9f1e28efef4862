"""Limits on sockets, each well above what a person playing would reach."""

import time

LARGEST_MESSAGE = 2048  # characters; a longer one is refused with a notice
LARGEST_FRAME = 16 * 1024  # bytes from a client; the server closes the socket on a longer one
LARGEST_READ = 4096  # bytes taken from one client before the others get a turn
MESSAGE_BURST = 60
MESSAGES_A_SECOND = 20
SOCKETS_AN_ACCOUNT = 20
ANONYMOUS_SOCKETS_AN_ADDRESS = 250
# Bytes waiting for a client that has stopped reading. The longest log and chat must fit together.
LARGEST_BACKLOG = 256 * 1024
KERNEL_BACKLOG = 64 * 1024  # and those that the kernel holds, which would otherwise be megabytes


class Allowance:
    """A token bucket."""

    __slots__ = ("_burst", "_rate", "_tokens", "_topped_up_at")

    def __init__(self, burst: float, rate: float) -> None:
        self._burst, self._rate, self._tokens = burst, rate, burst
        self._topped_up_at = time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._topped_up_at) * self._rate)
        self._topped_up_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
