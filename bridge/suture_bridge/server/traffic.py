"""Keeping one client from using up the daemon: by crowding it, hurrying it, or not listening to it."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

import structlog
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.frames import CloseCode

MOST_CONNECTIONS = 200
"""For each token, and again for those that have shown none yet."""
REQUESTS_AT_ONCE = 5000
REQUESTS_A_SECOND = 200
MOST_UNREAD_BYTES = 16 * 2**20
LONGEST_STALL_SECONDS = 30
LOOK_SECONDS = 0.25

log = structlog.get_logger()


class Lobby:
    """Connections that have shown no token yet. The oldest is dropped, so none can keep the GM out."""

    def __init__(self) -> None:
        self._sockets: dict[ServerConnection, None] = {}

    def enter(self, socket: ServerConnection) -> None:
        self._sockets[socket] = None
        if len(self._sockets) > MOST_CONNECTIONS:
            first = next(iter(self._sockets))
            self.leave(first)
            first.transport.abort()

    def leave(self, socket: ServerConnection) -> None:
        self._sockets.pop(socket, None)

    def empty(self) -> None:
        for socket in self._sockets:
            socket.transport.abort()


class Pace:
    """One token's rate of requests. One past the rate waits and is never refused, as it may be a turn."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._allowance, self._counted = float(REQUESTS_AT_ONCE), now()

    def delay(self) -> float:
        """Counts a request, and returns the seconds that it has to wait."""
        now = self._now()
        earned = (now - self._counted) * REQUESTS_A_SECOND
        self._allowance, self._counted = min(self._allowance + earned, REQUESTS_AT_ONCE) - 1, now
        return max(0, -self._allowance / REQUESTS_A_SECOND)


class WatchedSocket(ServerConnection):
    """Drops a client that stops reading.

    websockets would not: its broadcasts buffer without bound, and its pings wait behind them.
    """

    lobby: Lobby

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._watch: asyncio.Task[None] | None = None

    def post(self, frame: bytes) -> None:
        """Sends without waiting for the client."""
        broadcast([self], frame)

    async def caught_up(self) -> None:
        if self._watch:
            await asyncio.wait([self._watch])

    async def close(self, code: CloseCode | int = CloseCode.NORMAL_CLOSURE, reason: str = "") -> None:
        if self._watch:
            # A polite close would wait behind what is unread, and hold up a restore or the daemon's exit.
            self.transport.abort()
        await super().close(code, reason)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.lobby.enter(self)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.lobby.leave(self)
        self._stop_watching()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._watch = asyncio.create_task(self._drop_if_stalled(self.transport.get_write_buffer_size()))

    def resume_writing(self) -> None:
        super().resume_writing()
        self._stop_watching()

    def _stop_watching(self) -> None:
        if self._watch:
            self._watch.cancel()
            self._watch = None

    async def _drop_if_stalled(self, unread: int) -> None:
        # One reply may be of any size, such as a backup. The limit is on what piles up behind it.
        most, stalled = unread + MOST_UNREAD_BYTES, 0.0
        while unread <= most and stalled < LONGEST_STALL_SECONDS:
            await asyncio.sleep(LOOK_SECONDS)
            before, unread = unread, self.transport.get_write_buffer_size()
            stalled = 0 if unread < before else stalled + LOOK_SECONDS
        log.warning("dropped a client that had stopped reading")
        self.transport.abort()


def sockets_entering(lobby: Lobby) -> type[WatchedSocket]:
    return type("WatchedSocket", (WatchedSocket,), {"lobby": lobby})
