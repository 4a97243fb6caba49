"""Every state that limits a creature, crossed with everything that a creature can do.

Doc is put in the state, and then treats, assists or nurses Ada, or presses a button on their own chart.
"""

from enum import Enum

import pytest

from suture_engine.rulesets import installed_rulesets
from suture_kernel.errors import LineRefused
from suture_kernel.protocol import requests
from tests.playing import Table


class Verdict(Enum):
    ALLOWED = "allowed"
    FORCED = "only with force"
    NEVER = "never"


ALLOWED, FORCED, NEVER = Verdict
BLEEDS = "do Ada add-bleed"
SHOCKED = "set Ada hp=-5"
SKILLS = {"bleed-stun": "kit=20", "injury-bands": "first-aid=90", "wound-levels": "healing=0"}

# What Ada must have for each treatment to be on offer.
NEEDS = {
    "bleed-stun": {
        "stop-bleeding": BLEEDS,
        "remove-object": "do Ada add-embedded embedded=arrow",
        "stitch": f"{BLEEDS}\ndo Ada edit-bleed wound=1 state=clotted",
        "diagnose-shock": SHOCKED,
        "treat-shock": f"{SHOCKED}\ntreat Ada diagnose-shock by=Eve total=20",
        "first-aid": "hit Ada 3",
        "second-aid": "do Ada add-wound at=head",
    },
    "injury-bands": {"first-aid": "hit Ada 8", "medicine": "hit Ada 8"},
    "old-school": {"stabilize": "do Ada edit bleeding=yes", "bind": "hit Ada 3", "care": "hit Ada 3"},
    "wound-levels": dict.fromkeys(("first-aid", "stabilize", "spell"), "hit Ada 12 margin=0"),
    "wound-tables": dict.fromkeys(("staunch", "bind"), "do Ada add-wound type=slash row=3"),
}


def sick(affliction, stage):
    return f"do Doc add-affliction affliction={affliction} stage={stage}"


def marked(condition):
    return f"do Doc add-condition condition={condition}"


# By rule set and state: how Doc gets into it, the verdict on treating, and any treatments that differ.
STATES = {
    "bleed-stun": {
        "well": ("", ALLOWED),
        "1 stun": ("do Doc edit-stun points=1", ALLOWED),
        "2 stun": ("do Doc edit-stun points=2", FORCED),
        "prone": ("do Doc add-status status=prone", ALLOWED),
        "exhausted": ("do Doc add-status status=exhausted", ALLOWED),
        "downed": ("set Doc hp=0", ALLOWED),
        "dying but awake": ("set Doc hp=-5", ALLOWED),
        "unconscious": ("do Doc add-status status=unconscious", FORCED),
        "rigid": (sick("stonecap-toxin", 2), ALLOWED),
        "paralysed": (sick("stonecap-toxin", 3), FORCED),
        "one action": (sick("widowfang-venom", 3), ALLOWED),
        "no combined actions": (sick("widowfang-venom", 2), ALLOWED, {"remove-object": FORCED}),
        "downed, with no combined actions": (f"set Doc hp=0\n{sick('widowfang-venom', 2)}", FORCED),
        "holding": ("do Cy add-bleed\ntreat Cy stop-bleeding by=Doc total=20", FORCED),
        "failed to hold": ("do Cy add-bleed\ntreat Cy stop-bleeding by=Doc total=1", ALLOWED),
        "working": ("hit Cy 3\ntreat Cy first-aid by=Doc total=20", FORCED),
        "being treated": ("do Doc add-bleed\ntreat Doc stop-bleeding by=Cy total=20", ALLOWED),
        "dead": ("hit Doc 99", NEVER),
    },
    "injury-bands": {
        "well": ("", ALLOWED),
        "mauled": ("hit Doc 17", ALLOWED),
        "no Stun Points": ("do Doc edit sp=0", ALLOWED),
        "incapacitated": ("hit Doc 18", FORCED),
        "at the game system's 0": ("host dying\nhit Doc 20", FORCED),
        "dead": ("hit Doc 99", NEVER),
    },
    "old-school": {
        "well": ("", ALLOWED),
        "bleeding": ("do Doc edit bleeding=yes", ALLOWED),
        "stunned": ("do Doc edit stun=99", FORCED),
        "unconscious": ("hit Doc 20", FORCED),
        "at the game system's 0": ("host dying\nhit Doc 20", FORCED),
        "caring": ("hit Cy 3\ntreat Cy care by=Doc total=9", ALLOWED, {"care": FORCED}),
        "dead": ("hit Doc 99", NEVER),
    },
    "wound-levels": {
        "well": ("", ALLOWED),
        "dying but awake": ("hit Doc 15 margin=15", ALLOWED),
        "unconscious": ("hit Doc 12 margin=-1", FORCED),
        "catatonic": ("set Doc mind=-99 survival=99\nexpose Doc ravens-blood-poison\nwait 1m force", FORCED),
        "working": ("hit Cy 11\ntreat Cy first-aid by=Doc total=20", FORCED),
        "dead": ("do Doc kill", NEVER),
    },
    "wound-tables": {
        "well": ("", ALLOWED),
        "marked stunned": (marked("stunned"), ALLOWED),
        "without Movement": ("do Doc add-wound type=frost row=9", ALLOWED),
        "Action lost": (marked("action-lost"), ALLOWED, {"staunch": FORCED}),
        "unconscious": (marked("unconscious"), FORCED),
        "astral": ("do Doc add-wound type=holy row=6\nwait 10s", FORCED),
        "down": ("hit Doc 20", FORCED),
        "dead": ("do Doc kill", NEVER),
    },
}
BUSY = {"holding", "working"}
CANNOT_STAND = {"downed", "dying but awake", "without Movement"}
EVERY_STATE = [(rules, state) for rules, states in STATES.items() for state in states]


@pytest.fixture
def stage():
    tables = []

    def set_up(rules, state, first=""):
        stats = f"{'' if rules == 'wound-levels' else 'hp=20'} {SKILLS.get(rules, '')}"
        tables.append(Table(f"rules {rules}", seed=1))
        tables[-1].play("\n".join(f"add {name} {stats}" for name in ("Ada", "Doc", "Cy", "Eve")))
        tables[-1].play(f"{STATES[rules][state][0]}\n{first}")
        return tables[-1]

    yield set_up
    for table in tables:
        table.close()


def works(table, line):
    """Whether it is accepted. It is then undone."""
    try:
        table.play(line)
    except LineRefused:
        return False
    table.play("undo")
    return True


def verdict(table, line):
    return ALLOWED if works(table, line) else FORCED if works(table, f"{line} force") else NEVER


def as_offered(chart, treatment):
    (offer,) = (each["offer"] for each in chart["treatments"] if each["id"] == treatment)
    return ALLOWED if not offer["unavailable"] else FORCED if offer["overrule"] else NEVER


def test_the_table_has_every_treatment_of_every_rule_set():
    assert {id: set(needs) for id, needs in NEEDS.items()} == {
        id: set(rules.treatments) for id, rules in installed_rulesets().items()
    }


@pytest.mark.parametrize(
    ("rules", "state", "treatment"),
    [(*each, treatment) for each in EVERY_STATE for treatment in NEEDS[each[0]]],
)
def test_treating_and_assisting(stage, rules, state, treatment):
    _, usual, *exceptions = STATES[rules][state]
    expected = (exceptions[0] if exceptions else {}).get(treatment, usual)
    table = stage(rules, state, NEEDS[rules][treatment])
    roles = [("doc", None), ("eve", "doc")] if rules == "bleed-stun" else [("doc", None)]
    for healer, assistant in roles:
        chart = table.send(requests.Chart("ada", healer, assistant)).reply["chart"]
        line = f"treat Ada {treatment} by={healer}" + (f" assist={assistant}" if assistant else "")
        assert (verdict(table, line), as_offered(chart, treatment)) == (expected, expected)
    for_player = table.send(requests.PlayerChart("ada", "doc", owner=True)).reply["chart"]
    assert as_offered(for_player, treatment) is (ALLOWED if expected is ALLOWED else NEVER)


@pytest.mark.parametrize(("rules", "state"), EVERY_STATE)
def test_nursing(stage, rules, state):
    """The busy may be put down as nurses, and begin when they are free."""
    table = stage(rules, state, next(iter(NEEDS[rules].values())))
    able = STATES[rules][state][1] is ALLOWED
    assert works(table, "rest 1s Ada nurse=Doc") == (able or state in BUSY)
    if able or state in BUSY:
        told = table.play("rest 12s Ada nurse=Doc force")
        assert any("Doc" in str(line) for line in told.lines if line["name"] == "Ada") == able


@pytest.mark.parametrize(
    "state", [each for each in STATES["bleed-stun"] if each not in BUSY | {"failed to hold"}]
)
def test_keeping_up_pressure(state):
    getting_there, expected, *_ = STATES["bleed-stun"][state]
    with Table("add Ada\nadd Doc hp=20\nadd Cy", seed=1) as table:
        table.play(f"{BLEEDS}\ntreat Ada stop-bleeding by=Doc total=20\n{getting_there}")
        assert table.show("Ada", "bleeding") == (0 if expected is ALLOWED else 1)


@pytest.mark.parametrize(
    ("rules", "state"), [each for each in EVERY_STATE if each[0] in ("bleed-stun", "wound-tables")]
)
def test_standing(stage, rules, state):
    prone = "do Doc add-status status=prone" if rules == "bleed-stun" else marked("prone")
    table = stage(rules, state, "" if state == "prone" else prone)
    expected = ALLOWED if state in BUSY else FORCED if state in CANNOT_STAND else STATES[rules][state][1]
    assert verdict(table, "do Doc stand") is expected
    assert ("stand" in [action["id"] for action in buttons(table)]) == (expected is ALLOWED)


def buttons(table):
    """Those for what happens at the table, and those on each finding."""
    chart = table.send(requests.Chart("doc")).reply["chart"]
    findings = [finding for section in chart["sections"] for finding in section["findings"]]
    return [*chart["reports"], *(action for finding in findings for action in finding["actions"])]


# Given to Doc before the state, so that their chart has every button that it can.
AILING = {
    "bleed-stun": (
        "do Doc add-bleed\ndo Doc edit-bleed wound=1 state=clotted\ndo Doc add-wound at=head\n"
        f"do Doc add-embedded embedded=arrow\n{sick('bubonic-plague', 2)}"
    ),
    "injury-bands": "",
    "old-school": "",
    "wound-levels": "expose Doc pool-of-acid\ndo Doc regenerate every=99",
    "wound-tables": "\n".join(
        f"do Doc add-wound type={type} row={row}" for type, row in (("acid", 6), ("blunt", 10), ("holy", 3))
    ),
}


@pytest.mark.parametrize(("rules", "state"), EVERY_STATE)
def test_every_button_on_the_chart_works(rules, state):
    stats = f"{'' if rules == 'wound-levels' else 'hp=20'} {SKILLS.get(rules, '')}"
    with Table(f"rules {rules}\nadd Doc {stats}\nadd Cy {stats}", seed=1) as table:
        table.play(f"{AILING[rules]}\n{STATES[rules][state][0]}")
        offered = buttons(table)
        for action in offered:
            wound = f"wound={action['wound']}" if action["wound"] else ""
            values = " ".join(f"{name}={value}" for name, value in action["values"].items())
            table.play(f"do Doc {action['id']} {wound} {values}\nundo")
        for deed in {"bleed-stun": ("exert", "complex-action", "move"), "wound-tables": ("action",)}.get(
            rules, ()
        ):
            assert works(table, f"do Doc {deed}") == (deed in [action["id"] for action in offered])
