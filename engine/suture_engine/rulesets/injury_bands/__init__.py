"""Five bands of injury, each with its own penalty, decline and rate of healing."""

from suture_engine.rules.contract import HitPoints, RuleSet
from suture_engine.rules.hit_points import health_of, starting_hp, vitality
from suture_engine.rules.tables import load_tables

from . import actions, bands, chart, health, hits, time, treatments
from .state import Body
from .tables import Tables, check_tables
from .vocabulary import make_vocabulary

RULES = RuleSet[Body, Tables](
    id="injury-bands",
    title="Injury Bands",
    summary="The share of HP left sets a penalty and a rate of healing. The worst hurt need First Aid.",
    state_type=Body,
    tables=load_tables(__name__, Tables),
    check_tables=check_tables,
    make_vocabulary=make_vocabulary,
    hit_points=HitPoints(health_of, health.correct, lose=hits.suffer),
    admit=lambda health, tables: Body(*starting_hp(health, tables.house.default_hp)),
    reassess=health.reassess,
    hit=hits.hit,
    heal=hits.heal,
    treatments=treatments.TREATMENTS,
    actions={"leave-bed": actions.leave_bed, "edit": actions.edit, "revive": actions.revive},
    start_turn=time.start_turn,
    until_due=time.until_due,
    until_hp_change=time.until_days_end,
    pass_time=time.pass_time,
    vitality=vitality,
    drain=time.drain,
    is_fit=bands.is_fit,
    hindrance=bands.hindrance,
    impairment=bands.impairment,
    statuses=chart.statuses,
    chart=chart.chart,
)
