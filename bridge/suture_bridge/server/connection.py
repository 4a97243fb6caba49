"""One client, from its first frame to its last."""

import asyncio
import contextlib
import random
from collections import deque
from collections.abc import Awaitable, Callable

import structlog
from attrs import frozen
from websockets.exceptions import ConnectionClosed
from websockets.protocol import State

from suture_engine.model.dice import (
    FaceSource,
    RollRequest,
    RollWanted,
    SuppliedFaces,
    ask_a_person,
    random_faces,
)
from suture_engine.model.errors import Refused, SutureError
from suture_engine.model.names import unknown
from suture_kernel.errors import MalformedMessage, NotAuthorised
from suture_kernel.kernel import Outcome
from suture_kernel.odds_answers import Reply, awaits_odds
from suture_kernel.protocol import requests, strict, wire
from suture_kernel.routes import REQUESTS

from .access import Access
from .greeting import ListCampaigns, check_version, read_greeting
from .odds_worker import with_odds_from_worker
from .open_campaigns import OpenCampaign, OpenCampaigns
from .traffic import Pace, WatchedSocket

HANDSHAKE_SECONDS = 30
MOST_ODDS_WAITING = 100

log = structlog.get_logger()


@frozen
class LeaseClaim:
    tab: str


@frozen
class Faces:
    faces: tuple[int, ...]


class Connection:
    def __init__(self, socket: WatchedSocket, access: Access, rooms: OpenCampaigns) -> None:
        self._socket, self._access, self._rooms = socket, access, rooms
        self._room: OpenCampaign | None = None
        self._local = False
        self._pace: Pace | None = None
        self._automatic_dice = random_faces(random.Random())
        self._odds_replies: set[asyncio.Task[None]] = set()
        self._one_worker = asyncio.Lock()

    async def serve(self) -> None:
        try:
            with contextlib.suppress(ConnectionClosed, TimeoutError):
                await self._answer(
                    await asyncio.wait_for(self._socket.recv(), HANDSHAKE_SECONDS), self._connect
                )
                if self._room:
                    self._rooms.greet(self._socket, self._room)
                    async for frame in self._socket:
                        await self._hold_back()
                        await self._answer(frame, self._dispatch)
                        await self._socket.caught_up()
                        if self._socket.state is not State.OPEN:
                            # Revoked or dismissed, perhaps: what it had already sent is not carried out.
                            break
        finally:
            if self._room:
                self._room.leave(self._socket)
            for reply in self._odds_replies:
                reply.cancel()
            await asyncio.gather(*self._odds_replies, return_exceptions=True)

    async def _hold_back(self) -> None:
        if self._pace and (delay := self._pace.delay()):
            await asyncio.sleep(delay)
            if self._socket.state is not State.OPEN:
                raise ConnectionClosed(None, None)
        if len(self._odds_replies) >= MOST_ODDS_WAITING:
            await asyncio.wait(self._odds_replies, return_when=asyncio.FIRST_COMPLETED)

    async def _answer(
        self, frame: bytes | str, handler: Callable[[wire.Message], Awaitable[Outcome]]
    ) -> None:
        header = None
        try:
            message = wire.decode(frame)
            header = message.header
            wire.check_envelope(message)
            outcome = await handler(message)
        except SutureError as error:
            outcome = Outcome(wire.error_content(error))
        except ConnectionClosed:
            raise
        except Exception as error:
            log.exception("request failed", msg_type=header and header.msg_type)
            fault = f"Suture hit a fault of its own ({type(error).__name__}). Nothing was changed."
            outcome = Outcome({"status": "error", "ename": "InternalError", "evalue": fault})
        try:
            if awaits_odds(outcome.reply):
                later = asyncio.create_task(self._reply_with_odds(header, outcome.reply))
                self._odds_replies.add(later)
                later.add_done_callback(self._odds_replies.discard)
            else:
                # Without waiting, or an author who has stopped reading would keep the news from the rest.
                self._socket.post(wire.encode_reply(header, outcome.reply))
        finally:
            # The change is on disk, so the others must hear of it even if its author has gone.
            if outcome.broadcast and header and self._room:
                self._room.publish(outcome.broadcast, header)

    async def _reply_with_odds(self, header: wire.Header | None, reply: Reply) -> None:
        """Beside the connection's loop, so that later requests are answered meanwhile."""
        try:
            async with self._one_worker:
                reply = await with_odds_from_worker(reply)
        except OSError:
            log.exception("the odds could not be worked out")
            fault = "Suture hit a fault of its own in the odds. The rest of the request was carried out."
            reply = {"status": "error", "ename": "InternalError", "evalue": fault}
        with contextlib.suppress(ConnectionClosed):
            await self._socket.send(wire.encode_reply(header, reply))

    async def _connect(self, message: wire.Message) -> Outcome:
        assert self._socket.request
        origin = next(iter(self._socket.request.headers.get_all("Origin")), None)
        request = read_greeting(message)
        if isinstance(request, ListCampaigns):
            return await self._list_campaigns(request, origin)
        reply: dict[str, object] = {"status": "ok", "campaign": request.campaign}
        if request.pairing_code is not None:
            token = self._access.pair(request.pairing_code, origin, request.campaign, request.token)
            reply["token"] = token
            log.info("browser paired", origin=origin)
        elif request.token is None:
            raise NotAuthorised("A connect_request needs a token, or a pairing code.")
        else:
            token = request.token
            self._local = self._access.check(token, origin, self._socket.remote_address[0])
        self._pace = None if self._local else self._access.pace(token)
        broadcast = None
        try:
            self._access.watch(token, self._socket)
            self._socket.lobby.leave(self._socket)
            check_version(request.module_version)
            self._access.check_campaign(token, request.campaign, create=request.create)
            room = await self._rooms.enter(request.campaign, create=request.create)
            if request.world:
                check = requests.CheckWorld(request.world, request.adopt_world)
                broadcast = (await self._run(room, message, check, self._automatic_dice)).broadcast
                if request.adopt_world:
                    room.dismiss_tabs()
        except SutureError as error:
            # The code is spent, so its token is handed over whatever became of the campaign.
            return Outcome(reply | wire.error_content(error))
        self._room = room
        room.members.add(self._socket)
        return Outcome(reply, broadcast)

    async def _list_campaigns(self, request: ListCampaigns, origin: str | None) -> Outcome:
        if not self._access.check(request.token, origin, self._socket.remote_address[0]):
            raise NotAuthorised("A paired browser cannot list the campaigns.")
        return Outcome({"status": "ok", "campaigns": await self._rooms.names()})

    async def _dispatch(self, message: wire.Message) -> Outcome:
        assert self._room
        msg_type = message.header.msg_type
        if msg_type == "connect_request":
            raise Refused("This connection already has its campaign. Open another for a second one.")
        if msg_type == "lease_request":
            return await self._claim_lease(self._room, strict.read(message.content, LeaseClaim, msg_type).tab)
        if msg_type not in REQUESTS:
            raise MalformedMessage(str(unknown("message type", msg_type, REQUESTS)))
        request = strict.read(message.content, REQUESTS[msg_type], msg_type)
        await self._rooms.follow_house_rules(self._room)
        asking = isinstance(request, requests.Execute) and request.ask_for_rolls
        answers: list[int] = []
        while True:
            try:
                source = SuppliedFaces(ask_a_person, deque(answers)) if asking else self._automatic_dice
                return await self._run(self._room, message, request, source)
            except RollWanted as wanted:
                # The transaction was rolled back, so nobody waits while this person looks for their dice.
                answers += await self._ask(wanted.request, message.header)

    async def _run(
        self, room: OpenCampaign, message: wire.Message, request: requests.Request, dice: FaceSource
    ) -> Outcome:
        lease = room.lease
        holds = self._local or (
            lease.is_held_by(self._socket) and message.metadata.get("epoch") == lease.epoch
        )
        command_id = message.header.msg_id
        return await room.call(
            lambda kernel: kernel.commit(command_id, request, SuppliedFaces(dice), holds_lease=holds)
        )

    async def _claim_lease(self, room: OpenCampaign, tab: str) -> Outcome:
        room.tabs.add(self._socket)
        renewal = room.lease.is_held_by(self._socket)
        if not room.lease.claim(self._socket, tab):
            return Outcome({"status": "ok", "epoch": None})
        if not renewal:
            try:
                room.lease.epoch = await room.call(lambda kernel: kernel.lease_epoch(tab))
            except SutureError:
                # Or its next claim would pass for a renewal, under the last holder's epoch.
                room.lease.release(self._socket)
                raise
        return Outcome({"status": "ok", "epoch": room.lease.epoch})

    async def _ask(self, roll: RollRequest, parent: wire.Header) -> tuple[int, ...]:
        question = {
            "prompt": f"{roll.purpose}: roll {roll.dice}",
            "count": roll.dice.count,
            "sides": roll.dice.sides,
        }
        await self._socket.send(wire.encode("stdin", "input_request", question, parent))
        while (message := wire.decode(await self._socket.recv())).header.msg_type != "input_reply":
            busy = Refused("This connection owes an input_reply first.")
            await self._socket.send(wire.encode_reply(message.header, wire.error_content(busy)))
        faces = strict.read(message.content, Faces, "input_reply").faces
        if len(faces) != roll.dice.count:
            raise Refused(f"{roll.dice} needs {roll.dice.count} faces, not {len(faces)}.")
        return faces
