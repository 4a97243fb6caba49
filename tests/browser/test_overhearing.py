"""What a player could learn from the console."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.checks import stands_at
from tests.browser.game import API, eventually, link_state
from tests.foundry_double import Quirks


def packets(client):
    frames = map(json.loads, client.received)
    return [frame["data"] for frame in frames if frame["kind"] == "emitted"]


@pytest.mark.parametrize("holder_reloads", [False, True])
@pytest.mark.parametrize("leaky", [False, True])
async def test_a_co_gm_is_relayed_only_where_players_cannot_overhear(start_game, leaky, holder_reloads):
    game = await start_game(quirks=Quirks(socket_ignores_recipients=leaky))
    spy = await game.monster("Morvane", 8765, hidden=True)
    second = await game.world.join("Co-GM", gm=True)
    if holder_reloads:
        await game.gm.reload()
        await game.connected()
    pat = await game.world.join("Pat")

    await game.hit(spy, 10, "pierce")
    await eventually(lambda: link_state(second), "unpaired" if leaky else "relayed")
    await second.run(f"args => ({API})(args).catch(() => {{}})", ["hit", spy.actor_uuid, 5, "fire"])
    await game.quiet()
    assert await second.hp(spy) == (8755 if leaky else 8750)
    assert {packet["kind"] for packet in packets(pat)} <= {"holder", "daemon", "hello", "probing", "probe"}
    assert {tuple(packet) for packet in packets(pat) if packet["kind"] == "daemon"} == {("kind", "state")}


@pytest.mark.parametrize("system", ["generic", "dnd5e", "pf2e"])
async def test_a_hidden_token_carries_only_its_icons_and_the_hp_that_foundry_sends(start_game, system):
    game = await start_game(system=system, own_rules=True)
    gm, pat = game.gm, await game.world.join("Pat")
    spy = await game.monster("Morvane", 9, hidden=True)
    await game.fight(spy)
    pat.received.clear()
    before = len(game.world.writes)
    await game.execute(f"expose {spy.actor_uuid} cholera")
    assert game.world.writes[before:] == []

    await game.hit(spy, 5, "pierce")
    await game.turns()
    await game.hit(spy, 7654, "slash", crit=True, at="left-leg")
    assert ((await game.show(spy))["hp"] < -7000, await gm.hp(spy)) == (True, 0)

    heard = "".join(pat.received).lower()
    assert "suture" in heard
    secrets = ("cholera", "pierce", "slash", "left-leg", "left leg", ":7654", ":-765", "chatmessage")
    assert ([secret for secret in secrets if secret in heard], packets(pat)) == ([], [])
    flags = await pat.run("uuid => fromUuidSync(uuid).flags.suture", spy.actor_uuid)
    for mark in flags.values():
        told = {key: value for key, value in json.loads(mark["details"]).items() if value}
        assert set(told) == {"actor", "after", "old", "old_max", "revision", "inherited_hp"}
        assert (told["old"], told["old_max"]) == (3, 9)


@pytest.mark.parametrize(
    ("applied_by", "leaky", "charted"),
    [
        ("the holder", True, (-3, 2, 1)),
        ("a co-GM", False, (-3, 2, 1)),
        # With no private way to tell it, it is a hit of what the sheet lost, with no type yet.
        ("a co-GM", True, (0, 0, 0)),
    ],
)
async def test_what_the_system_knew_of_a_hit_on_an_enemy_stays_with_the_gms(
    start_game, applied_by, leaky, charted
):
    game = await start_game(system="dnd5e", own_rules=True, quirks=Quirks(socket_ignores_recipients=leaky))
    gm = game.gm if applied_by == "the holder" else await game.world.join("Co-GM", gm=True)
    pat = await game.world.join("Pat")
    for hidden in (True, False):
        enemy = await game.monster("Morvane", 7, 40, hidden=hidden, con=20)
        await gm.damage_from_card(enemy, {"piercing": 10}, critical=True)
        await game.quiet()
        shown = await game.show(enemy)
        assert (shown["hp"], shown["bleeding"], len(shown["wounds"])) == charted
    # The roll's own message is Foundry's, and does not say whom it hit.
    heard = "".join(frame for frame in pat.received if '"type": "ChatMessage"' not in frame)
    assert "suture" in heard
    assert re.findall(r'piercing|critical\\*": ?true|damage\\*": ?10', heard) == []


@pytest.mark.parametrize("line", ["13", "dnd5e-6"])
async def test_midis_hit_its_undo_and_its_apply_tell_players_no_more_than_midi_does(start_game, line):
    version = 6 if line == "dnd5e-6" else 5
    game = await start_game(system="dnd5e", system_version=version, modules={"midi-qol": line})
    gm, pat = game.gm, await game.world.join("Pat")
    orc, spy = await game.monster("Orc", 9), await game.monster("Morvane", 40, hidden=True)
    card = await gm.midi_use(orc, [spy], {"piercing": 10}, critical=True)
    await gm.midi_undo(card, spy)
    await gm.midi_apply(card, spy)
    await stands_at(game, spy, 30, bleeding=2, wounds=[2])
    # Midi's own card reaches every browser, with the types and the critical.
    heard = "".join(frame for frame in pat.received if '"type": "ChatMessage"' not in frame)
    assert "suture" in heard
    # A mark is JSON within JSON, so its quotes are escaped.
    assert re.findall(r'sutureCause|piercing|critical\\":true|damage\\":10', heard) == []


async def test_a_handover_names_two_actors_and_nothing_that_ails_them(start_game):
    game = await start_game(system="dnd5e")
    gm, pat = game.gm, await game.world.join("Pat")
    spy = await game.monster("Morvane", 40, hidden=True, disease_defense=1)
    pat.received.clear()
    await game.hit(spy, 10, "pierce", crit=True, at="left-leg")
    await game.execute(f"expose {spy.actor_uuid} cholera")
    await gm.copy(spy)
    linked = await gm.link_token(await gm.paste())
    wolf = await gm.transform(linked, await gm.create_actor("Wolf", 11))
    await stands_at(game, wolf, 40, bleeding=2)
    assert len((await game.show(wolf))["afflictions"]) == 1

    heard = "".join(pat.received).lower()
    assert "suturehandovers" in heard
    assert re.findall(r"cholera|pierce|left.leg|chatmessage", heard) == []


@pytest.mark.parametrize("leaky", [False, True])
async def test_a_players_chart_reaches_no_other_player(start_game, leaky):
    game = await start_game(quirks=Quirks(socket_ignores_recipients=leaky))
    pat, sam = await game.world.join("Pat"), await game.world.join("Sam")
    vincent = await game.hero("Vincent", 8765)
    await game.hit(vincent, 10, "pierce")
    chart = await game.chart(vincent, pat)
    await expect(chart.locator("[data-treatment=stop-bleeding]")).to_be_enabled()
    assert "8755" not in json.dumps(packets(sam))
    await expect(chart).to_contain_text("Ask the GM" if leaky else "8755 / 8765")

    await game.gm.update_token(vincent, {"hidden": True})
    await game.hit(vincent, 15, "slash", at="left-foot")
    await expect(chart).to_contain_text("hidden character" if leaky else re.compile("left foot", re.I))
    assert "left foot" not in json.dumps(packets(sam)).lower()


@pytest.mark.parametrize("leaky", [False, True])
async def test_a_turns_notice_and_an_enemys_tick_reach_no_other_player(start_game, leaky):
    game = await start_game(quirks=Quirks(socket_ignores_recipients=leaky))
    pat, sam = await game.world.join("Pat"), await game.world.join("Sam")
    vincent, ogre = await game.hero("Vincent", 8765), await game.monster("Ogre", 90)
    await game.hit(vincent, 10, "pierce")
    await game.hit(ogre, 35, "pierce")
    await game.fight(ogre, vincent)
    await game.turns()

    async def notices():
        replies = (each.get("reply", {}) for each in packets(pat))
        return [bool(each["notice"]) for each in replies if "notice" in each]

    await eventually(notices, [not leaky])
    overheard = json.dumps(packets(sam))
    assert "Bleeds 2" in overheard
    assert re.findall(r"\b87[56]\d\b|Bleeds 7", overheard) == []
