"""Changes of form that no paired browser saw, or that it could not tell the daemon of.

Ann has 40 HP, and a stab for 12 has left her on 28 and bleeding 2. A bear has 34. Forms are changed by an
assistant GM whose browser is not paired, since a player may not make actors or tokens.
"""

import asyncio
import contextlib
import json
import sys

import pytest
from playwright.async_api import expect

from tests.browser.absence import catch_up, unseen
from tests.browser.checks import nothing_is_asked, stands_at
from tests.browser.forms import become_bear, close_sheets, turn_back, undo
from tests.browser.game import eventually, link_state

either_kind = pytest.mark.parametrize("linked", [True, False], ids=["linked", "unlinked"])
OWN_HP, SAME_HP = "polymorph-2014", "polymorph"


@pytest.fixture
async def table(start_game, linked):
    game = await start_game(system="dnd5e")
    game.pat, game.shape = await game.world.join("Pat"), await game.gm.create_actor("Bear", 34)
    game.ann = await game.gm.place_token(await game.gm.create_actor("Ann", 40, linked=linked, owner="Pat"))
    await game.gm.damage_from_card(game.ann, {"piercing": 12})
    await stands_at(game, game.ann, 28, bleeding=2)
    return game


async def change(game, token, preset, client=None):
    client = client or game.assistant
    form = await client.transform(token, game.shape, preset)
    await close_sheets(client)
    return form


async def change_back(game, form, client=None):
    client = client or game.assistant
    token = await client.revert_form(form)
    await close_sheets(client)
    return token


async def is_the_only_patient(game, token):
    await game.quiet()
    assert (await game.daemon.request(game.campaign, "roster_request"))["patients"] == [token.actor_uuid]


@either_kind
@pytest.mark.parametrize("burns", [0, 2])
async def test_the_originals_hp_wait_for_a_form_that_nobody_saw_begin(table, burns):
    game = table
    async with unseen(game):
        bear = await change(game, game.ann, OWN_HP)
        for _ in range(burns):
            await game.pat.damage_from_card(bear, {"fire": 5})
    await stands_at(game, bear, 34 - 5 * burns, bleeding=2)
    await is_the_only_patient(game, bear)
    await undo(game, "Takes 12")
    await stands_at(game, bear, 34 - 5 * burns, bleeding=0)
    if burns:
        await undo(game, "Takes 5")
        await stands_at(game, bear, 39 - 5 * burns)
    await stands_at(game, await turn_back(game, bear), 40, bleeding=0)


@either_kind
@pytest.mark.parametrize("preset", [OWN_HP, SAME_HP])
@pytest.mark.parametrize("change_is_seen", [True, False])
async def test_injuries_follow_a_creature_that_turns_back_unseen(table, preset, change_is_seen):
    game = table
    if change_is_seen:
        bear = await become_bear(game, game.ann, preset)
    async with unseen(game):
        if not change_is_seen:
            bear = await change(game, game.ann, preset)
        ann = await change_back(game, bear)
    await stands_at(game, ann, 28, bleeding=2)
    await is_the_only_patient(game, ann)
    await nothing_is_asked(game)
    await undo(game, "Takes 12")
    await stands_at(game, ann, 40, bleeding=0)
    assert not (await game.gm.hit_points(ann))["temp"]


@either_kind
@pytest.mark.parametrize(("preset", "hp"), [(OWN_HP, 17), (SAME_HP, 11)])
async def test_hits_before_in_and_after_an_unseen_form_each_count_once(table, preset, hp):
    game, pat = table, table.pat
    async with unseen(game):
        await pat.damage_from_card(game.ann, {"piercing": 5})
        bear = await change(game, game.ann, preset)
        # Polymorph's 34 temporary HP take all but 6 of the larger.
        await pat.damage_from_card(bear, {"fire": 6 if preset == OWN_HP else 40})
        ann = await change_back(game, bear)
        for _ in range(2):
            await pat.damage_from_card(ann, {"fire": 3})
    await stands_at(game, ann, hp, bleeding=3)
    await game.gm.reload()
    await game.connected()
    await stands_at(game, ann, hp, bleeding=3)
    await is_the_only_patient(game, ann)
    await undo(game, "Takes 12")
    await stands_at(game, ann, hp + 12, bleeding=1)


@either_kind
async def test_a_form_of_a_form_turns_back_to_the_first_hp(table):
    game = table
    async with unseen(game):
        bear = await change(game, game.ann, OWN_HP)
        await game.pat.damage_from_card(bear, {"fire": 4})
        bear = await change(game, bear, OWN_HP)
    await stands_at(game, bear, 34, bleeding=2)
    await is_the_only_patient(game, bear)
    await undo(game, "Takes 12")
    await stands_at(game, await turn_back(game, bear), 40, bleeding=0)


@either_kind
async def test_missed_rounds_bleed_the_old_wound_and_not_one_that_came_with_them(table):
    game, pat = table, table.pat
    await game.fight(game.ann)
    await stands_at(game, game.ann, 26)
    bear = await become_bear(game, game.ann, SAME_HP)
    async with unseen(game):
        await game.assistant.next_turn()
        ann = await change_back(game, bear)
        await pat.damage_from_card(ann, {"piercing": 5})
    await stands_at(game, ann, 19, bleeding=3)
    await game.turns()
    await stands_at(game, ann, 16)


@either_kind
async def test_changes_of_form_outlast_a_reload_with_the_daemon_down(table):
    game, gm = table, table.gm
    await game.daemon.kill()
    await gm.reload()
    await eventually(lambda: link_state(gm), "away")
    ann = await change_back(game, await change(game, game.ann, OWN_HP, gm), gm)
    bear = await change(game, ann, OWN_HP, gm)
    await gm.damage_from_card(bear, {"fire": 4})
    await gm.reload()
    await game.daemon.start()
    await catch_up(game)
    await stands_at(game, bear, 30, bleeding=2)
    await is_the_only_patient(game, bear)
    await undo(game, "Takes 12")
    await stands_at(game, await turn_back(game, bear), 40, bleeding=0)


@pytest.mark.parametrize("linked", [True])
@pytest.mark.parametrize("claim", ["the ogre", "nonsense"])
async def test_a_player_cannot_claim_to_have_been_another_creature(table, claim):
    game, ogre = table, await table.monster("Ogre", 59)
    await game.gm.damage_from_card(ogre, {"piercing": 5})
    passage = {"id": "x", "origin": {"patient": ogre.actor_uuid}, "hp": 1, "write": {"id": "y", "old": 54}}
    trail = json.dumps([passage] if claim == "the ogre" else [{"id": 3, "origin": None}])
    async with unseen(game):
        script = "async ([uuid, trail]) => void (await fromUuidSync(uuid).setFlag('suture', 'trail', trail))"
        await game.pat.run(script, [game.ann.actor_uuid, trail])
    await stands_at(game, game.ann, 28, bleeding=2)
    await stands_at(game, ogre, 54, bleeding=1)
    await expect(game.cards()).to_have_count(2)


async def run_suture(game, *words):
    command = ("-m", "suture_bridge", *words, "--data", game.daemon.data)
    assert await (await asyncio.create_subprocess_exec(sys.executable, *command)).wait() == 0


@either_kind
@pytest.mark.parametrize("preset", [OWN_HP, SAME_HP])
async def test_a_restore_from_before_a_change_of_form_takes_the_sheet_as_it_stands(table, preset, tmp_path):
    game = table
    await run_suture(game, "backup", game.campaign, "--to", tmp_path / "backup.sqlite")
    ann = await turn_back(game, await become_bear(game, game.ann, preset))
    await game.hit(ann, 3, "fire")
    await game.gm.damage_from_card(ann, {"piercing": 5})
    await stands_at(game, ann, 20, bleeding=3)
    serial = "() => game.settings.get('suture', 'serial')"
    before = await game.gm.run(serial)

    async def has_taken_over():
        return await game.gm.run(serial) != before

    await run_suture(game, "restore", tmp_path / "backup.sqlite")
    await eventually(has_taken_over, True)
    await stands_at(game, ann, 20, bleeding=2)


@either_kind
@pytest.mark.parametrize("preset", [OWN_HP, SAME_HP])
async def test_a_form_taken_while_suture_is_stopped_has_the_injuries(table, preset):
    game, assistant = table, await table.world.join("Assistant", gm=True)
    await eventually(lambda: link_state(assistant), "relayed")
    window = await game.setup_window(tab="Options")
    await window.get_by_role("button", name="Stop, and take").click()
    await eventually(lambda: assistant.statuses(game.ann), set())
    await close_sheets(assistant)
    bear = await assistant.transform(game.ann, game.shape, preset)
    await window.get_by_role("button", name="Start using Suture").click()
    await catch_up(game)
    await close_sheets(game.gm)
    await stands_at(game, bear, 34 if preset == OWN_HP else 28, bleeding=2)
    ann = await turn_back(game, bear)
    await stands_at(game, ann, 28, bleeding=2)
    await undo(game, "Takes 12")
    await stands_at(game, ann, 40, bleeding=0)


@either_kind
async def test_missed_rounds_bleed_the_shape_that_the_creature_then_had(table):
    game = table
    await game.fight(game.ann)
    await stands_at(game, game.ann, 26)
    async with unseen(game):
        await game.assistant.next_turn()
        bear = await change(game, game.ann, OWN_HP)
        for _ in range(3):
            await game.assistant.next_turn()
    await stands_at(game, bear, 34 - 3 * 2, bleeding=2)
    await stands_at(game, await turn_back(game, bear), 24, bleeding=2)


@either_kind
async def test_rounds_in_a_form_that_came_and_went_unseen_cost_the_original_nothing(table):
    game = table
    await game.fight(game.ann)
    async with unseen(game):
        bear = await change(game, game.ann, OWN_HP)
        await game.pat.damage_from_card(bear, {"piercing": 5})
        await game.pat.damage_from_card(bear, {"fire": 3})
        for _ in range(2):
            await game.assistant.next_turn()
        ann = await change_back(game, bear)
        await game.assistant.next_turn()
    await stands_at(game, ann, 26 - 3, bleeding=3)
    await nothing_is_asked(game)


@pytest.mark.parametrize("linked", [False])
async def test_a_token_keeps_its_chart_through_many_changes(table):
    game, ann = table, table.ann
    async with unseen(game):
        for _ in range(8):
            ann = await change_back(game, await change(game, ann, OWN_HP))
    await stands_at(game, ann, 28, bleeding=2)
    await is_the_only_patient(game, ann)


@pytest.mark.parametrize("linked", [True])
@pytest.mark.parametrize(("preset", "in_form", "back"), [(OWN_HP, 29, 28), ("wildshape", 23, 23)])
async def test_a_form_taken_with_the_module_off_has_the_injuries_and_brings_its_own_back(
    table, preset, in_form, back
):
    game = table
    async with unseen(game, module_off=True):
        bear = await change(game, game.ann, preset)
    await is_the_only_patient(game, bear)
    await game.gm.type_on_sheet(bear, "temp", "0")
    await close_sheets(game.gm)
    await game.gm.damage_from_card(bear, {"piercing": 5})
    await stands_at(game, bear, in_form, bleeding=3)
    await stands_at(game, await turn_back(game, bear), back, bleeding=3)


@pytest.mark.parametrize("linked", [True])
async def test_hp_that_a_form_lost_with_the_module_off_stay_lost(table):
    game = table
    async with unseen(game, module_off=True):
        bear = await change(game, game.ann, SAME_HP)
        await game.assistant.damage_from_card(bear, {"fire": 34 + 6})
    await stands_at(game, bear, 22, bleeding=2)


@pytest.mark.parametrize("linked", [True])
@pytest.mark.parametrize("forms", [1, 2])
async def test_a_form_taken_with_the_module_off_is_followed_though_a_player_hits_it_first(table, forms):
    game, bear = table, table.ann
    async with unseen(game, module_off=True):
        for _ in range(forms):
            bear = await change(game, bear, OWN_HP)
        await game.pat.damage_from_card(bear, {"piercing": 5})
    await stands_at(game, bear, 29, bleeding=3)


async def test_a_form_that_was_left_on_an_old_map_takes_nothing_from_the_original(start_game):
    game = await start_game(system="dnd5e", paired=False)
    gm = game.gm
    await close_sheets(gm)
    actor = await gm.create_actor("Ann", 40, linked=True, owner="Pat")
    await gm.transform(await gm.place_token(actor), await gm.create_actor("Bear", 34), OWN_HP)
    await close_sheets(gm)
    cave = await gm.create_scene("Cave")
    await gm.view_scene(cave)
    ann = await gm.place_token(actor)
    await game.setup_window()
    await game.set_up()
    await close_sheets(gm)
    await gm.damage_from_card(ann, {"piercing": 12})
    await stands_at(game, ann, 28, bleeding=2)
    # The old map is still the active one.
    await gm.reload()
    await catch_up(game)
    await gm.view_scene(cave)
    await stands_at(game, ann, 28, bleeding=2)


async def test_the_hp_that_dnd5e_5_0_leaves_behind_come_back_under_later_hits(start_game):
    game = await start_game(system="dnd5e", system_version="5.0")
    pat, ann = await game.world.join("Pat"), await game.hero("Ann", 40)
    await game.gm.damage_from_card(ann, {"fire": 2})
    bear = await become_bear(game, ann, SAME_HP)
    await game.gm.damage_from_card(bear, {"fire": 34 + 6})
    await stands_at(game, bear, 32)
    async with unseen(game):
        ann = await change_back(game, bear)
        for _ in range(2):
            await pat.damage_from_card(ann, {"fire": 3})
    await stands_at(game, ann, 26)


async def stab_in_the_sidebar(client, actor_uuid, amount):
    """As a macro does that names the character, since a card needs a token."""
    script = "([uuid, value]) => void fromUuidSync(uuid).applyDamage([{ value, type: 'piercing' }])"
    await client.run(script, [actor_uuid, amount])
    await client.world.settled()


@pytest.mark.parametrize("linked", [True])
@pytest.mark.parametrize(("preset", "hp"), [(OWN_HP, 18), ("wildshape", 23)])
@pytest.mark.parametrize("away_for", ["nothing", "the stabs", "all of it"])
async def test_wounds_of_the_original_in_the_sidebar_are_added_on_turning_back(table, preset, hp, away_for):
    game, pat = table, table.pat

    async def stab_both(bear):
        await pat.type_on_sheet(bear, "temp", "0")
        await close_sheets(pat)
        await pat.damage_from_card(bear, {"piercing": 5})
        for _ in range(2):
            await stab_in_the_sidebar(pat, game.ann.actor_uuid, 5)

    if away_for == "all of it":
        async with unseen(game):
            bear = await change(game, game.ann, preset)
            await stab_both(bear)
            ann = await change_back(game, bear)
    else:
        bear = await become_bear(game, game.ann, preset)
        async with unseen(game) if away_for == "the stabs" else contextlib.nullcontext():
            await stab_both(bear)
        ann = await turn_back(game, bear)
    # Under the 2024 rules, dnd5e writes the form's HP over the original's.
    await stands_at(game, ann, hp, bleeding=2 + 1 + 2)
    await is_the_only_patient(game, ann)
    await nothing_is_asked(game)
    await undo(game, "Takes 12")
    await stands_at(game, ann, hp + 12, bleeding=3)


async def delete_actor(client, token):
    await client.run("(uuid) => fromUuidSync(uuid).delete().then(() => {})", token.actor_uuid)


@pytest.mark.parametrize("linked", [True])
@pytest.mark.parametrize(
    ("stab", "hp"), [("never", 23 - 2 * 3), ("first", 18 - 2 * 5), ("after", 13 - 2 * 5)]
)
async def test_a_form_that_is_deleted_unseen_gives_its_wounds_back_there_and_then(table, stab, hp):
    """The bear's HP come back with them, unless Ann's own have been used since."""
    game, cave = table, await table.gm.create_scene("Cave")
    bear = await become_bear(game, game.ann, "wildshape")
    async with unseen(game):
        helper = game.assistant
        await helper.type_on_sheet(bear, "temp", "0")
        await close_sheets(helper)
        await helper.damage_from_card(bear, {"piercing": 5})
        await helper.view_scene(cave)
        ann = await helper.place_token(game.ann.actor_uuid.split(".")[1])
        if stab == "first":
            await helper.damage_from_card(ann, {"piercing": 10})
        await delete_actor(helper, bear)
        if stab == "after":
            await helper.damage_from_card(ann, {"piercing": 10})
        await helper.advance_time(12)
    await stands_at(game, ann, hp, bleeding=3 if stab == "never" else 5)
    await is_the_only_patient(game, ann)


@either_kind
async def test_a_forms_dead_mark_ends_with_the_form(table):
    game = table
    async with unseen(game):
        bear = await change(game, game.ann, OWN_HP)
        await game.assistant.toggle_status(bear, "dead")
        await game.assistant.close_hud()
        ann = await change_back(game, bear)
        await game.assistant.advance_time(18)
    await stands_at(game, ann, 28 - 3 * 2, bleeding=2)
