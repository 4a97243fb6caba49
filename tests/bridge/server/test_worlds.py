"""Connecting from a copy of a world, an older backup, or another version of the module."""

from importlib.metadata import version

import pytest

ANN = {"patient": "ann", "name": "Ann", "party": True, "hidden": False, "hp": 14, "max_hp": 14}


async def arrive(site, serial, id="keep", **more):
    return await site.handshake(token=site.local_token, world={"id": id, "serial": serial}, **more)


async def next_serial(peer, serial, *, written=False, id="keep"):
    reply = await peer.ask("serial_request", {"world": {"id": id, "serial": serial}, "written": written})
    return reply.get("serial") or reply["ename"]


@pytest.fixture
async def played(site):
    """The world's tab and its serial. Ann is bleeding in a fight, and her sheet is owed 6 HP of loss."""
    peer, _ = await arrive(site, "first")
    serial = await next_serial(peer, "first")
    await next_serial(peer, serial, written=True)
    await peer.ask("hit_request", {"patient": "ann", "amount": 5, "damage_type": "slash", "readings": [ANN]})
    order = [{"id": "c", "patient": "ann"}]
    await peer.ask("turn_request", {"combat": "fight", "round": 1, "current": "c", "order": order})
    return peer, serial


async def state(peer):
    return [await peer.ask("roster_request"), await peer.ask("outbox_request", {"patients": ["ann"]})]


@pytest.mark.parametrize(("id", "is_old", "cause"), [("keep-2", False, "copy"), ("keep", True, "backup")])
async def test_another_world_is_turned_away_and_the_campaign_is_untouched(site, played, id, is_old, cause):
    peer, serial = played
    before = await state(peer)
    stranger, reply = await arrive(site, "first" if is_old else serial, id)
    assert (reply["ename"], cause in reply["evalue"]) == ("WorldMismatch", True)
    await stranger.socket.wait_closed()
    assert (await state(peer), (await arrive(site, serial))[1]["status"]) == (before, "ok")


@pytest.mark.parametrize("had_written", [False, True])
async def test_a_tab_that_dies_between_the_two_steps_leaves_a_known_world(site, played, had_written):
    peer, old = played
    new = await next_serial(peer, old)
    await site.start()
    held, lost = (new, old) if had_written else (old, new)
    peer, reply = await arrive(site, held)
    assert reply["status"] == "ok"
    await next_serial(peer, await next_serial(peer, held), written=True)
    assert [(await arrive(site, each))[1]["ename"] for each in (held, lost)] == ["WorldMismatch"] * 2


async def test_adopting_keeps_the_injuries_and_takes_sheets_and_trackers_as_they_stand(site, played):
    original, serial = played
    peer, reply = await arrive(site, "other", "keep-2", adopt_world=True)
    roster, outbox = await state(peer)
    assert (reply["status"], roster["combats"], outbox["deliveries"][0]["delta"]) == ("ok", {}, 0)
    await peer.ask("report_request", {"readings": [ANN | {"hp": 3}]})
    (ann,) = (await peer.execute("show Ann"))["results"]
    assert (ann["hp"], ann["bleeding"]) == (3, 1)
    assert await next_serial(original, serial) == "WorldMismatch"
    assert (await arrive(site, serial))[1]["ename"] == "WorldMismatch"


async def test_a_module_of_another_version_is_told_both_and_opens_no_campaign(site):
    _, reply = await site.handshake(site.origin, pairing_code=site.codes[-1], module_version="0.0.0")
    assert reply["ename"] == "VersionMismatch"
    assert all(each in reply["evalue"] for each in ("0.0.0", version("suture")))
    _, again = await site.handshake(
        site.origin, token=reply["token"], module_version=version("suture"), create=False
    )
    assert again["ename"] == "UnknownCampaign"


async def test_a_daemon_left_running_through_an_upgrade_refuses_the_new_module(site, tmp_path, monkeypatch):
    installed = tmp_path / "upgraded/suture-99.0.0.dist-info"
    installed.mkdir(parents=True)
    (installed / "METADATA").write_text("Name: suture\nVersion: 99.0.0\n")
    monkeypatch.syspath_prepend(installed.parent)
    _, reply = await site.handshake(token=site.local_token, module_version=version("suture"))
    assert reply["ename"] == "VersionMismatch"
    assert "module is '99.0.0'" in reply["evalue"]
