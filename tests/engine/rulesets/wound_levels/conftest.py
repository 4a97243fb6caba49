import pytest


@pytest.fixture
def table(table):
    table.play("rules wound-levels\nadd Ada toughness=12 stamina=3 survival=0 healing=0\nadd Medic healing=0")
    return table
