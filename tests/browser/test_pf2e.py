"""pf2e, through its cards, bar, sheet and rest button.

Under bleed-stun each full 5 damage adds an effect: piercing bleeds, bleeds, stuns; slashing bleeds, stuns;
fire stuns. A critical marks a wound for each 5. With Constitution 10, dying starts at -5 HP.
"""

import pytest
from playwright.async_api import expect

from tests.browser.game import eventually
from tests.foundry_double import Quirks

V13 = pytest.param({"generation": 13}, id="v13")
V14 = pytest.param({"generation": 14, "quirks": Quirks().flipped()}, id="v14-flipped")


@pytest.fixture
async def game(start_game):
    return await start_game(system="pf2e")


@pytest.fixture(params=[V13, V14])
async def either_game(request, start_game):
    """An undo's two writes arrive in one order on one, and in the other on the other."""
    return await start_game(system="pf2e", **request.param)


async def holds(game, token, **expected):
    """`sheet` and `temp` are pf2e's HP, `marks` the level of each wound, and the rest is on the chart."""

    async def read():
        await game.quiet()
        shown = await game.show(token)
        hp = await game.gm.run("uuid => fromUuidSync(uuid).hitPoints", token.actor_uuid)
        shown |= {"sheet": hp["value"], "temp": hp["temp"], "dying": "dying" in shown["statuses"]}
        shown["marks"] = [wound["level"] for wound in shown["wounds"]]
        return {name: shown[name] for name in expected}

    await eventually(read, expected)


async def test_a_players_critical_spends_temporary_hp_and_its_undo_gives_all_back(either_game):
    game, pat = either_game, await either_game.world.join("Pat")
    vincent = await game.hero("Vincent", 60)
    await game.gm.update_actor(vincent, {"system.attributes.hp.temp": 3})
    taken = await pat.pf2e_strike(vincent, {"piercing": 10}, critical=True)
    await holds(game, vincent, sheet=53, hp=53, temp=0, bleeding=2, marks=[2])
    assert await game.gm.roll_bonus(vincent, "attack") == -2

    await pat.pf2e_undo(taken)
    await holds(game, vincent, sheet=60, hp=60, temp=3, bleeding=0, marks=[])
    assert (await pat.icons(vincent), await game.gm.roll_bonus(vincent, "attack")) == ([], 0)


async def test_31_a_blow_counts_whole_and_follows_the_type_that_dealt_most(game):
    gm = game.gm
    brawn, laurel, ash = [await game.hero(name, 60) for name in ("Brawn", "Laurel", "Ash")]
    await gm.pf2e_strike(brawn, {"piercing": 8, "slashing": 4, "poison": 7}, critical=True)
    await holds(game, brawn, sheet=41, bleeding=2, stun=1, marks=[3])

    # The sword's options name only slashing, but its flames dealt more.
    await gm.pf2e_strike(laurel, {"slashing": 4, "fire": 8})
    await holds(game, laurel, sheet=48, bleeding=0, stun=2)

    # Resistance leaves 3 slashing to 7 fire.
    await gm.update_actor(ash, {"system.attributes.resistances": [{"type": "physical", "value": 7}]})
    await gm.pf2e_strike(ash, {"slashing": 10, "fire": 7})
    await holds(game, ash, sheet=50, bleeding=0, stun=2)


async def test_half_of_a_roll_typed_in_chat_reaches_two_npcs_with_its_type(game):
    gm = game.gm
    actor = await gm.create_actor("Goblin", 30)
    first, second, third = [await gm.place_token(actor) for _ in range(3)]
    taken = await gm.pf2e_press(await gm.pf2e_roll({"piercing": 21}, source="chat"), "Half", first, second)
    for goblin in (first, second):
        await holds(game, goblin, sheet=20, bleeding=2)
    await expect(game.cards().locator(".suture-chip")).to_have_count(0)

    await gm.pf2e_undo(taken)
    await holds(game, second, sheet=30, bleeding=0)
    await holds(game, first, sheet=20, bleeding=2)
    assert await gm.hp(third) == 30


async def test_persistent_damage_is_no_blow(game):
    vincent = await game.hero("Vincent", 30)
    await game.gm.pf2e_strike(vincent, {"slashing": 5, "persistent,fire": 6})
    await holds(game, vincent, sheet=25, bleeding=1, stun=0)
    # Periodic loss causes no wound, stun or new bleed.
    await game.gm.pf2e_persistent_damage(vincent)
    await holds(game, vincent, sheet=19, hp=19, bleeding=1, stun=0)


async def test_what_a_creature_is_immune_to_leaves_no_mark(game):
    ooze = await game.monster("Ooze", 60, con=10)
    immunities = [{"type": "slashing"}, {"type": "critical-hits"}]
    await game.gm.update_actor(ooze, {"system.attributes.immunities": immunities})
    await game.gm.pf2e_strike(ooze, {"slashing": 10})
    await holds(game, ooze, sheet=60, hp=60, bleeding=0)
    # pf2e takes the doubling off, which leaves an ordinary hit for 10.
    await game.gm.pf2e_strike(ooze, {"piercing": 20}, critical=True)
    await holds(game, ooze, sheet=50, bleeding=2, marks=[])


async def test_33_each_undo_takes_back_its_own_hit_also_after_the_combat(either_game):
    game, gm = either_game, either_game.gm
    brawn, vincent = await game.hero("Brawn", 30), await game.hero("Vincent", 30)
    await game.fight(await game.monster("Goblin", 9), brawn, vincent)
    spear, flame = [await gm.pf2e_strike(vincent, {kind: 5}) for kind in ("piercing", "fire")]
    cut = await gm.pf2e_strike(brawn, {"slashing": 5})
    await holds(game, vincent, sheet=20, bleeding=1, stun=1)

    await gm.pf2e_undo(spear)
    await holds(game, vincent, sheet=25, hp=25, bleeding=0, stun=1)
    await gm.end_combat()
    await gm.pf2e_undo(flame)
    await gm.pf2e_undo(cut)
    for hero in (vincent, brawn):
        await holds(game, hero, sheet=30, hp=30, bleeding=0, stun=0)


async def test_33_undoing_a_heal_leaves_them_dying_again(either_game):
    game, gm = either_game, either_game.gm
    await game.set_option("host-dying", False)
    vincent = await game.hero("Vincent", 4, 20, discipline=20)
    await gm.pf2e_strike(vincent, {"fire": 10})
    await holds(game, vincent, sheet=0, hp=-6, dying=True)
    # pf2e heals from 0 to 10, and would undo that; the rules heal from -6.
    healed = await gm.pf2e_heal(vincent, 10)
    await holds(game, vincent, sheet=4, hp=4, dying=False)
    await gm.pf2e_undo(healed)
    await holds(game, vincent, sheet=0, hp=-6, dying=True)


async def test_33_a_player_undoes_the_gms_hit_and_its_bleeding_since(game):
    gm, pat = game.gm, await game.world.join("Pat")
    vincent = await game.hero("Vincent", 30)
    await game.fight(vincent)
    spear = await gm.pf2e_strike(vincent, {"piercing": 5})
    await game.turns()
    await gm.pf2e_strike(vincent, {"fire": 5})
    await holds(game, vincent, sheet=19, bleeding=1, stun=1)

    await pat.pf2e_undo(spear)
    # Foundry does not let pf2e mark the GM's message as undone.
    assert all("permission" in error for error in pat.errors)
    pat.errors.clear()
    await holds(game, vincent, sheet=25, hp=25, bleeding=0, stun=1)


async def test_overkill_and_a_hit_at_0_hp_count_in_full_and_are_undone(game):
    gm, pat = game.gm, await game.world.join("Pat")
    await game.set_option("host-dying", False)
    vincent = await game.hero("Vincent", 3, 30, discipline=20)
    flame = await pat.pf2e_strike(vincent, {"fire": 6})
    await holds(game, vincent, sheet=0, hp=-3, stun=1)
    # Without this pf2e takes him for dead, and deals nothing.
    await gm.toggle_status(vincent, "dying")
    spear = await pat.pf2e_strike(vincent, {"piercing": 5})
    await holds(game, vincent, sheet=0, hp=-8, bleeding=1, dying=True)

    # This undo changes nothing on the actor.
    await pat.pf2e_undo(spear)
    await holds(game, vincent, sheet=0, hp=-3, bleeding=0, dying=False)
    await pat.pf2e_undo(flame)
    await holds(game, vincent, sheet=3, hp=3, stun=0)


async def test_27_the_gms_defeated_mark_outlasts_our_writes(either_game):
    game, gm = either_game, either_game.gm
    vincent, orc = await game.hero("Vincent", 30), await game.monster("Orc", 50)
    await game.fight(vincent, orc)
    await gm.pf2e_strike(orc, {"piercing": 20})
    await game.turns()
    await holds(game, orc, sheet=27, bleeding=3)
    await gm.toggle_defeated(orc)

    await game.back()
    await holds(game, orc, sheet=30)
    await game.hit(orc, 3, "fire")
    await holds(game, orc, sheet=27)
    await game.hit(orc, 27, "fire")
    await holds(game, orc, sheet=0)
    await game.execute("undo")
    await game.turns(3)
    await holds(game, orc, sheet=27)
    assert "dead" in await gm.statuses(orc)


async def test_the_gms_mark_on_a_foe_at_a_typed_0_outlasts_previous_turn(game):
    gm, vincent, orc = game.gm, await game.hero("Vincent", 30), await game.monster("Orc", 30)
    await game.fight(vincent, orc)
    await gm.pf2e_strike(orc, {"piercing": 10})
    await game.turns()
    await gm.set_hp(orc, 0)
    await gm.toggle_defeated(orc)
    await game.back()
    await holds(game, orc, sheet=2)
    assert "dead" in await gm.statuses(orc)


async def test_undoing_the_blow_for_which_pf2e_marked_a_foe_defeated_unmarks_them(game):
    gm = game.gm
    vincent, orc = await game.hero("Vincent", 30), await game.monster("Orc", 9)
    await game.fight(vincent, orc)
    await gm.pf2e_strike(orc, {"fire": 9})
    await holds(game, orc, sheet=0)
    assert "dead" in await gm.statuses(orc)
    await game.execute("undo")
    await holds(game, orc, sheet=9)
    assert "dead" not in await gm.statuses(orc)


async def test_an_undo_that_cannot_be_carried_out_is_said_so(game):
    vincent = await game.hero("Vincent", 60)
    taken = await game.gm.pf2e_strike(vincent, {"piercing": 10})
    await game.quiet()
    await game.execute("wait 1m")
    await holds(game, vincent, sheet=30)

    # No undo reaches back across skipped time. The 10 HP that pf2e gave back stand.
    await game.gm.pf2e_undo(taken)
    await holds(game, vincent, sheet=40, hp=40, bleeding=2)
    await expect(game.cards().last).to_contain_text(
        "Vincent: HP corrected. The game system's undo changed only HP"
    )
    await expect(game.cards().last).to_contain_text("time has been skipped")
    await game.photograph("undo-not-carried-out")


@pytest.mark.parametrize(("its_own", "hp"), [(True, 8), (False, 7)])
async def test_34_a_nights_rest_heals_once(game, its_own, hp):
    """By pf2e, the Constitution modifier for each level; by the rule set, 2."""
    pat = await game.world.join("Pat")
    await game.set_option("host-rest", its_own)
    vincent = await game.hero("Vincent", 5, 14)
    await game.gm.update_actor(vincent, {"system.abilities.con.mod": 3})
    await (pat if its_own else game.gm).pf2e_rest(vincent)
    await holds(game, vincent, sheet=hp, hp=hp)


async def test_34_a_hit_is_undone_whole_once_the_night_after_it_has_been(game):
    vincent = await game.hero("Vincent", 14)
    await game.gm.update_actor(vincent, {"system.abilities.con.mod": 3})
    taken = await game.gm.pf2e_strike(vincent, {"fire": 9})
    await holds(game, vincent, sheet=5, stun=1)
    await game.gm.pf2e_rest(vincent)
    await holds(game, vincent, sheet=8, hp=8, stun=0)
    await game.cards().last.get_by_role("button", name="Undo").click()
    await holds(game, vincent, sheet=8, stun=1)
    await game.gm.pf2e_undo(taken)
    await holds(game, vincent, sheet=14, hp=14, stun=0)


async def test_34_a_rise_typed_on_the_sheet_is_a_correction(game):
    pat = await game.world.join("Pat")
    vincent = await game.hero("Vincent", 30)
    await game.hit(vincent, 10, "pierce")
    await game.execute("wait 12s")
    # Healing would stop at 26, since magic does not cure 4 lost as blood.
    await pat.type_hp_on_sheet(vincent, 29)
    await holds(game, vincent, sheet=29, hp=29)


async def test_35_an_effect_ends_and_the_next_hit_counts_from_the_new_maximum(game):
    gm = game.gm
    vincent = await game.hero("Vincent", 20, con=10)
    rule = {"key": "FlatModifier", "selector": "hp", "value": 25}
    await gm.pf2e_add_item(vincent, "Vigour", "effect", rules=[rule])
    await gm.type_hp_on_sheet(vincent, 45)
    await gm.pf2e_press_on_sheet(vincent, "delete-item", "Vigour")
    await holds(game, vincent, sheet=20, hp=20, max_hp=20)
    await expect(game.cards()).to_have_count(0)

    # pf2e still stores 45, so its message says that 30 were lost.
    taken = await gm.pf2e_strike(vincent, {"piercing": 5})
    await holds(game, vincent, sheet=15, hp=15, bleeding=1)
    await gm.pf2e_undo(taken)
    await holds(game, vincent, sheet=20, hp=20, bleeding=0)


async def test_35_drained_is_no_hit_when_gained_raised_or_ended(game):
    """Each point takes the creature's level, here 6, from both HP and their maximum."""
    pat = await game.world.join("Pat")
    vincent = await game.hero("Vincent", 40, con=10)
    await game.gm.update_actor(vincent, {"system.details.level.value": 6})
    await game.gm.toggle_status(vincent, "drained")
    await holds(game, vincent, sheet=34, hp=34, max_hp=34)
    await expect(game.cards()).to_have_count(0)
    await pat.pf2e_press_on_sheet(vincent, "increase", "Drained")
    await holds(game, vincent, sheet=28, hp=28, max_hp=28)
    await pat.pf2e_press_on_sheet(vincent, "delete-item", "Drained")
    await holds(game, vincent, sheet=28, hp=28, max_hp=40)
    await expect(game.cards()).to_have_count(0)


async def test_35_an_undo_reaches_back_past_an_elite_adjustment(game):
    orc = await game.monster("Orc", 25, con=10)
    taken = await game.gm.pf2e_strike(orc, {"piercing": 10})
    await game.gm.pf2e_press_on_sheet(orc, "elite")
    await holds(game, orc, sheet=25, hp=25, max_hp=35, bleeding=2)
    await game.gm.pf2e_undo(taken)
    await holds(game, orc, sheet=35, hp=35, bleeding=0)


async def test_35_a_class_a_level_and_a_weak_adjustment_are_neither_hit_nor_healing(game):
    gm = game.gm
    vincent, orc = await game.hero("Vincent", 5, 8, con=10), await game.monster("Orc", 25, con=10)
    await gm.pf2e_add_item(vincent, "Fighter", "class", hp=10)
    await holds(game, vincent, sheet=15, hp=15, max_hp=18)
    await gm.pf2e_type_level(vincent, 3)
    await gm.pf2e_type_level(vincent, 2)
    await holds(game, vincent, sheet=25, hp=25, max_hp=28)
    await gm.pf2e_press_on_sheet(orc, "weak")
    await holds(game, orc, sheet=15, hp=15, max_hp=15)
    await expect(game.cards()).to_have_count(0)


async def test_40_a_mistyped_total_put_right_is_one_hit_that_can_be_given_a_type(game):
    pat = await game.world.join("Pat")
    vincent = await game.hero("Vincent", 30)
    await pat.type_hp_on_sheet(vincent, 2)
    await pat.type_hp_on_sheet(vincent, 22)
    await game.quiet()
    await game.cards().get_by_role("button", name="Pierce", exact=True).click()
    await holds(game, vincent, sheet=22, hp=22, bleeding=1, stun=0)


async def test_40_a_loss_typed_in_the_bar_of_someone_dying_has_a_card_with_undo(game):
    await game.set_option("host-dying", False)
    vincent = await game.hero("Vincent", 4, 20, discipline=20)
    await game.hit(vincent, 10, "fire")
    await game.gm.type_in_hud_bar(vincent, "-2")
    await holds(game, vincent, sheet=0, hp=-8)
    await game.cards().get_by_role("button", name="Undo").last.click()
    await holds(game, vincent, sheet=0, hp=-6, dying=True)


async def test_conditions_are_given_as_items_and_pf2es_own_are_kept(either_game):
    game, gm = either_game, either_game.gm
    vincent = await game.hero("Vincent", 60)
    await gm.toggle_status(vincent, "frightened")
    await gm.pf2e_strike(vincent, {"force": 20}, source="spell")
    await eventually(lambda: gm.conditions(vincent), {"frightened": 1, "prone": None})
    await eventually(lambda: gm.speed(vincent), 0)
    await game.execute("wait 1m")
    assert (await gm.conditions(vincent), await gm.speed(vincent)) == ({"frightened": 1}, 25)


async def test_a_condition_that_the_creature_is_immune_to_is_never_tried(game):
    gm = game.gm
    ooze = await game.monster("Ooze", 60)
    await gm.update_actor(ooze, {"system.attributes.immunities": [{"type": "prone"}]})
    # 4 stun would floor it, and the next hit is another chance to try.
    await gm.pf2e_strike(ooze, {"force": 20}, source="spell")
    await gm.pf2e_strike(ooze, {"force": 5}, source="spell")
    await holds(game, ooze, sheet=35, stun=5)
    assert (await gm.conditions(ooze), await gm.notifications()) == ({}, [])
