"""dnd5e, pf2e, and any other game system."""

import attrs
import pytest
from playwright.async_api import expect

from tests.browser.game import eventually
from tests.foundry_double import Quirks

FLIPPED = Quirks().flipped()
HOUR = 3600


@pytest.fixture(
    params=[
        pytest.param({"generation": 13, "system_version": 5}, id="5-on-v13"),
        pytest.param({"generation": 14, "system_version": 6, "quirks": FLIPPED}, id="6-on-v14-flipped"),
    ]
)
async def dnd5e(request, start_game):
    return await start_game(system="dnd5e", **request.param)


@pytest.fixture(params=[13, 14], ids=["v13", "v14"])
async def pf2e(request, start_game):
    return await start_game(system="pf2e", generation=request.param)


async def temp_hp(game, token):
    return await game.gm.run("uuid => fromUuidSync(uuid).system.attributes.hp.temp", token.actor_uuid)


async def facts(game, token, *names):
    await game.quiet()
    shown = await game.show(token)
    return tuple(shown[name] for name in names)


@pytest.mark.parametrize("system", ["generic", "dnd5e", "pf2e"])
@pytest.mark.parametrize("generation", [13, 14])
async def test_the_main_flow(start_game, system, generation):
    game = await start_game(
        system=system, generation=generation, quirks=FLIPPED if generation == 14 else None
    )
    gm, pat = game.gm, await game.world.join("Pat")
    brawn, vincent = await game.hero("Brawn", 20, medicine=13), await game.hero("Vincent", 34)
    await game.fight(brawn, vincent)
    await game.hit(vincent, 10, "pierce")
    assert len(await pat.icons(vincent)) == 1
    await game.turns(3)
    assert await gm.hp(vincent) == 20
    await game.back()
    assert await gm.hp(vincent) == 22
    await (await game.palette(vincent)).locator("[data-treatment=stop-bleeding]").click()
    await eventually(lambda: pat.icons(vincent), ["modules/suture/icons/bandaged.svg"])
    await game.turns()
    assert await gm.hp(vincent) == 22


@pytest.mark.parametrize("via", ["tray", "menu"])
async def test_dnd5e_damage_arrives_by_type_after_resistance_from_a_players_browser(dnd5e, via):
    game, pat = dnd5e, await dnd5e.world.join("Pat")
    vincent = await game.hero("Vincent", 60)
    await game.gm.update_actor(vincent, {"system.traits.dr.value": ["piercing"]})
    await pat.preview_damage(vincent, {"piercing": 40})
    assert await facts(game, vincent, "hp", "bleeding") == (60, 0)

    # Half of 21 piercing is two steps of bleeding and two marks, and 5 fire is a point of stun.
    await pat.damage_from_card(vincent, {"piercing": 21, "fire": 5}, critical=True, via=via)
    hp, bleeding, stun, wounds = await facts(game, vincent, "hp", "bleeding", "stun", "wounds")
    assert (await pat.hp(vincent), hp, bleeding, stun) == (45, 45, 2, 1)
    assert [wound["level"] for wound in wounds] == [2]
    await expect(game.cards().locator(".suture-chip")).to_have_count(0)


async def test_dnd5e_temporary_hp_go_first_come_back_on_undo_and_never_pay_for_a_bleed(dnd5e):
    game, gm = dnd5e, dnd5e.gm
    vincent = await game.hero("Vincent", 30)
    await game.fight(vincent)
    await gm.update_actor(vincent, {"system.attributes.hp.temp": 12})
    await gm.damage_from_card(vincent, {"slashing": 5})
    await game.turns()
    assert (await gm.hp(vincent), await temp_hp(game, vincent)) == (29, 7)

    await game.hit(vincent, 10, "fire")
    assert (await gm.hp(vincent), await temp_hp(game, vincent)) == (26, 0)
    await game.cards().last.get_by_role("button", name="Undo").click()
    await eventually(lambda: temp_hp(game, vincent), 7)
    assert await gm.hp(vincent) == 29


async def test_dnd5e_keeps_its_own_dying_unless_the_gm_chooses_the_rule_sets(dnd5e):
    game, gm = dnd5e, dnd5e.gm
    vincent, brawn = await game.hero("Vincent", 3, 30), await game.hero("Brawn", 3, 30, discipline=20)
    await gm.damage_from_card(vincent, {"slashing": 15})
    await gm.damage_from_card(vincent, {"piercing": 5})
    hp, bleeding, statuses = await facts(game, vincent, "hp", "bleeding", "statuses")
    assert (hp, bleeding, {"dead", "dying", "downed", "unconscious"} & set(statuses)) == (0, 3, set())

    await game.set_option("host-dying", False)
    await gm.damage_from_card(brawn, {"fire": 6})
    await gm.damage_from_card(brawn, {"fire": 3})
    hp, statuses = await facts(game, brawn, "hp", "statuses")
    assert (hp, "dying" in statuses, await gm.hp(brawn)) == (-6, True, 0)
    await gm.apply_damage(brawn, [{"value": 8, "type": "healing"}])
    await game.quiet()
    assert await gm.hp(brawn) == 2


async def test_dnd5e_healing_obeys_the_rules_and_a_typed_rise_stands(dnd5e):
    game, gm = dnd5e, dnd5e.gm
    vincent = await game.hero("Vincent", 30)
    await game.hit(vincent, 10, "pierce")
    await game.execute("wait 12s")
    await gm.apply_damage(vincent, [{"value": 20, "type": "healing"}])
    await game.quiet()
    assert await gm.hp(vincent) == 26
    await gm.type_in_hud_bar(vincent, "29")
    assert await facts(game, vincent, "hp") == (29,)


async def test_dnd5e_stats_come_from_the_sheet_and_penalties_reach_its_rolls(dnd5e):
    game, gm = dnd5e, dnd5e.gm
    vincent = await game.hero("Vincent", 60)
    changes = {"abilities.con.value": 16, "abilities.wis.value": 14, "skills.med.value": 1}
    await gm.update_actor(vincent, {f"system.{path}": value for path, value in changes.items()})
    await game.hit(vincent, 10, "slash", crit=True, at="left-leg")
    await game.execute(f"do {vincent.actor_uuid} remove-stun")

    (stats,) = await facts(game, vincent, "stats")
    assert (stats["con"], stats["medicine"]) == (16, 2 + 2)
    assert [await gm.roll_bonus(vincent, roll) for roll in ("attack", "check", "save")] == [-2, -2, 0]
    # Two marks on a leg take 2 from a speed of 4.
    assert await gm.speed(vincent) == 15
    await expect(await game.chart(vincent)).to_contain_text("Applied to the sheet.")

    await game.execute(f"do {vincent.actor_uuid} remove-wound wound=1")
    assert (await gm.roll_bonus(vincent, "attack"), await gm.speed(vincent)) == (0, 30)


async def test_dnd5e_asks_for_concentration_on_a_hit_but_on_a_bleed_only_if_wanted(dnd5e):
    game, gm = dnd5e, dnd5e.gm
    vincent = await game.hero("Vincent", 60)
    await gm.run(
        "uuid => fromUuidSync(uuid).toggleStatusEffect('concentrating').then(() => {})", vincent.actor_uuid
    )
    await game.fight(vincent)
    await game.hit(vincent, 5, "slash")
    await game.turns()
    assert (await gm.hp(vincent), await gm.concentration_prompts()) == (54, 1)
    await game.set_option("concentration", True)
    await game.turns()
    assert await gm.concentration_prompts() == 2


@pytest.mark.parametrize("time", ["does not move", "moves with a group", "is moved afterwards"])
async def test_a_dnd5e_rest_and_its_time_count_once(dnd5e, time):
    game, gm = dnd5e, dnd5e.gm
    heroes = [await game.hero(name, 5, 14, disease_defense=1) for name in ("Brawn", "Vincent")]
    # Cholera shows after 12 hours: one rest is too little, and two are enough.
    await game.execute(f"expose {heroes[0].actor_uuid} cholera")
    group = await gm.create_group("Party", heroes)
    stages = []
    for _ in range(2):
        if time == "moves with a group":
            await gm.rest(group, advance_time=True)
        else:
            for hero in heroes:
                await gm.rest(hero)
        if time == "is moved afterwards":
            await gm.advance_time(8 * HOUR)
        (afflictions,) = await facts(game, heroes[0], "afflictions")
        stages.append(afflictions[0]["stage"])
    assert (stages, await gm.hp(heroes[1])) == ([0, 1], 14)


async def test_with_the_rule_sets_rest_dnd5es_refill_gives_way(dnd5e):
    game, gm = dnd5e, dnd5e.gm
    await game.set_option("host-rest", False)
    vincent = await game.hero("Vincent", 5, 14)
    await gm.rest(vincent, "short")
    assert await facts(game, vincent, "hp") == (5,)
    await gm.rest(vincent)
    await game.quiet()
    assert await gm.hp(vincent) == 7


async def test_pf2e_damage_and_its_own_undo(pf2e):
    game, pat = pf2e, await pf2e.world.join("Pat")
    vincent = await game.hero("Vincent", 60)
    await game.gm.update_actor(vincent, {"system.attributes.hp.temp": 3})
    await pat.damage_from_card(vincent, {"piercing": 10}, critical=True)
    hp, bleeding, wounds = await facts(game, vincent, "hp", "bleeding", "wounds")
    assert (hp, bleeding, len(wounds), await temp_hp(game, vincent)) == (53, 2, 1, 0)
    assert await game.gm.roll_bonus(vincent, "attack") == -2

    await pat.undo_damage(vincent)
    assert await facts(game, vincent, "hp", "bleeding", "wounds") == (60, 0, [])
    assert (await pat.hp(vincent), await temp_hp(game, vincent), await pat.icons(vincent)) == (60, 3, [])
    assert await game.gm.roll_bonus(vincent, "attack") == 0


async def test_where_pf2e_does_not_name_the_type_the_card_asks(start_game):
    game = await start_game(system="pf2e", quirks=attrs.evolve(Quirks(), pf2e_options_name_type=False))
    vincent = await game.hero("Vincent", 60)
    await game.gm.damage_from_card(vincent, {"piercing": 10})
    await game.cards().get_by_role("button", name="Pierce", exact=True).click()
    await eventually(lambda: facts(game, vincent, "hp", "bleeding"), (50, 2))


async def test_pf2e_gets_conditions_as_items_and_keeps_its_own(pf2e):
    game, gm = pf2e, pf2e.gm
    vincent = await game.hero("Vincent", 60)
    await gm.run(
        "uuid => fromUuidSync(uuid).increaseCondition('frightened').then(() => {})", vincent.actor_uuid
    )
    await game.hit(vincent, 20, "force")
    assert (await gm.conditions(vincent), await gm.speed(vincent)) == ({"frightened": 1, "prone": None}, 0)
    await game.execute("wait 1m")
    assert (await gm.conditions(vincent), await gm.speed(vincent)) == ({"frightened": 1}, 25)


@pytest.mark.parametrize(("its_own", "hp"), [(True, 8), (False, 7)])
async def test_pf2es_rest_for_the_night_or_the_rule_sets_never_both(pf2e, its_own, hp):
    game = pf2e
    await game.set_option("host-rest", its_own)
    vincent = await game.hero("Vincent", 5, 14)
    await game.gm.update_actor(vincent, {"system.abilities.con.mod": 3})
    await game.gm.rest(vincent)
    await eventually(lambda: facts(game, vincent, "hp"), (hp,))
    assert await game.gm.hp(vincent) == hp


async def test_in_any_other_system_the_gm_picks_hp_from_a_list(start_game):
    game = await start_game(system="barless", paired=False)
    vincent = await game.hero("Vincent", 14)
    window = await game.pair()
    await expect(window).to_contain_text("No actor's HP can be read this way yet.")
    await window.locator("[name=hp]").select_option(label="vitals › life (Vincent: 14)")
    await window.locator("[name=max-hp]").select_option("vitals.lifeLimit")
    await expect(window).to_contain_text("Suture reads Vincent as having 14 of 14 HP.")
    await window.get_by_role("button", name="Start using Suture").click()
    await game.connected()
    await game.hit(vincent, 10, "pierce", crit=True, at="head")
    assert await game.gm.hp(vincent) == 4
    await expect(await game.chart(vincent)).to_contain_text("Only shown here")


async def test_a_stat_can_be_picked_from_numbers_stored_as_text(start_game):
    game = await start_game(system="textual")
    vincent = await game.hero("Vincent", 14)
    await game.gm.update_actor(vincent, {"system.props.stats.grit": "17"})
    window = await game.setup_window()
    await window.get_by_text("Read stats from the sheet too").click()
    await window.locator("[name=stat-con]").select_option("props.stats.grit")
    await game.photograph("attributes")
    await game.quiet()
    assert (await game.show(vincent))["stats"]["con"] == 17
