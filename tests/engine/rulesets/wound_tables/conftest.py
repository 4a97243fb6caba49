import pytest


@pytest.fixture
def game(table):
    """Ada and Bo, whose Wound Threshold is 10."""
    table.play("rules wound-tables\nadd Ada hp=30 speed=6 stamina=5 might=5 focus=5\nadd Bo hp=30")
    return table
