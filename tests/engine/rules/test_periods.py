import pytest

from suture_engine.rules.periods import advance, until_next


@pytest.mark.parametrize(("seconds", "expected"), [(5, (0, 9)), (6, (1, 0)), (29, (3, 3))])
def test_a_period_falls_due_each_time_that_it_fills(seconds, expected):
    assert advance(4, 10, seconds) == expected


def test_a_period_shortened_below_what_has_elapsed_falls_due_once():
    assert until_next(45, 10) == 1
    assert advance(45, 10, 1) == (1, 0)
