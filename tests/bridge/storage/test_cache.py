"""What an open campaign keeps decoded is only ever what its file holds."""

from contextlib import closing

import pytest

from suture_engine.model.errors import SutureError
from suture_kernel.protocol import requests
from suture_kernel.storage.database import MOST_CACHED
from tests.bridge.foundry import place
from tests.bridge.journal import table_on


def test_a_refused_request_leaves_neither_record_nor_sheet_behind(table):
    ann = place(table, "ann", 20)
    ann.land(ann.damaging(5), reported=False)
    with pytest.raises(SutureError):
        table.send(requests.Heal("nobody", 1, readings=(ann.reading(),)))
    assert table.hp("ann") == 20
    assert ann.settle() == (15, 15)


def test_what_another_connection_has_written_is_seen(tmp_path):
    with closing(table_on(tmp_path / "file")) as one, closing(table_on(tmp_path / "file")) as other:
        one.play("add Ann hp=20")
        assert one.hp("Ann") == 20
        other.play("hit Ann 3")
        assert one.hp("Ann") == 17


def test_a_crowd_is_not_kept(table):
    table.play("\n".join(f"add extra{number}" for number in range(MOST_CACHED)))
    assert sum(map(len, table.kernel._database.cache.values())) <= MOST_CACHED
