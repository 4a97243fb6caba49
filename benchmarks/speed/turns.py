"""A turn change beside the floor, and in a large campaign beside a small one."""

from collections.abc import AsyncIterator
from functools import partial
from statistics import median
from subprocess import DEVNULL
from time import perf_counter

import psutil  # type: ignore[import-untyped]
from jupyter_client.manager import start_new_async_kernel
from jupyter_client.provisioning.local_provisioner import LocalProvisioner

from ..cost.world import Tracker, World
from .fight import COMBATANTS, Fight, check_bleeding
from .measuring import Figure, Side, interleave, medians
from .servers import Server, daemon, echo_server
from .workshop import Workshop


async def turn(shop: Workshop) -> AsyncIterator[Figure]:
    async with (
        daemon(shop.folder / "turn") as server,
        echo_server(shop.folder / "echo") as floor,
        server.open("table") as link,
        floor.open("table") as floor_link,
    ):
        world, echoed = await World.make(link, "bleed-stun", goblins=0), World(floor_link, "bleed-stun")
        tracker, echoed.actors = await Tracker.begin(world), world.actors

        async def bleeding_turn(*, follow_up: bool) -> None:
            check_bleeding(await tracker.move(follow_up=follow_up))

        # Each turn's HP are written to the sheet, so the next turn has a snapshot that has changed.
        ours = Side(server.process, partial(bleeding_turn, follow_up=False), afterwards=tracker.deliver)
        whole = Side(server.process, partial(bleeding_turn, follow_up=True), afterwards=tracker.deliver)
        echo = Side(floor.process, Tracker(echoed, tracker.members).move)
        manager, client = await start_new_async_kernel(stdout=DEVNULL, stderr=DEVNULL)
        try:
            assert isinstance(manager.provisioner, LocalProvisioner)
            kernel = psutil.Process(manager.provisioner.pid)
            ipykernel = Side(kernel, lambda: client.execute("pass", reply=True))
            await interleave(ours, whole, echo, ipykernel, rounds=shop.size.rounds, burst=len(COMBATANTS))
        finally:
            client.stop_channels()
            await manager.shutdown_kernel(now=True)
    yield medians("Turn change", ours, "Echo with one commit", echo, 3)
    yield medians("Turn change with its outbox and cards", whole, "Echo with one commit", echo, None)
    yield medians("Turn change", ours, "ipykernel running `pass`", ipykernel, None)


async def large(shop: Workshop) -> AsyncIterator[Figure]:
    folder, size = (await shop.large_campaign()).folder, shop.size
    async with daemon(folder) as server, server.open("small") as link:
        await Fight.begin(link)

    openings: dict[str, list[float]] = {"large": [], "small": []}
    for _ in range(size.repeats):
        async with daemon(folder) as server:
            # A process's first request also loads the rules, whichever campaign it is for.
            async with server.open("warm-up") as link:
                await Fight.begin(link)
                await link.execute(f"show {COMBATANTS[0]}")
            for name, times in openings.items():
                times.append(await _time_to_open_and_show(server, name))

    async with daemon(folder) as server, server.open("large") as big, server.open("small") as small:
        ours, theirs = (Side(server.process, Fight(link).bleeding_turn) for link in (big, small))
        await interleave(ours, theirs, rounds=size.rounds, burst=len(COMBATANTS))
    work = f"Turn change, {size.patients:,} patients and {size.commands:,} entries"
    yield medians(work, ours, "16 patients", theirs, 1.5)
    work = "Opening that campaign and showing one patient"
    yield Figure(work, "16 patients", median(openings["large"]), median(openings["small"]), 3)


async def _time_to_open_and_show(server: Server, campaign: str) -> float:
    start = perf_counter()
    async with server.open(campaign) as link:
        await link.execute(f"show {COMBATANTS[0]}")
        return (perf_counter() - start) * 1000
