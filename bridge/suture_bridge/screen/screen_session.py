"""The GM screen's own connection, for whatever concerns the daemon rather than one campaign.

Its requests are in `suture_kernel.protocol.screen`. They are read, dispatched and refused by the same code
as a campaign's. They run one at a time, however many screens are open, since several of them replace files.
"""

import asyncio
import contextlib
from pathlib import Path

import structlog
from attrs import Factory, define, evolve
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from suture_engine.house_rules.overlay import editable_copy
from suture_engine.house_rules.presets import presets_of
from suture_engine.model.errors import Refused
from suture_engine.model.names import fold, pick, quote
from suture_engine.rulesets import installed_rulesets
from suture_kernel.errors import NotAuthorised, StorageError
from suture_kernel.protocol import screen, wire

from ..backups.folder import Backups
from ..data_folder import PRACTICE
from ..house_rules import file_form
from ..install import install_module
from ..server.access import Access
from ..server.connection import HANDSHAKE_SECONDS, answer_outside_session
from ..server.house_file import HouseFile
from ..server.open_campaigns import OpenCampaigns
from .titles import titles_of

LARGEST_UPLOAD_MIB = 512

log = structlog.get_logger()


@define
class Screens:
    """What all the open screens share."""

    data: Path
    access: Access
    campaigns: OpenCampaigns
    house: HouseFile
    backups: Backups
    url: str = ""
    """Where Foundry finds this daemon."""
    sockets: set[ServerConnection] = Factory(set)
    """Those that have shown the key."""
    one_at_a_time: asyncio.Lock = Factory(asyncio.Lock)

    def announce(self) -> None:
        broadcast(self.sockets, wire.encode_broadcast(screen.StatusChanged()))


class ScreenSession:
    def __init__(self, socket: ServerConnection, screens: Screens) -> None:
        self._socket, self._screens = socket, screens
        self._access, self._campaigns, self._house = screens.access, screens.campaigns, screens.house
        self._backups, self._announce = screens.backups, screens.announce
        self._received = bytearray()
        """The pieces of an upload so far."""

    async def serve(self) -> None:
        socket, opened = self._socket, self._screens.sockets
        try:
            with contextlib.suppress(ConnectionClosed, TimeoutError):
                first = await asyncio.wait_for(socket.recv(), HANDSHAKE_SECONDS)
                await socket.send(await answer_outside_session(first, self._open, aftermath=""))
                while socket in opened:
                    await socket.send(await answer_outside_session(await socket.recv(), self._dispatch, ""))
        finally:
            opened.discard(socket)

    async def _open(self, message: wire.Message) -> screen.ScreenKey:
        socket = self._socket
        assert socket.request
        if message.header.msg_type != screen.Open.msg_type:
            raise NotAuthorised("The first message must be an open_request.")
        token = message.read_as(screen.Open).token
        self._access.check_screen(token, socket.request.headers["Origin"], socket.remote_address[0])
        self._screens.sockets.add(socket)
        return screen.ScreenKey(self._access.screen_token)

    async def _dispatch(self, message: wire.Message) -> object:
        request, handle = message.route(ROUTES)
        try:
            async with self._screens.one_at_a_time:
                return await handle(self, request)
        except OSError as error:
            advice = "Close any program that has it open, see that the disk has room, and press again."
            raise StorageError(f"A file could not be used: {error}. {advice}") from error

    async def status(self, _: screen.Status) -> screen.DaemonStatus:
        access, house, playing = self._access, self._house, self._campaigns.in_foundry()
        names, problems = await self._campaigns.survey()
        rules = await asyncio.to_thread(lambda: {name: house.rules_of(name) for name in names})
        backups = await asyncio.to_thread(self._backups.all)
        titles = await asyncio.to_thread(titles_of, self._screens.data, names, backups)
        names.sort(key=lambda name: (name == PRACTICE, fold(titles[name])))
        return screen.DaemonStatus(
            url=self._screens.url,
            code=access.codes.current,
            browsers=[
                screen.PairedBrowser(
                    key, each.origin, each.paired, each.campaigns, bool(access.sockets_of(key))
                )
                for key, each in access.pairings.items()
            ],
            campaigns=[
                screen.CampaignStatus(name, name in playing, rules[name], titles[name]) for name in names
            ],
            file_problems=problems,
            rulesets=[
                screen.RuleSetTitle(
                    each.id, each.title, {id: preset.title for id, preset in presets_of(each).items()}
                )
                for each in installed_rulesets().values()
            ],
            rules_file=str(house.path.absolute()),
            rules_version=(await asyncio.to_thread(self._house.edition)).version,
            rules_notice=house.notice,
            backups_folder=str(self._backups.folder.absolute()),
            backups=[evolve(each, title=titles.get(each.campaign or "")) for each in backups],
        )

    async def revoke(self, request: screen.Revoke) -> None:
        await self._access.revoke(request.browser)
        log.info("browser revoked")
        self._announce()

    async def install_module(self, request: screen.InstallModule) -> screen.Installed:
        # Windows copies a path with quotes around it.
        typed = request.folder.strip().strip('"')
        folder = Path(typed).expanduser() if typed else None  # noqa: ASYNC240
        return screen.Installed(str(await asyncio.to_thread(install_module, folder, "Type that here.")))

    async def read_rules(self, _: screen.ReadRules) -> screen.RulesFile:
        return screen.RulesFile(await asyncio.to_thread(self._house.edition))

    async def book_rules(self, request: screen.BookRules) -> screen.RulesText:
        return screen.RulesText(editable_copy(pick("rule set", request.ruleset, installed_rulesets())))

    async def check_rules(self, request: screen.CheckRules) -> screen.RulesChecked:
        return screen.RulesChecked(await asyncio.to_thread(self._house.check, request.text))

    async def rules_form(self, request: screen.FileForm) -> screen.FilledForm:
        form = await asyncio.to_thread(file_form, request.draft, request.ruleset, request.preset)
        return screen.FilledForm(form)

    async def apply_rules(self, request: screen.ApplyRules) -> screen.RulesApplied:
        verdict = await asyncio.to_thread(self._house.check, request.text)
        if verdict.mistakes:
            return screen.RulesApplied(verdict, None)
        await asyncio.to_thread(self._house.save, request.text, request.version)
        await self._campaigns.follow_house_rules()
        edition = await asyncio.to_thread(self._house.edition)
        self._announce()
        return screen.RulesApplied(verdict, edition)

    async def take_file_rules(self, request: screen.TakeFileRules) -> None:
        campaign = await self._campaigns.enter(request.campaign, create=False)
        overlay = self._house.overlay
        if overlay is None:
            raise Refused(f"{self._house.path.name} has mistakes. Mend them above, and press Apply first.")
        await asyncio.to_thread(self._backups.make, request.campaign, "before-rules")
        await campaign.take_rules(overlay, drop_restored=True)
        self._announce()

    async def back_up(self, request: screen.BackUp) -> screen.BackupMade:
        await self._campaigns.guard_files()
        file = await asyncio.to_thread(self._backups.make, request.campaign)
        self._announce()
        return screen.BackupMade(file.name)

    async def download(self, request: screen.Download) -> screen.BackupBytes:
        return screen.BackupBytes(await asyncio.to_thread(self._backups.find(request.file).read_bytes))

    async def upload(self, piece: screen.Upload) -> screen.Uploaded:
        received = self._received
        if piece.size > LARGEST_UPLOAD_MIB * 2**20:
            advice = f"Copy it into {self._backups.folder} instead."
            raise Refused(f"{quote(piece.name)} is larger than {LARGEST_UPLOAD_MIB} MiB. {advice}")
        if piece.offset == 0:
            received.clear()
        if piece.offset != len(received) or piece.offset + len(piece.data) > piece.size:
            raise Refused(f"{quote(piece.name)} did not arrive whole. Choose it again.")
        received += piece.data
        if len(received) < piece.size:
            return screen.Uploaded(None)
        content = bytes(received)
        received.clear()
        file = await asyncio.to_thread(self._backups.add, content, piece.name)
        self._announce()
        return screen.Uploaded(file.name)

    async def restore(self, request: screen.Restore) -> screen.Restored:
        campaign = await asyncio.to_thread(self._backups.check, request.file)
        async with self._campaigns.vacated(campaign):
            kept = await asyncio.to_thread(self._backups.restore, request.file, campaign)
        log.info("campaign restored", file=request.file)
        # It must see the house-rule file as it is now, so that the very next edit counts as one.
        with contextlib.suppress(StorageError):
            await self._campaigns.enter(campaign, create=False)
        self._announce()
        return screen.Restored(campaign, kept)

    async def clear_practice(self, _: screen.ClearPractice) -> None:
        async with self._campaigns.vacated(PRACTICE):
            await asyncio.to_thread(self._backups.clear, PRACTICE)
        self._announce()


ROUTES = wire.dispatch_table(
    screen.Status.handled_by(ScreenSession.status),
    screen.Revoke.handled_by(ScreenSession.revoke),
    screen.InstallModule.handled_by(ScreenSession.install_module),
    screen.ReadRules.handled_by(ScreenSession.read_rules),
    screen.BookRules.handled_by(ScreenSession.book_rules),
    screen.CheckRules.handled_by(ScreenSession.check_rules),
    screen.FileForm.handled_by(ScreenSession.rules_form),
    screen.ApplyRules.handled_by(ScreenSession.apply_rules),
    screen.TakeFileRules.handled_by(ScreenSession.take_file_rules),
    screen.BackUp.handled_by(ScreenSession.back_up),
    screen.Download.handled_by(ScreenSession.download),
    screen.Upload.handled_by(ScreenSession.upload),
    screen.Restore.handled_by(ScreenSession.restore),
    screen.ClearPractice.handled_by(ScreenSession.clear_practice),
)
