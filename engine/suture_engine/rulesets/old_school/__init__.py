"""Old School: five statuses, stunning blows, bleeding out, and a daily check to recuperate.

The share of HP left gives a status, and at 0 HP a character falls and bleeds. A blow for over half their
maximum may stun (health.py). Bleeding is charged and stun shaken off at each *reset*, the end of a round, and
HP come back by a daily check (time.py), which a caregiver can help (treatments.py). All checks
are exploding dice against a challenge rating (checks.py).

The files that every rule set has are described in rulesets/__init__.py.
"""

from suture_engine.model.chart import Health
from suture_engine.rules.contract import Blow, Example, HitPoints, RuleSet, actions_in
from suture_engine.rules.hit_points import starting_hp
from suture_engine.rules.meanings import FOR_D20
from suture_engine.rules.tables import load_tables

from . import actions, chart, health, time, treatments
from .gauges import GAUGES
from .joining import join_charts
from .looks import LOOKS
from .state import Body
from .tables import Tables, check_tables, make_vocabulary
from .triage import TRIAGE


def _admit(health: Health | None, tables: Tables) -> Body:
    hp, max_hp = starting_hp(health, tables.house.default_hp)
    return Body(hp, max_hp, bleeding=hp <= 0)


RULES = RuleSet[Body, Tables](
    title="Old School",
    summary="Big blows stun, the fallen bleed until stabilised, and HP comes back by a daily check.",
    presets=(FOR_D20,),
    example=Example(
        lambda view: Blow(view.state.max_hp, None), healer={"healing": 12, "savvy": 10}, patient={"brawn": 10}
    ),
    state_type=Body,
    tables=load_tables(__name__, Tables),
    check_tables=check_tables,
    make_vocabulary=make_vocabulary,
    grounds=lambda tables: tables.house.sheet_flags,
    hit_points=HitPoints(health.correct, lose=health.suffer),
    admit=_admit,
    reassess=health.reassess,
    hit=health.hit,
    heal=health.heal,
    treatments=treatments.TREATMENTS,
    triage=TRIAGE,
    actions=actions_in(actions),
    join_charts=join_charts,
    start_turn=time.start_turn,
    end_round=time.end_round,
    until_due=time.until_due,
    pass_time=time.pass_time,
    drain=time.drain,
    is_fit=lambda view: not (health.is_recuperating(view.state, view) or view.state.awaits_reset),
    hindrance=health.hindrance,
    impairment=chart.impairment,
    statuses=chart.statuses,
    amounts=lambda view: {"bleeding": view.tables.bleeding.loss_per_reset},
    looks=LOOKS,
    chart=chart.chart,
    facts=chart.facts,
    as_known=lambda body: body,
    gauges=GAUGES,
)
