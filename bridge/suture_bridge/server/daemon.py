"""Starting the daemon: its listeners, its timers and connection.json."""

import asyncio
import errno
import gc
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from http import HTTPStatus
from inspect import isawaitable
from pathlib import Path

from attrs import asdict, frozen
from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from suture_engine.model.errors import SutureError
from suture_kernel.lease import PROMPT_SECONDS
from suture_kernel.protocol.wire import LARGEST_FRAME

from ..backups.files import sweep_drafts
from ..backups.folder import Backups
from ..data_folder import Address, claimed, connection_file, write_private_json
from ..screen.screen_session import Screens, ScreenSession
from ..screen.static_files import SCREEN_PATH, answer_http, own_origins
from .access import Access, PairingCodes
from .connection import Connection
from .gil_tuning import FULL_COLLECTION_SECONDS, sharing_the_interpreter
from .house_file import HouseFile
from .listener import LOOPBACK, Listener
from .open_campaigns import OpenCampaigns
from .traffic import Lobby, WatchedSocket, sockets_entering


@frozen
class Daemon:
    url: str
    access: Access
    house_rules: Path
    screen_address: str
    """Without the secret, so fit for a log."""

    @property
    def screen_url(self) -> str:
        return f"{self.screen_address}#{self.access.screen_token}"


@asynccontextmanager
async def running_daemon(
    data: Path,
    port: int,
    show_code: Callable[[str], None],
    now: Callable[[], float] = time.monotonic,
    house_rules: Path | None = None,
    listener: Listener | None = None,
) -> AsyncIterator[Daemon]:
    """`house_rules` names a file in place of the data folder's own."""
    async with AsyncExitStack() as stack:
        stack.enter_context(claimed(data))
        # One that was copied here, or left by a crash, must not be taken for ours.
        _forget(connection_file(data))
        sweep_drafts(data)
        stack.enter_context(sharing_the_interpreter())
        house = HouseFile(data, house_rules)
        await house.refresh()

        def announce_code() -> None:
            screens.announce()

        codes = PairingCodes(show_code, announce_code, now)
        access, campaigns = Access(data, codes), OpenCampaigns(data, now, house)
        screens = Screens(data, access, campaigns, house, Backups(data))
        stack.push_async_callback(campaigns.close)

        listener = listener or Listener()
        url = await _listen(stack, listener, port, screens)
        # Programs on this computer always get plain loopback, which no certificate's name would match.
        local_url = url if listener == Listener() else await _listen(stack, Listener(), 0, screens)
        screens.url = url
        daemon = Daemon(url, access, house.path, f"{access.screen_origins[0]}/")
        # Apart, so that a campaign's slow disk never costs a tab its lease.
        for seconds, chore in (
            (PROMPT_SECONDS, campaigns.prompt_tabs),
            (PROMPT_SECONDS, campaigns.follow_house_rules),
            (1, campaigns.guard_files),
            (1, codes.expire),
            (FULL_COLLECTION_SECONDS, gc.collect),
        ):
            stack.callback(asyncio.create_task(_every(seconds, chore)).cancel)
        folder = str(await asyncio.to_thread(data.resolve))
        address = Address(local_url, access.local_token, daemon.screen_url, folder)
        write_private_json(connection_file(data), asdict(address))
        stack.callback(_forget, connection_file(data))
        yield daemon


async def _listen(stack: AsyncExitStack, listener: Listener, port: int, screens: Screens) -> str:
    """Listens until `stack` is closed, and returns the URL. Only plain loopback serves the GM screen."""
    serves_screen, strangers, screens_lobby = listener == Listener(), Lobby(), Lobby()

    def vet(socket: ServerConnection, request: Request) -> Response | None:
        if serves_screen and (answer := answer_http(socket, request)):
            return answer
        if not listener.answers_to(request.headers.get_all("Host")):
            advice = f"Use localhost or {LOOPBACK}, and have a reverse proxy send that as the Host."
            return socket.respond(HTTPStatus.FORBIDDEN, f"Suture does not answer to that name. {advice}\n")
        return None

    async def welcome(socket: ServerConnection) -> None:
        assert isinstance(socket, WatchedSocket)
        if serves_screen and socket.request and socket.request.path == SCREEN_PATH:
            strangers.leave(socket)
            socket.lobby = screens_lobby
            screens_lobby.enter(socket)
            await ScreenSession(socket, screens).serve()
        else:
            await Connection(socket, screens.access, screens.campaigns).serve()

    try:
        server = await serve(
            welcome,
            listener.host,
            port,
            ssl=listener.tls,
            process_request=vet,
            create_connection=sockets_entering(strangers),
            max_size=LARGEST_FRAME,
            compression=None,
            close_timeout=1,
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = "Suture may be running already. If it is not, choose another port with --port."
            raise SutureError(f"Port {port} is taken. {advice}") from error
        raise SutureError(
            f"Cannot listen on {listener.host}, port {port}: {error.strerror or error}. Try another --port."
        ) from error
    await stack.enter_async_context(server)
    # A browser keeps a spare connection open, and closing would wait ten seconds for it to speak.
    stack.callback(strangers.empty)
    port = next(iter(server.sockets)).getsockname()[1]
    if serves_screen:
        screens.access.screen_origins = own_origins(port)
    return listener.url(port)


async def _every(seconds: float, chore: Callable[[], object]) -> None:
    while True:
        await asyncio.sleep(seconds)
        if isawaitable(unfinished := chore()):
            await unfinished


def _forget(file: Path) -> None:
    """Windows refuses while a console is reading it. Its token is worthless by now."""
    with suppress(OSError):
        file.unlink()
