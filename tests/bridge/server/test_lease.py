import pytest

from suture_kernel.lease import LEASE_SECONDS


@pytest.fixture
async def tabs(site):
    """The first holds the lease, in epoch 1."""
    first, second = await site.browser(), await site.browser()
    assert (await claim(first, "first"), await claim(second, "second")) == (1, None)
    return first, second


async def claim(peer, tab):
    return (await peer.ask("lease_request", {"tab": tab}))["epoch"]


async def may_write(peer, epoch):
    reply = await peer.ask("outbox_request", {"patients": []}, metadata={"epoch": epoch})
    assert reply.get("ename") in (None, "NoLease")
    return reply["status"] == "ok"


async def test_writing_needs_the_lease_and_its_epoch_except_for_a_local_program(tabs, gm):
    first, second = tabs
    attempts = [(first, 1), (first, 2), (first, None), (second, 1), (gm, None)]
    assert [await may_write(*attempt) for attempt in attempts] == [True, False, False, False, True]


async def test_a_tab_without_the_lease_can_still_record_a_hit(tabs, gm):
    await tabs[1].ask("hit_request", {"patient": "ann", "amount": 3})
    assert await gm.hp("Ann") == 11


async def test_when_the_holder_leaves_the_other_tab_is_prompted_and_takes_over(tabs):
    first, second = tabs
    await first.socket.close()
    assert (await second.receive("iopub"))["header"]["msg_type"] == "lease_prompt"
    assert await claim(second, "second") == 2
    assert await may_write(second, 2)


async def test_a_lease_is_kept_by_renewing_and_lost_by_a_frozen_tab(site, tabs):
    first, second = tabs
    site.now += LEASE_SECONDS - 1
    assert await claim(first, "first") == 1
    site.now += LEASE_SECONDS - 1
    assert await claim(second, "second") is None
    site.now += 2
    assert await claim(second, "second") == 2
    assert (await may_write(first, 1), await claim(first, "first")) == (False, None)


async def test_a_tab_that_reconnects_takes_over_from_its_old_connection(site, tabs):
    again = await site.browser()
    assert await claim(again, "first") == 1
    assert (await may_write(tabs[0], 1), await may_write(again, 1)) == (False, True)


@pytest.mark.usefixtures("tabs")
@pytest.mark.parametrize(("tab", "epoch"), [("first", 1), ("second", 2)])
async def test_after_a_restart_the_epoch_rises_only_if_the_lease_changes_hands(site, tab, epoch):
    await site.start()
    assert await claim(await site.browser(), tab) == epoch
