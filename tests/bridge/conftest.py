from contextlib import closing

import pytest

from tests.playing import Table


@pytest.fixture
def table():
    with closing(Table()) as table:
        yield table


@pytest.fixture
def seeded():
    """For tests that hold whatever the dice show."""
    with closing(Table(seed=1)) as table:
        yield table
