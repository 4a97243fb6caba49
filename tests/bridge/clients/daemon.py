"""A real daemon on a thread of its own, since the front ends block."""

import asyncio
import threading
from concurrent.futures import Future
from contextlib import contextmanager

from suture_bridge.clients.link import Link
from suture_bridge.clients.outputs import as_text
from suture_bridge.server.daemon import running_daemon


class Daemon:
    def __init__(self, data):
        self.data = data
        self._thread = None

    def start(self):
        started = Future()

        async def serve():
            stopped, loop = asyncio.Event(), asyncio.get_running_loop()
            async with running_daemon(self.data, 0, lambda code: None):
                started.set_result(lambda: loop.call_soon_threadsafe(stopped.set))
                await stopped.wait()

        self._thread = threading.Thread(target=lambda: asyncio.run(serve()), daemon=True)
        self._thread.start()
        self._stop = started.result(30)

    def stop(self):
        if self._thread and self._thread.is_alive():
            self._stop()
            self._thread.join(30)

    def restart(self):
        self.stop()
        self.start()

    def play(self, code, campaign="tomb"):
        """As another front end would."""
        with Link(self.data).open(campaign, create=True) as channel:
            return channel.ask("execute_request", code=code)

    def hp(self, name, campaign="tomb"):
        return self.play(f"show {name}", campaign)["results"][0]["hp"]


@contextmanager
def started(data):
    daemon = Daemon(data)
    daemon.start()
    try:
        yield daemon
    finally:
        daemon.stop()


def said(runner, code):
    outputs = []
    runner.run(code, outputs.append)
    return "\n".join(map(as_text, outputs))
