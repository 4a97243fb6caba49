"""On the map: ticks that float, and icons that show how much and explain themselves."""

import pytest
from playwright.async_api import expect

from tests.browser.game import eventually

COUNTED = "modules/suture/icons/counted/{}.svg".format
BLEEDING = "Loses HP every round, until a healer stops it."


async def legend(client, token):
    await client.page.mouse.move(0, 0)
    await client.page.locator(f'.token[data-token-id="{token.id}"]').hover()
    return client.page.locator("#suture-legend")


@pytest.mark.parametrize(
    ("system", "on_ann", "on_orc", "orc_to_players"),
    [
        ("generic", "Bleeds 2", "Bleeds 2", []),
        ("pf2e", "Bleeds 2", "Bleeds 2", []),
        # dnd5e floats every change of HP itself, for everyone.
        ("dnd5e", "-2", "-2", ["-2"]),
    ],
)
async def test_a_tick_floats_once_for_those_who_may_see_it(
    start_game, system, on_ann, on_orc, orc_to_players
):
    game = await start_game(system=system)
    gm, pat = game.gm, await game.world.join("Pat")
    bo, ann, orc = await game.hero("Bo", 9), await game.hero("Ann", 60), await game.monster("Orc", 60)
    await game.fight(bo, ann, orc)
    await game.execute(f"hit {ann.actor_uuid} 10 pierce\nhit {orc.actor_uuid} 10 pierce")
    watchers = [(gm, ann), (pat, ann), (gm, orc), (pat, orc)]
    earlier = [len(await client.floated(token)) for client, token in watchers]
    writes = len(game.world.writes)
    await game.turns()
    await game.turns()

    async def floated():
        return [
            (await client.floated(token))[n:] for (client, token), n in zip(watchers, earlier, strict=True)
        ]

    await eventually(floated, [[on_ann], [on_ann], [on_orc], orc_to_players])
    assert not [write for write in game.world.writes[writes:] if write.type in ("ActiveEffect", "Item")]
    passed_on = [frame for frame in pat.received if '"ticks"' in frame]
    assert [ann.actor_uuid in frame for frame in passed_on] == [True]


@pytest.mark.parametrize("system", ["generic", "dnd5e", "pf2e"])
async def test_icons_count_for_the_party_and_explain_themselves_to_everyone(start_game, system):
    game = await start_game(system=system)
    gm, pat = game.gm, await game.world.join("Pat")
    ann, orc = await game.hero("Ann", 90), await game.monster("Orc", 90)
    await game.fight(ann, orc)
    await game.execute("\n".join(f"hit {each.actor_uuid} 10 pierce" for each in (ann, orc, orc)))
    assert await pat.icons(ann) == [COUNTED("bleeding-2")]
    await game.execute(f"hit {ann.actor_uuid} 5 pierce")
    assert await pat.icons(ann) == [COUNTED("bleeding-3")]
    assert await pat.run("src => fetch(src).then((reply) => reply.ok)", COUNTED("bleeding-3"))

    await expect(await legend(pat, ann)).to_have_text(f"Bleeding 3{BLEEDING}")
    await expect(await legend(pat, orc)).to_have_text(f"Bleeding{BLEEDING}")
    await expect(await legend(gm, orc)).to_have_text(f"Bleeding 4{BLEEDING}")
    assert not any("Bleeding 4" in frame or "bleeding-4" in frame for frame in pat.received)
    await game.photograph(f"icons-{system}")

    in_tracker = pat.page.locator(".token-effect").first
    await in_tracker.hover()
    await expect(in_tracker).to_have_attribute("data-tooltip-text", f"Bleeding 3: {BLEEDING}")
    await expect(pat.page.locator("#suture-legend")).to_have_count(0)
    described = """(uuid) => {
        const { effects, items } = fromUuidSync(uuid);
        return [...effects.map((e) => e.description), ...items.map((i) => i.system.description?.value)];
    }"""
    assert f"<p>{BLEEDING}</p>" in await pat.run(described, ann.actor_uuid)

    if system != "pf2e":
        hud = await gm.open_hud(orc)
        await hud.locator("[data-action=togglePalette]").click()
        control = hud.locator("[data-status-id=bleeding]")
        await control.hover()
        await expect(control).to_have_attribute("data-tooltip-text", f"Bleeding 4: {BLEEDING}")
