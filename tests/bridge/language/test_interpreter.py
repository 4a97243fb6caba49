import re

import pytest

from suture_bridge.clients.outputs import reply_lines
from suture_engine.rulesets import installed_rulesets
from suture_kernel.protocol import requests
from tests.bridge.journal import records
from tests.playing import Table


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hit Ann -1", "from 0 to 1,000,000"),
        ("hit Ann 2.5", "'2.5'"),
        ("hit Ann 1000001", "from 0 to 1,000,000"),
        ("hit Ann", "The damage is missing"),
        ("hit Anne 1", "Did you mean 'Ann'"),
        ("hit Ann 5 slash pierce", "'pierce' is not understood"),
        ("hit Ann 5 at= head", "no spaces around the ="),
        ("wait 101 years", "100 years"),
        ("wait 36526d", "100 years"),
        ("add ANN", "already a patient"),
        ("add Bob hp=15/14", "HP must be"),
        ("add 'Tis", "double quotes"),
        ("add Bob con=1 con=2", "given twice"),
        ("treat Ann stop-bleeding", "no open bleed"),
        ("next", "No combat is running"),
        ("dice 21\nhit Ann 5 crit", "cannot show 21"),
        pytest.param("show " + "a" * 10_000, "at most 10,000 characters", id="long line"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(table, line, cause):
    table.play("add Ann hp=14")
    before = table.show("Ann")
    assert cause in table.refused(line)
    assert table.show("Ann") == before


def test_the_largest_damage_and_the_longest_skip_are_accepted(table):
    table.play("add Ann hp=14\nhit Ann 1000000 pierce\nwait 36500d")
    assert table.show("Ann", "hp", "statuses") == (-999_986, ["dead"])


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Goblin#2", "Goblin#2"),
        ('"Old # One"', "Old # One"),
        ("“Old Tom”", "Old Tom"),
        ('"D\'Arcy"', "D'Arcy"),
    ],
)
def test_names_are_read_as_people_write_them(table, written, name):
    (shown,) = table.play(f"add {written} hp=9/14  # it's a note\nSHOW {written.upper()}").results
    assert (shown["name"], shown["hp"], shown["max_hp"]) == (name, 9, 14)


def test_a_name_cannot_drive_the_terminal(table):
    (reply,) = table.play("add \x1b[2JAnn\nshow \x1b[2JAnn").replies[1:]
    assert next(reply_lines(reply, why=False)).startswith("?[2JAnn:")


def printed(table, code):
    return "\n".join(reply_lines(table.play(code).replies[-1], why=False))


@pytest.mark.parametrize("ruleset", installed_rulesets())
def test_show_prints_the_gms_chart_in_words_and_no_raw_values(ruleset):
    with Table(f"rules {ruleset}\nadd Ann\nhit Ann 9", seed=1) as table:
        text = " ".join(printed(table, "show Ann").split())
        chart = table.send(requests.Chart("ann")).reply["chart"]
    findings = [finding for section in chart["sections"] for finding in section["findings"]]
    assert findings
    assert [each for each in findings if each["text"] not in text or each["detail"] not in text] == []
    assert not re.search(r"True|False|None|_|\bid \d", text)


def test_show_tells_given_stats_from_defaults(table):
    given, defaults, *_ = printed(table, "add Ann con=12\nshow Ann").splitlines()[1:]
    assert given.split() == ["Stats", "con=12"]
    assert defaults.split()[:2] == ["Defaults", "speed=4"]


def test_a_usage_offers_only_the_options_of_the_rules_in_force(table):
    table.play("add Ann")
    assert "[crit] [at=…]" in table.refused("hit Ann 5 slash hard")
    table.play("rules wound-tables")
    assert "[crit]" not in table.refused("hit Ann 1 slash crit")


def test_a_kinds_stats_reach_old_and_new_members_but_not_their_own(table):
    table.play("kind Goblin con=6\nadd A hp=5 kind=goblin\nadd B hp=5 kind=GOBLIN con=9")
    table.play("kind goblin con=7 minion")
    assert [table.show(name, "stats")["con"] for name in "AB"] == [7, 9]
    table.play("undo")
    assert (table.show("A", "stats")["con"], "minion" in table.show("A", "stats")) == (6, False)
    assert "Did you mean 'Goblin'" in table.refused("add C kind=gobiln")


def test_near_lists_each_other_patient_once_and_can_be_emptied(table):
    def near():
        return table.kernel._codec.unpack_record(records(table)["patient:ann"]).near

    table.play("add Ann\nadd Bob\nnear Ann Bob ann BOB")
    assert near() == ("bob",)
    assert "Unknown patient" in table.refused("near Ann Nobody")
    table.play("near Ann")
    assert near() == ()


@pytest.mark.parametrize(
    ("nursing", "bound"), [("nurse=Doc", ["Ann", "Old Bob"]), ('"nurse:Old Bob=Doc"', ["Old Bob"])]
)
def test_a_nurse_tends_everyone_or_only_the_patient_named(table, nursing, bound):
    table.play('rules wound-tables\nadd Ann hp=30\nadd "Old Bob" hp=30\nadd Doc hp=30')
    table.play('do Ann add-wound type=slash row=3\ndo "Old Bob" add-wound type=slash row=3')
    table.play(f"rest 5m {nursing}")
    assert [name for name in ("Ann", "Old Bob") if table.hp(name) == 30] == bound


def test_a_nurse_who_cannot_cope_is_refused(table):
    table.play("rules old-school\nadd Ann\nadd Bob\nadd Doc")
    assert "only 1 patient" in table.refused("rest 8h nurse=Doc")
    table.play("hit Doc 10")
    assert "cannot nurse" in table.refused("rest 8h nurse:Ann=Doc")
