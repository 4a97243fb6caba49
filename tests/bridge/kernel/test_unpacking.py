"""A record that a turn lists again is not unpacked again, and the frame is checked as strictly as ever."""

from random import Random

import msgpack
import pytest

from suture_kernel.errors import MalformedMessage
from suture_kernel.protocol import unpacking, wire
from suture_kernel.protocol.syncing import Turn

NAMES = [f"Actor.{number:016}" for number in range(24)]
ORDER = [{"id": each, "patient": each} for each in NAMES]
READINGS = [{"patient": each, "name": each, "party": True, "hidden": False, "hp": 1} for each in NAMES]


def frame(**changes):
    content = {"combat": "fight", "round": 1, "current": None, "order": ORDER, "readings": READINGS}
    header = {"msg_id": "1", "msg_type": "turn_request"}
    return msgpack.packb({"header": header, "content": content | changes})


def read(packed):
    return wire.decode(packed).read_as(Turn)


def outcome(packed):
    try:
        return read(packed)
    except MalformedMessage as refusal:
        return str(refusal)


@pytest.fixture(autouse=True)
def first_turn():
    unpacking.recent_records.clear()
    return read(frame())


def test_only_what_has_changed_is_unpacked(first_turn):
    hurt = READINGS[0] | {"hp": 0}
    message = wire.decode(frame(readings=[hurt, *READINGS[1:]]))
    assert [each for each in message.content["readings"] if isinstance(each, dict)] == [hurt]
    turn = message.read_as(Turn)
    assert (turn.readings[0].hp, turn.readings[1:]) == (0, first_turn.readings[1:])
    assert turn.order == first_turn.order


def test_a_record_that_is_forgotten_between_unpacking_and_reading_is_still_read(first_turn):
    message = wire.decode(frame())
    unpacking.recent_records.clear()
    assert message.read_as(Turn) == first_turn


@pytest.mark.parametrize(
    ("packed", "cause"),
    [
        (frame(readings=[READINGS[0] | {"hp": True}, *READINGS]), r"whole number .* at readings\[0\].hp"),
        (frame(order=READINGS), r"missing at order\[0\].id"),
        (frame(order=[msgpack.packb(ORDER[0])]), r"at order\[0\]"),
        (frame(order=ORDER[0]), "expected a list at order"),
        (frame(order=[ORDER[0] | {"extra": msgpack.unpackb(b"\x91" * 29 + b"\0")}]), "32 deep"),
        (frame() + b"\0", "not valid msgpack"),
        (frame().replace(b"\xa5round", b"\x01"), "not valid msgpack"),
        (frame().replace(b"fight", b"f\xffght"), "not valid msgpack"),
    ],
    ids=["true for 1", "other record", "bytes", "no list", "nesting", "trailing", "number as key", "UTF-8"],
)
def test_mistakes_among_known_records_are_refused(packed, cause):
    with pytest.raises(MalformedMessage, match=cause):
        read(packed)


def test_a_damaged_frame_fares_as_if_it_were_unpacked_whole(monkeypatch):
    random, frames = Random(0), []
    for _ in range(1000):
        damaged = bytearray(frame())
        # As often among the envelope's few bytes as among the lists' many.
        damaged[random.randrange(random.choice((100, len(damaged))))] = random.randrange(256)
        frames.append(bytes(damaged))
    searched = list(map(outcome, frames))
    monkeypatch.setattr(unpacking, "WORTH_SEARCHING", range(0))
    assert searched == list(map(outcome, frames))
    assert {type(each) for each in searched} == {Turn, str}
