"""The daemon's resident memory beside the echo server's."""

from collections.abc import AsyncIterator

from .fight import COMBATANTS, Fight
from .measuring import Figure
from .servers import daemon, echo_server
from .workshop import Workshop


async def memory(shop: Workshop) -> AsyncIterator[Figure]:
    async with (
        daemon(shop.folder / "memory") as server,
        echo_server(shop.folder / "memory-echo") as floor,
        server.open("table") as link,
        floor.open("table") as floor_link,
    ):
        fight, echoed = await Fight.begin(link), Fight(floor_link)
        for _ in range(shop.size.rounds * len(COMBATANTS)):
            await fight.bleeding_turn()
            await echoed.send_turn()
        ours, theirs = server.megabytes(), floor.megabytes()
    yield Figure("Memory with one table", "Echo server", ours, theirs, 2, "MB")
    worn = (await shop.large_campaign()).megabytes
    yield Figure(f"Memory after {shop.size.commands:,} commands", "Echo server", worn, theirs, 2, "MB")
