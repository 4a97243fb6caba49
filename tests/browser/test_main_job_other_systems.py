"""The main job in pf2e and Custom System Builder, through their own buttons.

Vincent has 30 HP. 10 piercing leaves 20 and bleeds 2 a round, so two turns leave 16. A total of 14 meets
the bleed's DL of 10 + 2 x 2. Magic cannot cure the 4 lost as blood, so healing stops at 26.
"""

import pytest

from tests.browser.checks import stands_at, undo_last
from tests.browser.game import eventually
from tests.foundry_double import Quirks

pytestmark = pytest.mark.parametrize(
    "foundry",
    [{"generation": 13}, {"generation": 14, "quirks": Quirks().flipped()}],
    ids=["v13", "v14-flipped"],
)


async def has_hp(game, token, hp):
    async def sheet_and_chart():
        await game.quiet()
        return int(await game.gm.hp(token)), (await game.show(token))["hp"]

    await eventually(sheet_and_chart, (hp, hp))


async def start_fight(game):
    brawn, vincent = await game.hero("Brawn", 20), await game.hero("Vincent", 30)
    await game.fight(brawn, vincent)
    return vincent


async def bleed_twice_and_be_treated(game, vincent):
    await has_hp(game, vincent, 20)
    await game.turns()
    await has_hp(game, vincent, 18)
    await game.turns(2)
    await has_hp(game, vincent, 16)

    await game.turns()
    await game.treat(vincent, "stop-bleeding", total=14)
    await eventually(lambda: game.gm.icons(vincent), ["modules/suture/icons/bandaged.svg"])
    await game.gm.close_hud()
    await game.turns()
    await has_hp(game, vincent, 16)


async def end_fight_and_let_it_clot(game, vincent):
    await game.gm.end_combat()
    await game.quiet()
    await game.execute("wait 1m")
    await has_hp(game, vincent, 16)


@pytest.mark.also_in_firefox
async def test_the_main_job_in_pf2e(start_game, foundry):
    game = await start_game(system="pf2e", **foundry)
    pat, vincent = await game.world.join("Pat"), await start_fight(game)
    await game.gm.update_actor(vincent, {"system.abilities.con.mod": 2, "system.details.level.value": 3})
    await pat.pf2e_press(await game.gm.pf2e_roll({"piercing": 10}), "Damage", vincent)
    await bleed_twice_and_be_treated(game, vincent)

    healed = await pat.pf2e_heal(vincent, 20)
    await has_hp(game, vincent, 26)
    await pat.pf2e_undo(healed)
    await has_hp(game, vincent, 16)

    # pf2e's night gives the Constitution modifier for each level.
    await end_fight_and_let_it_clot(game, vincent)
    await pat.pf2e_rest(vincent)
    await has_hp(game, vincent, 22)


@pytest.mark.also_in_firefox
async def test_the_main_job_in_custom_system_builder(start_game, foundry):
    game = await start_game(system="custom-system-builder", **foundry)
    pat, vincent = await game.world.join("Pat"), await start_fight(game)
    await pat.type_in_hud_bar(vincent, "-10")
    await game.cards().get_by_role("button", name="Pierce", exact=True).click()
    await eventually(lambda: pat.statuses(vincent), {"bleeding"})
    await bleed_twice_and_be_treated(game, vincent)

    chart = await game.chart(vincent)
    await game.tool(chart, "heal")
    await chart.get_by_label("Healing", exact=True).fill("20")
    await chart.get_by_label("Magical").check()
    await chart.get_by_role("button", name="Heal", exact=True).click()
    await has_hp(game, vincent, 26)
    await chart.get_by_role("button", name="Close Window").click()
    await game.cards().get_by_role("button", name="Undo").last.click()
    await has_hp(game, vincent, 16)

    # The system has no rest of its own, and the rule set's night gives 2.
    await end_fight_and_let_it_clot(game, vincent)
    await (await game.party()).get_by_role("button", name="Rest", exact=True).click()
    await has_hp(game, vincent, 18)


async def test_40_custom_system_builder_counts_damage_typed_in_an_empty_bar(start_game, foundry):
    game = await start_game(system="custom-system-builder", **foundry)
    pat, ann = await game.world.join("Pat"), await game.hero("Ann", 12)
    await game.hit(ann, 14, "pierce")
    await game.gm.type_in_hud_bar(ann, "-2")
    await stands_at(game, ann, -4)
    await pat.type_in_hud_bar(ann, "-1")
    await stands_at(game, ann, -5)
    await undo_last(game)
    await stands_at(game, ann, -4)
