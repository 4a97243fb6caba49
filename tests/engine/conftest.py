import pytest

from tests.engine.table import Table


@pytest.fixture
def table():
    """Every die must be supplied, and every supplied face must be rolled."""
    with Table() as table:
        yield table
