MINE = "[bleed-stun.bleeding]\nstop_dl = 12\n"
THEIRS = "[bleed-stun.bleeding]\nstop_dl = 9\n"


async def apply(screen, text, version=""):
    return await screen.ask("apply_rules_request", {"text": text, "version": version})


async def test_checking_saves_nothing_and_applying_reaches_open_campaigns(site, screen, gm):
    file = site.data / "house-rules.toml"
    (change,) = (await screen.ask("check_rules_request", {"text": MINE}))["verdict"]["changes"]
    assert ("stop_dl" in change, file.exists()) == (True, False)
    await apply(screen, MINE)
    assert file.read_text() == MINE
    assert (await gm.receive("iopub"))["content"]["rules"]


async def test_rules_with_a_mistake_are_not_saved(site, screen):
    reply = await apply(screen, "[bleed-stun.bleeding]\nstop_dl = twelve")
    assert "line 2" in reply["verdict"]["mistakes"][0]
    assert not (site.data / "house-rules.toml").exists()


async def test_an_edit_made_to_the_file_meanwhile_is_never_lost(site, screen):
    file = site.data / "house-rules.toml"
    file.write_text(THEIRS)
    assert (await apply(screen, MINE))["ename"] == "FileChanged"
    assert file.read_text() == THEIRS

    await apply(screen, MINE, (await screen.ask("read_rules_request"))["edition"]["version"])
    assert file.read_text() == MINE
    assert [copy.read_text() for copy in (site.data / "backups").iterdir()] == [THEIRS]


async def test_a_file_from_notepad_is_read_and_one_in_another_encoding_is_explained(site, screen):
    file = site.data / "house-rules.toml"
    file.write_text(MINE, encoding="utf-8-sig", newline="\r\n")
    assert (await screen.ask("read_rules_request"))["edition"]["text"] == MINE
    file.write_text(MINE, encoding="utf-16")
    assert "not UTF-8" in (await screen.ask("read_rules_request"))["edition"]["problem"]
