"""Listening on loopback until told to stop."""

import asyncio
import errno
import os
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from attrs import frozen
from websockets.asyncio.server import Server, ServerConnection, serve

from suture_engine.core.errors import SutureError

from ..kernel.wire import LARGEST_FRAME
from .access import Access
from .connection import Connection
from .files import claimed, write_private_json
from .house_file import HouseFile
from .lease import PROMPT_SECONDS
from .rooms import Rooms

HOST = "127.0.0.1"
DEFAULT_PORT = 30417


@frozen
class Daemon:
    url: str
    access: Access
    house_rules: Path


@asynccontextmanager
async def running_daemon(
    data: Path,
    port: int,
    show_code: Callable[[str], None],
    now: Callable[[], float] = time.monotonic,
    house_rules: Path | None = None,
) -> AsyncIterator[Daemon]:
    """`house_rules` names a file in place of the data folder's own."""
    with claimed(data):
        house = HouseFile(data, house_rules)
        await house.refresh()
        access, rooms = Access(data, show_code, now), Rooms(data, now, house)
        server = await _listen(port, access, rooms)
        # Apart, so that a campaign's slow disk never costs a tab its lease.
        timers = [asyncio.create_task(keep(rooms)) for keep in (_keep_prompting, _keep_house_rules)]
        connection_file = data / "connection.json"
        try:
            url = f"ws://{HOST}:{next(iter(server.sockets)).getsockname()[1]}"
            write_private_json(connection_file, {"url": url, "token": access.local_token})
            yield Daemon(url, access, house.path)
        finally:
            for timer in timers:
                timer.cancel()
            connection_file.unlink(missing_ok=True)
            server.close()
            await server.wait_closed()
            await rooms.close()


async def _listen(port: int, access: Access, rooms: Rooms) -> Server:
    async def welcome(socket: ServerConnection) -> None:
        await Connection(socket, access, rooms).serve()

    try:
        return await serve(welcome, HOST, port, max_size=LARGEST_FRAME, compression=None, close_timeout=1)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = "Suture may be running already. If it is not, choose another port with --port."
            raise SutureError(f"Port {port} is taken. {advice}") from error
        raise SutureError(f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}.") from error


async def _keep_prompting(rooms: Rooms) -> None:
    while True:
        await asyncio.sleep(PROMPT_SECONDS)
        rooms.prompt_tabs()


async def _keep_house_rules(rooms: Rooms) -> None:
    while True:
        await asyncio.sleep(PROMPT_SECONDS)
        await rooms.follow_house_rules()
