"""dnd5e with Midi-QOL, through an attacker's sheet and the damage card.

Each full 5 damage has an effect. Piercing runs bleed, bleed, stun; slashing bleed, stun; and fire stuns.
A critical also leaves a mark for each, up to three. Magic cures no HP lost as blood.
"""

import asyncio
import contextlib

import pytest

from tests.browser.checks import nothing_is_asked, stands_at
from tests.browser.game import eventually, holding_requests
from tests.foundry_double import Quirks

LINES = {
    "early-13": {"generation": 13},
    "13": {"generation": 13},
    "14": {"generation": 14},
    "dnd5e-6": {"generation": 14, "system_version": 6, "quirks": Quirks().flipped()},
}
UNHURT = {"bleeding": 0, "stun": 0, "wounds": []}
every_line = pytest.mark.parametrize("midi", LINES, indirect=True)
one_line = pytest.mark.parametrize("midi", ["13"], indirect=True)
both_systems = pytest.mark.parametrize("midi", ["13", "dnd5e-6"], indirect=True)


@pytest.fixture
async def midi(request, start_game):
    return await start_game(system="dnd5e", modules={"midi-qol": request.param}, **LINES[request.param])


@every_line
async def test_32_a_critical_arrives_unasked_and_goes_and_returns_once_each(midi):
    game, gm, pat = midi, midi.gm, await midi.world.join("Pat")
    vincent, ogre = await game.hero("Vincent", 30), await game.monster("Ogre", 30)
    hurt = {"bleeding": 1, "stun": 1, "wounds": [2]}
    for client, attacker, target in ((pat, vincent, ogre), (gm, ogre, vincent)):
        card = await client.midi_use(attacker, [target], {"slashing": 12}, critical=True)
        await stands_at(game, target, 18, **hurt)
        for _ in range(2):
            await gm.midi_undo(card, target)
            await stands_at(game, target, 30, **UNHURT)
        for _ in range(2):
            await gm.midi_apply(card, target)
            await stands_at(game, target, 18, **hurt)
    await nothing_is_asked(game)


@every_line
async def test_32_with_auto_apply_off_the_whole_blow_arrives_with_apply(midi):
    game, gm, pat = midi, midi.gm, await midi.world.join("Pat")
    vincent, ogre = await game.hero("Vincent", 30), await game.monster("Ogre", 60)
    await gm.configure_midi(autoApplyDamage="noCard")
    await gm.type_on_sheet(ogre, "temp", 6)
    card = await pat.midi_use(
        vincent, [ogre], {"piercing": 8}, critical=True, bonus={"slashing": 4}, other={"poison": 7}
    )
    await game.quiet()
    assert (await gm.hp(ogre), await game.cards().count()) == (60, 0)

    # All 19 count, as piercing, though temporary HP take 6. The card outlives the page that made it.
    await gm.reload()
    await game.connected()
    await gm.midi_apply(card, ogre)
    await stands_at(game, ogre, 47, bleeding=2, stun=1, wounds=[3])
    await gm.midi_undo(card, ogre)
    await stands_at(game, ogre, 60, **UNHURT)
    assert (await gm.hit_points(ogre))["temp"] == 6
    await nothing_is_asked(game)


@both_systems
async def test_32_several_targets_take_their_own_share_and_are_undone_together(midi):
    game, gm = midi, midi.gm
    mage, vincent = await game.monster("Mage", 10), await game.hero("Vincent", 40)
    nimble, lucky = await game.monster("Nimble", 40), await game.monster("Lucky", 40)
    card = await gm.midi_use(mage, [vincent, nimble, lucky], {"piercing": 21}, saved=[nimble], missed=[lucky])

    async def both_are_hurt():
        await stands_at(game, vincent, 19, bleeding=3, stun=1)
        await stands_at(game, nimble, 30, bleeding=2, stun=0)

    await both_are_hurt()
    await gm.midi_undo(card)
    for token in (vincent, nimble):
        await stands_at(game, token, 40, **UNHURT)
    await gm.midi_apply(card)
    await both_are_hurt()
    await nothing_is_asked(game)
    # What was calculated for the miss is not lent to a later drop.
    await gm.type_in_hud_bar(lucky, "-21")
    await stands_at(game, lucky, 19, **UNHURT)


@one_line
async def test_32_undo_for_all_reaches_the_last_target_on_a_slow_line(midi):
    game, gm = midi, midi.gm
    orcs = [await game.monster(name, 40) for name in ("Grik", "Snag")]
    card = await gm.midi_use(orcs[0], orcs, {"piercing": 10})
    await stands_at(game, orcs[-1], 30, bleeding=2)
    await gm.run(
        """() => {
          const { prototype } = CONFIG.Actor.documentClass;
          const { update } = prototype;
          prototype.update = async function (...given) {
            await new Promise((resolve) => setTimeout(resolve, 1700));
            return update.apply(this, given);
          };
        }"""
    )
    await gm.midi_undo(card)
    for orc in orcs:
        await stands_at(game, orc, 40, **UNHURT)


@both_systems
async def test_32_undo_takes_back_its_own_hit_and_no_other(midi):
    game, gm = midi, midi.gm
    vincent, ogre = await game.hero("Vincent", 30), await game.monster("Ogre", 30)
    spear = await gm.midi_use(ogre, [vincent], {"piercing": 5})
    await gm.midi_use(ogre, [vincent], {"fire": 5})
    await stands_at(game, vincent, 20, bleeding=1, stun=1)
    # Midi writes the 30 HP that it saw before the spear, but the fire still burned.
    await gm.midi_undo(spear, vincent)
    await stands_at(game, vincent, 25, bleeding=0, stun=1)


@both_systems
async def test_32_healing_obeys_the_rules_and_its_undo_is_no_hit(midi):
    game, gm, pat = midi, midi.gm, await midi.world.join("Pat")
    cleric, vincent = await game.hero("Cleric", 10), await game.hero("Vincent", 30, owner="Sam")
    await pat.midi_use(cleric, [vincent], {"piercing": 10})
    await stands_at(game, vincent, 20, bleeding=2)
    await game.execute("wait 12s")
    card = await pat.midi_use(cleric, [vincent], {"healing": 20})
    await stands_at(game, vincent, 26, bleeding=2)
    await gm.midi_undo(card, vincent)
    await stands_at(game, vincent, 16, bleeding=2, stun=0)
    await gm.midi_apply(card, vincent)
    await stands_at(game, vincent, 26)

    ward = await pat.midi_use(cleric, [vincent], {"temphp": 8})
    await gm.midi_undo(ward, vincent)
    await stands_at(game, vincent, 26, bleeding=2, stun=0)
    assert (await gm.hit_points(vincent))["temp"] == 0
    await nothing_is_asked(game)


@both_systems
async def test_32_a_multiplier_on_the_card_keeps_the_type(midi):
    game, gm = midi, midi.gm
    vincent, ogre = await game.hero("Vincent", 30), await game.monster("Ogre", 30)
    await gm.configure_midi(autoApplyDamage="noCard")
    card = await gm.midi_use(ogre, [vincent], {"piercing": 5})
    await gm.midi_apply(card, vincent, "x2")
    await stands_at(game, vincent, 20, bleeding=2)
    await gm.midi_undo(card, vincent)
    await stands_at(game, vincent, 30, **UNHURT)


@one_line
async def test_32_other_damage_applied_apart_is_counted_once(midi):
    game, gm = midi, midi.gm
    vincent, ogre = await game.hero("Vincent", 30), await game.monster("Ogre", 30)
    await gm.configure_midi(singleConcentrationRoll=False)
    # Whether taken as one blow of 13 or as two, that is two steps of piercing.
    await gm.midi_use(ogre, [vincent], {"piercing": 10}, other={"poison": 3})
    await stands_at(game, vincent, 17, bleeding=2, stun=0)
    await nothing_is_asked(game)


@one_line
async def test_dnd5es_own_tray_and_bar_work_beside_midi(midi):
    game, gm = midi, midi.gm
    vincent = await game.hero("Vincent", 30)
    await gm.damage_from_card(vincent, {"piercing": 10}, critical=True)
    await stands_at(game, vincent, 20, bleeding=2, wounds=[2])
    await game.execute("wait 12s")
    await gm.type_in_hud_bar(vincent, "29")
    await stands_at(game, vincent, 29, bleeding=2)


@one_line
async def test_midi_clearing_prone_from_the_fallen_is_nobody_standing_up(midi):
    game, gm = midi, midi.gm
    ogre = await game.monster("Ogre", 21)
    await gm.configure_midi(addDead="overlay")
    # 20 force is 4 stun, which floors a speed of 4.
    await game.hit(ogre, 20, "force")
    assert "prone" in await gm.statuses(ogre)
    await gm.midi_use(ogre, [ogre], {"fire": 1})
    await stands_at(game, ogre, 0)
    assert "prone" in (await game.show(ogre))["statuses"]
    assert ("dead" in await gm.statuses(ogre), await gm.notifications()) == (True, [])


@one_line
async def test_midi_neither_wakes_nor_revives_whom_the_rules_keep_down(midi):
    game, gm = midi, midi.gm
    await game.execute("host")
    await gm.configure_midi(addDead="overlay")
    cleric, goblin = await game.hero("Cleric", 10), await game.monster("Goblin", 7)
    vincent = await game.hero("Vincent", 4, 14, discipline=-20)
    for token, damage, hp, status in ((vincent, 8, -2, "unconscious"), (goblin, 17, -10, "dead")):
        await gm.midi_use(cleric, [token], {"fire": damage})
        await game.quiet()
        # The sheet shows 2 HP for a moment, and Midi takes the status off.
        await gm.midi_use(cleric, [token], {"healing": 2})
        await stands_at(game, token, hp)
        assert status in await gm.statuses(token)
    assert await gm.notifications() == []


async def hold_from_unconscious_on(game, writes):
    """Let the GM's writes land a batch at a time, until one places that status. Returns those held."""
    held = await writes.enter_async_context(game.world.holding_writes())
    while True:
        await held.wait_for(1)
        await game.world.settled()
        if "dnd5eunconscious" in str(held.operations):
            return held
        async with game.gm.frozen():
            await writes.aclose()
            held = await writes.enter_async_context(game.world.holding_writes())


@one_line
async def test_a_key_pressed_while_midis_status_is_on_its_way_does_not_place_it_twice(midi):
    game, gm = midi, midi.gm
    await game.execute("host")
    await gm.configure_midi(addDead="overlay")
    vincent = await game.hero("Vincent", 4, 14, discipline=-20)
    await game.quiet()
    async with contextlib.AsyncExitStack() as writes:
        async with holding_requests(gm):
            blow = asyncio.create_task(gm.type_in_hud_bar(vincent, "-8"))
            held = await hold_from_unconscious_on(game, writes)
            await gm.page.keyboard.press("Shift")

        async def has_placed_ours():
            return any(write["options"].get("suture") for write in held.operations)

        await eventually(has_placed_ours, True)
    await blow
    await game.quiet()
    assert await gm.notifications() == []
    assert {"unconscious", "suture-downed"} <= set(await gm.statuses(vincent))


async def temp_is(game, token, hp, temp):
    await stands_at(game, token, hp)
    await game.quiet()
    assert (await game.gm.hit_points(token))["temp"] == temp


@both_systems
@pytest.mark.parametrize(
    ("parts", "hp", "temp"),
    [
        ({"healing": 5}, 25, 0),
        ({"healing": 5, "temphp": 3}, 25, 3),
        ({"temphp": 3}, 20, 3),
        ({"fire": 0}, 20, 0),
    ],
    ids=["healing", "both", "temporary HP", "nothing"],
)
async def test_32_a_card_gives_its_own_temporary_hp_and_none_spent_since(midi, parts, hp, temp):
    game, gm = midi, midi.gm
    vincent = await game.hero("Vincent", 20, 30)
    await gm.configure_midi(autoApplyDamage="noCard")
    await gm.type_on_sheet(vincent, "temp", 8)
    card = await gm.midi_use(vincent, [vincent], parts)
    await gm.damage_from_card(vincent, {"fire": 8})
    await temp_is(game, vincent, 20, 0)
    await gm.midi_apply(card, vincent)
    await temp_is(game, vincent, hp, temp)
    await gm.midi_undo(card, vincent)
    await temp_is(game, vincent, 20, 0)
