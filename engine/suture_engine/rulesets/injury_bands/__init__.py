"""Five bands of injury, each with its own penalty, decline and rate of healing."""

from suture_engine.rules.contract import HitPoints, RuleSet
from suture_engine.rules.hit_points import health_of, starting_hp, vitality
from suture_engine.rules.tables import load_tables

from . import actions, bands, chart, clock, hits, thresholds, treatments
from .state import Body
from .tables import Tables
from .validation import check_tables
from .vocabulary import make_vocabulary

RULES = RuleSet[Body, Tables](
    id="injury-bands",
    title="Injury Bands",
    summary="The share of HP left sets a penalty and a rate of healing. The worst hurt need First Aid.",
    state_type=Body,
    tables=load_tables(__name__, Tables),
    check_tables=check_tables,
    make_vocabulary=make_vocabulary,
    hit_points=HitPoints(health_of, thresholds.correct, lose=hits.suffer),
    admit=lambda health, tables: Body(*starting_hp(health, tables.house.default_hp)),
    reassess=thresholds.reassess,
    hit=hits.hit,
    heal=hits.heal,
    treatments=treatments.TREATMENTS,
    actions={"leave-bed": actions.leave_bed, "edit": actions.edit, "revive": actions.revive},
    start_turn=clock.start_turn,
    until_due=clock.until_due,
    until_hp_change=clock.until_days_end,
    pass_time=clock.pass_time,
    vitality=vitality,
    drain=chart.drain,
    is_fit=bands.is_fit,
    hindrance=bands.hindrance,
    impairment=bands.impairment,
    statuses=chart.statuses,
    chart=chart.chart,
)
