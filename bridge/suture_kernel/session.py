"""One client's conversation with one campaign: a frame in, effects out.

A session decides, and does nothing. `Session.receive` takes a frame and yields *effects*, and its *driver*
carries out each one before it takes the next:

    Work         Run this job on the campaign's `Kernel`, and store what it returns or raises in `result`.
    Reply        Send this to the client.
    WorkOutOdds  Pass this reply through `with_odds`, and then send it. Later frames need not wait for it.
    AskForRoll   Send this to the client, whose answer is a later frame.
    Broadcast    Send this to all the campaign's clients.

An ordinary request yields `Work`, then `Reply`, then `Broadcast` if it changed something. Every request ends
in one reply, whatever goes wrong: an exception becomes an error reply, and its transaction is rolled back.

Only `Work` touches the campaign's file. So a driver can give the jobs a thread of their own, while all the
campaign's sessions and their lease stay on another. A renewal of the lease yields no `Work`, and so is
answered at once, even while another client's skip is running.

No transaction stays open while a person looks for their dice. When a request that has `ask_for_rolls` needs a
roll, it is rolled back and put aside. With each `input_reply` it is run again from the start, on all the
faces given so far.

The daemon's driver is `suture_bridge.server.connection`. `local.py` has one that needs no event loop.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from random import Random
from typing import Any, Generic, Self, TypeVar

from attrs import define, evolve, field, frozen

from suture_engine.model.dice import Dice, RollWanted, SuppliedFaces, ask_a_person, random_faces
from suture_engine.model.errors import Refused

from .handlers import HANDLERS
from .kernel import Kernel
from .lease import Client, Lease
from .odds_answers import awaits_odds
from .protocol import wire
from .protocol.connection import Changed, ClaimLease, Connect, LeaseReply, RolledFaces, RollPrompt
from .protocol.requests import CampaignRequest, Execute, FollowUpWanted, Success
from .protocol.strict import read
from .protocol.syncing import CheckWorld

V = TypeVar("V")

ROUTES = {msg_type: route for msg_type, route in HANDLERS.items() if msg_type != CheckWorld.msg_type}
"""The requests that a connected client may send, besides `lease_request`."""
AUTOMATIC_DICE = random_faces(Random())


@define
class Work(Generic[V]):
    job: Callable[[Kernel], V]
    result: V | Exception = field(init=False)


@frozen
class Reply:
    to: wire.Header | None
    """None for a frame too broken to have a header."""
    content: dict[str, Any]
    error: Exception | None = None
    """Why it is an error reply. Any but a `SutureError` is a fault of ours, which the driver should log."""

    @classmethod
    def success(cls, to: wire.Header, answer: object) -> Self:
        return cls(to, wire.reply_content(Success(), answer))

    @classmethod
    def failure(cls, to: wire.Header | None, error: Exception, aftermath: str = wire.NOTHING_CHANGED) -> Self:
        return cls(to, wire.reply_content(wire.failure(error, aftermath)), error)

    def frame(self) -> bytes:
        return wire.encode_reply(self.to, self.content)


@frozen
class WorkOutOdds:
    reply: Reply


@frozen
class AskForRoll:
    prompt: RollPrompt
    cause: wire.Header

    def frame(self) -> bytes:
        return wire.encode("stdin", self.prompt.msg_type, self.prompt, self.cause)


@frozen
class Broadcast:
    changed: dict[str, Any]
    cause: wire.Header | None
    to_author: bool = True
    """False where its author's reply has told them already."""

    def frame(self) -> bytes:
        return wire.encode("iopub", Changed.msg_type, self.changed, self.cause)


Effect = Work[Any] | Reply | WorkOutOdds | AskForRoll | Broadcast


@frozen
class Asked:
    """A request to the campaign, as far as it has got."""

    header: wire.Header
    request: CampaignRequest[Any]
    epoch: object = None
    """Of the lease, as the frame gave it."""
    follow_up: FollowUpWanted | None = None
    faces: tuple[int, ...] = ()
    """Those that a person has rolled for it so far."""


@define
class Session(Generic[Client]):
    _client: Client
    _lease: Lease[Client]
    _needs_lease: bool
    _dice: SuppliedFaces | None = None
    """Faces left over in it serve the next request. Without it, each request drops its unused ones."""
    _put_aside: tuple[Asked, Dice] | None = None
    """The request that is waiting for an `input_reply`, and the dice that it wants."""

    def receive(self, frame: bytes | str) -> Iterator[Effect]:
        put_aside, self._put_aside = self._put_aside, None
        header = put_aside[0].header if put_aside else None
        try:
            message = wire.decode(frame)
            if put_aside:
                yield from self._take_roll(message, *put_aside)
            else:
                header = message.header
                yield from self._dispatch(message)
        except Exception as error:
            yield Reply.failure(header, error)

    def answer(self, asked: Asked) -> Iterator[Effect]:
        """The rest of `receive`, once the frame has been read. It raises where that gives an error reply."""
        header, request = asked.header, asked.request
        holds_lease = not self._needs_lease or self._lease.permits(self._client, asked.epoch)
        dice = self._dice or SuppliedFaces(AUTOMATIC_DICE)
        if isinstance(request, Execute) and request.ask_for_rolls:
            dice = SuppliedFaces(SuppliedFaces(ask_a_person, deque(asked.faces)))
        try:
            outcome = yield from _work(
                lambda kernel: kernel.commit(
                    header.msg_id, request, dice, holds_lease=holds_lease, follow_up=asked.follow_up
                )
            )
        except RollWanted as wanted:
            purpose, needed = wanted.request.purpose, wanted.request.dice
            self._put_aside = asked, needed
            yield AskForRoll(RollPrompt(f"{purpose}: roll {needed}", needed.count, needed.sides), header)
            return
        reply = Reply(header, outcome.reply)
        yield WorkOutOdds(reply) if awaits_odds(reply.content) else reply
        if outcome.broadcast:
            yield Broadcast(outcome.broadcast, header, to_author="follow_up" not in outcome.reply)

    def _dispatch(self, message: wire.Message) -> Iterator[Effect]:
        wire.check_envelope(message)
        header = message.header
        if header.msg_type == Connect.msg_type:
            raise Refused("This connection already has its campaign. Open another for a second one.")
        if header.msg_type == ClaimLease.msg_type:
            epoch = yield from self._claim_lease(message.read_as(ClaimLease).tab)
            yield Reply.success(header, LeaseReply(epoch))
        else:
            request, _ = message.route(ROUTES)
            wanted = message.metadata.get("follow_up")
            follow_up = None if wanted is None else read(wanted, FollowUpWanted, "follow_up")
            yield from self.answer(Asked(header, request, message.metadata.get("epoch"), follow_up))

    def _claim_lease(self, tab: str) -> Generator[Effect, None, int | None]:
        """Returns the epoch, or None if another tab holds the lease."""
        lease = self._lease
        is_renewal = lease.holder is self._client
        if not lease.claim(self._client, tab):
            return None
        if not is_renewal:
            try:
                lease.epoch = yield from _work(lambda kernel: kernel.lease_epoch(tab))
            except Exception:
                # Or its next claim would pass for a renewal, under the last holder's epoch.
                lease.release(self._client)
                raise
        return lease.epoch

    def _take_roll(self, message: wire.Message, asked: Asked, wanted: Dice) -> Iterator[Effect]:
        if message.header.msg_type != RolledFaces.msg_type:
            self._put_aside = asked, wanted
            yield Reply.failure(message.header, Refused("This connection owes an input_reply first."))
            return
        faces = message.read_as(RolledFaces).faces
        if len(faces) != wanted.count:
            raise Refused(f"{wanted} needs {wanted.count} faces, not {len(faces)}.")
        yield from self.answer(evolve(asked, faces=asked.faces + faces))


def _work(job: Callable[[Kernel], V]) -> Generator[Effect, None, V]:
    """Has the driver run the job, and returns or raises as the job did."""
    work = Work(job)
    yield work
    if isinstance(work.result, Exception):
        raise work.result
    return work.result
