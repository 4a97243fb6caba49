"""Conditions, advantage and speed, as they reach the sheets of dnd5e and pf2e."""

import pytest
from playwright.async_api import expect

from tests.browser.game import eventually

NORMAL, WORSE = {"bonus": 0, "mode": 0}, {"bonus": 0, "mode": -1}
SYSTEMS = [
    pytest.param({"system": "dnd5e", "generation": 13}, id="dnd5e-5"),
    pytest.param({"system": "dnd5e", "generation": 14, "system_version": 6}, id="dnd5e-6"),
    pytest.param({"system": "pf2e", "generation": 13}, id="pf2e"),
]


async def do(game, token, *actions):
    await game.execute("\n".join(f"do {token.actor_uuid} {action}" for action in actions))


@pytest.mark.parametrize("options", SYSTEMS)
async def test_edge_is_disadvantage_on_the_rolls_that_it_names(start_game, options):
    game = await start_game(preset="heroic", **options)
    pat, ann = await game.world.join("Pat"), await game.hero("Ann", 40)
    athletics, medicine, fortitude = ("athletics", "medicine", "fortitude")
    if options["system"] == "dnd5e":
        athletics, medicine, fortitude = "ath", "med", "con"
    rolls = [("attack",), ("check", athletics), ("check", medicine), ("save", fortitude)]

    async def modes():
        return [(await pat.d20(ann, *roll))["mode"] for roll in rolls]

    # Cholera: −1 Edge on physical actions.
    await do(game, ann, "add-affliction affliction=cholera stage=1")
    await eventually(modes, [-1, -1, 0, 0])
    chart = await game.chart(ann)
    applied = chart.locator(".suture-limits", has_text="Applied to the sheet.")
    await expect(applied).to_contain_text("counts as disadvantage")
    await expect(chart).not_to_contain_text("apply it yourself")

    await game.execute("undo")
    await eventually(modes, [0, 0, 0, 0])


async def test_dnd5e_stun_takes_whole_squares_and_a_whole_turn_of_it_incapacitates(start_game):
    game = await start_game(preset="heroic", system="dnd5e")
    gm, ann = game.gm, await game.hero("Ann", 40)
    await game.hit(ann, 10, "fire")
    await eventually(lambda: gm.speed(ann), 20)
    assert "incapacitated" not in await gm.statuses(ann)
    chart = await game.chart(ann)
    await expect(chart).to_contain_text("Speed 20 ft (usually 30 ft)")
    await expect(chart).to_contain_text("an action or a bonus action")
    await do(game, ann, "add-affliction affliction=cholera stage=1")
    await game.photograph("effects-dnd5e", chart)

    await do(game, ann, "edit-stun points=2")
    await eventually(lambda: gm.speed(ann), 15)
    assert {"incapacitated", "stunned"} & set(await gm.statuses(ann)) == {"incapacitated"}
    await do(game, ann, "remove-stun")
    await eventually(lambda: gm.speed(ann), 30)
    assert "incapacitated" not in await gm.statuses(ann)


async def test_dnd5e_respects_immunities_metres_and_what_others_placed(start_game):
    game = await start_game(preset="heroic", system="dnd5e")
    gm, ann, bo = game.gm, await game.hero("Ann", 40), await game.hero("Bo", 40)
    await gm.update_actor(ann, {"system.traits.ci.value": ["paralyzed"]})
    await gm.update_actor(bo, {"system.attributes.movement": {"units": "m", "walk": "9"}})
    await do(game, ann, "add-affliction affliction=stonecap-toxin stage=3")
    chart = await game.chart(ann)
    await expect(chart).to_contain_text("their sheet says that they are immune")
    await chart.locator("[data-action=close]").click()
    assert not {"paralyzed", "incapacitated"} & set(await gm.statuses(ann))

    await do(game, bo, "edit-stun points=1")
    await eventually(lambda: gm.speed(bo), 6)
    chart = await game.chart(bo)
    await expect(chart).to_contain_text("Speed 6 m")
    await chart.locator("[data-action=close]").click()

    await gm.toggle_status(bo, "paralyzed")
    await do(game, bo, "add-affliction affliction=stonecap-toxin stage=3")
    await game.execute("undo")
    assert "paralyzed" in await gm.statuses(bo)


async def test_pf2e_stun_is_slowed_and_then_stunned_and_a_raised_condition_stays(start_game):
    game = await start_game(preset="heroic", system="pf2e")
    gm, ann = game.gm, await game.hero("Ann", 40)
    await game.hit(ann, 10, "fire")
    await eventually(lambda: gm.conditions(ann), {"slowed": 1})
    assert await gm.speed(ann) == 20
    await do(game, ann, "edit-stun points=2")
    await eventually(lambda: gm.conditions(ann), {"stunned": 3})
    await game.photograph("effects-pf2e", await game.chart(ann))

    await do(game, ann, "edit-stun points=1")
    await eventually(lambda: gm.conditions(ann), {"slowed": 1})
    await gm.page.evaluate(
        """(uuid) => {
          const actor = fromUuidSync(uuid);
          return game.pf2e.ConditionManager.updateConditionValue(actor.itemTypes.condition[0].id, actor, 2);
        }""",
        ann.actor_uuid,
    )
    await do(game, ann, "remove-stun")
    await eventually(lambda: gm.speed(ann), 25)
    assert await gm.conditions(ann) == {"slowed": 2}


@pytest.mark.parametrize(
    ("system", "lost", "note"),
    [
        ("pf2e", "1 action fewer", "Applied to the sheet."),
        ("dnd5e", "Action or bonus action", "an action or a bonus action, not both"),
    ],
)
async def test_a_player_reads_what_stun_takes_from_a_turn_of_their_game(start_game, system, lost, note):
    game = await start_game(preset="heroic", system=system)
    pat, ann, orc = await game.world.join("Pat"), await game.hero("Ann", 40), await game.monster("Orc", 40)
    await game.fight(orc, ann)
    await game.hit(ann, 10, "fire")
    await game.turns()
    await expect(pat.page.locator("#suture-turn-notice")).to_contain_text(f"{lost} this turn")
    await expect(game.cards(pat).last).to_contain_text(f"Stunned: {lost.lower()}, speed 20 ft")
    chart = await game.chart(ann, pat)
    await expect(chart.locator(".suture-limits", has_text=lost)).to_contain_text(note)
    await expect(chart).not_to_contain_text("apply it yourself")
    await expect(chart).not_to_contain_text("usually 2)")
    await game.photograph(f"effects-player-{system}", pat.page)


async def test_pf2e_effects_do_not_take_the_names_of_its_own_conditions(start_game):
    game = await start_game(system="pf2e", own_rules=True)
    ann = await game.hero("Ann", 40)
    await game.hit(ann, 1)
    await do(game, ann, "add-wound at=head marks=1", "edit-stun points=1")

    async def names():
        listing = "(uuid) => fromUuidSync(uuid).items.filter((e) => e.type === 'effect').map((e) => e.name)"
        return set(await game.gm.page.evaluate(listing, ann.actor_uuid)) - {"Injuries (Suture)"}

    await eventually(names, {"Injured 1", "Stun 1"})
    await game.hit(ann, 46)
    await eventually(lambda: game.gm.hp(ann), 0)
    await game.quiet()
    assert {"Near death", "Dying"} & await names() == {"Near death"}

    chips = (await game.chart(ann)).locator(".suture-statuses")
    for name in ("Injured", "Near death"):
        await expect(chips).to_contain_text(name)
    for name in ("Wounded", "Dying", "Stunned"):
        await expect(chips).not_to_contain_text(name)


async def under_wound_tables(start_game, options):
    game = await start_game(**options)
    ann = await game.hero("Ann", 40)
    await game.execute("rules wound-tables preset=d20")
    await game.palette(ann)
    await game.gm.close_hud()
    return game, ann


@pytest.mark.parametrize("options", SYSTEMS)
async def test_narrow_penalties_fate_dice_and_conditions_reach_the_sheet(start_game, options):
    game, ann = await under_wound_tables(start_game, options)
    gm, is_pf2e = game.gm, options["system"] == "pf2e"
    athletics, medicine = ("athletics", "medicine") if is_pf2e else ("ath", "med")
    perception = ("perception",) if is_pf2e else ("check", "prc")
    rolls = [("attack",), ("attack", "two-handed"), ("check", athletics), ("check", medicine), perception]

    async def d20s():
        return [await gm.d20(ann, *roll) for roll in rolls]

    # By row: −2 to Perception, −2 to physical skills, and a Fate Die on whatever takes two hands.
    await do(game, ann, *(f"add-wound type=blunt row={row}" for row in (1, 4, 7)))
    lower = {"bonus": -2, "mode": 0}
    await eventually(d20s, [NORMAL, WORSE, lower, NORMAL, lower])

    names = ("blinded", "dazed", "deafened", "sickened", "silenced", "weakened", "prone", "unconscious")
    await do(game, ann, *(f"add-condition condition={name}" for name in names))
    shared = {"blinded", "deafened", "prone", "unconscious"}
    if is_pf2e:
        assert set(await gm.conditions(ann)) >= shared | {"slowed", "sickened", "enfeebled"}
    else:
        assert set(await gm.statuses(ann)) >= shared | {"poisoned", "silenced"}
    chart = await game.chart(ann)
    await expect(chart).to_contain_text("Fate Die on two-handed")
    left = await chart.locator(".suture-finding", has_text="apply it yourself").all_text_contents()
    assert [text.partition("Only shown")[0].strip() for text in left] == ["Silenced"] * is_pf2e
    await game.photograph(f"effects-wound-tables-{options['system']}", chart)
