from collections import deque
from random import Random

import pytest

from suture_engine.model.dice import (
    Dice,
    Roll,
    Roller,
    RollRequest,
    RollWanted,
    SuppliedFaces,
    ask_a_person,
    random_faces,
)
from suture_engine.model.errors import Refused


def request(count, sides, key="ada|luck"):
    return RollRequest(key, Dice(count, sides), "Ada: luck")


def supplied(*faces):
    return SuppliedFaces(ask_a_person, deque(faces))


def test_random_dice_show_every_face_and_repeat_with_their_seed():
    faces = random_faces(Random(1))(request(200, 6))
    assert (len(faces), set(faces)) == (200, {1, 2, 3, 4, 5, 6})
    assert faces == random_faces(Random(1))(request(200, 6))


def test_supplied_faces_are_used_in_order_one_a_die():
    source = supplied(1, 2, 17)
    assert [source(request(2, 3)), source(request(1, 20))] == [(1, 2), (17,)]


def test_when_supplied_faces_run_out_only_the_rest_is_asked_for():
    with pytest.raises(RollWanted) as wanted:
        supplied(2)(request(3, 6))
    assert wanted.value.request == request(2, 6)


@pytest.mark.parametrize("face", [0, 4])
def test_a_face_that_the_die_lacks_is_refused(face):
    with pytest.raises(Refused, match=rf"A d3 cannot show {face} \(Ada: luck\)"):
        supplied(face)(request(1, 3))


def test_recorded_faces_come_first_and_only_for_their_own_key():
    roller = Roller(supplied(5), [Roll("ada|luck", 20, (17,))])
    assert roller.roll(request(1, 20)).faces == (17,)
    assert roller.roll(request(1, 20, "bo|luck")).faces == (5,)


def test_a_recording_of_another_die_is_not_used():
    assert Roller(supplied(5), [Roll("ada|luck", 20, (17,))]).roll(request(1, 6)).faces == (5,)


def test_a_replay_with_more_dice_keeps_the_old_faces():
    assert Roller(supplied(1), [Roll("ada|luck", 3, (3, 2))]).roll(request(3, 3)).faces == (3, 2, 1)


def test_faces_and_rolls_that_a_replay_does_not_need_stay_on_record():
    recorded = (Roll("ada|luck", 3, (3, 2)), Roll("bo|luck", 20, (9,)))
    roller = Roller(ask_a_person, recorded)
    assert roller.roll(request(1, 3)).faces == (3,)
    assert roller.rolls == recorded


def test_a_rule_that_asks_is_rerun_with_the_answers_so_far():
    def rule(roller):
        return [roller.roll(request(1, 20, key)).faces for key in ("first", "second")]

    answers = []
    for key, face in (("first", 4), ("second", 19)):
        with pytest.raises(RollWanted) as wanted:
            rule(Roller(ask_a_person, answers))
        assert wanted.value.request.key == key
        answers.append(Roll(key, 20, (face,)))
    assert rule(Roller(ask_a_person, answers)) == [(4,), (19,)]


@pytest.mark.parametrize("sides", [1, 2, 6, 8, 20, 1000])
def test_a_seed_gives_the_faces_that_it_always_has(sides):
    generator = Random(7)
    assert random_faces(Random(7))(request(50, sides)) == tuple(
        generator.randint(1, sides) for _ in range(50)
    )
