"""dnd5e's Wild Shape and Polymorph, as the tests of Suture go through them.

Under the 2014 rules a form has HP of its own, and the original's wait. Under those of 2024 it has the
original's, and Polymorph adds temporary HP that end with the form.
"""


async def close_sheets(client):
    for button in reversed(await client.page.locator(".application [data-action=close]").all()):
        await button.click()


async def become_bear(game, token, preset):
    await game.quiet()
    bear = await game.gm.transform(token, await game.gm.create_actor("Bear", 34), preset)
    await close_sheets(game.gm)
    await game.quiet()
    return bear


async def turn_back(game, form, client=None):
    await game.quiet()
    token = await (client or game.gm).revert_form(form)
    await close_sheets(game.gm)
    await game.quiet()
    return token


async def undo(game, text):
    await game.quiet()
    await game.cards().filter(has_text=text).last.get_by_role("button", name="Undo").first.click()
