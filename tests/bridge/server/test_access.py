import asyncio
import stat

import pytest

from suture_bridge.server.access import WRONG_CODES_A_MINUTE
from suture_kernel.errors import NotAuthorised


async def pair(site, code=None, **content):
    return (await site.handshake(site.origin, pairing_code=code or site.codes[-1], **content))[1]


@pytest.mark.parametrize(
    ("msg_type", "content"),
    [
        ("execute_request", {"code": "add Ann"}),
        ("connect_request", {"campaign": "tomb"}),
        ("connect_request", {"campaign": "tomb", "token": "güess"}),
    ],
)
async def test_a_connection_without_a_token_is_refused_and_closed(site, msg_type, content):
    peer = await site.open()
    assert (await peer.ask(msg_type, content))["ename"] == "NotAuthorised"
    await asyncio.wait_for(peer.socket.wait_closed(), 10)
    assert list((site.data / "campaigns").iterdir()) == []


@pytest.mark.parametrize("origin", ["http://localhost:30000", "null"])
async def test_the_local_token_is_refused_from_a_page(site, origin):
    _, reply = await site.handshake(origin, token=site.local_token)
    assert (reply["ename"], "not pages" in reply["evalue"]) == ("NotAuthorised", True)


async def test_the_local_token_is_refused_from_another_computer(site):
    with pytest.raises(NotAuthorised):
        site.daemon.access.check(site.local_token, None, "192.0.2.7")


async def test_a_code_pairs_once_however_it_is_typed_and_a_new_one_is_shown(site):
    (code,) = site.codes
    assert (await pair(site, f" {code.lower().replace('-', ' ')} "))["status"] == "ok"
    assert (await pair(site, code))["ename"] == "PairingFailed"
    assert (await pair(site, site.codes[1]))["status"] == "ok"


@pytest.mark.parametrize("origin", [None, "null"])
async def test_only_a_page_with_an_origin_can_pair(site, origin):
    _, reply = await site.handshake(origin, pairing_code=site.codes[-1])
    assert reply["ename"] == "PairingFailed"


async def test_a_token_survives_a_restart_and_works_only_from_its_origin(site):
    token = (await pair(site))["token"]
    await site.start()
    origins = (site.origin, "http://table.example", f"{site.origin}:444", None)
    replies = [(await site.handshake(origin, token=token))[1] for origin in origins]
    assert [reply.get("ename") for reply in replies] == [None, *["NotAuthorised"] * 3]


async def test_a_token_is_stored_only_as_a_hash_and_owner_only(site):
    token = (await pair(site))["token"]
    stored = site.data / "pairings.json"
    assert site.origin in stored.read_text()
    assert stat.S_IMODE(stored.stat().st_mode) == 0o600
    assert not any(token.encode() in file.read_bytes() for file in site.data.rglob("*") if file.is_file())


async def test_wrong_codes_stop_all_pairing_for_a_minute(site):
    for _ in range(WRONG_CODES_A_MINUTE):
        assert "not the pairing code" in (await pair(site, "000-000"))["evalue"]
    site.now = 59
    assert "Too many" in (await pair(site))["evalue"]
    site.now = 61
    assert (await pair(site))["status"] == "ok"


async def test_an_unknown_campaign_is_not_created_unasked_and_the_pairing_is_kept(site):
    reply = await pair(site, create=False)
    assert reply["ename"] == "UnknownCampaign"
    assert list((site.data / "campaigns").iterdir()) == []
    assert (await site.handshake(site.origin, token=reply["token"]))[1]["status"] == "ok"


async def test_every_campaign_name_gets_its_own_file_inside_the_data_folder(site):
    names = ["../out", "..", "a/b", "a\\b", "nul", "a\0b", "Tomb", "tomb", "墓" * 200, "file:x?mode=memory"]
    for name in names:
        assert (await (await site.program(name)).execute("add Ann"))["status"] == "ok"
    files = list(site.data.parent.rglob("*.sqlite"))
    assert [file.parent for file in files] == [site.data / "campaigns"] * len(names)


@pytest.mark.parametrize("name", ["", "x" * 201])
async def test_a_campaign_name_has_limits(site, name):
    _, reply = await site.handshake(token=site.local_token, campaign=name)
    assert "1 to 200 characters" in reply["evalue"]
