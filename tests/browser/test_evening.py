"""A whole evening, played at random. SUTURE_SEED=N plays another."""

import os

import pytest

from tests.browser.evening import Evening
from tests.foundry_double import Quirks


@pytest.mark.parametrize(
    ("world", "both_paired", "seed"),
    [
        pytest.param({"generation": 13, "system": "generic"}, False, 1, id="generic"),
        pytest.param(
            {"generation": 14, "system": "dnd5e", "quirks": Quirks().flipped()}, True, 2, id="dnd5e"
        ),
        pytest.param({"generation": 13, "system": "pf2e"}, False, 3, id="pf2e"),
    ],
)
async def test_every_sheet_is_right_after_a_random_evening(start_game, world, both_paired, seed):
    evening = Evening(await start_game(**world), int(os.environ.get("SUTURE_SEED", seed)))
    await evening.gather(both_paired)
    await evening.play()
    await evening.check()
