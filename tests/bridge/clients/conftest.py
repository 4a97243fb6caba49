import pytest

from suture_bridge.clients.cell_runner import CellRunner
from tests.bridge.clients.daemon import started


@pytest.fixture
def empty(tmp_path):
    with started(tmp_path / "data") as daemon:
        yield daemon


@pytest.fixture
def daemon(empty):
    """With one campaign, tomb, where Ann has 14 HP."""
    empty.play("add Ann hp=14")
    return empty


@pytest.fixture
def runner(empty):
    return CellRunner(empty.data)
