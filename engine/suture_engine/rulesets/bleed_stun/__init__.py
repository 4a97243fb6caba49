"""Bleeding and stun by damage type, wounds from criticals, shock, disease and poison."""

from suture_engine.rules.contract import HitPoints, RuleSet
from suture_engine.rules.hit_points import health_of, starting_hp, vitality
from suture_engine.rules.tables import load_tables

from . import (
    ability,
    chart,
    clock,
    healing,
    hits,
    illness,
    penalties,
    recovery,
    rounds,
    shock,
    staunching,
    thresholds,
    work,
)
from .actions import ACTIONS
from .first_aid import FIRST_AID
from .health import with_losses_of
from .second_aid import SECOND_AID
from .state import Body, Context
from .stitching import STITCH
from .tables import Tables
from .validation import check_tables
from .vocabulary import make_vocabulary


def _reassess(body: Body, ctx: Context) -> Body:
    return thresholds.reassess(illness.follow_tables(body, ctx), ctx)


RULES = RuleSet[Body, Tables](
    id="bleed-stun",
    title="Bleeding and Stun",
    summary="Big hits bleed and stun, criticals wound, and the dying go into shock.",
    state_type=Body,
    tables=load_tables(__name__, Tables),
    check_tables=check_tables,
    make_vocabulary=make_vocabulary,
    hit_points=HitPoints(
        health_of,
        thresholds.correct,
        hits.type_matters,
        hits.effective_parts,
        thresholds.lose,
        with_losses_of=with_losses_of,
    ),
    admit=lambda health, tables: Body(*starting_hp(health, tables.house.default_hp)),
    reassess=_reassess,
    hit=hits.hit,
    heal=healing.heal,
    expose=illness.expose,
    treatments={
        "remove-object": staunching.REMOVE_OBJECT,
        "stop-bleeding": staunching.STOP_BLEEDING,
        "diagnose-shock": shock.DIAGNOSE_SHOCK,
        "treat-shock": shock.TREAT_SHOCK,
        "stitch": STITCH,
        "first-aid": FIRST_AID,
        "second-aid": SECOND_AID,
    },
    actions=ACTIONS,
    start_turn=clock.start_turn,
    end_turn=rounds.end_turn,
    until_due=clock.until_due,
    pass_time=clock.pass_time,
    vitality=vitality,
    drain=clock.drain,
    is_fit=recovery.is_fit,
    hindrance=ability.hindrance,
    attendance=work.attendance,
    end_work=work.end_work,
    setback=work.setback,
    impairment=penalties.impairment,
    statuses=chart.statuses,
    chart=chart.chart,
)
