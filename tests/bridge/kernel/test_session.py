"""A session driven by hand, with no socket, thread or event loop."""

from contextlib import closing

import msgpack
import pytest

from suture_kernel.errors import StorageError
from suture_kernel.kernel import Kernel
from suture_kernel.lease import Lease
from suture_kernel.local import carry_out
from suture_kernel.session import AskForRoll, Broadcast, Reply, Session, Work, WorkOutOdds


def frame(msg_type, id="asked", **content):
    return msgpack.packb({"header": {"msg_id": id, "msg_type": msg_type}, "content": content})


@pytest.fixture
def kernel():
    with closing(Kernel(None)) as kernel:
        yield kernel


@pytest.fixture
def lease():
    return Lease()


@pytest.fixture
def session(kernel, lease):
    session = Session("first", lease, needs_lease=True)
    list(carry_out(session.receive(frame("execute_request", "set-up", code="add Ann hp=14")), kernel))
    return session


def effects_of(session, kernel, frame):
    for effect in session.receive(frame):
        if isinstance(effect, Work):
            effect.result = effect.job(kernel)
        yield type(effect)


@pytest.mark.parametrize(
    ("code", "effects"),
    [
        ("show Ann", [Work, Reply]),
        ("hit Ann 1", [Work, Reply, Broadcast]),
        ("hit Ann 1\nodds Ann rounds=1", [Work, WorkOutOdds, Broadcast]),
    ],
)
def test_a_request_is_work_then_its_reply_then_the_news(session, kernel, code, effects):
    assert list(effects_of(session, kernel, frame("execute_request", code=code))) == effects


def test_a_renewal_needs_no_work_and_so_is_answered_while_anothers_is_outstanding(session, kernel, lease):
    claim = frame("lease_request", tab="one")
    assert list(effects_of(session, kernel, claim)) == [Work, Reply]
    skip = Session("second", lease, needs_lease=True).receive(frame("wait_request", seconds=10**8))
    assert isinstance(next(skip), Work)
    (renewal,) = session.receive(claim)
    assert renewal.content == {"status": "ok", "epoch": 1}


@pytest.mark.parametrize(
    ("error", "ename"), [(StorageError("Full."), "StorageError"), (KeyError("a secret"), "InternalError")]
)
def test_a_claim_whose_epoch_cannot_be_stored_is_an_error_and_holds_nothing(session, lease, error, ename):
    effects = session.receive(frame("lease_request", tab="one"))
    next(effects).result = error
    (reply,) = effects
    assert (reply.content["ename"], reply.error, lease.holder) == (ename, error, None)
    assert b"secret" not in reply.frame()


def test_a_request_waits_aside_for_its_roll_and_others_are_refused_meanwhile(session, kernel):
    def send(*header, **content):
        return list(carry_out(session.receive(frame(*header, **content)), kernel))

    (prompt,) = send("execute_request", code="hit Ann 5 crit\nshow Ann", ask_for_rolls=True)
    (busy,) = send("kernel_info_request", "meanwhile")
    assert (type(prompt), busy.to.msg_id) == (AskForRoll, "meanwhile")
    assert "owes an input_reply" in busy.content["evalue"]
    while isinstance(prompt, AskForRoll):
        prompt, *news = send("input_reply", "answer", faces=[2] * prompt.prompt.count)
    assert (prompt.to.msg_id, prompt.content["status"], len(news)) == ("asked", "ok", 1)


def test_the_check_of_a_world_cannot_be_sent_by_itself(session):
    (reply,) = session.receive(frame("check_world_request", world={"id": "a", "serial": "b"}, adopt=True))
    assert reply.content["ename"] == "MalformedMessage"
