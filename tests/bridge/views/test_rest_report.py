"""The report of a rest or a journey: who is fit when, for the GM and for the players."""

import pytest
from attrs import evolve

from suture_engine.model.durations import HOUR
from suture_engine.model.records import HostRules
from suture_kernel.protocol import requests, syncing
from suture_kernel.storage.entries import Preferences
from tests.bridge.chat import Chat
from tests.bridge.foundry import place
from tests.playing import Table


def report(table):
    return table.send(requests.Overview()).reply["overview"]["latest_skip"]["story"]["rest"]


def outcomes(rest):
    return {row["name"]: row["outcome"] for row in rest["rows"]}


def for_players(table):
    """The report on the newest public card."""
    cards = table.send(syncing.Outbox(())).reply["cards"]
    return [card["public"] for card in cards if card["public"]][-1]["rest"]


def test_a_week_says_who_was_fit_on_which_day_and_how_long_the_rest_have_to_go(table):
    # A night's rest heals 2.
    table.play("add Ann hp=19/30\nadd Bo hp=3/43\nadd Cy hp=9\nrest 7d")
    rest = report(table)
    assert outcomes(rest) == {"Ann": "Fit on day 6", "Bo": "13 days to go", "Cy": "Fit"}
    ann = next(row for row in rest["rows"] if row["name"] == "Ann")
    assert ann["hp"] == [19, 30]
    assert [(band["phase"], band["label"]) for band in ann["bands"]] == [
        ("mending", "Days 1 to 6: Mending"),
        ("fit", "Days 6 to 7: Fit"),
    ]
    assert ann["bands"][0]["share"] == pytest.approx((5 + 1 / 3) / 7)
    assert [mark["label"] for mark in rest["marks"]] == ["Day 1", "2", "3", "4", "5", "6", "7"]
    table.play("rest 13d")
    assert outcomes(report(table))["Bo"] == "Fit on day 13"


def test_an_hours_rest_has_no_bars(table):
    table.play("add Ann hp=29/30\nrest 1h")
    rest = report(table)
    assert (outcomes(rest), rest["marks"], rest["rows"][0]["bands"]) == ({"Ann": "7 hours to go"}, [], [])
    table.play("rest 8h")
    assert outcomes(report(table)) == {"Ann": "Fit after 7 hours"}


def test_a_journey_has_a_timeline_of_its_whole_length(table):
    table.play("add Ann hp=24/30\nadd Cy hp=9\ntravel 7d")
    rest = report(table)
    assert outcomes(rest) == {"Ann": "Fit on day 3", "Cy": "Fit"}
    assert [sum(band["share"] for band in row["bands"]) for row in rest["rows"]] == pytest.approx([1, 1])


def test_a_rest_that_stops_short_of_a_fall_shows_none_and_says_why(seeded):
    seeded.play("add Ann hp=30\nhit Ann 10 slash\nrest 8h")
    (row,) = report(seeded)["rows"]
    assert (row["outcome"], row["phase"]) == ("Still in danger", "danger")
    assert "Is about to drop" in row["news"]


@pytest.mark.parametrize(
    ("rules", "hurt"),
    [
        ("bleed-stun", "hit Ann 10 fire crit"),
        ("injury-bands", "hit Ann 9"),
        ("wound-levels", "do Ann add-wound level=minor"),
        ("wound-tables", "do Ann add-wound type=blunt row=1"),
        ("old-school", "hit Ann 6"),
    ],
)
def test_every_rule_set_foretells_and_then_tells_a_recovery(seeded, rules, hurt):
    seeded.play(f"rules {rules}")
    place(seeded, "ann", 30)
    seeded.play(f"{hurt}\nrest 1m")
    assert outcomes(report(seeded))["Ann"].endswith(" to go")
    assert outcomes(for_players(seeded)) == outcomes(report(seeded))
    seeded.play("rest 60d")
    assert outcomes(report(seeded))["Ann"].startswith("Fit on day ")


def test_a_forecast_that_rests_on_dice_says_about(seeded):
    seeded.play("rules injury-bands\nadd Ann hp=160/200\nrest 1m")
    assert outcomes(report(seeded))["Ann"].startswith("About ")


def test_a_time_that_one_die_decides_is_foretold_by_its_middle_faces(seeded):
    # A Serious wound heals in 1d6+1 months, so in 4 or 5 on a 3 or a 4. One day has gone.
    seeded.play("rules wound-levels\nadd Ann\ndo Ann add-wound level=serious stable=yes\nrest 1d")
    assert outcomes(report(seeded))["Ann"] in ("About 119 days to go", "About 149 days to go")


def test_where_sleep_mends_wounds_and_no_hp_nobody_who_lacks_them_is_called_fit(table):
    table.play("rules wound-tables\nadd Ann hp=30\ndice 1\nhit Ann 10 slash\nrest 2d")
    assert outcomes(report(table)) == {"Ann": "Only HP to regain"}


def test_where_the_game_systems_rest_gives_the_hp_nobody_who_lacks_them_is_called_fit(table):
    ann = place(table, "ann", 5, max_hp=30)
    table.send(syncing.Configure(HostRules(rest=True), Preferences()))
    ann.land(ann.resting(HOUR, heals=4))
    assert outcomes(report(table)) == {"Ann": "Only HP to regain"}
    # It is no news, since the sheet says as much.
    assert Chat(table).read() == []


@pytest.mark.parametrize("hp", [30, 11])
@pytest.mark.parametrize("time", ["rest 50m", "travel 50m"])
@pytest.mark.parametrize(
    ("rules", "affliction", "news"),
    [
        ("bleed-stun", "dysentery total=99", "hit orc 5 force"),
        ("wound-levels", "wyrms-tear", "set orc survival=30\nhit orc 40"),
    ],
)
def test_players_read_the_same_whether_or_not_someone_is_incubating(rules, affliction, news, time, hp):
    def read(exposure):
        with Table(seed=1) as table:
            table.play(f"rules {rules}")
            place(table, "ann", hp, max_hp=30)
            # A journey on which nothing happens gets no card.
            place(table, "orc", 30, party=False)
            table.play(f"{news}\n{exposure}\n{time}")
            return for_players(table), report(table)

    (well, _), (seems_well, truth) = read(""), read(f"expose ann {affliction}")
    assert seems_well == well
    assert list(outcomes(well)) == ["Ann"]
    assert outcomes(truth)["Ann"] != "Fit"


def test_players_get_no_hp_nobody_hidden_and_no_end_to_a_sickness(seeded):
    place(seeded, "ann", 60, max_hp=90)
    place(seeded, "spy", 5, max_hp=30, hidden=True)
    seeded.play("expose ann dysentery total=99\ntravel 7d")
    (row,) = for_players(seeded)["rows"]
    assert (row["name"], row["hp"], row["outcome"]) == ("Ann", None, "Still unwell")
    assert set(outcomes(report(seeded))) == {"Ann", "Spy"}


def test_redo_brings_back_the_same_timeline_and_forecast(seeded):
    seeded.play("rules injury-bands\nadd Ann hp=120/200\nrest 9d")
    first = report(seeded)
    seeded.play("undo\nredo")
    assert report(seeded) == first
    assert first["rows"][0]["bands"]


def test_a_journey_says_once_that_the_defeated_did_not_rest(table):
    place(table, "ann", 5, max_hp=30)
    bo = place(table, "bo", 5, max_hp=30)
    table.send(syncing.Report(readings=(evolve(bo.reading(), defeated=True),)))
    assert table.play("travel 3d").texts.count("Did not rest: marked defeated") == 1
    assert report(table)["notes"] == ["Bo: Did not rest: marked defeated"]


@pytest.mark.parametrize(
    ("rules", "hurt"),
    [("bleed-stun", "hit Ann 9"), ("wound-tables", "do Ann add-wound type=blunt row=1\n" * 4)],
)
@pytest.mark.parametrize(("length", "news"), [("8h", ["Too soon for another night's sleep"]), ("20h", [])])
def test_a_night_that_came_too_soon_says_so_unless_the_rest_went_on(seeded, rules, hurt, length, news):
    seeded.play(f"rules {rules}\nadd Ann hp=30\n{hurt}\nrest 8h\nwait 1h\nrest {length}")
    (row,) = report(seeded)["rows"]
    assert list(row["news"]) == news
