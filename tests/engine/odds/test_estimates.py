"""What is answered once the budget for exact work has run out."""

import pytest

from suture_engine.odds.forecast import forecast
from suture_engine.odds.worlds import RULE_RUN

BLEEDING = "add Ann hp=14\nadd Bob\nhit Ann 10 pierce\nodds Ann rounds=12 treat=stop-bleeding by=Bob"
POISONED = "rules wound-levels\nadd Ann survival=6\nexpose Ann wyrms-tear\nodds Ann hours=3"


def asked(table, code):
    scene, _, line = code.rpartition("\n")
    table.play(scene)
    return table.rules, table.question(line)


@pytest.mark.parametrize("runs", [0, 60])
@pytest.mark.parametrize("code", [BLEEDING, POISONED], ids=["rounds", "hours"])
def test_an_estimate_is_within_its_error_of_the_exact_answer(table, code, runs):
    rules, question = asked(table, code)
    exact = forecast(rules, question)
    estimate = forecast(rules, question, exact_work=runs * RULE_RUN, sampling_work=1500 * RULE_RUN)
    assert 0 < exact.exact < 1
    assert estimate.exact is None
    assert 0 < estimate.error < 0.1
    # Twice a 95% margin, so that the test does not rest on its seed.
    assert estimate.dead == pytest.approx(exact.dead, abs=2 * estimate.error)
    assert estimate.down == pytest.approx(exact.down, abs=3 * estimate.error)


def test_an_estimate_is_the_same_every_time(table):
    rules, question = asked(table, BLEEDING)
    first, second = (forecast(rules, question, exact_work=0, sampling_work=300 * RULE_RUN) for _ in range(2))
    assert first == second


def test_with_no_sample_finished_it_claims_to_know_nothing(table):
    nothing = forecast(*asked(table, BLEEDING), exact_work=0, sampling_work=0)
    assert (nothing.dead[-1], nothing.error) == (0.5, pytest.approx(0.5))
