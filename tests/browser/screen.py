"""Getting about the GM screen."""


async def go(page, tab):
    await page.get_by_role("navigation").get_by_role("link", name=tab).click()


async def press(within, name):
    await within.get_by_role("button", name=name, exact=True).first.click()


def card(page, title):
    return page.get_by_role("region", name=title, exact=True)


async def rules_text(page):
    await page.get_by_role("tab", name="As text").click()
    return page.get_by_role("textbox", name="House rules")
