"""What the GM screen calls each campaign."""

from suture_bridge.data_folder import campaign_file


async def arrive(site, campaign, id, title, adopt=False):
    world = {"id": id, "serial": "first", "title": title}
    _, reply = await site.handshake(token=site.local_token, campaign=campaign, world=world, adopt_world=adopt)
    return reply["status"]


async def titles(screen, of="campaigns"):
    return [each["title"] for each in (await screen.ask("status_request"))[of]]


async def test_they_are_in_order_of_title_and_two_of_one_title_are_told_apart(site, screen):
    await site.program("practice")
    await arrive(site, "a-1", "a", "Zenith")
    await arrive(site, "b-2", "b", "The Keep")
    assert await titles(screen) == ["The Keep", "Zenith", "Practice table"]
    await arrive(site, "a-1", "a", " the\nkeep ")
    await arrive(site, "c-3", "c", "Practice table")
    assert await titles(screen) == [
        "Practice table (c-3)",
        "the keep (a-1)",
        "The Keep (b-2)",
        "Practice table",
    ]


async def test_one_with_no_title_goes_by_its_worlds_id_or_else_its_own_name(site, screen):
    await site.program("tomb-of-darkness")
    await arrive(site, "keep-x7Kq2mPa", "keep", "", adopt=True)
    assert await titles(screen) == ["keep", "tomb-of-darkness"]


async def test_a_copy_of_the_world_gives_its_title_only_once_it_is_adopted(site, screen):
    await arrive(site, "keep-1", "keep", "The Keep", adopt=True)
    assert await arrive(site, "keep-1", "copy", "A Copy") == "error"
    assert await titles(screen) == ["The Keep"]
    await arrive(site, "keep-1", "copy", "A Copy", adopt=True)
    assert await titles(screen) == ["A Copy"]


async def test_an_old_backup_is_listed_and_restored_under_the_title_of_today(site, screen):
    await arrive(site, "keep-1", "keep", "Old")
    file = (await screen.ask("back_up_request", {"campaign": "keep-1"}))["file"]
    await arrive(site, "keep-1", "keep", "New")
    assert set(await titles(screen, "backups")) == {"New"}
    await screen.ask("restore_request", {"file": file})
    assert await titles(screen) == ["New"]


async def test_a_backup_whose_campaign_is_gone_keeps_its_title(site, screen):
    await arrive(site, "keep-1", "keep", "The Keep")
    await screen.ask("back_up_request", {"campaign": "keep-1"})
    await site.stack.aclose()
    campaign_file(site.data, "keep-1").unlink()
    await site.start()
    assert set(await titles(await site.screen(), "backups")) == {"The Keep"}
