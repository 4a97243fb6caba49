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

from ..errors import StorageError
from ..kernel.wire import LARGEST_FRAME
from .access import Access
from .connection import Connection
from .files import write_private_json
from .lease import PROMPT_SECONDS
from .rooms import Rooms

HOST = "127.0.0.1"
DEFAULT_PORT = 30417


@frozen
class Daemon:
    url: str
    access: Access


@asynccontextmanager
async def running_daemon(
    data: Path, port: int, show_code: Callable[[str], None], now: Callable[[], float] = time.monotonic
) -> AsyncIterator[Daemon]:
    try:
        (data / "campaigns").mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(f"The data folder {data} cannot be used: {error.strerror}.") from error
    access, rooms = Access(data, show_code, now), Rooms(data, now)
    server = await _listen(port, access, rooms)
    prompting = asyncio.create_task(_keep_prompting(rooms))
    connection_file = data / "connection.json"
    try:
        url = f"ws://{HOST}:{next(iter(server.sockets)).getsockname()[1]}"
        write_private_json(connection_file, {"url": url, "token": access.local_token})
        yield Daemon(url, access)
    finally:
        prompting.cancel()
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
