"""A hit of a third of maximum HP rolls a wound on its damage type's table, and sleep mends it."""

from suture_engine.rules.contract import HitPoints, RuleSet
from suture_engine.rules.hit_points import health_of, starting_hp, vitality
from suture_engine.rules.tables import load_tables

from . import actions, chart, discharge, health, hits, penalties, time, treatments
from .state import Body
from .tables import Tables, check_tables
from .vocabulary import make_vocabulary

RULES = RuleSet[Body, Tables](
    id="wound-tables",
    title="Wound Tables",
    summary="A big hit rolls a wound on its damage type's table, and each night's sleep mends one.",
    state_type=Body,
    tables=load_tables(__name__, Tables),
    check_tables=check_tables,
    make_vocabulary=make_vocabulary,
    hit_points=HitPoints(health_of, health.correct, hits.type_matters, cut_maximum=penalties.max_hp),
    admit=lambda given, tables: Body(*starting_hp(given, tables.house.default_hp)),
    reassess=health.reassess,
    hit=hits.hit,
    heal=hits.heal,
    treatments={"staunch": treatments.STAUNCH, "bind": treatments.BIND},
    actions=actions.ACTIONS,
    start_turn=time.start_turn,
    end_turn=time.end_turn,
    until_due=time.until_due,
    pass_time=time.pass_time,
    vitality=vitality,
    drain=time.drain,
    is_fit=lambda view: not view.state.wounds,
    hindrance=health.hindrance,
    reach=discharge.reach,
    impairment=penalties.impairment,
    statuses=chart.statuses,
    chart=chart.chart,
)
