import pytest


@pytest.mark.parametrize(("hp", "cr"), [(20, 6), (15, 6), (5, 9), (-3, 9)])
def test_stabilize_by_status_may_be_retried(table, hp, cr):
    table.play(f"hit Ann 23\nheal Ann {hp + 3}\ntreat Ann stabilize by=Doc total={cr - 1}")
    assert table.show("Ann", "bleeding") == 1
    table.play(f"treat Ann stabilize by=Doc total={cr}\nwait 1h")
    assert table.show("Ann", "hp", "bleeding") == (hp, 0)


def test_the_stabilised_stay_unconscious_and_new_damage_starts_one_bleed(table):
    table.play("hit Ann 22\ndice 4 5\ntreat Ann stabilize by=Doc")
    assert table.statuses("Ann") == {"incapacitated", "unconscious", "stable"}
    table.play("hit Ann 1\nhit Ann 1\nwait 6s")
    assert table.hp("Ann") == -5


@pytest.mark.parametrize(("hp", "cr", "restored"), [(10, 6, 1), (9, 9, 2), (0, 9, 2)])
def test_bind_wounds_restores_a_flat_amount_by_status(table, hp, cr, restored):
    table.play(f"set Ann hp={hp}")
    with table.trying():
        table.play(f"treat Ann bind by=Doc total={cr - 1}")
        assert table.hp("Ann") == hp
    for total in (cr, 30):
        with table.trying():
            table.play(f"treat Ann bind by=Doc total={total}")
            assert table.hp("Ann") == hp + restored


def test_binding_does_not_stop_the_bleeding(table):
    table.play("hit Ann 20\ntreat Ann bind by=Doc total=9")
    assert table.statuses("Ann") == {"bloodied", "bleeding"}


def test_there_is_one_try_at_binding_for_each_injury(table):
    table.play("hit Ann 4\ntreat Ann bind by=Doc total=2")
    assert "has been tried" in table.refused("treat Ann bind")
    table.play("hit Ann 1\ntreat Ann bind by=Doc total=6")
    assert table.hp("Ann") == 16


def test_binding_must_come_within_30_minutes(table):
    table.play("add Bo\nhit Bo 2\nhit Ann 4\nwait 30m\ntreat Bo bind by=Doc total=6\nwait 1s")
    assert "within 30 minutes" in table.refused("treat Ann bind by=Doc")


@pytest.mark.parametrize(("total", "hp"), [(8, 16), (9, 17)])
def test_treating_oneself_is_a_rank_harder(table, total, hp):
    table.play(f"hit Ann 4\ntreat Ann bind total={total}")
    assert table.hp("Ann") == hp


def test_the_unconscious_cannot_treat_themselves(table):
    assert "Ann is unconscious" in table.refused("hit Ann 20\ntreat Ann stabilize")


def test_the_untrained_roll_savvy_less_2(table):
    told = table.play("hit Doc 1\ndice 4 3\ntreat Doc bind by=Ann")
    assert "7 on 2d6 − 2 untrained = 5 against 6" in told.why("treatment-failed")
