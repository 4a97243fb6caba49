"""A daemon in the test's own process, and bare clients of it."""

from asyncio import timeout
from contextlib import AsyncExitStack
from uuid import uuid4

import msgpack
from websockets.asyncio.client import connect

from suture_bridge.server.daemon import running_daemon


class Peer:
    """A client that shares no code with the daemon. Frames that are not replies gather in `others`."""

    def __init__(self, socket):
        self.socket = socket
        self.others = []

    async def send(self, msg_type, content, *, id=None, version="1.0", **envelope):
        header = {"msg_id": uuid4().hex if id is None else id, "msg_type": msg_type, "version": version}
        frame = {"channel": "shell", "header": header, "parent_header": {}, "content": content, **envelope}
        await self.socket.send(msgpack.packb(frame))

    async def receive(self, channel="shell"):
        async with timeout(10):
            while (frame := msgpack.unpackb(await self.socket.recv()))["channel"] != channel:
                self.others.append(frame)
        return frame

    async def ask(self, msg_type, content=None, **envelope):
        await self.send(msg_type, content or {}, **envelope)
        return (await self.receive())["content"]

    async def execute(self, code, **envelope):
        return await self.ask("execute_request", {"code": code}, **envelope)

    async def hp(self, name):
        return (await self.execute(f"show {name}"))["results"][0]["hp"]


class Site:
    """A daemon on a free port, with a clock that the test moves."""

    origin = "https://table.example"

    def __init__(self, data):
        self.data, self.codes, self.now = data, [], 0
        self.stack = AsyncExitStack()

    async def start(self):
        """Stops the one that is running, if any."""
        await self.stack.aclose()
        running = running_daemon(self.data, 0, self.codes.append, lambda: self.now)
        self.daemon = await self.stack.enter_async_context(running)
        self.local_token = self.daemon.access.local_token
        self.daemon.access.codes.issue()

    async def open(self, origin=None):
        return Peer(await self.stack.enter_async_context(connect(self.daemon.url, origin=origin, proxy=None)))

    async def handshake(self, origin=None, **content):
        peer = await self.open(origin)
        return peer, await peer.ask("connect_request", {"campaign": "tomb", **content})

    async def program(self, campaign="tomb"):
        peer, reply = await self.handshake(token=self.local_token, campaign=campaign)
        assert reply["status"] == "ok"
        return peer

    async def browser(self):
        peer, reply = await self.handshake(self.origin, pairing_code=self.codes[-1])
        assert reply["status"] == "ok"
        return peer

    @property
    def own_origin(self):
        return self.daemon.screen_address.removesuffix("/")

    @property
    def key(self):
        return self.daemon.screen_url.partition("#")[2]

    async def knock(self, origin):
        opening = connect(f"{self.daemon.url}/screen", origin=origin, proxy=None, max_size=None)
        return Peer(await self.stack.enter_async_context(opening))

    async def screen(self):
        screen = await self.knock(self.own_origin)
        assert (await screen.ask("open_request", {"token": self.key}))["status"] == "ok"
        return screen
