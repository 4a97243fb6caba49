import asyncio

import pytest
from attrs import evolve
from structlog.testing import capture_logs

from suture_bridge.server import daemon
from suture_bridge.server.house_file import HouseFile
from suture_kernel.errors import StorageError
from suture_kernel.storage.codec import default_codec

GOOD = "[bleed-stun.house.default_stats]\ncon = 17\n"
BROKEN = "[bleed-stun.house]\nround_secnds = 3\n"
RULEBOOK_CON = 10


@pytest.fixture
def file(site):
    return site.data / "house-rules.toml"


async def con(peer):
    return (await peer.execute("show Ann"))["results"][0]["stats"]["con"]


def notices(peer):
    return [frame["content"]["text"] for frame in peer.others if frame["header"]["msg_type"] == "notice"]


async def test_creating_editing_and_deleting_the_file_take_effect_without_a_restart(gm, file):
    file.write_text(GOOD)
    assert await con(gm) == 17
    file.write_text(GOOD.replace("17", "18"))
    assert await con(gm) == 18
    file.unlink()
    assert (await con(gm), notices(gm)) == (RULEBOOK_CON, [])


async def test_a_changed_comment_is_no_change_of_rules_and_so_does_not_stand_in_the_way_of_undo(gm, file):
    file.write_text(GOOD)
    await gm.execute("hit Ann 3")
    file.write_text(f"# Tougher folk\n{GOOD}speed = 4\n")
    assert (await gm.execute("undo"))["status"] == "ok"
    assert await gm.hp("Ann") == 14


async def test_a_broken_file_leaves_the_last_good_rules_and_is_told_once_to_everyone(site, gm, file):
    elsewhere = await site.program("another campaign")
    file.write_text(GOOD)
    assert (await gm.execute("show Nobody"))["status"] == "error"
    with capture_logs() as logged:
        file.write_text(BROKEN)
        assert [await con(gm), await con(gm)] == [17, 17]
        newcomer = await site.program()
        assert newcomer.others == []
        for peer in (elsewhere, newcomer):
            await peer.ask("kernel_info_request")
    (notice,) = notices(gm)
    assert "bleed-stun.house.round_secnds: Unknown key 'round_secnds'. Did you mean" in notice
    assert notices(elsewhere) == notices(newcomer) == [entry["event"] for entry in logged] == [notice]

    file.write_text("[bleed-stun")
    assert (await con(gm), len(notices(gm))) == (17, 2)
    file.write_text("")
    latecomer = await site.program()
    assert (await con(latecomer), notices(latecomer)) == (RULEBOOK_CON, [])


async def test_the_last_good_rules_survive_a_restart_with_an_unreadable_file(site, gm, file):
    file.write_text(GOOD)
    await con(gm)
    file.unlink()
    file.mkdir()
    await site.start()
    again = await site.program()
    assert await con(again) == 17
    assert notices(again)[0].startswith(f"Cannot read {file}")


async def test_an_idle_campaign_hears_of_an_edit_from_the_timer(site, gm, file, monkeypatch):
    monkeypatch.setattr(daemon, "PROMPT_SECONDS", 0.01)
    await site.start()
    idle = await site.program()
    file.write_text(GOOD)
    assert (await idle.receive("iopub"))["header"]["msg_type"] == "changed"
    file.write_text(BROKEN)
    assert (await idle.receive("iopub"))["header"]["msg_type"] == "notice"


async def test_a_named_file_that_goes_missing_is_an_error(tmp_path):
    named = tmp_path / "mine.toml"
    named.write_text(GOOD)
    house = HouseFile(tmp_path, named)
    assert await house.refresh() is None
    named.unlink()
    assert (await house.refresh()).startswith(f"Cannot read {named}")
    assert house.overlay is None


async def test_a_file_that_is_empty_for_an_instant_while_it_is_saved_changes_nothing(tmp_path):
    house = HouseFile(tmp_path, None)
    house.path.write_text(GOOD)
    await house.refresh()
    house.path.write_text("")
    asyncio.get_running_loop().call_soon(house.path.write_text, GOOD)
    await house.refresh()
    assert "17" in house.overlay


async def test_rules_that_a_campaign_cannot_take_do_not_stall_its_game(gm, file, monkeypatch):
    rulesets = default_codec().rulesets
    monkeypatch.setitem(
        rulesets._loaded, "bleed-stun", evolve(rulesets["bleed-stun"], reassess=lambda *_: 1 / 0)
    )
    file.write_text(GOOD.replace("17", "19"))
    assert [await con(gm), await con(gm)] == [RULEBOOK_CON, RULEBOOK_CON]
    (notice,) = notices(gm)
    assert "keeps its last good rules" in notice


async def test_a_second_daemon_is_kept_out_of_the_data_folder(site, gm):
    with pytest.raises(StorageError, match=r"already running.*--data"):
        async with daemon.running_daemon(site.data, 0, print):
            pass
    assert (site.data / "connection.json").exists()
    assert await gm.hp("Ann") == 14


async def test_an_edit_is_taken_while_a_players_save_is_open(gm, file):
    preferences = {"players_roll_saves": True}
    await gm.ask("configure_request", {"host": {}, "preferences": preferences})
    bob = {"patient": "bob", "name": "Bob", "party": True, "hidden": False, "hp": 10, "max_hp": 10}
    order = [{"id": each, "patient": each} for each in ("ann", "bob")]
    turn = {"combat": "fight", "round": 1, "current": "ann", "order": order, "readings": [bob]}
    await gm.ask("turn_request", turn)
    (step,) = (await gm.execute("hit Bob 10"))["steps"]
    assert step["story"]["saves"]
    file.write_text(GOOD)
    assert (await con(gm), notices(gm)) == (17, [])
