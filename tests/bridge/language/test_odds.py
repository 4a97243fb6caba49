"""The `odds` command and `odds_request`, short of the socket."""

import re
from pathlib import Path

import pytest

from suture_bridge.clients.outputs import reply_lines
from suture_engine.model.errors import Refused
from suture_kernel.protocol import requests
from tests.playing import Table


@pytest.fixture
def table():
    with Table("add Vincent hp=14\nadd Brawn medicine=4\nhit Vincent 10 pierce") as table:
        yield table


def test_odds_change_neither_the_campaign_nor_its_dice(table):
    table.play("combat Brawn Vincent\ndice 10 3")
    before = table.kernel._database.serialize()
    outcome = table.send(requests.Execute("odds Vincent rounds=9 treat=stop-bleeding by=Brawn"))
    table.send(requests.Odds("vincent", "brawn", days=2))
    assert outcome.broadcast is None
    assert table.kernel._database.serialize() == before
    assert list(table.dice.waiting) == [10, 3]
    table.dice.waiting.clear()


def test_a_seeded_game_is_the_same_with_odds_asked_in_the_middle():
    def game(question):
        with Table("rules injury-bands\nadd Ann hp=400 body=99\nhit Ann 370\ncombat Ann", seed=3) as table:
            return table.play(f"{question}\nnext\nnext\nnext").texts

    assert game("odds Ann rounds=2 treat=first-aid") == game("")


def test_each_line_sees_the_campaign_as_it_stands_there_and_a_resend_gets_the_first_answer(table):
    request = requests.Execute("odds Vincent rounds=7\nheal Vincent 9\nshow Vincent\nodds Vincent rounds=7")
    first = table.send(request, id="once").reply
    assert [each.get("dead") for each in first["results"]] == ["1/1", None, "0/1"]
    table.play("hit Vincent 99")
    assert table.send(request, id="once").reply["results"] == first["results"]


def test_a_request_has_a_series_for_each_treatment_that_the_healer_could_try(table):
    odds = table.send(requests.Odds("vincent", "brawn", rounds=7, best=True)).reply["odds"]
    assert [(each["label"], each["treatment"]) for each in odds["series"]] == [
        ("Untreated", None),
        ("Stop bleeding", "stop-bleeding"),
        ("Brawn doing all they can", "best"),
    ]
    assert (odds["id"], odds["name"], odds["dead"]) == ("vincent", "Vincent", "1/1")
    assert odds["series"][1]["dead"][-1] == pytest.approx(0.45**6)
    table.play("hit Brawn 99")
    assert len(table.send(requests.Odds("vincent", "brawn", rounds=7)).reply["odds"]["series"]) == 1


def test_odds_as_text(table):
    (reply,) = table.play("ODDS vincent Rounds=7 Treat=Stop-Bleeding by=brawn").replies
    assert [line.split() for line in list(reply_lines(reply, why=False))[1:4]] == [
        ["Round", *"1234567"],
        ["Untreated", *["0%"] * 6, "100%", "exact"],
        ["Stop", "bleeding", *["0%"] * 6, "0.8%", "exact"],
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "how far to look ahead"),
        ("rounds=2 days=2", "how far to look ahead"),
        ("rounds=1001", "from 1 to 1,000"),
        ("days=0", "from 1 to 1,000"),
        ("rounds=many", "whole number"),
        ("rounds=2 treat=prayer", "Unknown treatment"),
        ("rounds=2 treat=stitch by=Nobody", "Unknown patient"),
        ("rounds=2 treat=stitch total=9", "Unknown option"),
        ("rounds=2 colour=red", "Unknown option"),
        ("rounds=2 by=Brawn", "treat=ID"),
        ("rounds=2 rest", "Nobody rests"),
        ("rounds=2" + "\nodds Vincent rounds=2" * 100, "100 times at most"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_question_is_refused_with_its_cause(table, words, cause):
    assert cause in table.refused(f"odds Vincent {words}")


def test_a_request_has_the_same_limit(table):
    with pytest.raises(Refused, match="from 1 to 1,000"):
        table.send(requests.Odds("vincent", rounds=1001))


@pytest.mark.parametrize("first_block", [0, 2])
def test_the_manuals_examples_print_what_the_manual_shows(first_block):
    page = (Path(__file__).parents[3] / "docs" / "odds.md").read_text(encoding="utf-8")
    code, shown = re.findall(r"```(?:suture)?\n(.*?)```", page, re.DOTALL)[first_block:][:2]
    with Table() as table:
        reply = table.play(code.strip()).replies[-1]
    assert list(reply_lines(reply, why=False)) == shown.splitlines()
