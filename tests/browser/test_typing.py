"""What people type in Foundry: names and durations in chat, a rest's length, and `/suture help`."""

from playwright.async_api import expect

from tests.browser.game import eventually


async def seconds_played(game):
    return (await game.daemon.request(game.campaign, "kernel_info_request"))["clock"]


async def test_54_chat_takes_names_and_durations_as_people_type_them(either_game):
    game, gm = either_game, either_game.gm
    names = ("Goblin", "Goblin 1", "D\u2019Arcy", "Zoe\u0308 Stra\xdfe", "Tom & <b>Jo</b>")
    tokens = [await game.monster(name, 20) for name in names]

    async def hp():
        return [await gm.hp(token) for token in tokens]

    for line, expected in [
        ("hit Goblin 1 5 fire", [20, 15, 20, 20, 20]),
        ("hit Goblin 1 fire", [19, 15, 20, 20, 20]),
        ('hit "D\'Arcy" 3', [19, 15, 17, 20, 20]),
        ("hit «\xa0ZO\xcb\xa0STRASSE\xa0» 2", [19, 15, 17, 18, 20]),
        ("hit tom & <b>jo</b> 4", [19, 15, 17, 18, 16]),
    ]:
        await gm.say(f"/suture {line}")
        await eventually(hp, expected)
    await gm.say("/suture wait 1 hour and 30 minutes")
    await eventually(lambda: seconds_played(game), 5400)


async def test_54_the_length_of_a_rest_may_be_typed_in_words(game):
    await game.hero("Vincent", 14)
    party = await game.party()
    length, rest = party.get_by_label("How long"), party.get_by_role("button", name="Rest", exact=True)
    await length.fill("1,5")
    await rest.click()
    await expect(game.gm.page.locator("#notifications")).to_contain_text("decimals or thousands")
    await length.fill("1.5")
    await rest.click()
    await eventually(lambda: seconds_played(game), 5400)
    await game.quiet()
    await length.fill("1 day 30m")
    await expect(party.get_by_label("Unit")).to_be_disabled()
    await game.photograph("rest-in-words", party)
    await rest.click()
    await eventually(lambda: seconds_played(game), 5400 + 86_400 + 1800)


async def test_54_help_is_shown_only_to_whoever_asked(either_game):
    game, gm = either_game, either_game.gm
    pat = await game.world.join("Pat")
    await game.quiet()
    writes = len(game.world.writes)
    window, pats_window = gm.page.locator("#suture-help"), pat.page.locator("#suture-help")

    await gm.say("/suture help")
    await expect(window).to_contain_text("hit NAME N [TYPE]")
    await expect(window).to_contain_text("grave-rot")
    await expect(pats_window).to_have_count(0)
    await game.photograph("help")

    await gm.say("/suture HELP Stop Bleeding")
    await expect(window).to_contain_text("DL 10")
    await game.photograph("help-topic")
    await window.get_by_role("button", name="All topics").click()
    await expect(window).to_contain_text("/suture treat")

    await window.locator("[name=topic]").fill("stop bleeding")
    await window.locator("[name=topic]").press("Enter")
    await expect(window).to_contain_text("DL 10")

    await gm.say("/suture help <i>colera")
    await expect(gm.page.locator("#notifications")).to_contain_text("'<i>colera'. Did you mean 'cholera'?")

    await pat.say("/suture help cholera")
    await expect(pats_window).to_contain_text("/suture treat")
    await expect(pats_window).not_to_contain_text("cholera")
    await game.photograph("help-player", pat.page)
    assert game.world.writes[writes:] == []


async def test_help_shows_house_rules_as_text_and_opens_without_the_daemon(game):
    gm, window = game.gm, game.gm.page.locator("#suture-help")
    (game.daemon.data / "house-rules.toml").write_text(
        '[bleed-stun.afflictions.cholera]\ntransmission = "<img src=x>"\n'
    )

    async def shows_it():
        await gm.say("/suture help cholera")
        await expect(window).to_contain_text("cholera")
        return "<img src=x>" in await window.text_content()

    await eventually(shows_it, True)
    await expect(window.locator("img")).to_have_count(0)
    await game.daemon.kill()
    await expect(gm.page.locator("#suture-indicator")).to_have_attribute("data-state", "away")
    await gm.say("/suture help")
    await expect(window).to_contain_text("/suture treat")
    await expect(window.locator(".suture-problem")).to_be_visible()


async def test_54_a_token_is_found_by_its_own_name_before_a_namesake_elsewhere(game):
    gm, vincent = game.gm, await game.hero("Vincent Blackwood", 20)
    await gm.run(
        "async (uuid) => void (await fromUuidSync(uuid).update({ name: 'Old Vince' }))", vincent.uuid
    )
    namesake = await game.execute("add Old Vince hp=9\nshow Old Vince")
    await gm.say("/suture hit Old Vince 3")
    await eventually(lambda: gm.hp(vincent), 17)
    await gm.say("/suture hit Vincent Blackwood 2")
    await eventually(lambda: gm.hp(vincent), 15)
    assert await game.execute("show Old Vince") == namesake
