"""Bleeding and Stun: bleeding and stun by damage type, wounds from criticals, shock, disease and poison.

A hit takes HP, and for each full step of damage adds bleeding or stun (hits.py). Each round the bleeds take
more, and stun wears off (time.py). At 0 HP a character is downed, and lower still they go into shock and die
(health.py). Healers stop bleeds, treat shock and dress injuries (treatments.py), which can tie them down for
minutes (work.py). Spells (healing.py), sleep and days (recovery.py) mend the rest. Diseases and poisons run a
secret course of their own (illness.py), and penalties.py adds up what all this leaves a character able to do.
A GM's own tables of wounds come on top (own_wounds.py).

The files that every rule set has are described in rulesets/__init__.py.
"""

from suture_engine.rules.contract import Blow, Example, HitPoints, RuleSet, actions_in
from suture_engine.rules.meanings import D20_SYSTEMS
from suture_engine.rules.tables import load_tables

from . import (
    actions,
    chart,
    healing,
    health,
    hits,
    illness,
    penalties,
    recovery,
    strain,
    time,
    treatments,
    work,
)
from .gauges import GAUGES
from .joining import join_charts
from .looks import LOOKS
from .presets import PRESETS, PREVIEW
from .state import Body, Context
from .tables import Tables, check_tables, make_vocabulary
from .triage import TRIAGE


def _reassess(body: Body, ctx: Context) -> Body:
    return health.reassess(illness.follow_tables(body, ctx), ctx)


RULES = RuleSet[Body, Tables](
    title="Bleeding and Stun",
    summary="Big hits bleed and stun, criticals wound, and the dying go into shock.",
    suits=D20_SYSTEMS,
    presets=PRESETS,
    preview=PREVIEW,
    example=Example(
        lambda view: Blow(max(view.stats["step"], view.state.max_hp * 3 // 7), "pierce", {"at": "left-arm"}),
        healer={"medicine": 8, "kit": 20},
        patient={"con": 14, "kit": 5},
    ),
    state_type=Body,
    tables=load_tables(__name__, Tables),
    check_tables=check_tables,
    make_vocabulary=make_vocabulary,
    grounds=lambda tables: tables.house.sheet_flags,
    hit_points=HitPoints(
        health.correct,
        type_matters=hits.type_matters,
        effective_parts=hits.effective_parts,
        lose=health.lose,
        with_losses_of=health.with_losses_of,
    ),
    reassess=_reassess,
    hit=hits.hit,
    heal=healing.heal,
    expose=illness.expose,
    treatments=treatments.TREATMENTS,
    triage=TRIAGE,
    actions=actions_in(actions),
    join_charts=join_charts,
    start_turn=time.start_turn,
    end_turn=time.end_turn,
    until_due=time.until_due,
    pass_time=time.pass_time,
    forget_timers=time.forget_timers,
    drain=time.drain,
    is_fit=recovery.is_fit,
    showing=lambda body: [illness.id for illness in body.illnesses if illness.stage],
    hindrance=penalties.hindrance,
    attendance=work.attendance,
    end_work=work.end_work,
    setback=work.setback,
    minds_moving=strain.minds_moving,
    strain=strain.token_moved,
    impairment=penalties.impairment,
    statuses=chart.statuses,
    amounts=lambda view: {
        "bleeding": view.state.bleeding,
        "stunned": view.state.stun,
        "wounded": view.state.wound_count,
    },
    looks=LOOKS,
    chart=chart.chart,
    facts=chart.facts,
    as_known=illness.as_known,
    reminders=("stunned-turn",),
    gauges=GAUGES,
)
