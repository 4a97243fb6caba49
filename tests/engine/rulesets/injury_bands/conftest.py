import pytest

from tests.engine.table import Table


@pytest.fixture
def table():
    """Ann has 100 HP, so her HP is also her percentage."""
    with Table("rules injury-bands\nadd Ann hp=100 body=12\nadd Doc first-aid=60 medicine=50") as table:
        yield table
