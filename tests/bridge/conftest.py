from contextlib import closing

import pytest

from tests.bridge.peers import Site
from tests.playing import Table


@pytest.fixture
def table():
    with closing(Table()) as table:
        yield table


@pytest.fixture
def seeded():
    """For tests that hold whatever the dice show."""
    with closing(Table(seed=1)) as table:
        yield table


@pytest.fixture
async def site(tmp_path):
    site = Site(tmp_path / "data")
    await site.start()
    yield site
    await site.stack.aclose()


@pytest.fixture
async def gm(site):
    """A local program, in a campaign where Ann has 14 HP."""
    peer = await site.program()
    await peer.execute("add Ann hp=14")
    await peer.receive("iopub")
    return peer


@pytest.fixture
async def screen(site):
    return await site.screen()
