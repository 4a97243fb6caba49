"""Journeys and nurses, through the party window."""

import pytest
from playwright.async_api import expect

from tests.browser.game import API, eventually

DAY = 24 * 3600


async def travel_a_week(game):
    """Two clicks. Returns the party window."""
    party = await game.party()
    await party.get_by_role("button", name="Travel a week").click()
    return party


@pytest.mark.parametrize(("system", "healed"), [("dnd5e", 40), ("pf2e", 5 + 7)])
async def test_a_weeks_nights_heal_as_the_systems_own_rests_would(start_game, system, healed):
    # pf2e gives a level-1 character with no Constitution bonus 1 HP a night.
    game = await start_game(system=system, preset="heroic")
    vincent = await game.hero("Vincent", 5, 40)
    await game.hero("Calliope", 12)
    party = await travel_a_week(game)
    await eventually(game.gm.world_time, 7 * DAY)
    await game.quiet()
    assert (await game.gm.hp(vincent), await game.cards().count()) == (healed, 1)
    await game.photograph(f"travel-{system}")
    await party.get_by_role("button", name="Undo").click()
    await eventually(game.gm.world_time, 0)
    await game.quiet()
    assert await game.gm.hp(vincent) == 5


@pytest.mark.parametrize(
    ("system", "statuses", "healed"),
    [("dnd5e", ("stable", "unconscious"), 40), ("pf2e", ("unconscious", "dying"), 7)],
)
async def test_at_0_hp_the_nights_heal_only_the_stable(start_game, system, statuses, healed):
    game = await start_game(system=system, preset="heroic")
    stable, unsure = await game.hero("Vincent", 0, 40), await game.hero("Brawn", 0, 40)
    give = """async ([uuid, id]) => {
        const actor = fromUuidSync(uuid);
        await (game.system.id === "pf2e" ? actor.toggleCondition(id) : actor.toggleStatusEffect(id));
    }"""
    for actor, status in zip((stable, unsure), statuses, strict=True):
        await game.gm.run(give, [actor.actor_uuid, status])
    await game.gm.run(API, ["travel", "1 week"])
    await game.quiet()
    assert (await game.gm.hp(stable), await game.gm.hp(unsure)) == (healed, 0)


async def test_in_pf2e_a_night_heals_constitution_times_level(start_game):
    game = await start_game(system="pf2e", preset="heroic")
    vincent = await game.hero("Vincent", 5, 80)
    changes = {"system.details.level.value": 5, "system.abilities.con.mod": 3}
    await game.gm.run(
        "([id, changes]) => fromUuidSync(id).update(changes).then(() => null)", [vincent.actor_uuid, changes]
    )
    await game.quiet()
    before = await game.gm.hp(vincent)
    await game.gm.say("/suture travel 2 days")
    await eventually(lambda: game.gm.hp(vincent), before + 2 * 3 * 5)


async def test_a_typed_length_travels_in_the_windows_conditions(game):
    await game.choose_rules("old-school")
    await game.hero("Vincent", 5, 30)
    party = await game.party()
    await party.get_by_text("Conditions and options").click()
    await party.locator("[name=conditions]").select_option("difficult")
    await party.get_by_label("How long").fill("2 days")
    await party.get_by_role("button", name="Travel", exact=True).click()
    await eventually(game.gm.world_time, 2 * DAY)
    await game.cards().last.get_by_text("Why").click()
    await expect(game.cards().last).to_contain_text("difficult, CR 12")


async def test_under_gritty_realism_a_night_is_no_long_rest(start_game):
    game = await start_game(system="dnd5e")
    await game.gm.run("() => game.settings.set('dnd5e', 'restVariant', 'gritty').then(() => null)")
    vincent = await game.hero("Vincent", 5, 40)
    await game.gm.run(API, ["travel", "2 days"])
    await expect(game.cards()).to_contain_text("For HP, spells and the like")
    assert await game.gm.hp(vincent) == 5


async def test_first_symptoms_pause_the_journey_and_one_button_goes_on(game):
    sam = await game.world.join("Sam")
    await game.hero("Vincent", 90, medicine=1)
    await game.hero("Calliope", 12, medicine=8)
    await game.execute("expose Vincent dysentery total=99")
    await travel_a_week(game)
    await eventually(game.gm.world_time, DAY)
    go_on = game.cards().get_by_role("button", name="Go on: 6 days more")
    await expect(go_on).to_be_visible()
    await game.photograph("travel-paused")
    await go_on.click()
    await eventually(game.gm.world_time, 7 * DAY)
    await expect(game.gm.page.locator(".suture-way-left")).to_have_count(0)
    await expect(game.cards(sam).first).to_contain_text("Sickens")
    assert not any("dysentery" in frame.lower() for frame in sam.received)


async def test_the_rest_form_starts_with_the_ablest_nurse_and_remembers_a_choice(game):
    await game.hero("Vincent", 5, 30)
    await game.hero("Brawn", 20)
    await game.hero("Calliope", 12, medicine=8)

    def nurse(party, name):
        return party.get_by_label(f"Who nurses {name}").locator("option:checked")

    party = await game.party()
    await expect(party.locator(".suture-member").first).to_contain_text("Nursed by Calliope")
    await party.get_by_text("Who rests").click()
    await expect(nurse(party, "Vincent")).to_have_text("Calliope")
    await expect(nurse(party, "Brawn")).to_have_text("Nobody")
    await party.get_by_label("Who nurses Vincent").select_option(label="Nobody")
    await expect(party.get_by_label("Who nurses Vincent")).to_contain_text("The ablest")
    await game.gm.reload()
    await game.connected()
    party = await game.party()
    await party.get_by_text("Who rests").click()
    await expect(nurse(party, "Vincent")).to_have_text("Nobody")
    await party.get_by_label("Who nurses Vincent").select_option(label="The ablest, when needed")
    await expect(nurse(party, "Vincent")).to_have_text("Calliope")


async def test_the_party_window_warns_of_a_fall_from_poison_and_lists_the_dead_last(start_game):
    game = await start_game(system="dnd5e", preset="heroic")
    abe, ann = await game.hero("Abe", 20), await game.hero("Ann", 1, 30)
    await game.hero("Bo", 30)
    await game.hit(abe, 25, "pierce")
    await game.gm.toggle_status(abe, "dead")
    await game.execute(f"do {ann.actor_uuid} add-affliction affliction=viper-venom stage=3")
    await game.execute("dice 20\nwait 1d")
    party = await game.party()
    await expect(party.locator(".suture-party-care")).to_contain_text("Time cannot go on safely for Ann.")
    members = party.locator(".suture-member")
    await expect(members.first).to_contain_text("Is about to drop")
    await expect(members.last).to_contain_text("AbeDead")
    await game.photograph("party-fall-and-dead", party)
