"""Treatments that the rules keep for after the fight."""

import pytest

from suture_kernel.protocol import requests


@pytest.mark.parametrize(
    "injury",
    [
        "rules old-school\nadd Ann hp=20\nhit Ann 3",
        "rules wound-tables\nadd Ann hp=30\ndice 3\nhit Ann 10 slash",
    ],
)
def test_binding_waits_until_the_combat_has_ended_whoever_is_acting(table, injury):
    table.play(f"{injury}\nadd Doc\nadd Foe\ncombat Foe Ann Doc")
    offers = table.send(requests.Chart("ann", "doc")).reply["chart"]["treatments"]
    assert ["combat" in each["offer"]["unavailable"] for each in offers if each["id"] == "bind"] == [True]
    assert "combat" in table.refused("treat Ann bind by=Doc total=20")
    assert (
        table.play("end\ntreat Ann bind by=Doc total=20").replies[-1]["steps"][0]["story"]["title"]
        == "Treatment"
    )
