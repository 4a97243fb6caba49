"""Which one browser tab may write to Foundry.

One GM can have two tabs, and a frozen tab still answers pings, so the lease is kept only by asking for it.
The daemon prompts each tab to ask, because a hidden tab's own timers may run only once a minute.
"""

import time
from collections.abc import Callable

PROMPT_SECONDS = 5
LEASE_SECONDS = 15


class Lease:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._holder: object | None = None
        self._tab = ""
        self._renewed = 0.0
        self.epoch = 0

    def claim(self, connection: object, tab: str) -> bool:
        """A tab that reconnects takes over from its own old connection at once."""
        free = self._holder is None or self._now() - self._renewed > LEASE_SECONDS
        if not free and tab != self._tab:
            return False
        self._holder, self._tab, self._renewed = connection, tab, self._now()
        return True

    def is_held_by(self, connection: object) -> bool:
        return self._holder is connection

    def release(self, connection: object) -> bool:
        held = self.is_held_by(connection)
        if held:
            self._holder = None
        return held
