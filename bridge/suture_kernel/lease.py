"""The lease: which one browser tab may write to Foundry.

A GM can have two tabs open, and a game two GMs. If each applied the outbox, every bleed would be charged
twice. So each tab asks for the lease, and only the one that gets it may report events and fetch the outbox.

- The holder keeps the lease by asking again. Being connected is not enough, since a frozen tab still
  answers pings. After `LEASE_SECONDS` of silence, the next tab to ask takes over.
- Tabs ask when they are prompted: every `PROMPT_SECONDS`, and when the holder leaves. A hidden tab's own
  timers may run only once a minute.
- The *epoch* is a number that rises whenever the lease changes hands. The holder sends it in every frame, so
  a frame from before it lost the lease is refused even if it has won the lease back.

The epoch is also kept on disk, where `Session` adds to it. All else is in memory, so a renewal never waits
for the campaign's file, even during a long skip.
"""

import time
from collections.abc import Callable
from typing import Generic, TypeVar

from attrs import Factory, define

PROMPT_SECONDS = 5
LEASE_SECONDS = 15

Client = TypeVar("Client")
"""Whatever the driver knows a connection by."""


@define
class Lease(Generic[Client]):
    """One campaign's lease, shared by its sessions."""

    _now: Callable[[], float] = time.monotonic
    tabs: set[Client] = Factory(set)
    """The clients that have asked for it, and so are to be prompted."""
    holder: Client | None = None
    epoch: int = 0
    _holding_tab: str = ""
    _renewed: float = 0

    def claim(self, client: Client, tab: str) -> bool:
        """Returns whether it was granted. A tab that reconnects takes over from its old connection."""
        self.tabs.add(client)
        is_free = self.holder is None or self._now() - self._renewed > LEASE_SECONDS
        if not is_free and tab != self._holding_tab:
            return False
        self.holder, self._holding_tab, self._renewed = client, tab, self._now()
        return True

    def permits(self, client: Client, epoch: object) -> bool:
        return self.holder is client and epoch == self.epoch

    def release(self, client: Client) -> bool:
        """Returns whether that client held it, in which case the other tabs should be prompted."""
        was_held = self.holder is client
        if was_held:
            self.holder = None
        return was_held
