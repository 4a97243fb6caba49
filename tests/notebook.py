"""The real Jupyter kernel, in a process of its own, against the daemon of a data folder.

async with notebook(data) as book:
    cell = await book.run("hit Ann 10 pierce")
    assert "bleeding" in cell.text
"""

import asyncio
import os
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager

TIMEOUT = 60


def install_kernel(home, data):
    """Runs `suture jupyter install` with `home` as Jupyter's folder. Returns a manager for that folder."""
    command = [sys.executable, "-m", "suture_bridge", "jupyter", "install", "--data", str(data)]
    subprocess.run(
        command, env={**os.environ, "JUPYTER_DATA_DIR": str(home)}, check=True, capture_output=True
    )
    return KernelSpecManager(kernel_dirs=[str(Path(home, "kernels"))])


@dataclass
class Cell:
    reply: dict
    outputs: list
    """Each message's content, with its type as `output_type`."""

    def data(self, mime):
        return [output["data"][mime] for output in self.outputs if mime in output.get("data", ())]

    @property
    def text(self):
        """Streams and text fallbacks, in order."""
        return "\n".join(
            each.get("text") or each.get("data", {}).get("text/plain", "") for each in self.outputs
        )

    @property
    def html(self):
        return "".join(self.data("text/html"))


class Notebook:
    def __init__(self, manager, client):
        self.manager, self.client = manager, client

    async def run(self, code):
        """Fails the test if the cell fails."""
        cell = await self.attempt(code)
        assert cell.reply["status"] == "ok", cell.reply
        return cell

    async def attempt(self, code):
        outputs = []

        def keep(message):
            if message["msg_type"] not in ("status", "execute_input"):
                outputs.append({"output_type": message["msg_type"], **message["content"]})

        reply = await self.client.execute_interactive(
            code, output_hook=keep, timeout=TIMEOUT, allow_stdin=False, stop_on_error=False
        )
        return Cell(reply["content"], outputs)


@asynccontextmanager
async def notebook(data):
    with tempfile.TemporaryDirectory() as home:
        specs = await asyncio.to_thread(install_kernel, home, data)
        manager = AsyncKernelManager(
            kernel_name="suture", kernel_spec_manager=specs, connection_file=str(Path(home, "kernel.json"))
        )
        await manager.start_kernel(env={**os.environ, "IPYTHONDIR": home})
        client = manager.client()
        try:
            client.start_channels()
            await client.wait_for_ready(TIMEOUT)
            yield Notebook(manager, client)
        finally:
            client.stop_channels()
            await manager.shutdown_kernel(now=True)
