"""The GM screen's own connection, for whatever concerns the daemon rather than one campaign."""

import asyncio
import contextlib
from pathlib import Path

import structlog
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from suture_engine.house_rules.overlay import editable_copy
from suture_engine.model.errors import Refused, SutureError
from suture_engine.model.names import pick, quote, unknown
from suture_engine.rulesets import installed_rulesets
from suture_kernel.errors import MalformedMessage, NotAuthorised, StorageError
from suture_kernel.protocol import strict, wire
from suture_kernel.storage.packing import fields_of

from ..backups.folder import Backups
from ..install import install_module
from ..server.access import Access
from ..server.connection import HANDSHAKE_SECONDS
from ..server.house_file import HouseFile
from ..server.open_campaigns import OpenCampaigns
from . import campaign_rules, house_editor, requests

LARGEST_UPLOAD_MIB = 512
PRACTICE = "practice"

Answer = dict[str, object]

log = structlog.get_logger()


class ScreenSession:
    def __init__(self, data: Path, access: Access, rooms: OpenCampaigns, house: HouseFile) -> None:
        self.url = ""
        """Where Foundry finds this daemon."""
        self._access, self._rooms, self._house = access, rooms, house
        self._data, self._backups = data, Backups(data)
        self._uploads: dict[ServerConnection, bytearray] = {}
        """One for each screen that has shown its key."""
        self._one_at_a_time = asyncio.Lock()

    def announce(self) -> None:
        broadcast(self._uploads, wire.encode("iopub", "status_changed", {}))

    async def serve(self, socket: ServerConnection) -> None:
        try:
            with contextlib.suppress(ConnectionClosed, TimeoutError):
                await self._answer(socket, await asyncio.wait_for(socket.recv(), HANDSHAKE_SECONDS))
                while socket in self._uploads:
                    await self._answer(socket, await socket.recv())
        finally:
            self._uploads.pop(socket, None)

    async def _answer(self, socket: ServerConnection, frame: bytes | str) -> None:
        header = None
        try:
            message = wire.decode(frame)
            header = message.header
            wire.check_envelope(message)
            answer = (
                await self._dispatch(socket, message)
                if socket in self._uploads
                else self._open(socket, message)
            )
            reply = {"status": "ok", **answer}
        except SutureError as error:
            reply = wire.error_content(error)
        except OSError as error:
            reply = wire.error_content(StorageError(f"A file could not be used: {error}."))
        except Exception as error:
            log.exception("request failed", msg_type=header and header.msg_type)
            fault = f"Suture hit a fault of its own ({type(error).__name__})."
            reply = {"status": "error", "ename": "InternalError", "evalue": fault}
        await socket.send(wire.encode_reply(header, reply))

    def _open(self, socket: ServerConnection, message: wire.Message) -> Answer:
        assert socket.request
        if message.header.msg_type != "open_request":
            raise NotAuthorised("The first message must be an open_request.")
        token = strict.read(message.content, requests.Open, "open_request").token
        self._access.check_screen(token, socket.request.headers["Origin"], socket.remote_address[0])
        self._uploads[socket] = bytearray()
        return {"token": self._access.screen_token}

    async def _dispatch(self, socket: ServerConnection, message: wire.Message) -> Answer:
        msg_type = message.header.msg_type
        if msg_type not in requests.REQUESTS:
            raise MalformedMessage(str(unknown("message type", msg_type, requests.REQUESTS)))
        request: object = strict.read(message.content, requests.REQUESTS[msg_type], msg_type)
        async with self._one_at_a_time:
            return await self._handle(request, self._uploads[socket])

    async def _handle(self, request: object, upload: bytearray) -> Answer:
        backups, file = self._backups, self._house.path
        match request:
            case requests.Revoke(browser):
                await self._access.revoke(browser)
                log.info("browser revoked")
                return self._changed()
            case requests.ReadRules():
                return {"edition": await asyncio.to_thread(house_editor.read, file)}
            case requests.BookRules(ruleset):
                return {"text": editable_copy(pick("rule set", ruleset, installed_rulesets()))}
            case requests.CheckRules(text):
                return {"verdict": await asyncio.to_thread(house_editor.check, text, file)}
            case requests.ApplyRules(text, version):
                return await self._apply_rules(text, version)
            case requests.TakeFileRules(campaign):
                return await self._take_file_rules(campaign)
            case requests.BackUp(campaign):
                await self._rooms.guard_files()
                return self._changed(file=(await asyncio.to_thread(backups.make, campaign)).name)
            case requests.Download(name):
                return {"data": await asyncio.to_thread(backups.find(name).read_bytes)}
            case requests.Upload():
                return await self._receive(request, upload)
            case requests.Restore(name):
                return await self._restore(name)
            case requests.ClearPractice():
                async with self._rooms.vacated(PRACTICE):
                    await asyncio.to_thread(backups.clear, PRACTICE)
                return self._changed()
            case requests.InstallModule(typed):
                return {
                    "folder": str(await asyncio.to_thread(install_module, _folder(typed), "Type that here."))
                }
        return await self._status()

    async def _status(self) -> Answer:
        access, playing = self._access, self._rooms.in_foundry()
        names, problems = await self._rooms.survey()
        file = self._house.overlay
        rules = await asyncio.to_thread(
            lambda: {name: campaign_rules.read(self._data, name, file) for name in names}
        )
        return {
            "url": self.url,
            "code": access.code,
            "browsers": [
                {"id": key, **fields_of(pairing), "connected": bool(access.sockets_of(key))}
                for key, pairing in access.pairings.items()
            ],
            "campaigns": [
                {"name": name, "in_foundry": name in playing, "rules": rules[name]} for name in names
            ],
            "file_problems": problems,
            "rulesets": [{"id": each.id, "title": each.title} for each in installed_rulesets().values()],
            "rules_file": str(self._house.path.absolute()),
            "rules_version": (await asyncio.to_thread(house_editor.read, self._house.path)).version,
            "rules_notice": self._house.notice,
            "backups_folder": str(self._backups.folder.absolute()),
            "backups": await asyncio.to_thread(self._backups.all),
        }

    async def _apply_rules(self, text: str, version: str) -> Answer:
        file = self._house.path
        verdict = await asyncio.to_thread(house_editor.check, text, file)
        if verdict.mistakes:
            return {"verdict": verdict, "edition": None}
        await asyncio.to_thread(house_editor.write, file, text, version, self._backups.folder)
        await self._rooms.follow_house_rules()
        return self._changed(verdict=verdict, edition=await asyncio.to_thread(house_editor.read, file))

    async def _take_file_rules(self, campaign: str) -> Answer:
        room = await self._rooms.enter(campaign, create=False)
        if (rules := self._house.overlay) is None:
            raise Refused(f"{self._house.path.name} must be put right first.")
        await asyncio.to_thread(self._backups.make, campaign, "before-rules")
        await room.take_rules(rules, drop_own=True)
        return self._changed()

    async def _receive(self, piece: requests.Upload, upload: bytearray) -> Answer:
        if piece.size > LARGEST_UPLOAD_MIB * 2**20:
            advice = f"Copy it into {self._backups.folder} instead."
            raise Refused(f"{quote(piece.name)} is larger than {LARGEST_UPLOAD_MIB} MiB. {advice}")
        if piece.offset == 0:
            upload.clear()
        if piece.offset != len(upload) or piece.offset + len(piece.data) > piece.size:
            raise Refused(f"{quote(piece.name)} did not arrive whole. Choose it again.")
        upload += piece.data
        if len(upload) < piece.size:
            return {"file": None}
        content = bytes(upload)
        upload.clear()
        return self._changed(file=(await asyncio.to_thread(self._backups.add, content, piece.name)).name)

    async def _restore(self, name: str) -> Answer:
        campaign = await asyncio.to_thread(self._backups.check, name)
        async with self._rooms.vacated(campaign):
            kept = await asyncio.to_thread(self._backups.restore, name, campaign)
        log.info("campaign restored", file=name)
        # It must see the house-rule file as it is now, so that the very next edit counts as one.
        with contextlib.suppress(StorageError):
            await self._rooms.enter(campaign, create=False)
        return self._changed(campaign=campaign, kept=kept and kept.name)

    def _changed(self, **answer: object) -> Answer:
        self.announce()
        return answer


def _folder(typed: str) -> Path | None:
    """Windows copies a path with quotes around it."""
    return Path(bare).expanduser() if (bare := typed.strip().strip('"')) else None
