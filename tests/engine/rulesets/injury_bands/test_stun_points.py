def test_every_5_sp_cost_1_hp_across_hits(table):
    table.play("hit Ann 4 sp")
    assert table.show("Ann", "hp", "sp") == (100, 96)
    table.play("hit Ann 7 sp")
    assert table.show("Ann", "hp", "sp") == (98, 89)


def test_only_rest_restores_a_d10_an_hour_and_the_hp_stays_lost(table):
    table.play("hit Ann 12 sp\nwait 3h\ndice 5\nrest 1h")
    assert table.show("Ann", "sp") == 93
    table.play("dice 10\nrest 5h")
    assert table.show("Ann", "hp", "sp") == (98, 100)


def test_the_remainder_is_carried_until_sp_is_full(table):
    table.play("hit Ann 4 sp\nheal Ann 4 sp\nhit Ann 4 sp\nheal Ann 3 sp")
    assert table.hp("Ann") == 100
    table.play("hit Ann 1 sp")
    assert table.hp("Ann") == 99


def test_0_sp_only_notifies(table):
    assert "no Stun Points left" in table.play("hit Ann 105 sp").line("notice")["text"]
    assert table.show("Ann", "hp", "sp", "statuses") == (79, 0, ["bruised"])


def test_the_gm_can_spare_a_creature_stun(table):
    assert "immune" in table.play("set Ann no-stun\nhit Ann 20 sp").kinds
    assert table.show("Ann", "hp", "sp") == (100, 100)
