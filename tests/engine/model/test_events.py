import pickle

import attrs

from suture_engine.model.dice import Dice
from suture_engine.model.events import Reason
from suture_engine.rules.checks import Check, Modifier


def test_a_reason_with_a_check_is_the_same_as_one_in_words():
    lazy = Reason("Luck", ("DL 14.",)).plus(Check(Dice(1, 20), (8,), (Modifier("Medicine", 4),), 12, 14))
    worded = Reason("Luck", ("DL 14.", "8 on d20 + 4 Medicine = 12 against 14: failure."))
    for form in (hash, repr, attrs.asdict):
        assert form(lazy) == form(worded)
    assert lazy == worded == pickle.loads(pickle.dumps(lazy))


def test_a_step_is_not_worded_until_it_is_read():
    worded = []

    class Step:
        def __str__(self):
            worded.append(self)
            return "Late."

    reason = Reason("Luck").plus(Step()).plus("Later.", assumption="Ours.")
    assert (reason.assumption, worded) == ("Ours.", [])
    assert reason.steps == ("Late.", "Later.")
