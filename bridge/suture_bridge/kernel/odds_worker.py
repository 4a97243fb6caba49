"""Odds in a process of their own, where they share neither a thread nor the interpreter's lock with a turn.

There is one process for each reply. It ends with its answer, or as soon as nobody is waiting for it.
"""

import asyncio
import sys
from contextlib import suppress
from subprocess import PIPE

import msgpack

from suture_engine.rulesets import installed_rulesets

from ..record.codec import Codec
from .odds_answers import Reply, with_odds


async def with_odds_from_worker(reply: Reply) -> Reply:
    # -P keeps the daemon's working folder off the import path.
    worker = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", __name__, stdin=PIPE, stdout=PIPE, stderr=PIPE
    )
    try:
        answer, complaint = await worker.communicate(msgpack.packb(reply))
    except asyncio.CancelledError:
        with suppress(ProcessLookupError):
            worker.kill()
        await worker.wait()
        raise
    if worker.returncode:
        raise ChildProcessError(complaint.decode(errors="replace"))
    answered: Reply = msgpack.unpackb(answer)
    return answered


if __name__ == "__main__":
    waiting = msgpack.unpackb(sys.stdin.buffer.read())
    sys.stdout.buffer.write(msgpack.packb(with_odds(waiting, Codec(installed_rulesets()))))
