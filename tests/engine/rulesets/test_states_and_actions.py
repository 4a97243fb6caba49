"""Every state that limits a creature, crossed with everything that a creature can do.

Doc is put in the state, and then treats, assists or nurses Ada, or presses a button on their own chart.
"""

import pytest

from suture_engine.model.errors import SutureError
from suture_engine.rulesets import installed_rulesets
from tests.engine.rulesets.states import (
    ALLOWED,
    BLEEDS,
    BUSY,
    CANNOT_STAND,
    EVERY_STATE,
    EVERY_TREATMENT,
    FORCED,
    NEEDS,
    NEVER,
    SKILLS,
    STATES,
    as_offered,
    marked,
    scene,
    sick,
    verdict_on,
)
from tests.engine.table import Table


def stage(rules, state, first):
    return Table(scene(rules, state, first), seed=1)


def works(table, line):
    """Whether it is accepted. It changes nothing."""
    try:
        with table.trying():
            table.play(line)
    except SutureError:
        return False
    return True


def verdict(table, line):
    return ALLOWED if works(table, line) else FORCED if works(table, f"{line} force") else NEVER


def test_the_table_has_every_treatment_of_every_rule_set():
    assert {id: set(needs) for id, needs in NEEDS.items()} == {
        id: set(rules.treatments) for id, rules in installed_rulesets().items()
    }


@pytest.mark.parametrize(("rules", "state", "treatment"), EVERY_TREATMENT)
def test_treating_and_assisting(rules, state, treatment):
    expected = verdict_on(rules, state, treatment)
    table = stage(rules, state, NEEDS[rules][treatment])
    roles = [("doc", None), ("eve", "doc")] if rules == "bleed-stun" else [("doc", None)]
    for healer, assistant in roles:
        chart = table.chart("ada", healer, assistant)
        line = f"treat Ada {treatment} by={healer}" + (f" assist={assistant}" if assistant else "")
        assert (verdict(table, line), as_offered(chart, treatment)) == (expected, expected)


@pytest.mark.parametrize(("rules", "state"), EVERY_STATE)
def test_nursing(rules, state):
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
def test_standing(rules, state):
    prone = "do Doc add-status status=prone" if rules == "bleed-stun" else marked("prone")
    table = stage(rules, state, "" if state == "prone" else prone)
    expected = ALLOWED if state in BUSY else FORCED if state in CANNOT_STAND else STATES[rules][state][1]
    assert verdict(table, "do Doc stand") is expected
    assert ("stand" in [action["id"] for action in buttons(table)]) == (expected is ALLOWED)


def buttons(table):
    """Those for what happens at the table, and those on each finding."""
    chart = table.chart("doc")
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
            with table.trying():
                table.play(f"do Doc {action['id']} {wound} {values}")
        for deed in {"bleed-stun": ("exert", "complex-action", "move"), "wound-tables": ("action",)}.get(
            rules, ()
        ):
            assert works(table, f"do Doc {deed}") == (deed in [action["id"] for action in offered])
