"""Wound Levels: six levels of wound in place of HP, with survival tests to stay awake and alive.

Damage over Toughness is a wound, from Minor to Mortal, and a bad one calls for a survival test (health.py,
rolls.py). A wound that nobody stabilises (treatments.py) is tested again, and may worsen (time.py). Hazards,
poisons and diseases raise one wound until something ends them (afflictions.py). Wounds go by Heal spells
(spells.py), or all together by natural healing (recovery.py).

The files that every rule set has are described in rulesets/__init__.py.
"""

from suture_engine.rules.contract import Blow, Example, RuleSet, actions_in, by_id
from suture_engine.rules.meanings import FOR_D20
from suture_engine.rules.tables import load_tables

from . import actions, afflictions, chart, health, rolls, spells, time, treatments
from .gauges import GAUGES
from .joining import join_charts
from .looks import LOOKS
from .state import Body
from .tables import Tables, check_tables, make_vocabulary
from .triage import TRIAGE

RULES = RuleSet[Body, Tables](
    title="Wound Levels",
    summary="No HP: damage over Toughness is a wound from Minor to Mortal, and bad ones test survival.",
    presets=(FOR_D20,),
    example=Example(
        lambda view: Blow(view.stats["toughness"] + 2, "slash"),
        healer={"healing": 8},
        patient={"survival": 10},
    ),
    state_type=Body,
    tables=load_tables(__name__, Tables),
    check_tables=check_tables,
    make_vocabulary=make_vocabulary,
    grounds=lambda tables: tables.house.sheet_flags,
    hit_points=None,
    admit=lambda health, tables: Body(),
    reassess=health.settle,
    hit=health.hit,
    heal=spells.heal,
    expose=afflictions.expose,
    treatments=by_id(treatments.STABILIZE, treatments.FIRST_AID, spells.SPELL),
    triage=TRIAGE,
    actions=by_id(*actions.MEASURES) | actions_in(actions),
    join_charts=join_charts,
    start_turn=time.start_turn,
    until_due=time.until_due,
    pass_time=time.pass_time,
    vitality=health.vitality,
    drain=time.drain,
    is_fit=lambda view: not view.state.wounds and not view.state.afflictions,
    showing=lambda body: [affliction.id for affliction in body.afflictions if affliction.showing],
    hindrance=lambda view: view.state.bar_to_acting(view),
    attendance=treatments.attendance,
    end_work=treatments.end_work,
    impairment=rolls.impairment,
    statuses=chart.statuses,
    amounts=lambda view: {"wounded": sum(wound.level == view.state.worst for wound in view.state.wounds)},
    looks=LOOKS,
    chart=chart.chart,
    facts=chart.facts,
    as_known=afflictions.as_known,
    gauges=GAUGES,
)
