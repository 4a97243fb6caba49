import pytest

from tests.engine.table import Table


@pytest.fixture
def table():
    with Table("rules old-school\nadd Ann hp=20 brawn=8 nerve=6 savvy=6\nadd Doc healing=10") as table:
        yield table
