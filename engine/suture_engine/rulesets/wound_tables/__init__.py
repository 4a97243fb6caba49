"""Wound Tables: a hit of a third of maximum HP rolls a wound on its damage type's table.

A wound is a copy of the row that was rolled (health.py), and the row's data say all that it does: penalties
(penalties.py), conditions that come and go (conditions.py), discharges (discharge.py) and bleeding (time.py).
Its description is made from the same data (wording.py). A bleed can be staunched or bound (treatments.py),
and each night's sleep mends one wound (time.py). Only a minion dies of lost HP.

The files that every rule set has are described in rulesets/__init__.py.
"""

from suture_engine.rules.contract import Blow, Example, HitPoints, RuleSet, actions_in
from suture_engine.rules.meanings import D20_SYSTEMS, FOR_D20
from suture_engine.rules.tables import load_tables

from . import actions, chart, discharge, health, penalties, time, treatments
from .gauges import GAUGES
from .joining import join_charts
from .looks import LOOKS
from .state import Body
from .tables import Tables, check_tables, make_vocabulary
from .triage import TRIAGE

RULES = RuleSet[Body, Tables](
    title="Wound Tables",
    summary="A big hit rolls a wound on its damage type's table, and each night's sleep mends one.",
    suits=D20_SYSTEMS,
    presets=(FOR_D20,),
    example=Example(lambda view: Blow(health.threshold(view), "slash")),
    state_type=Body,
    tables=load_tables(__name__, Tables),
    check_tables=check_tables,
    make_vocabulary=make_vocabulary,
    grounds=lambda tables: tables.house.sheet_flags,
    hit_points=HitPoints(health.correct, type_matters=health.type_matters, cut_maximum=penalties.max_hp),
    reassess=health.reassess,
    hit=health.hit,
    heal=health.heal,
    treatments=treatments.TREATMENTS,
    triage=TRIAGE,
    actions=actions_in(actions),
    join_charts=join_charts,
    start_turn=time.start_turn,
    end_turn=time.end_turn,
    until_due=time.until_due,
    pass_time=time.pass_time,
    drain=time.drain,
    is_fit=lambda view: not time.mending_order(view.state),
    hindrance=health.hindrance,
    reach=discharge.reach,
    impairment=penalties.impairment,
    statuses=chart.statuses,
    amounts=lambda view: {"bleeding": view.state.bleeding, "wounded": len(view.state.wounds)},
    looks=LOOKS,
    chart=chart.chart,
    facts=chart.facts,
    as_known=lambda body: body,
    gauges=GAUGES,
)
