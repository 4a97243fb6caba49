"""Odds in a process of their own, where they share neither a thread nor the interpreter's lock with a turn.

There is one process for each reply. It ends with its answer, or as soon as nobody is waiting for it.
"""

import asyncio
from contextlib import suppress
from subprocess import PIPE

import msgpack

from suture_kernel.odds_answers import Reply

from .. import odds_process, single_file


async def with_odds_from_worker(reply: Reply) -> Reply:
    command = single_file.worker_command(odds_process.__name__, single_file.ODDS_ARGUMENT)
    worker = await asyncio.create_subprocess_exec(
        *command, env=single_file.WORKER_ENVIRONMENT, stdin=PIPE, stdout=PIPE, stderr=PIPE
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
