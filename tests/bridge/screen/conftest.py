import pytest
from websockets.asyncio.client import connect

from tests.bridge.server.conftest import Peer, Site


class ScreenSite(Site):
    @property
    def own_origin(self):
        return self.daemon.screen_address.removesuffix("/")

    @property
    def key(self):
        return self.daemon.screen_url.partition("#")[2]

    async def knock(self, origin):
        opening = connect(f"{self.daemon.url}/screen", origin=origin, proxy=None, max_size=None)
        return Peer(await self.stack.enter_async_context(opening))

    async def desk(self):
        desk = await self.knock(self.own_origin)
        assert (await desk.ask("open_request", {"token": self.key}))["status"] == "ok"
        return desk


@pytest.fixture
async def site(tmp_path):
    site = ScreenSite(tmp_path / "data")
    await site.start()
    yield site
    await site.stack.aclose()


@pytest.fixture
async def desk(site):
    return await site.desk()


@pytest.fixture
async def gm(site):
    """A local program, in a campaign where Ann has 14 HP."""
    peer = await site.program()
    await peer.execute("add Ann hp=14")
    return peer
