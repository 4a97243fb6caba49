"""The work of a turn, counted in SQLite's own steps, does not grow with the campaign."""

from itertools import count
from random import Random

import pytest

from suture_engine.model.dice import SuppliedFaces, random_faces
from suture_engine.model.errors import SutureError
from suture_kernel.foundry_sync.snapshots import ActorSnapshot
from suture_kernel.kernel import Kernel
from suture_kernel.protocol import requests, syncing


class Table:
    def __init__(self, extras):
        self.kernel, self.ids = Kernel(None), count()
        self.execute("add Vincent hp=5000\nadd Brawn hp=20\nhit Vincent 10 pierce\ncombat Vincent Brawn")
        self.execute("\n".join(f"add extra{number} hp=9\nnext\nnext" for number in range(extras)))
        self.send(syncing.Report(readings=(ActorSnapshot("token", "Vin", True, False, 900, 900),)))
        self.execute("\n".join(["hit token 1"] * extras))
        self.kernel._database.execute("UPDATE cards SET due = 0")

    def send(self, request):
        return self.kernel.commit(str(next(self.ids)), request, SuppliedFaces(random_faces(Random(0)))).reply

    def execute(self, code):
        return self.send(requests.Execute(code))

    def steps_of(self, request):
        steps = []
        self.kernel._database.set_progress_handler(lambda: steps.append(1), 1)
        self.send(request)
        self.kernel._database.set_progress_handler(None, 1)
        return len(steps)


@pytest.mark.parametrize(
    "request_",
    [requests.Execute("next\nnext"), requests.Execute("show Vincent"), syncing.Outbox(("token",))],
    ids=["round", "show", "outbox"],
)
def test_a_long_campaign_costs_no_more_steps(request_):
    assert Table(100).steps_of(request_) <= Table(2).steps_of(request_) + 50


def test_a_refused_request_leaves_nothing_behind_in_memory():
    table = Table(1)
    with pytest.raises(SutureError):
        table.execute("hit Brawn 5\nshow Brawn\nhit Nobody 1")
    assert table.execute("show Brawn")["results"][0]["hp"] == 20
