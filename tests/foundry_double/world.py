"""One game world: its server, its users and their browser tabs."""

import asyncio
import contextlib
import copy
import itertools
import json
import logging
import ssl
from pathlib import Path

import attrs
import trustme
from websockets.asyncio.server import serve

from .chromium import INSECURE_HOST, launch_for_hosting
from .client import Client
from .files import PAGE, Files
from .hub import Hub, Tab
from .permissions import ASSISTANT, GAMEMASTER
from .quirks import Quirks
from .store import Store

PLAYER = 1
ACTION_TIMEOUT_MS = 15_000
TOKENS_IN_A_ROW = 5
DND5E_RELEASES = (5, 6, "5.0", "5.1", "5.2")

# Chromium opens spare connections and drops them unused, which websockets logs as failed handshakes.
QUIET = logging.getLogger(__name__)
QUIET.setLevel(logging.CRITICAL)


def self_signed():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert(INSECURE_HOST).configure_cert(context)
    return context


class World:
    def __init__(
        self,
        browser,
        module_dir,
        *,
        generation=13,
        system="generic",
        modules=(),
        quirks=None,
        world_id="test-world",
        title="Test World",
        insecure=False,
        theme="dark",
        system_version=5,
        hosted=None,
        user_agent=None,
        restore=None,
    ):
        if generation not in (13, 14):
            raise ValueError(f"Foundry {generation} is not modelled")
        if not (PAGE / "systems" / f"{system}.js").is_file():
            raise ValueError(f"There is no system called {system!r}")
        for module in modules:
            if not (PAGE / "modules" / f"{module}.js").is_file():
                raise ValueError(f"There is no module called {module!r}")
        if system_version not in DND5E_RELEASES:
            raise ValueError(f"dnd5e {system_version} is not modelled")
        if hosted not in (None, "http", "https"):
            raise ValueError(f"A world is hosted over http or https, not {hosted!r}")
        self.generation = generation
        self.system = system
        self.quirks = quirks or Quirks()
        self.clients = []
        self.browser_name = browser.browser_type.name
        self._browser = browser
        self._host = INSECURE_HOST if insecure or hosted else "127.0.0.1"
        self._hosted = hosted
        self._user_agent = user_agent
        self._contexts = {}
        self._placed = itertools.count()
        manifest = json.loads((Path(module_dir) / "module.json").read_text(encoding="utf-8"))
        self._files = Files(manifest["id"], Path(module_dir))
        setup = {
            "generation": generation,
            "manifest": manifest,
            "modules": list(modules),
            "moduleLines": modules if isinstance(modules, dict) else {},
            "quirks": attrs.asdict(self.quirks),
            "system": system,
            "systemVersion": system_version,
            "theme": theme,
            "worldId": world_id,
            "worldTitle": title,
        }
        self._hub = Hub(Store(self.quirks), setup)
        if restore:
            self._hub.store.restore(restore)
            self._placed = itertools.count(sum(len(scene["tokens"]) for scene in restore["Scene"]))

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
            ssl=self_signed() if self._hosted == "https" else None,
        )
        port = self._server.sockets[0].getsockname()[1]
        self.origin = f"{self._hosted or 'http'}://{self._host}:{port}"
        if self._hosted:
            self._browser = await launch_for_hosting(self._browser, port)
        return self

    async def __aexit__(self, *exception):
        await asyncio.gather(*(context.close() for context in self._contexts.values()))
        if self._hosted:
            await self._browser.close()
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

    def add_assistant(self, name):
        """An assistant GM who lacks the permission to modify settings. They are offline until they `join`."""
        self._hub.add_user(name, ASSISTANT)

    async def join(self, name, gm=False, user_agent=None):
        """Open a tab as that user and wait for the `ready` hook. Their first tab fixes the user agent."""
        user = self._user(name, gm)
        if name not in self._contexts:
            self._contexts[name] = await self._browser.new_context(
                viewport={"width": 1400, "height": 900},
                ignore_https_errors=self._hosted == "https",
                user_agent=user_agent or self._user_agent,
            )
            self._contexts[name].set_default_timeout(ACTION_TIMEOUT_MS)
        tab = Tab(user)
        self._hub.tabs.append(tab)
        url = f"{self.origin}/game?tab={len(self._hub.tabs) - 1}"
        client = Client(self, tab, await self._contexts[name].new_page(), url)
        self.clients.append(client)
        await client.reload()
        return client

    def snapshot(self):
        """A backup of the server's documents. Browsers' storage is no part of it."""
        return copy.deepcopy(self._hub.store.documents)

    async def restore(self, snapshot, world_id=None):
        """Put a backup in place and reload every open tab. With a new `world_id` it is a copy."""
        tabs = [client for client in self.clients if not client.page.is_closed()]
        for client in tabs:
            await client.leave()
        self._hub.store.restore(snapshot)
        if world_id:
            self._hub.setup["worldId"] = world_id
        for client in tabs:
            await client.reload()

    async def rename(self, title):
        """As Edit World does on the Setup screen, which every tab has to leave the world for."""
        self._hub.setup["worldTitle"] = title
        await self.restore(self.snapshot())

    async def settled(self):
        """Wait until every running page has processed all that the server has sent, and its sequels."""
        async with asyncio.timeout(30):
            traffic = None
            while traffic != self._hub.traffic:
                traffic = self._hub.traffic
                await asyncio.gather(*(client.catch_up() for client in self.clients))

    async def activity(self):
        """It stays the same for as long as nothing is written, and no tab sends anything to anyone."""
        frames = await asyncio.gather(*(client.frames_sent() for client in self.clients))
        return len(self.writes), frames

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
                if gm and user["role"] == PLAYER:
                    raise ValueError(f"{name} is already a player")
                return user
        return self._hub.add_user(name, GAMEMASTER if gm else PLAYER)
