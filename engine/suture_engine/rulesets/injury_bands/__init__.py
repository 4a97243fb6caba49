"""Injury Bands: five bands of injury, each with its own penalty, decline and rate of healing.

The share of HP left puts a character in a band (bands.py), and every change of HP ends in `settle`, which
moves them to the next one. Stun Points are a second pool, whose losses spill into HP (health.py). The worst
bands lose HP until First Aid stabilises them (treatments.py). Healing is paid as each patient's own day ends,
and a combat turn is simply a round of time (time.py).

The files that every rule set has are described in rulesets/__init__.py.
"""

from suture_engine.rules.contract import Blow, Example, HitPoints, RuleSet, actions_in
from suture_engine.rules.meanings import FOR_D20
from suture_engine.rules.tables import load_tables

from . import actions, bands, chart, health, time, treatments
from .gauges import GAUGES
from .joining import join_charts, with_losses_of
from .looks import LOOKS
from .state import Body
from .tables import Tables, check_tables, make_vocabulary
from .triage import TRIAGE

RULES = RuleSet[Body, Tables](
    title="Injury Bands",
    summary="The share of HP left sets a penalty and a rate of healing. The worst hurt need First Aid.",
    presets=(FOR_D20,),
    example=Example(
        lambda view: Blow(view.state.max_hp * 4 // 5, None), healer={"first-aid": 85, "medicine": 75}
    ),
    state_type=Body,
    tables=load_tables(__name__, Tables),
    check_tables=check_tables,
    make_vocabulary=make_vocabulary,
    grounds=lambda tables: tables.house.sheet_flags,
    hit_points=HitPoints(
        health.correct,
        lose=health.suffer,
        type_matters=lambda view, amount: False,
        with_losses_of=with_losses_of,
    ),
    reassess=health.reassess,
    hit=health.hit,
    heal=health.heal,
    treatments=treatments.TREATMENTS,
    triage=TRIAGE,
    actions=actions_in(actions),
    join_charts=join_charts,
    until_due=time.until_due,
    until_hp_change=time.until_days_end,
    pass_time=time.pass_time,
    drain=time.drain,
    is_fit=bands.is_fit,
    hindrance=bands.hindrance,
    impairment=bands.impairment,
    statuses=chart.statuses,
    looks=LOOKS,
    chart=chart.chart,
    facts=chart.facts,
    as_known=lambda body: body,
    gauges=GAUGES,
)
