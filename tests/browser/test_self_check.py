"""The self-check under Set-up: it passes, it can fail, and nobody else notices it."""

import pytest
from playwright.async_api import expect

from tests.browser.game import eventually
from tests.foundry_double import Quirks

TYPED_HIT = "A hit from the game system's card arrives with its type"
CRITICAL = "A critical arrives as one"
HEALING = "Healing from the game system's card arrives as healing"
OVERKILL = "The game system's damage arrives whole, past 0 HP"
BAR_ENTRY = "Damage typed into a token's bar arrives as a hit"
WRITE = "The sheet takes what Suture writes to its HP"
PENALTIES = "Penalties reach the sheet, and are not read back as stats"
SKULL = "A skull that the GM has placed stays when Suture writes HP"
DIRECTION = "Next Turn and Previous Turn say which way they went"
NEED_AN_ADAPTER = {TYPED_HIT, CRITICAL, HEALING, OVERKILL, PENALTIES}

WORLDS = {
    "dnd5e": {"system": "dnd5e", "generation": 14, "system_version": 6, "quirks": Quirks().flipped()},
    "midi-qol": {"system": "dnd5e", "modules": ["midi-qol"]},
    "pf2e": {"system": "pf2e"},
    "custom-system-builder": {"system": "custom-system-builder"},
    "swade": {"system": "swade"},
}

WATCH_SCREEN = """() => {
  window.drawn = [];
  const note = ({ addedNodes }) => drawn.push(...[...addedNodes].map((node) => node.textContent));
  const observer = new MutationObserver((changes) => changes.forEach(note));
  observer.observe(document, { childList: true, subtree: true });
}"""

# Each fault names a method of the actor, and what runs ahead of it on the `given` arguments.
LOSES_WRITES = (
    "update",
    "if (given[1]?.suture) for (const key in given[0]) if (/^system/.test(key)) delete given[0][key];",
)
IGNORES_BAR = ("modifyTokenAttribute", "return this;")
FAULTS = {
    "dnd5e": {
        TYPED_HIT: ("calculateDamage", "if (given[0][0].type === 'piercing') given[0][0].type = 'cold';"),
        CRITICAL: ("calculateDamage", "delete given[1].origin;"),
        HEALING: ("calculateDamage", "if (given[0][0].type === 'healing') given[0] = [{ value: -1 }];"),
        OVERKILL: (
            "calculateDamage",
            "given[0][0].value = Math.min(given[0][0].value, this.system.attributes.hp.value);",
        ),
    },
    "pf2e": {
        TYPED_HIT: ("applyDamage", "given[0].damage = given[0].damage.total ?? given[0].damage;"),
        CRITICAL: ("applyDamage", "given[0].rollOptions?.clear();"),
        HEALING: ("applyDamage", "if (given[0].damage < 0) given[0].final = true;"),
        # A release that no longer asks `isDead`, and answers a moment later.
        SKULL: (
            "_onUpdate",
            """if (given[0].system?.attributes?.hp?.value > 0 && this.statuses.has("dead")) {
              setTimeout(() => this.toggleStatusEffect("dead", { active: false }), 100);
            }""",
        ),
    },
}


async def world_with_an_ogre(start_game, name):
    game = await start_game(paired=False, **WORLDS[name])
    await game.monster("Ogre", 0 if name == "swade" else 59, 3 if name == "swade" else 59)
    await game.set_up()
    if name == "midi-qol":
        await game.gm.configure_midi(addDead="overlay")
    return game


async def self_check(game, meanwhile=None):
    """What failed, and what was not tried."""
    window = await game.setup_window(tab="Self-check")
    await window.get_by_role("button", name="Run the self-check").click()
    if meanwhile:
        await meanwhile()
    report = window.locator("textarea")
    await eventually(lambda: report.evaluate("area => area.value.includes('Not tried')"), True, patience=40)
    await game.quiet()
    verdicts = [line.rpartition(": ") for line in (await report.input_value()).splitlines()]
    assert sum(verdict == "ok" for verdict, _, _ in verdicts) > 10
    failed, not_tried = (
        {probe for verdict, _, probe in verdicts if verdict.startswith(wanted)}
        for wanted in ("FAILED", "not tried")
    )
    summary = window.locator(".suture-verdict")
    assert set(await summary.locator("li").all_inner_texts()) == failed
    await expect(summary).to_contain_text("did not work" if failed else "checks passed")
    return failed, not_tried


@pytest.mark.parametrize("name", WORLDS)
async def test_it_passes_leaves_the_world_as_it_was_and_shows_players_nothing(start_game, name):
    game = await world_with_an_ogre(start_game, name)
    pat = await game.world.join("Pat")
    await game.gm.advance_time(1)
    await game.quiet()
    await pat.page.evaluate(WATCH_SCREEN)
    before = game.world.snapshot()

    not_tried = set() if name in (*FAULTS, "midi-qol") else NEED_AN_ADAPTER
    assert await self_check(game) == (set(), not_tried if name == "pf2e" else not_tried | {SKULL})
    await game.photograph("self-check")
    assert game.world.snapshot() == before
    assert (await game.daemon.request(game.campaign, "roster_request"))["patients"] == []
    assert [text for text in await pat.page.evaluate("drawn") if "self-check" in text] == []
    assert (await pat.notifications(), await game.gm.notifications()) == ([], [])


@pytest.mark.parametrize("name", WORLDS)
async def test_each_probe_fails_where_the_game_system_misbehaves(start_game, name):
    game = await world_with_an_ogre(start_game, name)
    faults = FAULTS.get(game.world.system, {}) | {BAR_ENTRY: IGNORES_BAR, WRITE: LOSES_WRITES}
    for probe, (method, fault) in faults.items():
        await game.gm.run(
            f"""() => {{
              const {{ prototype }} = CONFIG.Actor.documentClass;
              const real = prototype.{method};
              prototype.{method} = function (...given) {{ {fault} return real.apply(this, given); }};
              window.mend = () => {{ prototype.{method} = real; }};
            }}"""
        )
        assert (await self_check(game))[0] == {probe}
        await game.gm.run("() => mend()")


async def test_it_notices_a_wrong_assumption_about_foundry(game):
    await game.monster("Ogre", 59)
    await game.gm.run(
        "() => void Hooks.on('preUpdateCombat', (_, __, options) => { delete options.direction; })"
    )
    assert (await self_check(game))[0] == {DIRECTION}


async def test_what_the_gm_says_while_it_runs_stays_in_the_chat(game):
    await game.monster("Ogre", 59)
    await self_check(game, meanwhile=lambda: game.gm.say("One moment"))
    await expect(game.gm.page.locator("#chat .chat-message")).to_contain_text(["One moment"])
