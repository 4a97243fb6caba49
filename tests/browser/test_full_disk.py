"""Foundry plays on while the daemon can save nothing."""

import resource

from playwright.async_api import expect

from tests.browser.game import eventually


def limit_files(daemon, size):
    resource.prlimit(daemon.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


async def test_what_happens_while_the_disk_is_full_counts_once_when_there_is_room(game):
    gm, vincent = game.gm, await game.hero("Vincent", 30)
    await game.hit(vincent, 5, "slash")
    await game.fight(vincent)
    assert await gm.hp(vincent) == 24

    limit_files(game.daemon, 0)
    await gm.next_turn()
    await expect(gm.page.locator("#notifications")).to_contain_text("disk")
    # This tick was forecast. The next has to wait for the disk.
    await eventually(lambda: gm.hp(vincent), 23)
    await gm.set_hp(vincent, 20)
    await gm.next_turn()
    assert await gm.hp(vincent) == 20

    limit_files(game.daemon, resource.RLIM_INFINITY)
    await eventually(lambda: gm.hp(vincent), 19)
    await game.quiet()
    assert ((await game.show(vincent))["hp"], await gm.hp(vincent)) == (19, 19)
