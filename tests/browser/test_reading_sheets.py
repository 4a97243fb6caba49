"""What a creature is, its healer's kit, and other systems' attributes, through the sheets and buttons."""

import pytest
from playwright.async_api import expect

from tests.browser.checks import undo_last
from tests.browser.game import eventually

D20_SYSTEMS = ["dnd5e", "pf2e"]


async def placed(game, name, **data):
    return await game.gm.place_token(await game.gm.create_actor(name, 60, **data))


async def bleeding_after_a_stab(game, token):
    await game.hit(token, 10, "pierce")
    return (await game.show(token))["bleeding"]


async def first_aid(game, patient, healer):
    """As printed it takes a use for every 5 HP."""
    chart = await game.chart(patient)
    await chart.locator("[name=healer]").select_option(healer.actor_uuid)
    await chart.get_by_role("spinbutton", name="Total", exact=True).fill("15")
    await chart.locator("[data-treatment=first-aid]:enabled").click()
    await expect(game.cards().last).to_contain_text("starts first aid")
    await chart.locator("[data-action=close]").click()
    await game.quiet()


@pytest.mark.parametrize("system", D20_SYSTEMS)
async def test_skeletons_golems_and_ships_do_not_bleed_and_the_chart_says_why(start_game, system):
    game = await start_game(system=system)
    gm = game.gm
    bones = await placed(game, "Skeleton", system=gm.creature("undead", immune=["poison"]))
    golem = await placed(game, "Golem", system=gm.creature("construct"))
    ship = await placed(game, "Ship", kind="vehicle")
    ogre = await placed(game, "Ogre", system=gm.creature("giant", size="lg"))
    assert [await bleeding_after_a_stab(game, each) for each in (bones, golem, ship, ogre)] == [0, 0, 0, 2]
    chart = await game.chart(bones)
    await expect(chart).to_contain_text("Cannot bleed: undead")
    await expect(chart).to_contain_text("Immune to poison")
    await game.photograph(f"sheet-chart-{system}", chart)


async def test_the_grid_makes_exceptions_for_a_type_and_an_actor_with_no_tokens(start_game):
    game = await start_game(system="dnd5e")
    gm = game.gm
    vampire = await gm.create_actor("Vampire", 60, system=gm.creature("undead"))
    bones = await gm.create_actor("Skeleton", 60, system=gm.creature("undead", immune=["poison"]))
    await gm.create_actor("Ship", 60, kind="vehicle")
    await gm.create_actor("Ann", 60, linked=True, owner="Pat")
    setup = await game.setup_window(tab="Sheets")
    await setup.get_by_role("button", name="Immunities and exceptions").click()
    grid = gm.page.locator("#suture-exceptions")

    def cell(row, flag="no-bleed"):
        return grid.locator(f"[data-name={row}] [name={flag}]")

    await expect(cell("Ship")).to_have_text("Yes vehicle")
    await expect(cell("Vehicle")).to_have_text("Yes vehicle")
    await cell("Undead").click()
    await expect(cell("Skeleton")).to_have_text("No every undead")
    await cell("Skeleton").click()
    await expect(cell("Skeleton")).to_have_text("Yes your ruling")
    await cell("Ann", "no-stun").click()
    await expect(cell("Ann", "no-stun")).to_have_text("Yes your ruling")
    await game.photograph("exceptions", grid)
    await grid.locator("[name=search]").fill("poison")
    await expect(grid.locator("tbody tr:visible")).to_have_count(1)
    await grid.locator("[data-action=close]").click()
    await setup.get_by_role("button", name="Done").click()
    tokens = [await gm.place_token(each) for each in (vampire, bones)]
    assert [await bleeding_after_a_stab(game, each) for each in tokens] == [2, 0]


async def test_first_aid_spends_the_real_kit_to_its_last_use_and_undo_refills_it(start_game):
    game = await start_game(system="dnd5e")
    gm = game.gm
    ann, cleric = await game.hero("Ann", 51, 60), await game.hero("Cleric", 30)
    await gm.give_kit(cleric, uses=3, name="Heilertasche")
    await gm.use_item(cleric, "Heilertasche")
    await first_aid(game, ann, cleric)
    assert await gm.kits(cleric) == [(1, 0)]
    chart = await game.chart(cleric)
    await expect(chart).to_contain_text("Healer's kit: 0 uses left")
    await undo_last(game)
    await eventually(lambda: gm.kits(cleric), [(1, 2)])
    await expect(chart).to_contain_text("Healer's kit: 2 uses left")
    await gm.use_item(cleric, "Heilertasche")
    await expect(chart).to_contain_text("Healer's kit: 1 use left")
    await gm.use_item(cleric, "Heilertasche")
    await expect(chart).not_to_contain_text("Healer's kit:")


async def test_a_stack_is_spent_once_by_two_gms_and_across_a_reload(start_game):
    game = await start_game(system="dnd5e")
    gm = game.gm
    await game.world.join("Second", gm=True)
    ann, cleric = await game.hero("Ann", 45, 60), await game.hero("Cleric", 30)
    await gm.give_kit(cleric, uses=1, quantity=2)
    await first_aid(game, ann, cleric)
    assert await gm.kits(cleric) == [(1, 8)]
    await gm.reload()
    await game.quiet()
    assert (await gm.kits(cleric), (await game.show(cleric))["stats"]["kit"]) == ([(1, 8)], 8)
    await game.execute("undo")
    await eventually(lambda: gm.kits(cleric), [(2, 1)])


async def test_a_healers_toolkit_never_runs_out(start_game):
    game = await start_game(system="pf2e")
    ann, cleric = await game.hero("Ann", 1, 90), await game.hero("Cleric", 30)
    await game.gm.give_kit(cleric)
    await first_aid(game, ann, cleric)
    party = await game.party()
    await party.get_by_text("Who rests").click()
    await expect(party.locator("tr", has_text="∞")).to_contain_text("Cleric")
    await game.photograph("party-toolkit", party)


async def write_to(game, **paths):
    window = await game.setup_window(tab="Sheets")
    await window.get_by_text("Write numbers to the sheet").click()
    for gauge, path in paths.items():
        await window.locator(f"[name=gauge-{gauge.replace('_', '-')}]").select_option(path)
        await game.quiet()
    await window.locator("[data-key=gauges]").scroll_into_view_if_needed()
    await game.photograph("setup-gauges", window)
    await window.get_by_role("button", name="Done").click()


def reader_of(game, token, path):
    script = "([uuid, path]) => foundry.utils.getProperty(fromUuidSync(uuid).system, path)"
    return lambda: game.gm.page.evaluate(script, [token.actor_uuid, path])


async def test_attributes_are_matched_by_name_unless_two_have_it_or_its_unit_is_unknown(game):
    sheet = {"CON": "15", "skills": {"Medicine": {"value": 3}}, "speed": 30}
    sheet |= {"discipline": 2, "army": {"discipline": 9}}
    ann = await placed(game, "Ann", linked=True, owner="Pat", system=sheet)
    await game.hit(ann, 1)
    stats = (await game.show(ann))["stats"]
    assert [stats[each] for each in ("con", "medicine", "speed", "discipline")] == [15, 3, 4, 0]
    window = await game.setup_window(tab="Sheets")
    await expect(window).to_contain_text("by name: Constitution, Medicine.")


async def test_a_wound_bar_and_a_penalty_are_written_and_undone(game):
    await game.choose_rules("wound-levels")
    ann = await placed(game, "Ann", linked=True, owner="Pat", system={"hurt": "0"})
    await game.palette(ann)
    await game.gm.close_hud()
    await write_to(game, levels_left="health.value", levels="health.max", checks="hurt")
    bar, penalty = reader_of(game, ann, "health"), reader_of(game, ann, "hurt")
    await eventually(bar, {"value": 6, "min": 0, "max": 6})
    await game.execute("do Ann add-wound level=light")
    await eventually(bar, {"value": 4, "min": 0, "max": 6})
    await eventually(penalty, "-1")
    await game.execute("undo")
    await eventually(bar, {"value": 6, "min": 0, "max": 6})
    await eventually(penalty, "0")


async def test_a_pool_moves_by_what_wounds_take_and_keeps_what_the_player_spent(game):
    await game.choose_rules("wound-tables")
    ann = await placed(game, "Ann", linked=True, owner="Pat", system={"focus": {"value": 6, "max": 8}})
    await game.hit(ann, 1)
    await write_to(game, focus="focus.value")
    focus = reader_of(game, ann, "focus.value")
    assert await focus() == 6
    await game.execute("do Ann set-pools focus=5")
    await eventually(focus, 3)
    await game.gm.update_actor(ann, {"system.focus.value": 2})
    await game.execute("undo")
    await eventually(focus, 5)
