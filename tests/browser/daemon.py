"""A real daemon in a process of its own."""

import asyncio
import json
import sys

from tests.client import connected

WITH_SEEDED_DICE = """
import random, runpy
from suture_engine.model.dice import random_faces
from suture_kernel import session
session.AUTOMATIC_DICE = random_faces(random.Random({}))
runpy.run_module("suture_bridge", run_name="__main__")
"""


class Daemon:
    def __init__(self, data, seed=None):
        self.data = data
        self._program = ["-m", "suture_bridge"] if seed is None else ["-c", WITH_SEEDED_DICE.format(seed)]
        self.port = 0
        self._process = None

    async def start(self, *options):
        command = [*self._program, "serve", "--data", self.data, "--port", str(self.port), *options]
        self._process = await asyncio.create_subprocess_exec(
            sys.executable, *command, stdout=asyncio.subprocess.PIPE
        )
        await self.read_code()
        self._connection = json.loads((self.data / "connection.json").read_text())
        self.url = self._connection["url"]
        self.screen_url = self._connection["screen"]
        self.port = self.port or int(self.url.rpartition(":")[2])

    async def read_code(self):
        """Read on to the next pairing code that the daemon shows."""
        async with asyncio.timeout(60):
            async for line in self._process.stdout:
                if line.startswith(b"Pairing code:"):
                    self.code = line.decode().partition(":")[2].strip()
                    return
        raise AssertionError("The daemon stopped without showing a code")

    @property
    def pid(self):
        return self._process.pid

    async def kill(self):
        if self._process.returncode is None:
            self._process.kill()
        await self._process.wait()

    async def request(self, campaign, msg_type, **content):
        async with connected(self.url, self._connection["token"], campaign) as client:
            return await client.request(msg_type, **content)
