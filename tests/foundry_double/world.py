"""One game world: its server, its users and their browser tabs."""

import asyncio
import contextlib
import itertools
import json
import logging
from pathlib import Path

import attrs
from websockets.asyncio.server import serve

from .chromium import INSECURE_HOST
from .client import Client
from .files import PAGE, Files
from .hub import Hub, Tab
from .permissions import GAMEMASTER
from .quirks import Quirks
from .store import Store

PLAYER = 1
ACTION_TIMEOUT_MS = 15_000
TOKENS_IN_A_ROW = 5

# Chromium opens spare connections and drops them unused, which websockets logs as failed handshakes.
QUIET = logging.getLogger(__name__)
QUIET.setLevel(logging.CRITICAL)


class World:
    def __init__(
        self,
        browser,
        module_dir,
        *,
        generation=13,
        system="generic",
        quirks=None,
        system_id=None,
        world_id="test-world",
        insecure=False,
        theme="dark",
    ):
        if generation not in (13, 14):
            raise ValueError(f"Foundry {generation} is not modelled")
        if not (PAGE / "systems" / f"{system}.js").is_file():
            raise ValueError(f"There is no system called {system!r}")
        self.generation = generation
        self.system = system
        self.quirks = quirks or Quirks()
        self.clients = []
        self._browser = browser
        self._host = INSECURE_HOST if insecure else "127.0.0.1"
        self._contexts = {}
        self._placed = itertools.count()
        manifest = json.loads((Path(module_dir) / "module.json").read_text(encoding="utf-8"))
        self._files = Files(manifest["id"], Path(module_dir))
        setup = {
            "generation": generation,
            "manifest": manifest,
            "quirks": attrs.asdict(self.quirks),
            "system": system,
            "systemId": system_id or system,
            "theme": theme,
            "worldId": world_id,
        }
        self._hub = Hub(Store(self.quirks), setup)

    async def __aenter__(self):
        self._server = await serve(
            self._hub.serve,
            "127.0.0.1",
            0,
            process_request=self._files.respond,
            compression=None,
            logger=QUIET,
            max_size=None,
            ping_interval=None,
        )
        self.origin = f"http://{self._host}:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *exception):
        await asyncio.gather(*(context.close() for context in self._contexts.values()))
        self._server.close()
        await self._server.wait_closed()
        if self._hub.faults:
            raise ExceptionGroup("The double's server failed", self._hub.faults)

    @property
    def writes(self):
        return self._hub.writes

    @property
    def errors(self):
        """The errors of every tab, open or closed, each with its user's name."""
        return [f"{client.name}: {error}" for client in self.clients for error in client.errors]

    def user_id(self, name, gm=False):
        """The id of the user of that name, who is added, offline, if new."""
        return self._user(name, gm)["_id"]

    async def join(self, name, gm=False):
        """Open a tab as that user and wait for the `ready` hook."""
        user = self._user(name, gm)
        if name not in self._contexts:
            self._contexts[name] = await self._browser.new_context(viewport={"width": 1400, "height": 900})
            self._contexts[name].set_default_timeout(ACTION_TIMEOUT_MS)
        tab = Tab(user)
        self._hub.tabs.append(tab)
        url = f"{self.origin}/game?tab={len(self._hub.tabs) - 1}"
        client = Client(self, tab, await self._contexts[name].new_page(), url)
        self.clients.append(client)
        await client.reload()
        return client

    async def settled(self):
        """Wait until every running page has processed all that the server has sent, and its sequels."""
        async with asyncio.timeout(30):
            traffic = None
            while traffic != self._hub.traffic:
                traffic = self._hub.traffic
                await asyncio.gather(*(client.catch_up() for client in self.clients))

    @contextlib.asynccontextmanager
    async def holding_writes(self):
        with self._hub.holding_writes() as held:
            yield held
        await self.settled()

    def next_square(self):
        """A free grid square, with room around it for a HUD."""
        row, column = divmod(next(self._placed), TOKENS_IN_A_ROW)
        return 2 + 2 * column, 2 + 2 * row

    def _user(self, name, gm):
        for user in self._hub.store.documents["User"]:
            if user["name"] == name:
                if gm and user["role"] != GAMEMASTER:
                    raise ValueError(f"{name} is already a player")
                return user
        return self._hub.add_user(name, GAMEMASTER if gm else PLAYER)
