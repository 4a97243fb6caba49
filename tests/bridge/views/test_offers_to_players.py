"""A player is offered what their healer may do, and never the GM's button that forces it."""

import pytest

from suture_kernel.protocol.requests import PlayerChart
from tests.engine.rulesets.states import ALLOWED, EVERY_TREATMENT, NEEDS, NEVER, as_offered, scene, verdict_on


@pytest.mark.parametrize(("rules", "state", "treatment"), EVERY_TREATMENT)
def test_a_player_is_offered_only_what_needs_no_force(seeded, rules, state, treatment):
    seeded.play(scene(rules, state, NEEDS[rules][treatment]))
    chart = seeded.send(PlayerChart("ada", "doc", owner=True)).reply["chart"]
    expected = verdict_on(rules, state, treatment)
    assert as_offered(chart, treatment) is (ALLOWED if expected is ALLOWED else NEVER)
