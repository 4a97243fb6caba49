"""The same questions, put to another dice library."""

from fractions import Fraction

import icepool
import pytest

from suture_engine.model.dice import Dice, Tally
from suture_engine.odds.branching import chance_below


@pytest.mark.parametrize(("count", "sides", "kept"), [(1, 20, 1), (3, 6, 3), (2, 20, 1), (9, 10, 2)])
def test_the_lowest_dice_of_a_pool(count, sides, kept):
    theirs = icepool.d(sides).lowest(count, kept)
    for total in range(kept, kept * sides + 2):
        assert chance_below(Tally(Dice(count, sides), kept), total) == theirs.probability("<", total)


@pytest.mark.parametrize(("count", "sides"), [(1, 2), (2, 6), (3, 4)])
def test_exploding_dice(count, sides):
    theirs = count @ icepool.d(sides).explode(depth=20)
    for total in range(count, 30):
        ours = chance_below(Tally(Dice(count, sides), count, explodes=True), total)
        assert ours == theirs.probability("<", total)


def test_a_decline_of_1d10_a_round(table):
    table.play("rules injury-bands\nadd Ann hp=100 body=15\nhit Ann 91")
    for rounds in (2, 3, 5):
        (odds,) = table.play(f"odds Ann rounds={rounds}").results
        assert Fraction(odds["dead"]) == (rounds @ icepool.d10).probability(">=", 9 + 15)
