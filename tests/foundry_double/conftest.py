import contextlib

import pytest

from tests.foundry_double import World
from tests.foundry_double.probe import write_probe


@pytest.fixture
async def table(browser, tmp_path):
    """Opens a world with the probe module and returns its GM. No page may end with an error."""
    worlds = []
    async with contextlib.AsyncExitStack() as stack:

        async def open_table(socket=True, **options):
            module = write_probe(tmp_path, socket=socket)
            worlds.append(await stack.enter_async_context(World(browser, module, **options)))
            return await worlds[-1].join("Gamemaster", gm=True)

        yield open_table
        assert [error for world in worlds for error in world.errors] == []
