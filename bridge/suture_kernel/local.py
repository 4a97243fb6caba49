"""Driving a session on the caller's own thread, for `suture run` and the tests."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from random import Random
from typing import Any

from attrs import evolve

from suture_engine.model.dice import SuppliedFaces, random_faces

from .errors import LineRefused
from .kernel import Kernel, Outcome
from .language.words import numbered_lines
from .lease import Lease
from .protocol.requests import CampaignRequest, Execute
from .protocol.wire import Header
from .session import Asked, AskForRoll, Broadcast, Effect, Reply, Session, Work, WorkOutOdds


def carry_out(effects: Iterable[Effect], kernel: Kernel) -> Iterator[Reply | AskForRoll | Broadcast]:
    """Does the work and the odds, and yields what is left to be sent."""
    for effect in effects:
        match effect:
            case Work(job):
                try:
                    effect.result = job(kernel)
                except Exception as error:
                    effect.result = error
            case WorkOutOdds(reply):
                yield evolve(reply, content=kernel.with_odds(reply.content))
            case _:
                yield effect


def ask(
    kernel: Kernel,
    command_id: str,
    request: CampaignRequest[Any],
    dice: SuppliedFaces,
    holds_lease: bool = True,
) -> Outcome:
    """One request that asks no person for a roll. It raises where a client would get an error reply."""
    session = Session("local", Lease(), needs_lease=not holds_lease, dice=dice)
    reply, *rest = carry_out(session.answer(Asked(Header(command_id, request.msg_type), request)), kernel)
    assert isinstance(reply, Reply)
    return Outcome(reply.content, next((each.changed for each in rest if isinstance(each, Broadcast)), None))


def play_script(code: str, seed: int | None, house_rules: str = "") -> Iterator[dict[str, Any]]:
    """Plays on a scratch campaign. Yields each line's reply, so that those before a refusal can be shown."""
    dice = SuppliedFaces(random_faces(Random(seed)))
    with closing(Kernel(None)) as kernel:
        kernel.take_rules(house_rules, dice)
        for number, line in numbered_lines(code):
            try:
                yield ask(kernel, str(number), Execute(line), dice).reply
            except LineRefused as refused:
                raise LineRefused(number, refused.cause) from None
