"""An evening in a new dnd5e or pf2e world, with nothing configured but a spider's venom.

The campaign starts on `heroic`, where a blow of a quarter of maximum HP is felt: 11 for Brawn, 10 for Mercy,
9 for Wren, 7 for Ash and 15 for the ogre. Piercing then bleeds 1 a round, and bludgeoning or fire stuns.
"""

import re

import pytest
from playwright.async_api import expect

from tests.browser.checks import nothing_is_asked, stands_at
from tests.browser.game import eventually

WEEK = 7 * 24 * 3600
COUNT_CLICKS = """() => {
  window.clicksInSuture = [];
  document.addEventListener("click", ({ target, isTrusted }) => {
    const ours = target.closest("[class*=suture], [id*=suture], [data-tool*=suture]");
    if (isTrusted && (ours || target.textContent === "Carries…")) clicksInSuture.push(target.textContent);
  }, true);
}"""


async def foe(game, name, hp, type, weapon, *, count=1, ranged=False, **traits):
    actor = await game.gm.create_actor(name, hp, system=game.gm.creature(type, **traits))
    await game.gm.give_weapon(actor, weapon, ranged=ranged)
    return [await game.gm.place_token(actor, f"{name} {n + 1}" if count > 1 else name) for n in range(count)]


async def level_5(game, name, hp, owner, is_healer=False):
    """A healer is trained in Medicine, and has +4 for Wisdom."""
    hero = await game.hero(name, hp, owner=owner)
    if game.world.system == "dnd5e":
        sheet = {"abilities.wis.value": 18, "skills.med.value": 1} if is_healer else {}
        sheet["abilities.con.value"] = 14
    else:
        sheet = {"details.level.value": 5, "abilities.con.mod": 2, "skills.medicine.base": 11 * is_healer}
        sheet["saves.fortitude.value"] = 9
    await game.gm.update_actor(hero, {f"system.{path}": value for path, value in sheet.items()})
    return hero


async def carried(game, token):
    await game.quiet()
    shown = await game.show(token)
    return [each["id"] for each in shown["afflictions"]] + [each["name"] for each in shown["embedded"]]


@pytest.mark.parametrize("system", ["dnd5e", "pf2e"])
async def test_a_whole_evening_costs_five_clicks(start_game, system):
    game = await start_game(system=system, preset=None)
    gm, pat = game.gm, await game.world.join("Pat")
    brawn = await level_5(game, "Brawn", 44, "Pat")
    mercy = await level_5(game, "Mercy", 38, "Pat", is_healer=True)
    wren = await level_5(game, "Wren", 33, "Sam")
    ash = await level_5(game, "Ash", 27, "Kim")
    party = [brawn, mercy, wren, ash]
    await gm.give_kit(mercy)
    cure = "Lesser Restoration" if system == "dnd5e" else "Cleanse Affliction"
    await gm.give_item(mercy, cure, "spell")
    (zombie,) = await foe(game, "Zombie", 22, "undead", "Slam", immune=["poison"])
    archers = await foe(game, "Skeleton", 13, "undead", "Shortbow", count=2, ranged=True, immune=["poison"])
    (ogre,) = await foe(game, "Ogre", 59, "giant", "Greatclub", size="lg")
    (spider,) = await foe(game, "Giant Spider", 26, "beast", "Bite", size="lg")
    await gm.page.evaluate(COUNT_CLICKS)

    await game.carry(spider, "Viper Venom", item="Bite")
    await game.fight(brawn, ogre, archers[0], wren, spider, ash, archers[1], zombie, mercy)

    # Round 1. Each line of play is one combatant's turn.
    await gm.damage_from_card(zombie, {"piercing": 12})
    await stands_at(game, zombie, 10, bleeding=0)
    await game.turns()
    await gm.attack(ogre, "Greatclub", brawn, {"bludgeoning": 13})
    await stands_at(game, brawn, 31, stun=1)
    await game.turns()
    await gm.attack(archers[0], "Shortbow", wren, {"piercing": 9})
    await stands_at(game, wren, 24, bleeding=1)
    assert await carried(game, wren) == ["arrow"]
    await game.turns()
    await stands_at(game, wren, 23)
    await gm.damage_from_card(ogre, {"piercing": 16})
    await game.turns()
    await gm.attack(spider, "Bite", ash, {"piercing": 7})
    await stands_at(game, ash, 20, bleeding=1)
    has_venom = await carried(game, ash) == ["viper-venom"]
    await expect(game.cards().last).to_contain_text(f"{'Has' if has_venom else 'Resists'} Viper Venom")
    await game.turns()
    await stands_at(game, ash, 19)
    await gm.apply_to(await gm.use_item(ogre, "Greatclub", {"fire": 28}), ogre, zombie, archers[1])
    await stands_at(game, ogre, 15, bleeding=1, stun=1)
    assert [await gm.hp(each) for each in (zombie, archers[1])] == [0, 0]
    await turn_of(game, "Mercy")
    await healing_spell(game, ash, 6)
    await stands_at(game, ash, 25, bleeding=0)

    # Round 2.
    await turn_of(game, "Ogre")
    await stands_at(game, ogre, 14)
    await gm.attack(ogre, "Greatclub", mercy, {"bludgeoning": 9})
    await stands_at(game, mercy, 29, stun=0)
    await game.turns()
    await gm.attack(archers[0], "Shortbow", brawn, {"piercing": 5})
    await stands_at(game, brawn, 26, bleeding=0)
    await game.turns()
    await stands_at(game, wren, 22)
    await gm.damage_from_card(ogre, {"piercing": 17})
    await turn_of(game, "Mercy")
    await pat.use_item(mercy, cure, targets=[ash])
    await eventually(lambda: carried(game, ash), [])

    # Round 3.
    await turn_of(game, "Brawn")
    await gm.damage_from_card(archers[0], {"bludgeoning": 14})
    await turn_of(game, "Wren")
    await stands_at(game, wren, 21, bleeding=1)
    await gm.damage_from_card(spider, {"piercing": 26})
    await nothing_is_asked(game)
    await gm.end_combat()

    await game.cards().get_by_role("button", name="Patch everyone up").click()
    await eventually(lambda: carried(game, wren), [])
    for hero in party:
        shown = await game.show(hero)
        assert (shown["bleeding"], await gm.hp(hero)) == (0, shown["hp"])
        assert shown["hp"] > 0
    if system == "dnd5e":
        ((_, uses_left),) = await gm.kits(mercy)
        assert uses_left < 10
    await game.photograph(f"evening-{system}-aftermath")

    setting_out = await gm.world_time()
    await (await game.party()).get_by_role("button", name="Travel a week").click()
    await eventually(gm.world_time, setting_out + WEEK)
    for hero, hp in zip(party, (44, 38, 33, 27), strict=True):
        await stands_at(game, hero, hp, bleeding=0, stun=0, wounds=[], statuses=[])
    await game.photograph(f"evening-{system}-arrival")

    clicks = await gm.page.evaluate("() => clicksInSuture")
    assert len(clicks) == 5, clicks
    await expect(gm.page.get_by_text("Apply it yourself")).to_have_count(0)
    assert [each.text for each in await gm.notifications() if each.level != "info"] == []
    assert re.findall("viper|venom", "".join(pat.received).lower()) == []


async def turn_of(game, name):
    await game.turns()
    while (await game.gm.turn())[1] != name:
        await game.turns()


async def healing_spell(game, token, amount):
    if game.world.system == "dnd5e":
        await game.gm.damage_from_card(token, {"healing": amount})
    else:
        await game.gm.pf2e_heal(token, amount)
