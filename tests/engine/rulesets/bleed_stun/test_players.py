"""What reaches a player: their chart, their rolls, and the numbers on their sheet."""

import pytest
from attrs import evolve

from suture_engine.model.chart import Impairment, Penalty, Reader
from suture_engine.model.commands import Treat
from suture_engine.model.dice import Roller, answer
from suture_engine.play.treatments import list_offers
from suture_engine.rules.contract import ActionInput, Blow
from suture_engine.rules.runner import RuleRunner
from suture_engine.rulesets.bleed_stun import RULES
from tests.telling import no_dice


def findings(table, without):
    return [each for each in table.findings("Ada") if each.reader is not without]


def test_an_incubation_and_an_infected_wound_change_nothing_that_the_player_sees(table):
    table.play("add Ada\nexpose Ada cyanide total=30\ndo Ada add-status status=infected")
    assert len(findings(table, Reader.PLAYER)) == 2
    assert (findings(table, Reader.GM), RULES.statuses(table.view("Ada"))) == ([], ())
    assert (RULES.impairment(table.view("Ada")), RULES.drain(table.view("Ada"))) == (Impairment(), None)


@pytest.mark.parametrize("id", RULES.tables.afflictions)
def test_the_player_reads_symptoms_and_what_they_leave_but_no_cause(table, id):
    ailment = RULES.tables.afflictions[id]
    table.play(f"add Ada hp=50\ndo Ada add-affliction affliction={id} stage={len(ailment.stages)}")
    table.play("dice 20 20" if id == "cyanide" else "dice 20")
    table.play(f"wait {table.view('Ada').state.illnesses[0].seconds_left}s")
    read = findings(table, Reader.GM)
    assert ailment.stage(len(ailment.stages)).name in [each.text for each in read]
    table.play("do Ada cure-affliction")
    words = " ".join(f"{each.text} {each.detail}" for each in read + findings(table, Reader.GM)).lower()
    assert not [word for word in (id.replace("-", " "), "recoveries", "next roll") if word in words]


def test_a_named_sickness_shows_its_name(table):
    table.play("add Ada\ndo Ada add-affliction affliction=red-ague stage=1\ndo Ada name-affliction")
    assert findings(table, Reader.GM)[0].text == "Red Ague: Chills"


def test_findings_give_their_place_their_healer_and_edit_before_remove(table):
    table.play("add Ada hp=30\nadd Bo\nhit Ada 5 pierce crit at=left-arm")
    table.play("treat Ada stop-bleeding by=Bo total=12")
    bleed, wound = (each for each in findings(table, Reader.PLAYER) if each.part == "left-arm")
    assert bleed.others == ("bo",)
    assert [action.label for action in bleed.actions] == ["Let go", "Edit", "Remove"]
    assert [action.label for action in wound.actions] == ["Edit", "Remove"]


def test_wounds_and_speed_reach_real_rolls_while_edge_and_actions_are_displayed(table):
    table.play("add Ada hp=30\nhit Ada 10 crit at=left-leg\nhit Ada 5 force")
    table.play("do Ada add-affliction affliction=bubonic-plague stage=1")
    assert RULES.impairment(table.view("Ada")) == Impairment(attacks=-2, checks=-2, saves=0, speed_percent=25)
    marked = {each.text: each.penalty for each in findings(table, Reader.GM)}
    assert marked["−2 to all actions"] is marked["Speed 1"] is Penalty.EFFECT
    assert marked["−1 Edge on all actions"] is marked["1 action fewer"] is Penalty.DISPLAYED


def test_an_offer_gives_the_healers_whole_roll(table):
    table.play("add Ada\nadd Bo medicine=4\nhit Ada 5 slash\nhit Bo 5 crit at=head")
    ((_, offer),) = list_offers(table.reader(), Treat("ada", "", "bo"))
    assert offer.formula == "1d20+3"


def test_stats_are_read_from_a_sheet(table):
    table.play("add Ada")
    patient = evolve(
        table.reader().records.patient("ada"), sheet={"constitution": 14, "fortitude": 4, "will": 1}
    )
    assert table.reader().sheet_stats(patient) == {
        "con": 14,
        "discipline": 1,
        "conditioning": 4,
        "poison-defense": 14,
        "disease-defense": 14,
    }


def action(id):
    return lambda body, ctx: RULES.actions[id](body, ActionInput(None, {}), ctx)


@pytest.mark.parametrize(
    ("before", "rule", "asked", "formula", "failed"),
    [
        (
            "",
            lambda body, ctx: RULES.hit(body, Blow(12, None), ctx),
            "stay conscious (DL 12)",
            "1d20+2",
            "Falls unconscious",
        ),
        (
            "hit Ada 5 slash\ndo Ada edit-bleed wound=1 state=stitched",
            action("exert"),
            "keep bleed 1 closed (DL 12)",
            "1d20-1",
            "The bleed tears open, 1 a round",
        ),
        (
            "do Ada add-affliction affliction=bubonic-plague stage=2",
            action("complex-action"),
            "manage a complex action (DL 10)",
            "1d20+2",
            "Cannot manage a complex action",
        ),
        (
            "do Ada add-affliction affliction=cyanide stage=3",
            RULES.start_turn,
            "stay awake (DL 10)",
            "1d20-1",
            "Falls unconscious",
        ),
    ],
)
def test_a_players_own_save_is_handed_to_them(table, before, rule, asked, formula, failed):
    table.play(f"add Ada discipline=2 conditioning=-1\n{before}")

    def play(*answers):
        def secret_dice(request):
            return (20,) if "progression" in request.purpose else no_dice(request)

        runner = RuleRunner(RULES, table.reader().records, Roller(secret_dice, answers, handed=["ada"]))
        runner.run("ada", rule)
        return runner.roller.pending, runner.events[-1].text

    (pending,), text = play()
    assert (text, pending.formula) == (f"Must roll to {asked}", formula)
    assert play(answer(pending.key, 9)) == ([], failed)
