"""Suture against the model: a quick batch. `python -m tests.oracle 10000` is the long one."""

import asyncio
from collections import Counter
from functools import partial

import pytest

from tests.bridge.peers import Site
from tests.oracle.game import play
from tests.oracle.links import KernelLink, SocketLink
from tests.oracle.scripts import WEIGHTS, random_script
from tests.oracle.shrinking import explain


def play_all(seeds, new_link):
    tally = Counter()
    for seed in seeds:
        script = random_script(seed)
        if play(script, new_link(), tally).disagreement:
            pytest.fail(explain(seed, script, new_link), pytrace=False)
    return tally


def test_a_few_random_tables_agree_with_the_model():
    assert play_all(range(130, 150), KernelLink)["next_turn", "played"]


@pytest.mark.slow
def test_random_tables_agree_with_the_model_and_take_every_kind_of_step():
    tally = play_all(range(120), KernelLink)
    assert [kind for kind in WEIGHTS if tally[kind, "played"] <= tally[kind, "refused"]] == []


async def test_random_tables_agree_over_a_websocket(tmp_path):
    site = Site(tmp_path)
    async with site.stack:
        await site.start()
        new_link = partial(SocketLink, site.daemon.url, site.local_token)
        tally = await asyncio.to_thread(play_all, range(120, 130), new_link)
    assert tally["next_turn", "played"]


class ForgetsWhoIsDefeated(KernelLink):
    def ask(self, name, content, **manner):
        if name == "turn":
            content["order"] = [{**each, "defeated": False} for each in content["order"]]
        return super().ask(name, content, **manner)


def test_a_fault_is_caught_and_told_in_a_few_steps():
    with pytest.raises(pytest.fail.Exception, match=r"(?s)^Seed \d+.* is defeated.*wrong HP") as failure:
        play_all(range(120), ForgetsWhoIsDefeated)
    assert len(str(failure.value).splitlines()) <= 10
