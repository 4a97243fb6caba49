from contextlib import closing

import pytest

from tests.playing import Table


@pytest.fixture
def table():
    with closing(Table()) as table:
        yield table
