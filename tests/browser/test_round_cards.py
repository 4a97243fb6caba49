"""A round's two cards in the chat log, on the GM's screen and on a player's."""

from playwright.async_api import expect

from tests.browser.game import eventually
from tests.browser.test_accessibility import serious_findings

CHATTER = "async () => { for (const content of 'abc') await ChatMessage.implementation.create({ content }); }"


def messages(client):
    return client.page.locator("#chat [data-message-id]")


async def test_a_round_is_two_cards_whose_lines_have_their_own_undo_and_why(game):
    gm, pat = game.gm, await game.world.join("Pat")
    brawn, vincent = await game.hero("Brawn", 30), await game.hero("Vincent", 30)
    goblin = await game.monster("Goblin", 30)
    await game.fight(brawn, vincent, goblin)
    await game.execute("hit Vincent 10 pierce\nhit Goblin 5 slash\nhit Brawn 3")
    first = game.cards().filter(has_text="Takes 10 pierce")
    await first.get_by_text("Why").click()
    await first.get_by_role("button", name="Change").click()
    await gm.page.keyboard.type("7")
    await game.execute("hit Brawn 4")
    # What was open outlasts Foundry's drawing the message anew.
    await expect(first.get_by_text("10 HP lost as injury")).to_be_visible()
    await expect(first.locator("[name=amount]")).to_have_value("7")
    await expect(first.locator("[name=amount]")).to_be_focused()
    assert await serious_findings(gm) == []
    await gm.page.keyboard.press("Escape")

    await game.turns(2)
    await game.cards().filter(has_text="Takes 3").get_by_role("button", name="Undo").press("Enter")
    await eventually(lambda: gm.hp(brawn), 26)
    await expect(messages(gm)).to_have_count(2)
    await expect(messages(pat)).to_have_count(1)
    await expect(game.cards(pat)).to_contain_text(["Takes 10", "(undone)", "Takes 4", "Vincent: Bleeds 2."])

    await game.execute("hit Vincent 10 slash crit at=left-leg")
    await expect(game.cards(pat).last.locator(".suture-headline")).to_have_text("Major wound")
    await expect(messages(pat)).to_have_count(2)
    await game.photograph("round-cards")


async def test_a_card_that_is_far_up_the_log_comes_down_with_its_new_line_and_save(game):
    pat = await game.world.join("Pat")
    brawn, vincent = await game.hero("Brawn", 30), await game.hero("Vincent", 30)
    await game.set_option("players-roll", True)
    await game.execute("hit Vincent 5 slash\ntreat Vincent stop-bleeding by=Brawn total=30\nwait 2m")
    await game.fight(brawn, vincent)
    await game.execute("hit Brawn 1")
    await pat.run(CHATTER)
    await game.execute("do Vincent exert")
    for client in (game.gm, pat):
        lines = messages(client).last.locator(".suture-line")
        await expect(lines).to_contain_text(["Takes 1", "Must roll to keep bleed 1 closed"])
    total = lines.locator("[name=total]")
    await total.press("3")
    await game.execute("hit Brawn 2")
    await expect(lines.last).to_contain_text("Takes 2")
    await expect(total).to_be_focused()
    await pat.page.keyboard.type("0")
    await expect(total).to_have_value("30")
    await pat.page.keyboard.press("Enter")
    await expect(lines).to_contain_text(["Takes 1", "stays closed"])
    await expect(pat.page.locator("#chat .suture-save")).to_have_count(0)
