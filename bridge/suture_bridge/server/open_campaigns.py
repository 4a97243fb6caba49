"""The open campaigns, and who is connected to each.

Each campaign has a thread of its own, which alone uses its file, so that one campaign's disk or long skip
never holds up another's turn. All else, the lease included, stays on the event loop. `OpenCampaign.call` is
the only way from the loop to that thread.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TypeVar

import structlog
from attrs import Factory, define
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosedOK
from websockets.frames import CloseCode

from suture_engine.model.dice import SuppliedFaces
from suture_engine.model.errors import SutureError
from suture_engine.model.names import quote
from suture_kernel.errors import StorageError, UnknownCampaign
from suture_kernel.kernel import Kernel
from suture_kernel.lease import Lease
from suture_kernel.protocol import wire
from suture_kernel.protocol.connection import LeasePrompt, TextNotice
from suture_kernel.session import AUTOMATIC_DICE, Broadcast
from suture_kernel.storage.copies import survey

from ..backups.rotation import Rotation
from ..data_folder import campaign_file, campaigns_folder
from .guarded_kernel import GuardedKernel
from .house_file import HouseFile

V = TypeVar("V")

RESTORED_RULES = (
    "This campaign has taken your changes to the house rules, and keeps others that came with its backup. "
    "The GM screen lists them, under House rules."
)

log = structlog.get_logger()


def notify(connections: Iterable[ServerConnection], notice: str | None) -> None:
    if notice:
        broadcast(connections, wire.encode_broadcast(TextNotice(notice)))


@define
class OpenCampaign:
    file: GuardedKernel
    lease: Lease[ServerConnection]
    members: set[ServerConnection] = Factory(set)
    vacated: bool = False
    """It has been closed so that its file can be replaced."""
    notice: str | None = None
    """Why this campaign could not take the house rules."""
    _thread: ThreadPoolExecutor = Factory(lambda: ThreadPoolExecutor(max_workers=1))
    _offered: str | None = None
    """The house rules that it was last offered."""
    _rescue_notified: str | None = None

    async def call(self, work: Callable[[Kernel], V]) -> V:
        """Runs `work` on the campaign's thread, after any that is already waiting there."""
        if self.vacated:
            raise ConnectionClosedOK(None, None)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, self.file.use, work)
        finally:
            if self.file.rescue_notice != self._rescue_notified:
                self._rescue_notified = self.file.rescue_notice
                notify(self.members, self._rescue_notified)

    async def offer_rules(self, house_rules: str | None) -> None:
        """Takes them if they are new, in a transaction of their own, which no refused request rolls back."""
        if house_rules is None or house_rules == self._offered:
            return
        is_edit = self._offered is not None
        last_notice, self._offered, self.notice = self.notice, house_rules, None
        try:
            await self.take_rules(house_rules, drop_restored=False)
            if is_edit and await self.call(Kernel.has_restored_rules):
                notify(self.members, RESTORED_RULES)
        except StorageError as error:
            # Offered again with the next request, since the disk may have opened by then.
            self._offered = None
            self.notice = f"This campaign keeps its last good rules for now. {error}"
            if self.notice != last_notice:
                notify(self.members, self.notice)
        except Exception as error:
            # The game goes on under the rules that it has.
            log.exception("a campaign could not take the house rules")
            cause = error if isinstance(error, SutureError) else "Suture hit a fault of its own."
            self.notice = (
                f"This campaign keeps its last good rules, until they change or Suture restarts. {cause}"
            )
            notify(self.members, self.notice)

    async def take_rules(self, house_rules: str, *, drop_restored: bool) -> None:
        dice = SuppliedFaces(AUTOMATIC_DICE)
        outcome = await self.call(
            lambda kernel: kernel.take_rules(house_rules, dice, drop_restored=drop_restored)
        )
        self.notice = None
        if outcome.broadcast:
            self.publish(Broadcast(outcome.broadcast, None))

    def publish(self, news: Broadcast, but_for: ServerConnection | None = None) -> None:
        if listeners := self.members - {but_for}:
            broadcast(listeners, news.frame())

    def prompt_tabs(self) -> None:
        broadcast(self.lease.tabs, wire.encode_broadcast(LeasePrompt()))

    def leave(self, connection: ServerConnection) -> None:
        self.members.discard(connection)
        self.lease.tabs.discard(connection)
        if self.lease.release(connection):
            self.prompt_tabs()

    def dismiss_tabs(self) -> None:
        """Disconnects every tab, so that each must show again that its world is the campaign's."""
        tabs, self.lease.tabs = self.lease.tabs, set()
        for tab in tabs:
            self.leave(tab)
            # Not a polite close, which a frozen tab would hold up.
            tab.transport.abort()

    async def close(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self.file.close)
        self._thread.shutdown()


class OpenCampaigns:
    def __init__(self, data: Path, now: Callable[[], float], house: HouseFile) -> None:
        self._data, self._now, self._house = data, now, house
        self._open: dict[str, OpenCampaign] = {}
        self._shut: dict[str, asyncio.Event] = {}
        self.rotation = Rotation(data, self.guard_files)
        self._rotating = asyncio.create_task(self.rotation.keep_going())

    async def enter(self, campaign: str, *, create: bool) -> OpenCampaign:
        """The campaign of that name, opened if need be, and with the house rules as they now are."""
        while reopened := self._shut.get(campaign):
            await reopened.wait()
        if campaign not in self._open:
            path = campaign_file(self._data, campaign)
            if not create and not path.exists():
                raise UnknownCampaign(f"This daemon has no campaign {quote(campaign)}.")
            self._open[campaign] = OpenCampaign(GuardedKernel(self._data, path), Lease(self._now))
        opened = self._open[campaign]
        # Opens the file now, so that a damaged one is reported at once.
        await opened.call(lambda kernel: kernel.take_name(campaign))
        await self.follow_house_rules(opened)
        return await self.enter(campaign, create=create) if opened.vacated else opened

    @asynccontextmanager
    async def vacated(self, campaign: str) -> AsyncIterator[None]:
        """Closes its file and its connections. Whoever reconnects waits until the block has ended."""
        self._shut[campaign] = asyncio.Event()
        try:
            if opened := self._open.pop(campaign, None):
                opened.vacated = True
                await opened.close()
                await asyncio.gather(
                    *(each.close(CloseCode.SERVICE_RESTART) for each in list(opened.members))
                )
            async with self.rotation.copying:
                yield
            self.rotation.problems.pop(campaign_file(self._data, campaign), None)
        finally:
            self._shut.pop(campaign).set()

    def in_foundry(self) -> list[str]:
        return [campaign for campaign, opened in self._open.items() if opened.lease.tabs]

    async def survey(self) -> tuple[list[str], list[str]]:
        """The campaigns' names, and whatever is known to be wrong with their files."""
        await self.guard_files()
        names, unreadable = await asyncio.to_thread(survey, campaigns_folder(self._data))
        files = [opened.file for opened in self._open.values()]
        met = {file.path: str(trouble) for file in files if (trouble := file.damage or file.rescue_notice)}
        return names, sorted((self.rotation.problems | unreadable | met).values())

    async def guard_files(self) -> None:
        """Puts back any open file that another program has disturbed. Call it before opening one by name."""
        for opened in list(self._open.values()):
            if opened.file.seems_disturbed:
                # Its next request tries again, and is told why not.
                with suppress(StorageError, ConnectionClosedOK):
                    await opened.call(lambda kernel: None)

    def notify_newcomer(self, connection: ServerConnection, opened: OpenCampaign) -> None:
        """Of whatever is still wrong with the house rules."""
        notify([connection], self._house.notice or opened.notice)

    async def follow_house_rules(self, only: OpenCampaign | None = None) -> None:
        """Reads the file again, and offers it to every campaign, or `only` to the one that has a request."""
        if notice := await self._house.refresh():
            notify((member for opened in self._open.values() for member in opened.members), notice)
        for opened in [only] if only else list(self._open.values()):
            await opened.offer_rules(self._house.overlay)

    def prompt_tabs(self) -> None:
        for opened in self._open.values():
            opened.prompt_tabs()

    async def close(self) -> None:
        self._rotating.cancel()
        for opened in self._open.values():
            await opened.close()
