"""Whatever a GM writes in a rule set's tables is either named as a mistake or can be played."""

import pytest

from suture_engine.rulesets import installed_rulesets
from tests.engine.house_rules.extremes import trials, try_all
from tests.engine.table import Table


@pytest.mark.parametrize("ruleset", installed_rulesets())
def test_an_extreme_value_is_a_named_mistake_or_can_be_played(ruleset):
    rules = installed_rulesets()[ruleset]
    faults, played = try_all(Table, rules, trials(rules))
    assert not faults, "\n".join(faults)
    assert played == {True, False}
