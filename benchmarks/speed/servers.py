"""Real processes on loopback, and a client that adds as little as it can to a round trip."""

import asyncio
import json
import sys
import uuid
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

import msgpack
import psutil  # type: ignore[import-untyped]
from websockets.asyncio.client import ClientConnection, connect

Reply = dict[str, Any]

AS_A_GM_HAS_IT = """
import runpy, sys
sys.modules.update(rich=None, greenlet=None)
runpy.run_module("suture_bridge", run_name="__main__")
"""
"""Only our test tools install those two. structlog would load them on sight, and they take 5 MB."""


class Link:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket

    async def ask(self, name: str, /, metadata: Reply | None = None, **content: object) -> Reply:
        header = {"msg_id": uuid.uuid4().hex, "msg_type": f"{name}_request"}
        frame = {"channel": "shell", "header": header, "metadata": metadata or {}, "content": content}
        await self._socket.send(msgpack.packb(frame))
        while (message := msgpack.unpackb(await self._socket.recv(decode=False)))["channel"] != "shell":
            pass
        reply: Reply = message["content"]
        if reply["status"] != "ok":
            raise RuntimeError(f"{name} was refused: {reply['evalue']}")
        return reply

    async def execute(self, *lines: str) -> Reply:
        return await self.ask("execute", code="\n".join(lines))


class Server:
    def __init__(self, pid: int, url: str, token: str) -> None:
        self.process, self.url, self.token = psutil.Process(pid), url, token

    @asynccontextmanager
    async def open(self, campaign: str) -> AsyncIterator[Link]:
        async with connect(self.url, proxy=None, max_size=None, ping_interval=None) as socket:
            link = Link(socket)
            await link.ask("connect", token=self.token, campaign=campaign)
            yield link

    def megabytes(self) -> float:
        return float(self.process.memory_info().rss / 1e6)


def daemon(folder: Path) -> AbstractAsyncContextManager[Server]:
    arguments = ("serve", "--data", str(folder), "--port", "0", "--no-browser")
    return _running(folder, "-c", AS_A_GM_HAS_IT, *arguments)


def echo_server(folder: Path) -> AbstractAsyncContextManager[Server]:
    return _running(folder, "-P", str(Path(__file__).with_name("echo_server.py")), str(folder))


@asynccontextmanager
async def _running(folder: Path, *arguments: str) -> AsyncIterator[Server]:
    _prepare(folder)
    with (folder / "log.txt").open("w") as log:
        process = await asyncio.create_subprocess_exec(
            sys.executable, *arguments, stdin=DEVNULL, stdout=log, stderr=log
        )
    try:
        while not (address := _address(folder)):
            if process.returncode is not None:
                raise RuntimeError(f"A server did not start:\n{(folder / 'log.txt').read_text()}")
            await asyncio.sleep(0.02)
        yield Server(process.pid, address["url"], address["token"])
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        await process.wait()


def _prepare(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    (folder / "connection.json").unlink(missing_ok=True)


def _address(folder: Path) -> Any:
    with suppress(FileNotFoundError, json.JSONDecodeError):
        return json.loads((folder / "connection.json").read_text())
