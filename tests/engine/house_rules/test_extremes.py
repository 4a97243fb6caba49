"""Whatever a GM writes in a rule set's tables is either named as a mistake or can be played."""

import pytest

from suture_engine.rulesets import installed_rulesets
from tests.engine.house_rules.extremes import trials, try_all
from tests.engine.table import Table


@pytest.mark.parametrize("ruleset", installed_rulesets())
@pytest.mark.parametrize("one_in", [7, pytest.param(1, marks=pytest.mark.slow)], ids=["some", "all"])
def test_an_extreme_value_is_a_named_mistake_or_can_be_played(ruleset, one_in):
    rules = installed_rulesets()[ruleset]
    faults, played = try_all(Table, rules, list(trials(rules))[::one_in])
    assert not faults, "\n".join(faults)
    assert played == {True, False}
