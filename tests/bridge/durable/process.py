"""A real daemon in a process of its own, forked from one that has already imported everything."""

import asyncio
import multiprocessing
import os
import resource
from contextlib import AsyncExitStack

import structlog
from websockets.asyncio.client import connect

from suture_bridge.server.daemon import running_daemon
from suture_kernel.local import play_script
from tests.bridge.peers import Peer

NOBODY = 65534

forking = multiprocessing.get_context("forkserver")
forking.set_forkserver_preload([__name__])
# Converters are built on first use, and each fork would build them again.
list(play_script("add Ann hp=9\nhit Ann 1\nshow Ann", 0))


def limit_files_to(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))


def give_up_root(data):
    """Root may write anywhere."""
    if os.geteuid() == 0:
        for path in (data, *data.rglob("*")):
            os.chown(path, NOBODY, NOBODY)
        os.seteuid(NOBODY)


def serve(data, pipe):
    async def obey():
        async with running_daemon(data, 0, lambda code: None) as daemon:
            pipe.send((daemon.url, daemon.access.local_token))
            while True:
                order, argument = await asyncio.to_thread(pipe.recv)
                pipe.send(order(argument))

    structlog.configure(logger_factory=structlog.ReturnLoggerFactory())
    asyncio.run(obey())


class DaemonProcess:
    """It always ends by SIGKILL."""

    def __init__(self, data):
        self._pipe, far_end = forking.Pipe()
        self._process = forking.Process(target=serve, args=(data, far_end))
        self._sockets = AsyncExitStack()

    async def __aenter__(self):
        self._process.start()
        self._sockets.callback(self._pipe.close)
        if not self._pipe.poll(60):
            self.kill()
            raise AssertionError("The daemon did not start.")
        self._url, self.token = self._pipe.recv()
        return self

    async def __aexit__(self, *_):
        self.kill()
        await self._sockets.aclose()

    def kill(self):
        self._process.kill()
        self._process.join()

    def run_inside(self, order, argument):
        self._pipe.send((order, argument))
        assert self._pipe.poll(60)
        self._pipe.recv()

    async def open(self):
        return Peer(await self._sockets.enter_async_context(connect(self._url, proxy=None, max_queue=None)))

    async def program(self, campaign):
        peer = await self.open()
        reply = await peer.ask("connect_request", {"token": self.token, "campaign": campaign})
        assert reply["status"] == "ok", reply
        return peer
