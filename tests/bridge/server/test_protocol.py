import tomllib

import msgpack
import pytest

READING = {"patient": "bob", "name": "Bob", "party": True, "hidden": False, "hp": 9}


async def test_a_reply_is_shaped_like_jupyters_and_unknown_fields_are_ignored(gm):
    await gm.send("execute_request", {"code": "show Ann\nshow ann", "silent": True}, id="one", buffers=[])
    reply = await gm.receive()
    assert reply["parent_header"] == {"msg_id": "one", "msg_type": "execute_request", "version": "1.0"}
    assert (reply["header"]["msg_type"], reply["header"]["version"]) == ("execute_reply", "1.0")
    assert reply["header"]["msg_id"] != "one"
    assert reply["content"]["status"] == "ok"
    assert [result["hp"] for result in reply["content"]["results"]] == [14, 14]


async def test_a_typed_request_takes_in_its_readings_first(gm):
    write = {"id": "w1", "after": "", "old": 12}
    readings = [READING | {"max_hp": 12, "write": write, "stamp": None, "fresh": True}]
    await gm.ask("hit_request", {"patient": "bob", "amount": 2, "damage_type": None, "readings": readings})
    (delivery,) = (await gm.ask("outbox_request", {"patients": ["bob"]}))["deliveries"]
    unimpaired = {"attacks": 0, "checks": 0, "saves": 0, "speed_percent": 100, "rolls": [], "squares_lost": 0}
    assert delivery.pop("impairment") == unimpaired
    assert delivery == {
        "patient": "bob",
        "delta": -2,
        "temp_delta": 0,
        "struck": True,
        "blow": 0,
        "revision": 1,
        "statuses": [],
        "hints": {},
        "amounts": {},
        "are_amounts_public": True,
        "reach": 0,
        "keep_still": [],
        "kit": None,
        "gauges": {},
        "after": "w1",
    }
    assert await gm.hp("Bob") == 7


async def test_execute_is_one_transaction_and_names_the_line_that_failed(gm):
    reply = await gm.execute("hit Ann 3\r\n\r\n# a comment\r\nhit Ann 5 peirce")
    assert (reply["status"], reply["ename"], reply["line"]) == ("error", "UnknownName", 4)
    assert reply["evalue"].startswith("line 4: Unknown damage type 'peirce'")
    assert await gm.hp("Ann") == 14


async def test_each_line_is_one_undo_step(gm):
    await gm.execute("hit Ann 3\nhit Ann 4")
    await gm.execute("undo")
    assert await gm.hp("Ann") == 11


async def test_unused_faces_expire_with_the_request(gm):
    await gm.execute("dice 999")
    assert (await gm.execute("hit Ann 5 crit"))["status"] == "ok"


async def test_a_repeated_command_id_gets_the_first_answer_even_after_undo_and_restart(site, gm):
    first = await gm.execute("hit Ann 3\nshow Ann", id="hit")
    assert await gm.execute("hit Ann 3\nshow Ann", id="hit") == first
    assert await gm.hp("Ann") == 11
    await gm.execute("undo")
    assert await gm.execute("hit Ann 3\nshow Ann", id="hit") == first
    await site.start()
    gm = await site.program()
    assert await gm.execute("hit Ann 3\nshow Ann", id="hit") == first
    assert await gm.hp("Ann") == 14


async def test_a_command_id_with_other_content_is_an_error_unless_it_changed_nothing(gm):
    await gm.execute("hit Nobody 3", id="hit")
    await gm.execute("show Ann", id="hit")
    await gm.execute("hit Ann 3", id="hit")
    assert (await gm.execute("hit Ann 4", id="hit"))["ename"] == "CommandIdReused"
    assert await gm.hp("Ann") == 11


async def test_only_changes_are_broadcast_once_and_only_to_their_campaign(site, gm):
    watcher, stranger = await site.program(), await site.program("another")
    for code, id in [
        ("show Ann", "look"),
        ("hit Bob 1", "bad"),
        *[("hit Ann 3", "hit")] * 2,
        ("undo", "undo"),
    ]:
        await gm.execute(code, id=id)
    hit, undo = await watcher.receive("iopub"), await watcher.receive("iopub")
    assert [frame["parent_header"]["msg_id"] for frame in (hit, undo)] == ["hit", "undo"]
    assert (hit["header"]["msg_type"], hit["content"]["patients"]) == ("changed", ["ann"])
    assert (await stranger.execute("show Ann"))["ename"] == "UnknownName"
    assert stranger.others == []


async def test_a_roll_wanted_from_a_person_holds_up_nobody_else(site, gm):
    await gm.send("execute_request", {"code": "hit Ann 15 crit\nshow Ann", "ask_for_rolls": True}, id="hit")
    question = await gm.receive("stdin")
    assert (question["header"]["msg_type"], question["parent_header"]["msg_id"]) == ("input_request", "hit")
    assert question["content"] == {"prompt": "Ann: critical location: roll d20", "count": 1, "sides": 20}
    assert await (await site.program()).hp("Ann") == 14

    await gm.send("input_reply", {"faces": [19]}, channel="stdin")
    assert "stay conscious" in (await gm.receive("stdin"))["content"]["prompt"]
    (ann,) = (await gm.ask("input_reply", {"faces": [2]}, channel="stdin"))["results"]
    assert (ann["hp"], ann["scars"], "unconscious" in ann["statuses"]) == (-1, ["head"], True)


@pytest.mark.parametrize(("faces", "cause"), [([21], "cannot show 21"), ([1, 2], "not 2"), ("7", "a list")])
async def test_an_impossible_roll_changes_nothing(gm, faces, cause):
    await gm.send("execute_request", {"code": "hit Ann 5 crit", "ask_for_rolls": True})
    await gm.receive("stdin")
    assert cause in (await gm.ask("input_reply", {"faces": faces}, channel="stdin"))["evalue"]
    assert await gm.hp("Ann") == 14


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        ("hit Ann 3", "is text"),
        (b"", "not valid msgpack"),
        (b"\xc1", "not valid msgpack"),
        (b"\xa2\xff\xfe", "not valid msgpack"),
        (b"\x91" * 5000, "not valid msgpack"),
        (msgpack.packb([1]), "must be a map"),
        (msgpack.packb({"content": {}}), "missing at header"),
        (msgpack.packb({"header": 5}), "at header"),
        (msgpack.packb({"header": {"msg_id": 5, "msg_type": "undo_request"}}), "text at header.msg_id"),
    ],
    ids=lambda value: repr(value)[:24],
)
async def test_a_malformed_frame_is_named_and_the_connection_goes_on(gm, frame, cause):
    await gm.socket.send(frame)
    reply = (await gm.receive())["content"]
    assert (reply["status"], reply["ename"]) == ("error", "MalformedMessage")
    assert cause in reply["evalue"]
    assert await gm.hp("Ann") == 14


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"patient": "bbo"}, "Unknown patient 'bbo'"),
        ({"patient": None}, "expected text at patient"),
        ({"damage_type": "peirce"}, "Did you mean 'pierce'"),
        ({"amount": -1}, "from 0 to 1,000,000"),
        ({"amount": 2.9}, "whole number of at most 53 bits at amount"),
        ({"amount": "3"}, "whole number of at most 53 bits at amount"),
        ({"amount": True}, "whole number of at most 53 bits at amount"),
        ({"amount": 2**60}, "53 bits at amount"),
        ({"options": {"crit": True}}, "expected text at options"),
        ({"options": {"at": "tail"}}, "'tail'"),
        ({"options": []}, "at options"),
        ({"readings": [READING | {"hidden": "false"}]}, "true or false at readings[0].hidden"),
    ],
)
async def test_a_bad_hit_names_its_cause_and_changes_nothing(gm, change, cause):
    reply = await gm.ask("hit_request", {"patient": "ann", "amount": 5, "readings": [READING]} | change)
    assert cause in reply["evalue"]
    assert await gm.hp("Ann") == 14
    assert (await gm.ask("roster_request"))["patients"] == []


@pytest.mark.parametrize(
    ("msg_type", "envelope", "cause"),
    [
        ("exeute_request", {}, "Did you mean 'execute_request'"),
        ("execute_request", {"version": "2.0"}, "speaks protocol 1.0"),
        ("execute_request", {"id": ""}, "msg_id must have"),
        ("execute_request", {"channel": "iopub"}, "shell channel"),
        ("connect_request", {}, "already has its campaign"),
    ],
)
async def test_a_bad_envelope_names_its_cause_and_changes_nothing(gm, msg_type, envelope, cause):
    assert cause in (await gm.ask(msg_type, {"code": "hit Ann 3"}, **envelope))["evalue"]
    assert await gm.hp("Ann") == 14


async def test_kernel_info_gives_the_versions_the_rules_and_the_clock(gm, pytestconfig):
    project = tomllib.loads((pytestconfig.rootpath / "pyproject.toml").read_text())["project"]
    await gm.execute("wait 2m")
    assert await gm.ask("kernel_info_request") == {
        "status": "ok",
        "protocol_version": "1.0",
        "implementation": "suture",
        "implementation_version": project["version"],
        "ruleset": "bleed-stun",
        "clock": 120,
    }
