"""Setting up, the lease, and a daemon that comes and goes."""

import json
import shutil

import pytest
import trustme
from playwright.async_api import expect

from tests.browser.daemon import Daemon
from tests.browser.game import UNFOLD, eventually, link_state

SAFARI = "Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Safari/605.1.15"


def indicator(client):
    return client.page.locator("#suture-indicator")


async def test_nothing_is_touched_until_the_gm_has_finished_setting_up(start_game):
    game = await start_game(paired=False)
    gm, window = game.gm, game.gm.page.locator("#suture-setup")
    vincent = await game.hero("Vincent", 14)
    await window.get_by_text("It runs on another port").click()
    await window.locator("[name=address]").fill(game.daemon.url)
    await window.locator("[name=code]").fill("AAA-000")
    await window.get_by_role("button", name="Connect").click()
    await expect(window.get_by_role("alert")).to_contain_text("not the pairing code")
    await expect(indicator(gm)).to_have_attribute("data-state", "unpaired")
    await expect(window.locator("[aria-current=step], .suture-go")).to_have_text(["Connect", "Connect"])
    await game.photograph("pairing")

    await game.pair()
    await window.locator("[name=ruleset][value=old-school]").check()
    await expect(window.locator("[name=preset][value=d20]")).to_be_visible()
    await window.get_by_role("button", name="Next: confirm HP").click()
    await gm.set_hp(vincent, 4)
    await expect(window).to_contain_text("Suture reads Vincent as having 4 of 14 HP.")
    await game.photograph("first-run")
    assert await gm.run("uuid => fromUuidSync(uuid).flags", vincent.actor_uuid) == {}

    await window.get_by_role("button", name="Start using Suture").click()
    await game.connected()
    assert "bloodied" in (await game.show(vincent))["statuses"]


async def test_stopping_leaves_a_playable_world_and_starting_brings_the_charts_back(start_game):
    game = await start_game(system="dnd5e")
    gm, vincent = game.gm, await game.hero("Vincent", 40)
    await game.hit(vincent, 10, "slash", crit=True, at="left-leg")
    before = await gm.statuses(vincent)
    window = await game.setup_window(tab="Options")
    await window.get_by_role("button", name="Stop, and take").click()
    await eventually(lambda: gm.statuses(vincent), set())
    await eventually(lambda: gm.roll_bonus(vincent, "attack"), 0)
    assert (await gm.hp(vincent), await gm.speed(vincent)) == (30, 30)

    await window.get_by_role("button", name="Start using Suture").click()
    await eventually(lambda: gm.statuses(vincent), before)


async def test_the_token_stays_in_the_gms_browser(game):
    pat = await game.world.join("Pat")
    await game.hit(await game.hero("Vincent", 14), 5, "slash")
    token = await game.gm.run("() => game.settings.get('suture', 'token')")
    assert len(token) > 30
    assert not any(token in frame for frame in pat.received)
    await expect(pat.page.locator("#suture-setup, #suture-indicator")).to_have_count(0)


@pytest.mark.parametrize(("choice", "hp", "afterwards"), [("Apply them", 19, 17), ("Skip them", 25, 23)])
@pytest.mark.parametrize(("move", "shown"), [("nextTurn()", 28), ("update({ round: 2 })", 30)])
async def test_a_tick_that_was_recorded_counts_once_and_missed_turns_are_offered(
    game, choice, hp, afterwards, move, shown
):
    """Next Turn writes the tick from the forecast. A round that a macro sets waits for the answer."""
    gm = game.gm
    vincent = await game.hero("Vincent", 40)
    await game.fight(vincent)
    await game.hit(vincent, 10, "pierce")
    chart = await game.chart(vincent)
    # A request that is still on its way would drop the forecast.
    await game.quiet()

    # The daemon records the tick, and its answer never arrives.
    await gm.run(
        """() => {
          const { send } = WebSocket.prototype;
          WebSocket.prototype.send = function (frame) {
            send.call(this, frame);
            if (typeof frame === "string") return;
            if (!new TextDecoder().decode(frame).includes("turn_request")) return;
            this.close();
            window.WebSocket = class { constructor() { throw new Error("No route"); } };
          };
        }"""
    )
    await gm.run(f"() => game.combat.{move}.then(() => {{}})")
    await eventually(lambda: hp_on_chart(game, vincent), 28)
    await eventually(lambda: gm.hp(vincent), shown)
    await game.daemon.kill()
    await expect(chart).to_contain_text("may be out of date")
    await game.photograph("daemon-away")
    await chart.locator("[data-action=close]").click()
    for _ in range(3):
        await gm.next_turn()
    await gm.set_hp(vincent, shown - 3)
    await gm.reload()
    await expect(indicator(gm)).to_have_attribute("data-state", "away")
    assert await gm.notifications() == []

    await game.daemon.start()
    await expect(indicator(gm)).to_have_attribute("data-state", "deciding")
    window = await game.setup_window()
    await expect(window).to_contain_text("Turn changes: 3. Changes of HP: 1.")
    await game.photograph("missed")
    assert await gm.hp(vincent) == shown - 3
    await window.get_by_role("button", name=choice).click()
    await window.get_by_role("button", name="Done").click()
    await eventually(lambda: gm.hp(vincent), hp)
    await game.turns()
    assert (await gm.hp(vincent), await hp_on_chart(game, vincent)) == (afterwards, afterwards)


async def hp_on_chart(game, token):
    return (await game.show(token))["hp"]


async def test_two_tabs_of_one_gm_tick_once_and_hand_over(game):
    first, second = game.gm, await game.world.join("Gamemaster", gm=True)
    brawn, vincent = await game.hero("Brawn", 20), await game.hero("Vincent", 30)
    await game.fight(brawn, vincent)
    await game.hit(vincent, 10, "pierce", client=second)
    await game.turns()
    assert (await first.hp(vincent), await game.cards(first).count()) == (18, 2)
    await expect(game.cards(second).last).to_contain_text("20 → 18 HP")

    await first.close()
    game.gm = second
    await game.quiet()
    await game.turns(2)
    await eventually(lambda: second.hp(vincent), 16)


async def test_a_frozen_tab_loses_the_lease_and_repeats_nothing_when_it_thaws(game):
    first, second = game.gm, await game.world.join("Gamemaster", gm=True)
    vincent = await game.hero("Vincent", 30)
    await game.fight(vincent)
    await game.hit(vincent, 10, "pierce")
    game.gm = second
    async with first.frozen():
        await second.next_turn()
        await eventually(lambda: second.hp(vincent), 18, patience=40)
        await game.turns()
    await game.turns()
    assert (await first.hp(vincent), await hp_on_chart(game, vincent), await game.cards().count()) == (
        14,
        14,
        4,
    )


@pytest.mark.parametrize("second_has", ["no daemon", "a daemon of their own", "the same daemon"])
async def test_two_gms_tick_once_and_turns_are_held_if_the_one_left_cannot_reach_the_campaign(
    game, second_has, tmp_path
):
    first, second = game.gm, await game.world.join("Co-GM", gm=True)
    own = Daemon(tmp_path / "own")
    await own.start()
    try:
        if second_has != "no daemon":
            await game.setup_window(second)
            window = await game.pair(second, own if second_has == "a daemon of their own" else game.daemon)
            await window.get_by_role("button", name="Done").click()
        vincent = await game.hero("Vincent", 30)
        await game.fight(vincent)
        await game.hit(vincent, 10, "pierce", client=second)
        await second.next_turn()
        await game.quiet()
        assert await second.hp(vincent) == 18
        await expect(game.cards(second).last).to_contain_text("20 → 18 HP")

        await first.close()
        game.gm = second
        state = {"no daemon": "unpaired", "a daemon of their own": "missing"}.get(second_has, "connected")
        await expect(indicator(second)).to_have_attribute("data-state", state)
        await second.next_turn()
        if state != "connected":
            assert "turns are held" in await indicator(second).get_attribute("title")
            assert await second.hp(vincent) == 18
            game.gm = await game.world.join("Gamemaster", gm=True)
        await eventually(lambda: second.hp(vincent), 16)
    finally:
        await own.kill()


async def test_a_daemon_without_the_worlds_campaign_is_not_used_unasked(game):
    gm = game.gm
    vincent = await game.hero("Vincent", 14)
    await game.hit(vincent, 10, "pierce")
    await game.daemon.kill()
    shutil.rmtree(game.daemon.data / "campaigns")
    await game.daemon.start()

    await gm.open_settings_menu("suture.setup")
    window = gm.page.locator("#suture-setup")
    await expect(window).to_contain_text("does not have this world's campaign")
    assert list((game.daemon.data / "campaigns").iterdir()) == []

    await window.get_by_role("button", name="Start an empty campaign").click()
    await window.get_by_role("button", name="Yes, ").click()
    await game.connected()
    await window.get_by_role("button", name="Done").click()
    await game.hit(vincent, 1, "fire")
    assert (await gm.hp(vincent), await gm.statuses(vincent)) == (3, set())


@pytest.mark.parametrize("kind", ["copy", "backup between games", "backup during a game"])
async def test_a_copy_or_an_older_backup_is_noticed_and_changes_nothing_until_the_gm_chooses(game, kind):
    gm = game.gm
    vincent = await game.hero("Vincent", 30)
    await game.hit(vincent, 5, "slash")
    backup = game.world.snapshot()
    if kind == "backup between games":
        await gm.reload()
        await game.connected()
    await game.hit(vincent, 4, "fire")
    real = await game.show(vincent)

    await game.world.restore(backup, world_id="a-copy" if kind == "copy" else None)
    await expect(indicator(gm)).to_have_attribute("data-state", "mismatch")
    await gm.set_hp(vincent, 24)
    assert (await game.show(vincent), await gm.hp(vincent)) == (real, 24)

    window = await game.setup_window()
    await game.photograph("mismatch")
    await window.get_by_role("button", name="Carry the campaign on").click()
    await window.get_by_role("button", name="Yes, ").click()
    await game.connected()
    await gm.reload()
    await game.connected()
    shown = await game.show(vincent)
    assert (shown["hp"], shown["bleeding"], await gm.hp(vincent)) == (24, 1, 24)


@pytest.mark.parametrize(
    "replace",
    [
        pytest.param("actor.update(source, { diff: false, recursive: false, noHook: true })", id="over"),
        pytest.param("actor.delete().then(() => Actor.create(source, { keepId: true }))", id="anew"),
    ],
)
async def test_an_actor_imported_during_an_outage_is_no_older_backup(game, replace):
    gm, vincent = game.gm, await game.hero("Vincent", 30)
    exported = await gm.run(
        "uuid => { const { effects, items, ...source } = fromUuidSync(uuid).toObject(); return source; }",
        vincent.actor_uuid,
    )
    await game.hit(vincent, 4, "fire")
    await game.daemon.kill()
    await eventually(lambda: link_state(gm), "away")
    await gm.run(
        f"async ([uuid, source]) => {{ const actor = fromUuidSync(uuid); await {replace}; }}",
        [vincent.actor_uuid, exported],
    )
    await gm.reload()
    await game.daemon.start()
    await eventually(lambda: link_state(gm), "connected", patience=10)
    await game.hit(vincent, 1, "fire")
    assert (await gm.hp(vincent), await hp_on_chart(game, vincent)) == (29, 29)


async def test_a_tab_that_has_yet_to_hear_of_our_last_write_stops_asking_once_it_does(game):
    gm, vincent = game.gm, await game.hero("Vincent", 30)
    before = game.world.snapshot()
    await game.hit(vincent, 4, "fire")
    flags = await gm.run("uuid => fromUuidSync(uuid).flags", vincent.actor_uuid)
    await game.world.restore(before)
    await eventually(lambda: link_state(gm), "mismatch")
    await gm.run(
        "async ([uuid, changes]) => void (await fromUuidSync(uuid).update(changes, { noHook: true }))",
        [vincent.actor_uuid, {"flags": flags, "system.health.value": 26}],
    )
    await eventually(lambda: link_state(gm), "connected", patience=10)
    assert (await gm.hp(vincent), await hp_on_chart(game, vincent)) == (26, 26)


async def test_a_copy_carried_on_in_mid_fight_does_not_pay_for_its_turn_again(game):
    gm, vincent = game.gm, await game.hero("Vincent", 30)
    await game.hit(vincent, 5, "slash")
    await game.fight(vincent)
    assert await gm.hp(vincent) == 24

    await game.world.restore(game.world.snapshot(), world_id="a-copy")
    await expect(indicator(gm)).to_have_attribute("data-state", "mismatch")
    window = await game.setup_window()
    await window.get_by_role("button", name="Carry the campaign on").click()
    await window.get_by_role("button", name="Yes, ").click()
    await game.connected()
    await game.quiet()
    assert await gm.hp(vincent) == 24
    await game.turns()
    assert await gm.hp(vincent) == 23


async def test_a_hosted_world_names_the_permission_and_connects_once_it_is_given(start_game):
    game = await start_game(paired=False, hosted="https")
    gm, pat = game.gm, await game.world.join("Pat")
    sockets = []
    pat.page.on("websocket", lambda socket: sockets.append(socket.url))
    await gm.allow_local_network(True)
    await game.set_up()

    await gm.allow_local_network(False)
    await gm.reload()
    await pat.reload()
    await expect(indicator(gm)).to_have_attribute("data-state", "away")
    await expect(await game.setup_window()).to_contain_text("Local network access")
    await gm.allow_local_network(True)
    await game.connected()
    assert sockets
    assert not any(f":{game.daemon.port}" in url for url in sockets)


@pytest.mark.parametrize(
    ("world", "help"),
    [
        ({}, "Start the Suture daemon on this computer"),
        ({"hosted": "http"}, "public game on plain http"),
        ({"hosted": "https", "user_agent": SAFARI}, "Safari does not let"),
    ],
)
async def test_the_help_names_the_likely_cause_of_silence(start_game, world, help):
    game = await start_game(paired=False, **world)
    await game.daemon.kill()
    window = game.gm.page.locator("#suture-setup")
    await window.get_by_text("It runs on another port").click()
    await window.locator("[name=address]").fill(game.daemon.url)
    await window.locator("[name=code]").fill("ABC-234")
    await window.get_by_role("button", name="Connect").click()
    await expect(window.get_by_role("alert")).to_contain_text(help)


async def test_a_module_of_another_version_is_told_what_to_do(start_game, module_dir, tmp_path):
    other = shutil.copytree(module_dir, tmp_path / "suture")
    version = json.loads((other / "module.json").read_text(encoding="utf-8"))["version"]
    script = other / "suture.js"
    script.write_text(script.read_text(encoding="utf-8").replace(f'"{version}"', '"0.0.1"'), encoding="utf-8")
    game = await start_game(paired=False, module=other)
    window = await game.pair()
    await expect(window.get_by_role("alert")).to_contain_text("the module is '0.0.1'")
    await expect(window.get_by_role("alert")).to_contain_text("suture install-module")


async def test_an_https_world_speaks_ws_to_loopback_and_wss_to_anything_else(start_game, tmp_path):
    game = await start_game(paired=False, hosted="https")
    gm = game.gm
    await gm.allow_local_network(True)

    def address():
        return gm.run("() => game.settings.get('suture', 'address')")

    await game.pair(address=f"127.0.0.1:{game.daemon.port}")
    await eventually(address, game.daemon.url)

    # The test browser resolves this name to loopback, and takes any certificate.
    certificate = tmp_path / "daemon.pem"
    trustme.CA().issue_cert("foundry.test").private_key_and_cert_chain_pem.write_to_path(certificate)
    await game.daemon.kill()
    await game.daemon.start("--certificate", certificate)
    await game.pair(address=f"foundry.test:{game.daemon.port}")
    await eventually(address, f"wss://foundry.test:{game.daemon.port}")
    await game.connected()

    await game.daemon.kill()
    await game.daemon.start("--certificate", certificate)
    await game.connected()
    await game.daemon.kill()
    await expect(indicator(gm)).to_have_attribute("data-state", "away")
    window = gm.page.locator("#suture-setup")
    await window.locator("[name=address]").evaluate(UNFOLD)
    await window.locator("[name=address]").fill(f"wss://127.0.0.1:{game.daemon.port}/typed")
    await window.get_by_role("button", name="Connect").click()
    await expect(window.get_by_role("alert")).to_contain_text(f"at wss://127.0.0.1:{game.daemon.port}/typed.")


async def test_retries_never_repeat_an_address_which_firefox_would_hold_back(game):
    tried = []
    game.gm.page.on("websocket", lambda socket: tried.append(socket.url))
    await game.daemon.kill()

    async def has_tried_thrice():
        return len(tried) >= 3

    await eventually(has_tried_thrice, True)
    await game.daemon.start()
    await game.connected()
    assert len(set(tried)) == len(tried)
    assert all(url.startswith(f"{game.daemon.url}/") for url in tried)


async def test_a_nearly_full_backlog_is_not_dropped_to_make_room_for_comparing_the_sheets(game):
    gm, vincent = game.gm, await game.hero("Vincent", 400)
    await game.fight(vincent)
    await game.hit(vincent, 5, "slash")
    await game.daemon.kill()
    await expect(indicator(gm)).to_have_attribute("data-state", "away")
    await gm.run("async () => { for (let turn = 0; turn < 299; turn++) await game.combat.nextTurn(); }")

    await game.daemon.start()
    await expect(indicator(gm)).to_have_attribute("data-state", "deciding")
    await (await game.setup_window()).get_by_role("button", name="Apply them").click()
    await eventually(lambda: gm.hp(vincent), 400 - 5 - 299, patience=90)


async def test_a_write_that_fails_is_tried_again(game):
    gm, vincent = game.gm, await game.hero("Vincent", 14)
    await game.palette(vincent)
    await gm.run(
        """(uuid) => {
          const actor = foundry.utils.fromUuidSync(uuid);
          actor.update = () => {
            delete actor.update;
            throw new Error("Another module is in the way");
          };
        }""",
        vincent.actor_uuid,
    )
    await game.execute(f"hit {vincent.actor_uuid} 3")
    assert await gm.hp(vincent) == 11
    (warning,) = await gm.notifications()
    assert "Another module is in the way" in warning.text
    gm.errors.clear()
