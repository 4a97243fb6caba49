"""The slowest turn changes while other campaigns keep the daemon busy.

The other campaigns' clients have a process of their own, so that reading a year's story delays no timing.
"""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from pathlib import Path
from subprocess import PIPE
from time import monotonic

from .fight import COMBATANTS, Fight
from .measuring import Figure, Side
from .servers import Link, Server, daemon
from .skips import fill_ward, rest
from .workshop import Workshop

PAUSE_SECONDS = 0.005
ODDS_SCENE = ("add Vincent hp=30", "add Brawn hp=20 medicine=4", *["hit Vincent 5 pierce"] * 3)


async def crowd(shop: Workshop) -> AsyncIterator[Figure]:
    size = shop.size
    async with (
        daemon(shop.folder / "busy") as busy,
        daemon(shop.folder / "idle") as idle,
        busy.open("table") as busy_link,
        idle.open("table") as idle_link,
    ):
        ours = Side(busy.process, (await Fight.begin(busy_link)).bleeding_turn)
        theirs = Side(idle.process, (await Fight.begin(idle_link)).bleeding_turn)
        for side in (ours, theirs):
            await side.work()
        # With few cores the crowd slows the idle daemon too, which flatters the interleaved ratio.
        alone = Side(idle.process, theirs.work)
        await alone.run(size.rounds * len(COMBATANTS))
        numbers = (busy.process.pid, size.neighbours, size.resting, size.long_skip_days)
        others = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", __name__, busy.url, *map(str, numbers)),
            stdin=PIPE,
            stdout=PIPE,
            cwd=Path(__file__).parents[2],
        )
        assert others.stdin
        assert others.stdout
        try:
            others.stdin.write(f"{busy.token}\n".encode())
            await others.stdout.readline()
            end = monotonic() + size.crowd_seconds
            while monotonic() < end or len(ours.milliseconds) < 2:
                for side in (ours, theirs):
                    await side.run()
                    await asyncio.sleep(PAUSE_SECONDS)
        finally:
            others.stdin.close()
            if await others.wait():
                raise RuntimeError("The other campaigns did not keep playing.")
    note = f"{len(ours.milliseconds)} turns each; medians {ours.median:.2f} and {theirs.median:.2f} ms"
    work = f"p99 turn change beside {size.neighbours} tables, a {size.long_skip_days}-day skip and odds"
    yield Figure(work, "An idle daemon, meanwhile", ours.p99, theirs.p99, 10, note=note)
    yield Figure("The same", "An idle daemon, beforehand", ours.p99, alone.p99, 10)


async def _play(fight: Fight, delay: float) -> None:
    await asyncio.sleep(delay)
    while True:
        await asyncio.gather(fight.bleeding_turn(), asyncio.sleep(1))


async def _skip(link: Link, days: int) -> None:
    while True:
        await rest(link, days)


async def _ask_odds(link: Link) -> None:
    while True:
        await link.execute("odds Vincent rounds=10 treat=stop-bleeding by=Brawn")


async def _keep_busy(server: Server, neighbours: int, resting: int, days: int) -> None:
    """Prints a line once all are at work, and stops when its input is closed."""
    async with AsyncExitStack() as stack:
        names = ("ward", "odds", *(f"table {number}" for number in range(neighbours)))
        ward, odds, *tables = [await stack.enter_async_context(server.open(name)) for name in names]
        await fill_ward(ward, resting)
        await odds.execute(*ODDS_SCENE)
        fights = [await Fight.begin(link) for link in tables]
        async with asyncio.TaskGroup() as group:
            turns = (_play(fight, number / neighbours) for number, fight in enumerate(fights))
            tasks = [group.create_task(work) for work in (_skip(ward, days), _ask_odds(odds), *turns)]
            print(flush=True)
            await asyncio.to_thread(sys.stdin.read)
            for task in tasks:
                task.cancel()


if __name__ == "__main__":
    pid, *amounts = map(int, sys.argv[2:])
    asyncio.run(_keep_busy(Server(pid, sys.argv[1], input()), *amounts))
