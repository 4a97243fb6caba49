import pytest


@pytest.fixture
def table(table):
    table.play("rules wound-levels\nadd Ada toughness=12 stamina=3\nadd Medic")
    return table
