"""The engine's integers have no limit, but those of SQLite and msgpack have."""

import pytest

from suture_engine.rulesets import installed_rulesets
from suture_kernel.protocol.requests import Chart, KernelInfo
from tests.engine.house_rules.extremes import trials, try_all
from tests.playing import Table


class StoringTable(Table):
    def use_house_rules(self, checked):
        self.send(KernelInfo(), house_rules=checked)

    def chart(self, patient, healer):
        self.send(Chart(patient, healer))


@pytest.mark.parametrize("ruleset", installed_rulesets())
@pytest.mark.parametrize("one_in", [25, pytest.param(1, marks=pytest.mark.slow)], ids=["some", "all"])
def test_a_game_under_the_largest_values_can_be_stored_and_sent(ruleset, one_in):
    rules = installed_rulesets()[ruleset]
    large = [(key, value) for key, value in trials(rules) if value not in (0, 1, -1, "0", [], 2**63)]
    faults, played = try_all(StoringTable, rules, large[::one_in])
    assert not faults, "\n".join(faults)
    assert True in played
