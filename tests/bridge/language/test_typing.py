"""Lines as people type them."""

import shlex

import pytest

from suture_engine.model.errors import UnknownName
from suture_kernel.errors import LineRefused
from suture_kernel.foundry_sync.snapshots import ActorSnapshot
from suture_kernel.protocol.lookups import Duration, Help
from suture_kernel.protocol.requests import ExecuteOnScene, KernelInfo
from suture_kernel.protocol.syncing import Report

DARCY = "D\u2019Arcy"


def admit(table, *names):
    """As Foundry does, with names just as they are. Their ids are `Token.0` and so on."""
    readings = [ActorSnapshot(f"Token.{n}", name, True, False, 20, 20) for n, name in enumerate(names)]
    table.send(Report(readings=tuple(readings)))


def hp_of(table, count):
    return [table.hp(f"Token.{n}") for n in range(count)]


def clock(table):
    return table.send(KernelInfo()).reply["clock"]


@pytest.mark.parametrize(
    ("line", "seconds"),
    [
        ("rest 8 hours", 28_800),
        ("wait 1h 30m", 5400),
        ('wait "1h 30m"', 5400),
        ("wait 1 hour and 30 minutes force", 5400),
        ("REST an hour Ann", 3600),
        ("rest for half an hour Ann warm", 1800),
        ("wait 3\xa0rounds", 18),
    ],
)
def test_54_time_passes_as_it_was_meant(table, line, seconds):
    table.play(f"add Ann\n{line}")
    assert clock(table) == seconds


def test_a_round_is_as_long_as_the_rules_say(table):
    table.play("rules injury bands\nwait 3 rounds")
    assert (clock(table), table.send(Duration("2 rounds")).reply["seconds"]) == (30, 20)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        *((DARCY, typed) for typed in ('"D\'Arcy"', "D'Arcy", DARCY, "'D'Arcy'", "d\xb4arcy", "D`Arcy")),
        *((DARCY, typed) for typed in (f"\u2018{DARCY}\u2019", shlex.quote("D'Arcy"), r"D\'Arcy")),
        ("D'Arcy", DARCY),
        ("D\xb4Arcy", "D'Arcy"),
        *(
            ("Old Tom", f"{a}Old Tom{b}")
            for a, b in ("“”", "„“", "„”", "””", "«»", "»«", "「」", "『』", '"”')
        ),
        *(
            ("Old Tom", f"{a}Old Tom{b}")
            for a, b in ("\u2039›", "\u2018\u2019", "\u201a\u2018", "\uff02\uff02")
        ),
        ("Old Tom", "«\u202fOld Tom\xa0»"),
        ("Old Tom", "old\xa0 TOM"),
        ("Old Tom", r"Old\ Tom"),
        ("Zoe\u0308", "Zo\xeb"),
        ("Zo\xeb", "ZOE\u0308"),
        ("Guard \u2013 North", "Guard - North"),
        ("Tom “Red” Smith", 'Tom "Red" Smith'),
        ("Tom “Red” Smith", '"Tom “Red” Smith"'),
        ("Jones' Dog", "Jones\u2019 Dog"),
        ("Goblin (2)", "Goblin (2)"),
    ],
)
def test_54_a_name_is_found_with_any_quotes_and_apostrophes(table, name, typed):
    admit(table, name, "Ann")
    table.play(f"hit {typed} 3  # it's a note")
    assert hp_of(table, 2) == [17, 20]


def test_two_apostrophes_in_a_line_are_not_a_quotation(table):
    table.play("add D'Arcy hp=9\nadd O'Hara hp=9\nhit D'Arcy 5 slash\ncombat D'Arcy, O'Hara")
    assert (table.hp("D'Arcy"), table.hp("O'Hara")) == (3, 9)


def test_names_that_differ_only_in_their_apostrophe_are_each_found_by_their_own(table):
    admit(table, "D'Arcy", DARCY)
    table.play(f"hit D'Arcy 1\nhit {DARCY} 2")
    assert hp_of(table, 2) == [19, 18]
    assert "2 patients are called" in table.refused("hit D`Arcy 1")


@pytest.mark.parametrize("minus", "−\u2013")
def test_a_typographic_minus_is_a_minus(table, minus):
    assert table.play(f"add Ann hp={minus}3/14\nshow Ann").results[0]["hp"] == -3


@pytest.mark.parametrize(
    ("line", "hp"),
    [
        ("hit Goblin 1 5 slash", [20, 15, 20]),
        ("hit Goblin 1 5", [20, 15, 20]),
        ("hit Goblin 1 slash", [19, 20, 20]),
        ("hit Goblin 2", [18, 20, 20]),
        ("hit goblin 2 2 force", [20, 20, 18]),
        ("set Goblin 2 hp=7", [20, 20, 7]),
    ],
)
def test_54_a_name_with_spaces_is_settled_by_which_reading_is_a_command(table, line, hp):
    admit(table, "Goblin", "Goblin 1", "Goblin 2")
    table.play(line)
    assert hp_of(table, 3) == hp


def test_every_command_takes_names_with_spaces(table):
    table.play("kind Hill Giant con=15\nadd Old Tom hp=30 kind=Hill Giant\nadd Goblin 1 minion\nadd Goblin 2")
    assert (table.show("Old Tom", "stats")["con"], table.show("Goblin 1", "stats")["minion"]) == (15, 1)
    table.play("near Old Tom Goblin 1 Goblin 2\nhit Old Tom 5 slash at=left leg\nheal Old Tom 1")
    assert table.play("odds Old Tom rounds=2 treat=stop bleeding by=Goblin 1").results[0]["name"] == "Old Tom"
    table.play("combat Goblin 1 Goblin 2 Old Tom")
    told = table.play(
        "treat Old Tom stop bleeding by=Goblin 1 assist=« Goblin 2 » assist-total=1 total=20\nend"
    )
    assert any("Goblin 1" in text for text in told.texts)
    table.play("expose Goblin 2 Grave Rot total=0\ndo Goblin 2 add bleed rate=2")
    assert [each["bleeding"] for each in table.play("show Old Tom\nshow Goblin 2").results] == [0, 2]


@pytest.mark.parametrize(
    "nursing", ["nurse:Old Bob=Doc Holt", "nurse:«Old Bob»=doc holt", "Old Bob nurse=Doc Holt"]
)
def test_a_nurse_and_their_patient_may_have_spaces(table, nursing):
    table.play("rules wound-tables\nadd Ann hp=30\nadd Old Bob hp=30\nadd Doc Holt hp=30")
    table.play("do Ann add-wound type=slash row=3\ndo Old Bob add-wound type=slash row=3")
    table.play(f"rest 5 minutes {nursing}")
    assert [name for name in ("Ann", "Old Bob") if table.hp(name) == 30] == ["Old Bob"]


@pytest.mark.parametrize(
    ("nursing", "bound"),
    [
        ('nurse:"E=mc2"="R=1"', "E=mc2"),
        ("nurse:E=mc2=R=1", "E=mc2"),
        ('"nurse:E=mc2=R=1"', "E=mc2"),
        ('nurse:E="R=1"', "E"),
    ],
)
def test_a_nurse_and_their_patient_may_have_equals_signs(table, nursing, bound):
    table.play('rules wound-tables\nadd E hp=30\nadd "E=mc2" hp=30\nadd "R=1" hp=30')
    table.play('do E add-wound type=slash row=3\ndo "E=mc2" add-wound type=slash row=3')
    table.play(f"rest 5 minutes {nursing}")
    assert [name for name in ("E", "E=mc2") if table.hp(f'"{name}"') == 30] == [bound]


@pytest.fixture
def skips(monkeypatch):
    """Who rests in each skip, and whether it is forced."""
    asked = []
    monkeypatch.setattr(
        "suture_kernel.foundry_sync.world_clock.wait",
        lambda _, skip: asked.append(([each.patient for each in skip.resting], skip.force)),
    )
    return asked


@pytest.mark.parametrize(
    ("line", "resting", "forced"),
    [
        ("rest 8h Force", ["force"], False),
        ("rest 8h Force force", ["force"], True),
        ("rest 8h Ann force=yes", ["ann"], True),
        ("rest 8h Old Tom Ann", ["old-tom", "ann"], False),
        ("wait 8h force", [], True),
    ],
)
def test_54_a_patients_name_outranks_a_flag(table, skips, line, resting, forced):
    table.play(f"add Force\nadd Old Tom\nadd Ann\n{line}")
    assert skips == [(resting, forced)]


@pytest.mark.parametrize(
    ("words", "healer", "options"),
    [
        ("force", None, {"force": "yes"}),
        ("by=Force", "force", {}),
        ("by=Dark Force", "dark-force", {}),
        ("by=Ann FORCE", "ann", {"force": "yes"}),
    ],
)
def test_force_is_a_flag_of_treat_unless_it_is_a_name_there(table, monkeypatch, words, healer, options):
    table.play("add Force\nadd Dark Force\nadd Ann")
    performed = []
    monkeypatch.setattr("suture_kernel.history.campaign.Campaign.perform", lambda _, it: performed.append(it))
    table.play(f"treat Force stitch {words}")
    assert [(each.patient, each.healer, each.options) for each in performed] == [("force", healer, options)]


@pytest.mark.parametrize(
    ("line", "readings"),
    [
        ("combat Old Tom", ['combat "Old" "Tom"', 'combat "Old Tom"']),
        ("set Old Minion con=3", ['set "Old" minion con=3', 'set "Old Minion" con=3']),
        ("rest 1h 30m", ['rest "1h" "30m"', 'rest "1h 30m"']),
    ],
)
def test_two_valid_readings_are_refused_with_both_and_each_can_be_typed(table, line, readings):
    admit(table, "Old", "Tom", "Old Tom", "Old Minion", "30m")
    assert sorted(table.refused(line).split("`")[1::2]) == sorted(readings)
    table.play("\n".join(readings))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hit Goblin 1 5 slahs", "Did you mean 'slash'"),
        ("hit Goblin 3 5 slash", "Unknown patient 'Goblin 3'"),
        ("hit Goblin 1 5000000", "from 0 to 1,000,000"),
        ("hit Old Tmo 5", "Did you mean 'Old Tom'"),
        ('hit "Goblin" 1 5', "not a damage type"),
        ("hit «Old Tom 5", "No closing quotation mark"),
        ("hit Twin 1 5", "2 patients are called 'Twin 1'"),
        ("rest 8 Old Tom", "8 has no unit"),
        ("rest 8h Old Tim", "Did you mean 'Old Tom'"),
        ("wait 1h 30", "30 has no unit"),
        ("wait 1,5 hours", "decimals or thousands"),
        ("wait 1h soon", "'soon' is not understood"),
        ("add Bob hp 14", "Did you mean hp=14"),
        ("add Bob 9/14", "Did you mean hp=9/14"),
        ("add Bob minoin", "Did you mean minion"),
        ("add Bob hp = 14", "no spaces around the ="),
        ('add "Bob" Junior', "'Junior' is not understood"),
    ],
)
def test_a_slip_is_refused_with_its_cause_and_hurts_nobody(table, line, cause):
    admit(table, "Goblin", "Goblin 1", "Old Tom", "Twin", "Twin 1", "Twin 1")
    assert cause in table.refused(line)
    assert hp_of(table, 6) == [20] * 6


def test_a_name_on_the_scene_outranks_the_same_name_elsewhere(table):
    admit(table, "Goblin 1", "Goblin 1", "Vincent Blackwood")
    scene = {"Token.1": ("Goblin 1",), "Token.2": ("Old Vince", "Vincent Blackwood")}
    table.send(ExecuteOnScene("hit Goblin 1 5\nhit old vince 3", scene))
    assert hp_of(table, 3) == [20, 15, 17]
    with pytest.raises(LineRefused, match="2 patients are called"):
        table.send(ExecuteOnScene("hit Goblin 1 5", scene | {"Token.0": ("Goblin 1",)}))


def test_a_line_with_countless_readings_is_refused_without_trying_them_all(table):
    admit(table, "a", "a a", "a a a")
    assert "more than one way" in table.refused("combat" + " a" * 4000)


def test_help_takes_a_topic_by_its_title(table):
    table.play("rules wound-levels")
    (article,) = table.send(Help("Raven\u2019s Blood Poison")).reply["articles"]
    assert article["title"].startswith("ravens-blood-poison")
    with pytest.raises(UnknownName, match="Did you mean 'stabilize'"):
        table.send(Help("stabilise"))
