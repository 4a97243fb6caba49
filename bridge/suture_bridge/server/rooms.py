"""The open campaigns. Each has a thread of its own, so that one's disk never holds up another's turn."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from websockets.asyncio.server import ServerConnection, broadcast

from suture_engine.core.names import quote

from ..errors import MalformedMessage, UnknownCampaign
from ..kernel import wire
from ..kernel.kernel import Kernel
from .files import campaign_file
from .lease import Lease

V = TypeVar("V")


class Room:
    def __init__(self, path: Path, now: Callable[[], float]) -> None:
        self.members: set[ServerConnection] = set()
        self.tabs: set[ServerConnection] = set()
        self.lease = Lease(now)
        self._path = path
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._kernel: Kernel | None = None

    async def call(self, work: Callable[[Kernel], V]) -> V:
        def on_thread() -> V:
            self._kernel = self._kernel or Kernel(self._path)
            return work(self._kernel)

        return await asyncio.get_running_loop().run_in_executor(self._thread, on_thread)

    def publish(self, content: object, cause: wire.Header) -> None:
        broadcast(self.members, wire.encode("iopub", "changed", content, cause))

    def prompt_tabs(self) -> None:
        broadcast(self.tabs, wire.encode("iopub", "lease_prompt", {}))

    def leave(self, connection: ServerConnection) -> None:
        self.members.discard(connection)
        self.tabs.discard(connection)
        if self.lease.release(connection):
            self.prompt_tabs()

    async def close(self) -> None:
        if self._kernel:
            await self.call(Kernel.close)
        self._thread.shutdown()


class Rooms:
    def __init__(self, data: Path, now: Callable[[], float]) -> None:
        self._data, self._now = data, now
        self._open: dict[str, Room] = {}

    async def enter(self, campaign: str, *, create: bool) -> Room:
        if not 0 < len(campaign) <= wire.LONGEST_ID:
            raise MalformedMessage(f"A campaign's name must have 1 to {wire.LONGEST_ID} characters.")
        if campaign not in self._open:
            path = campaign_file(self._data, campaign)
            if not create and not path.exists():
                raise UnknownCampaign(f"This daemon has no campaign {quote(campaign)}.")
            self._open[campaign] = Room(path, self._now)
        room = self._open[campaign]
        # Opens the file now, so that a damaged one is reported at once.
        await room.call(lambda _: None)
        return room

    def prompt_tabs(self) -> None:
        for room in self._open.values():
            room.prompt_tabs()

    async def close(self) -> None:
        for room in self._open.values():
            await room.close()
