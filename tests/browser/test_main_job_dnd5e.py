"""The main job in dnd5e, alone and with Midi-QOL, through their own buttons.

Vincent has 30 HP. 10 piercing leaves 20 and bleeds 2 a round, so two turns leave 16. A total of 14 meets
the bleed's DL of 10 + 2 x 2. Magic cannot cure the 4 lost as blood, so healing stops at 26. A long rest
restores everything.
"""

import pytest

from tests.browser.checks import nothing_is_asked, stands_at, undo_last
from tests.foundry_double import Quirks


@pytest.mark.parametrize("modules", [[], ["midi-qol"]], ids=["alone", "midi-qol"])
@pytest.mark.parametrize(
    "foundry",
    [{"generation": 13}, {"generation": 14, "system_version": 6, "quirks": Quirks().flipped()}],
    ids=["5-on-v13", "6-on-v14-flipped"],
)
@pytest.mark.also_in_firefox
async def test_the_main_job(start_game, foundry, modules):
    game = await start_game(system="dnd5e", modules=modules, **foundry)
    gm, pat = game.gm, await game.world.join("Pat")
    brawn, vincent = await game.hero("Brawn", 20), await game.hero("Vincent", 30)
    ogre = await game.monster("Ogre", 59)
    await game.fight(brawn, vincent)

    if modules:
        await gm.midi_use(ogre, [vincent], {"piercing": 10})
    else:
        await pat.apply_card(await gm.roll_damage({"piercing": 10}), [vincent])
    await stands_at(game, vincent, 20, bleeding=2)
    await game.turns()
    await stands_at(game, vincent, 18)
    await game.turns(2)
    await stands_at(game, vincent, 16)

    await game.turns()
    await game.treat(vincent, "stop-bleeding", total=14)
    await stands_at(game, vincent, 16, bleeding=0)
    await gm.close_hud()
    await game.turns()
    await stands_at(game, vincent, 16)

    if modules:
        card = await pat.midi_use(brawn, [vincent], {"healing": 20})
    else:
        await gm.apply_card(await pat.roll_damage({"healing": 20}), [vincent])
    await stands_at(game, vincent, 26)
    await (gm.midi_undo(card, vincent) if modules else undo_last(game))
    await stands_at(game, vincent, 16, bleeding=0, stun=0)

    # A minute of pressure clots the bleed.
    await gm.end_combat()
    await game.quiet()
    await game.execute("wait 1m")
    await stands_at(game, vincent, 16)
    await pat.rest(vincent)
    await stands_at(game, vincent, 30, bleeding=0)
    await nothing_is_asked(game)
