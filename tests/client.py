"""An asynchronous client, as a program on the daemon's computer would write one."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from suture_engine.model.errors import SutureError
from suture_kernel.protocol import wire


class Client:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket

    async def request(self, msg_type: str, **content: object) -> dict[str, Any]:
        await self._socket.send(wire.encode("shell", msg_type, content))
        while (message := wire.decode(await self._socket.recv())).channel != "shell":
            pass
        reply: dict[str, Any] = message.content
        if reply["status"] != "ok":
            raise SutureError(reply["evalue"])
        return reply


@asynccontextmanager
async def connected(url: str, token: str, campaign: str) -> AsyncIterator[Client]:
    async with connect(url, proxy=None, max_size=None) as socket:
        client = Client(socket)
        await client.request("connect_request", token=token, campaign=campaign)
        yield client
