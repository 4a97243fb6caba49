"""One wound for each night's sleep."""

THREE_WOUNDS = "dice 1 2 4\nhit Ada 10 blunt\nhit Ada 10 blunt\nheal Ada 10\nhit Ada 10 blunt"


def wounds(game):
    return [wound["id"] for wound in game.show("Ada", "wounds")]


def test_a_night_mends_the_oldest_wound_and_no_hp(game):
    game.play(f"{THREE_WOUNDS}\nrest 7h59m")
    assert wounds(game) == [1, 2, 3]
    game.play("rest 1m")
    assert wounds(game) == [2, 3]
    game.play("rest 23h59m")
    assert wounds(game) == [2, 3]
    game.play("rest 1m")
    assert (wounds(game), game.hp("Ada")) == ([3], 10)


def test_neither_time_nor_healing_nor_broken_sleep_mends(game):
    game.play(f"{THREE_WOUNDS}\nwait 30d\nheal Ada 30\nrest 4h\nwait 1m\nrest 4h")
    assert wounds(game) == [1, 2, 3]


def test_a_new_wound_breaks_the_sleep(game):
    game.play("rest 7h\ndice 1\nhit Ada 10 blunt\nrest 1h")
    assert wounds(game) == [1]


def test_only_one_night_in_24_hours_counts(game):
    assert game.play(f"{THREE_WOUNDS}\nrest 8h\nwait 1h\nrest 8h").assumption("too-soon")
    assert wounds(game) == [2, 3]
    game.play("wait 7h\nrest 8h")
    assert wounds(game) == [3]


def test_the_owner_chooses_and_some_creatures_mend_faster(game):
    game.play(f"{THREE_WOUNDS}\nset Ada wounds-per-night=2\ndo Ada mend-first wound=3\nrest 8h")
    assert wounds(game) == [2]
    game.play("set Ada wounds-per-night=0\nrest 3650d")
    assert wounds(game) == [2]


def test_a_knockout_is_slept_off(game):
    game.play("dice 10 25\nhit Ada 10 puncture\nwait 7h59m")
    assert "unconscious" in game.statuses("Ada")
    assert "unconscious counts as sleep" in game.play("wait 1m").assumption("mended")
    assert game.statuses("Ada") == set()


def test_waking_starts_the_8_hours_again(game):
    game.play("dice 10\nhit Ada 10 frost\nwait 7h\ndo Ada save total=14\nwait 8h")
    assert wounds(game) == [1]
    game.play("wait 10s")
    assert wounds(game) == []


def test_unconscious_in_bed_is_still_one_wound_a_day(game):
    game.play(f"{THREE_WOUNDS}\ndo Ada add-wound type=frost row=10\nrest 2d")
    assert wounds(game) == [3, 4]
