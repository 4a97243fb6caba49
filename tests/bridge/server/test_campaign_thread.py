"""Jobs on a campaign's thread."""

import asyncio
import threading

import pytest

from suture_bridge.server.campaign_thread import CampaignThread


@pytest.fixture
async def thread():
    started = CampaignThread()
    yield started
    started.stop()


async def test_jobs_run_in_order_and_off_the_event_loop(thread):
    done = []
    await asyncio.gather(*(thread.run(lambda number=number: done.append(number)) for number in range(50)))
    assert done == list(range(50))
    assert await thread.run(threading.get_ident) != threading.get_ident()


@pytest.mark.parametrize(
    ("job", "raised"), [(lambda: 1 / 0, ZeroDivisionError), (lambda: next(iter(())), RuntimeError)]
)
async def test_a_failure_reaches_its_caller_and_the_next_job_still_runs(thread, job, raised):
    with pytest.raises(raised):
        await asyncio.wait_for(thread.run(job), 10)
    assert await thread.run(lambda: "next") == "next"


async def test_a_cancelled_job_is_dropped_unless_it_has_begun(thread, caplog):
    begun, may_end, done = threading.Event(), threading.Event(), []

    def slow():
        begun.set()
        may_end.wait(10)
        done.append("slow")

    first, second = thread.run(slow), thread.run(lambda: done.append("waiting"))
    await asyncio.to_thread(begun.wait, 10)
    first.cancel()
    second.cancel()
    may_end.set()
    assert await thread.run(done.copy) == ["slow"]
    assert not caplog.records


async def test_stopping_finishes_what_waits_and_refuses_more(thread):
    last = thread.run(threading.current_thread)
    thread.stop()
    with pytest.raises(RuntimeError, match="stopped"):
        await thread.run(list)
    worker = await last
    await asyncio.to_thread(worker.join, 10)
    assert not worker.is_alive()
