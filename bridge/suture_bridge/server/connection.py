"""One client's websocket, from its first frame to its last.

The first frame says who the client is and which campaign it wants, and is answered here. Each later frame
goes to a `Session`, whose effects are carried out here: its work on the campaign's thread, its odds in a
process, and its frames on the sockets.
"""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

import structlog
from attrs import Factory, define, evolve
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.protocol import State

from suture_engine.model.dice import SuppliedFaces
from suture_engine.model.errors import SutureError
from suture_engine.model.names import quote
from suture_kernel.errors import MalformedMessage, NotAuthorised, VersionMismatch
from suture_kernel.protocol import wire
from suture_kernel.protocol.connection import RUNNING_VERSION, CampaignList, Connect, Connected, ListCampaigns
from suture_kernel.protocol.syncing import CheckWorld
from suture_kernel.session import AUTOMATIC_DICE, Broadcast, Effect, Reply, Session, Work, WorkOutOdds

from .access import Access
from .odds_worker import with_odds_from_worker
from .open_campaigns import OpenCampaign, OpenCampaigns
from .traffic import Pace, WatchedSocket

HANDSHAKE_SECONDS = 30
MOST_ODDS_WAITING = 100

log = structlog.get_logger()


async def answer_outside_session(
    frame: bytes | str, handle: Callable[[wire.Message], Awaitable[object]], aftermath: str
) -> bytes:
    """The reply to a frame that concerns the daemon itself: a client's first, or one of the GM screen's."""
    header = None
    try:
        message = wire.decode(frame)
        header = message.header
        wire.check_envelope(message)
        reply = Reply.success(header, await handle(message))
    except ConnectionClosed:
        raise
    except Exception as error:
        reply = Reply.failure(header, error, aftermath)
    return _logged(reply).frame()


def _logged(reply: Reply) -> Reply:
    if reply.error and not isinstance(reply.error, SutureError):
        log.error("request failed", msg_type=reply.to and reply.to.msg_type, exc_info=reply.error)
    return reply


@define
class Connection:
    _socket: WatchedSocket
    _access: Access
    _campaigns: OpenCampaigns
    _campaign: OpenCampaign | None = None
    _pace: Pace | None = None
    """None for a program on this computer, which is not paced and needs no lease."""
    _news: Broadcast | None = None
    """What connecting changed, to be broadcast after its reply."""
    _odds_replies: set[asyncio.Task[None]] = Factory(set)
    _one_worker: asyncio.Lock = Factory(asyncio.Lock)

    async def serve(self) -> None:
        try:
            with contextlib.suppress(ConnectionClosed, TimeoutError):
                first = await asyncio.wait_for(self._socket.recv(), HANDSHAKE_SECONDS)
                self._socket.post(await answer_outside_session(first, self._greet, wire.NOTHING_CHANGED))
                if self._campaign:
                    await self._converse(self._campaign)
        finally:
            if self._campaign:
                self._campaign.leave(self._socket)
            for reply in self._odds_replies:
                reply.cancel()
            await asyncio.gather(*self._odds_replies, return_exceptions=True)

    async def _greet(self, message: wire.Message) -> CampaignList | Connected | wire.Failure:
        assert self._socket.request
        origin = next(iter(self._socket.request.headers.get_all("Origin")), None)
        address = self._socket.remote_address[0]
        if message.header.msg_type == ListCampaigns.msg_type:
            if not self._access.check(message.read_as(ListCampaigns).token, origin, address):
                raise NotAuthorised("A paired browser cannot list the campaigns.")
            names, _ = await self._campaigns.survey()
            return CampaignList(names)
        if message.header.msg_type != Connect.msg_type:
            raise NotAuthorised("The first message must be a connect_request.")
        request, new_token, is_local = message.read_as(Connect), None, False
        if not 0 < len(request.campaign) <= wire.LONGEST_ID:
            raise MalformedMessage(f"A campaign's name must have 1 to {wire.LONGEST_ID} characters.")
        if request.pairing_code is not None:
            token = new_token = self._access.pair(
                request.pairing_code, origin, request.campaign, request.token
            )
            log.info("browser paired", origin=origin)
        elif request.token is None:
            raise NotAuthorised("A connect_request needs a token, or a pairing code.")
        else:
            token = request.token
            is_local = self._access.check(token, origin, address)
        self._pace = None if is_local else self._access.pace(token)
        try:
            await self._join(request, token, message.header)
        except SutureError as error:
            # The code is spent, so its token is handed over whatever became of the campaign.
            return evolve(wire.failure(error), campaign=request.campaign, token=new_token)
        return Connected(request.campaign, new_token)

    async def _join(self, request: Connect, token: str, header: wire.Header) -> None:
        self._access.watch(token, self._socket)
        self._socket.lobby.leave(self._socket)
        if (theirs := request.module_version) is not None and theirs != RUNNING_VERSION:
            raise VersionMismatch(
                f"The daemon is version {RUNNING_VERSION}, and the module is {quote(theirs)}."
            )
        self._access.check_campaign(token, request.campaign, create=request.create)
        campaign = await self._campaigns.enter(request.campaign, create=request.create)
        if request.world:
            check, dice = CheckWorld(request.world, request.adopt_world), SuppliedFaces(AUTOMATIC_DICE)
            outcome = await campaign.call(lambda kernel: kernel.commit(header.msg_id, check, dice))
            self._news = Broadcast(outcome.broadcast, header) if outcome.broadcast else None
            if request.adopt_world:
                campaign.dismiss_tabs()
        self._campaign = campaign
        campaign.members.add(self._socket)

    async def _converse(self, campaign: OpenCampaign) -> None:
        if self._news:
            campaign.publish(self._news)
        self._campaigns.notify_newcomer(self._socket, campaign)
        session = Session[ServerConnection](self._socket, campaign.lease, needs_lease=self._pace is not None)
        async for frame in self._socket:
            await self._hold_back()
            for effect in session.receive(frame):
                await self._carry_out(effect, campaign)
            await self._socket.caught_up()
            if self._socket.state is not State.OPEN:
                # Revoked or dismissed, perhaps: what it had already sent is not carried out.
                break

    async def _hold_back(self) -> None:
        if self._pace and (delay := self._pace.delay()):
            await asyncio.sleep(delay)
            if self._socket.state is not State.OPEN:
                raise ConnectionClosed(None, None)
        if len(self._odds_replies) >= MOST_ODDS_WAITING:
            await asyncio.wait(self._odds_replies, return_when=asyncio.FIRST_COMPLETED)

    async def _carry_out(self, effect: Effect, campaign: OpenCampaign) -> None:
        """Frames are posted without waiting, or a client that has stopped reading would hold up the news."""
        match effect:
            case Work(job):
                try:
                    await self._campaigns.follow_house_rules(campaign)
                    effect.result = await campaign.call(job)
                except ConnectionClosed:
                    raise
                except Exception as error:
                    effect.result = error
            case Reply():
                self._socket.post(_logged(effect).frame())
            case Broadcast():
                campaign.publish(effect, but_for=None if effect.to_author else self._socket)
            case WorkOutOdds(reply):
                later = asyncio.create_task(self._reply_with_odds(reply))
                self._odds_replies.add(later)
                later.add_done_callback(self._odds_replies.discard)
            case _:
                self._socket.post(effect.frame())

    async def _reply_with_odds(self, reply: Reply) -> None:
        """Runs beside the connection's loop, so that later requests are answered meanwhile."""
        try:
            async with self._one_worker:
                reply = evolve(reply, content=await with_odds_from_worker(reply.content))
        except OSError as error:
            reply = Reply.failure(
                reply.to, error, "There are no odds, but the rest of the request was carried out."
            )
        with contextlib.suppress(ConnectionClosed):
            await self._socket.send(_logged(reply).frame())
