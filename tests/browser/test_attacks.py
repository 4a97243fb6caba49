"""Attacks that carry something, arrows and cures, through dnd5e's and pf2e's own sheets and cards.

A sickness always takes hold against a Defense of 1. Heroic's step is a quarter of maximum HP.
"""

import re

import pytest
from playwright.async_api import expect

from tests.browser.checks import undo_last
from tests.browser.game import eventually
from tests.foundry_double import Quirks

WORLDS = {
    "dnd5e-5.0": {"system": "dnd5e", "system_version": "5.0"},
    "dnd5e-5.3": {"system": "dnd5e"},
    "dnd5e-6": {"system": "dnd5e", "system_version": 6, "generation": 14, "quirks": Quirks().flipped()},
    "pf2e": {"system": "pf2e"},
}
FRAIL = {"poison_defense": 1, "disease_defense": 1}


async def has(game, token, afflictions=(), objects=()):
    async def read():
        await game.quiet()
        shown = await game.show(token)
        return [each["id"] for each in shown["afflictions"]], [each["name"] for each in shown["embedded"]]

    await eventually(read, (list(afflictions), list(objects)))


async def pack(game, name, weapon, count=1, **details):
    """Unlinked tokens of one monster that has that weapon."""
    actor = await game.gm.create_actor(name, 26)
    await game.gm.give_weapon(actor, weapon, **details)
    return [await game.gm.place_token(actor) for _ in range(count)]


@pytest.mark.parametrize("world", WORLDS)
async def test_every_spiders_bite_poisons_in_secret_whoever_applies_it(start_game, world):
    game = await start_game(preset="heroic", **WORLDS[world])
    gm, pat = game.gm, await game.world.join("Pat")
    ann = await game.hero("Ann", 44, **FRAIL)
    first, second = await pack(game, "Spider", "Bite", count=2)
    await gm.give_weapon(second, "Leg")
    before = len(game.world.writes)
    await game.carry(first, "Viper Venom", item="Bite")
    assert game.world.writes[before:] == []

    await gm.attack(second, "Leg", ann, {"bludgeoning": 2})
    await has(game, ann)
    await pat.apply_to(await gm.use_item(second, "Bite", {"piercing": 3}), ann)
    await has(game, ann, ["viper-venom"])
    assert "Has Viper Venom" in (await gm.notifications())[-1].text
    await expect(game.cards()).to_have_count(0)
    assert re.findall("viper|venom", "".join(pat.received).lower()) == []
    await game.execute("undo")
    await has(game, ann)
    assert await gm.hp(ann) == 42


async def test_in_old_dnd5e_only_the_attacks_own_card_delivers(start_game):
    game = await start_game(system="dnd5e", system_version="5.2")
    gm, ann = game.gm, await game.hero("Ann", 44, **FRAIL)
    spider = await game.monster("Spider", 26)
    await gm.give_item(spider, "Bite", "weapon", ["attack", "save"])
    await game.carry(spider, "Viper Venom")
    await gm.attack(spider, "Bite", ann, {"poison": 3}, activity="save")
    await has(game, ann)
    bite = await gm.use_item(spider, "Bite", {"piercing": 3})
    await gm.open_tray(bite, [ann])
    await gm.page.locator(f'[data-message-id="{bite}"] .message-header').click()
    await gm.apply_damage(ann, [{"value": 2, "type": "fire"}])
    await has(game, ann)
    second = await game.world.join("Co-GM", gm=True)
    await second.apply_to(bite, ann)
    await has(game, ann, ["viper-venom"])


@pytest.mark.parametrize("world", ["dnd5e-5.3", "dnd5e-6", "pf2e"])
async def test_arrows_lodge_when_they_tell_and_poisoned_ones_reach_an_enemy(start_game, world):
    game = await start_game(preset="heroic", **WORLDS[world])
    gm, pat = game.gm, await game.world.join("Pat")
    ann, ogre = await game.hero("Ann", 44), await game.monster("Ogre", 59, **FRAIL)
    (archer,) = await pack(game, "Skeleton", "Shortbow", ranged=True)
    await gm.attack(archer, "Shortbow", ann, {"piercing": 5})
    await has(game, ann)
    await gm.attack(archer, "Shortbow", ann, {"piercing": 11})
    await has(game, ann, objects=["arrow"])

    kind = (
        {"range": 120, "group": "crossbow"} if world == "pf2e" else {"ammunition": {"type": "crossbowBolt"}}
    )
    await gm.give_item(ann, "Old Faithful", "weapon", ["attack"], **kind)
    await gm.give_item(ann, "Black Bolts", "consumable")
    await game.execute("carry black bolts cyanide")
    shot = await pat.use_item(ann, "Old Faithful", {"piercing": 6}, critical=True, ammunition="Black Bolts")
    taken = await gm.apply_to(shot, ogre)
    await has(game, ogre, ["cyanide"], ["bolt"])
    flags = await pat.run("uuid => fromUuidSync(uuid).flags.suture.write.details", ogre.actor_uuid)
    assert re.findall("sources|bolt", flags) == []
    await (gm.pf2e_undo(taken) if world == "pf2e" else undo_last(game))
    await has(game, ogre)


@pytest.mark.parametrize("line", ["13", "dnd5e-6"])
async def test_midi_delivers_once_and_its_card_takes_that_back(start_game, line):
    version = 6 if line == "dnd5e-6" else 5
    game = await start_game(
        system="dnd5e", system_version=version, modules={"midi-qol": line}, preset="heroic"
    )
    gm, pat = game.gm, await game.world.join("Pat")
    ann, ogre = await game.hero("Ann", 44), await game.monster("Ogre", 59, **FRAIL)
    await gm.give_weapon(ann, "Harpoon")
    await gm.run(
        """uuid => game.modules.get("suture").api
          .carry(fromUuidSync(uuid).items.contents[0], "cyanide", { lodges: "spear" })""",
        ann.actor_uuid,
    )
    card = await pat.midi_use(ann, [ogre], {"piercing": 6}, item="Harpoon")
    await has(game, ogre, ["cyanide"], ["spear"])
    await gm.midi_undo(card, ogre)
    await has(game, ogre)
    await gm.configure_midi(singleConcentrationRoll=False)
    await pat.midi_use(ann, [ogre], {"piercing": 6}, other={"fire": 2}, item="Harpoon")
    await has(game, ogre, ["cyanide"], ["spear"])
    assert await gm.hp(ogre) == 51

    await gm.give_item(ann, "Heal", "spell", ["heal"], identifier="heal")
    await pat.midi_use(ann, [ogre], {"healing": 70}, item="Heal")
    await has(game, ogre, objects=["spear"])
    await game.execute("expose Ogre cyanide")
    await has(game, ogre, ["cyanide"], ["spear"])
    await gm.give_item(ann, "Lesser Restoration", "spell", identifier="lesser-restoration")
    await pat.midi_use(ann, [ogre], {}, item="Lesser Restoration")
    await has(game, ogre, objects=["spear"])
    assert re.findall("cyanide", "".join(pat.received).lower()) == []


async def test_a_card_adds_to_its_wound_in_one_click_and_players_see_no_poison(game):
    pat = await game.world.join("Pat")
    ann = await game.hero("Ann", 44, **FRAIL)
    await game.hit(ann, 10, "pierce")
    card = game.cards()
    await expect(card.get_by_role("button", name="+ Cyanide")).to_have_count(0)
    await card.hover()
    await game.photograph("card-riders", game.gm.page.locator("#chat .chat-message").last)
    before = len(game.world.writes)
    await card.get_by_role("button", name="+ Cyanide").click()
    await has(game, ann, ["cyanide"])
    assert game.world.writes[before:] == []

    await card.hover()
    await card.get_by_role("button", name="+ Arrow").click()
    await expect(game.cards(pat)).to_contain_text("The arrow is stuck")
    await expect(card).to_contain_text("The arrow is stuck")
    await card.hover()
    await card.locator("[name=rider]").select_option(label="Take off: Cyanide")
    await has(game, ann, objects=["arrow"])
    assert "cyanide" not in "".join(pat.received).lower()


async def test_what_is_set_is_listed_named_in_a_typed_hit_and_removed(game):
    pat = await game.world.join("Pat")
    ann, spider = await game.hero("Ann", 44, **FRAIL), await game.monster("Giant Spider", 26)
    await expect((await pat.open_sheet(ann)).locator(".controls-dropdown")).not_to_contain_text("Carries")
    await game.carry(spider, "Viper Venom")
    await game.execute("carry Harpoon cholera lodges=spear")
    window = await game.carries(spider)
    await expect(window.get_by_role("button", pressed=True)).to_have_text("Viper Venom")
    await game.photograph("attack-window", window)
    for each in (window, game.gm.page.locator(".sheet")):
        await each.locator("[data-action=close]").click()

    palette = await game.palette(ann)
    await palette.locator("[name=hit]").fill("3")
    await palette.locator("[name=more]").select_option(label="With Giant Spider")
    await expect(palette.locator(".suture-said")).to_contain_text("with Giant Spider")
    await game.photograph("palette-with", palette)
    await palette.locator("[name=hit]").press("Enter")
    await has(game, ann, ["viper-venom"])
    await game.gm.close_hud()

    rows = (await game.party()).locator(".suture-attacks li")
    await rows.first.get_by_role("button", name="Remove").click()
    await expect(rows).to_have_text(["Harpoon: Cholera, Spear lodgesRemove"])


@pytest.mark.parametrize("world", ["dnd5e-5.0", "dnd5e-6", "pf2e"])
async def test_a_cure_reaches_its_target_unasked_and_tells_no_secret(start_game, world):
    game = await start_game(preset="heroic", **WORLDS[world])
    gm, pat = game.gm, await game.world.join("Pat")
    ann, bob = await game.hero("Ann", 44, **FRAIL), await game.hero("Bob", 44, owner="Sam", **FRAIL)
    ogre = await game.monster("Ogre", 59)
    await game.execute(
        "\n".join(f"expose {who} {what}" for who in ("Ann", "Bob") for what in ("cyanide", "cholera"))
    )
    if world == "pf2e":
        spell, potion = "Cleanse Affliction", "Antidote (Lesser)"
        await gm.give_item(ann, spell, "spell", slug="cleanse-affliction")
        await gm.give_item(ann, potion, "consumable", slug="antidote-lesser")
        for shown in (spell, potion):
            await pat.use_item(ann, shown, show=True)
    else:
        spell, potion = "Schwache Genesung", "Antitoxin"
        await gm.give_item(ann, spell, "spell", identifier="lesser-restoration")
        await gm.give_item(ann, potion, "consumable", type={"value": "potion"})
    await pat.use_item(ann, spell, targets=[bob])
    await has(game, bob)
    await has(game, ann, ["cyanide", "cholera"])
    await pat.use_item(ann, potion, targets=[ogre])
    await has(game, ann, ["cholera"])
    await expect(game.cards()).to_have_count(0)
    assert re.findall("cyanide|cholera", "".join(pat.received).lower()) == []

    if world != "pf2e":
        await gm.give_item(bob, "Spell Scroll: Heal", "consumable", ["heal"], identifier="spell-scroll")
        await gm.apply_to(await gm.use_item(bob, "Spell Scroll: Heal", {"healing": 70}), ann)
        await has(game, ann)
        await game.quiet()
        await expect(game.cards()).to_have_count(0)
