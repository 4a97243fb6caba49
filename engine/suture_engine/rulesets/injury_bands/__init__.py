"""Five bands of injury, each with its own penalty, decline and rate of healing."""

from suture_engine.core.chart import Health
from suture_engine.core.ruleset import HitPoints, RuleSet
from suture_engine.core.tables import load_tables

from . import actions, bands, chart, clock, hits, thresholds, treatments
from .state import Body
from .tables import Tables, check_tables
from .vocabulary import make_vocabulary


def _admit(health: Health | None, tables: Tables) -> Body:
    health = health or Health(tables.house.default_hp, tables.house.default_hp)
    return Body(health.hp, health.max_hp)


RULES = RuleSet[Body, Tables](
    id="injury-bands",
    title="Injury Bands",
    summary="The share of HP left sets a penalty and a rate of healing. The worst hurt need First Aid.",
    state_type=Body,
    tables=load_tables(__name__, Tables),
    check_tables=check_tables,
    make_vocabulary=make_vocabulary,
    hit_points=HitPoints(
        read=lambda body: Health(body.hp, body.max_hp),
        correct=thresholds.correct,
        type_matters=lambda view, amount: False,
    ),
    admit=_admit,
    reassess=thresholds.reassess,
    hit=hits.hit,
    heal=hits.heal,
    treatments=treatments.TREATMENTS,
    actions={"leave-bed": actions.leave_bed, "edit": actions.edit, "revive": actions.revive},
    start_turn=clock.start_turn,
    end_turn=lambda body, ctx: body,
    until_due=clock.until_due,
    pass_time=clock.pass_time,
    vitality=thresholds.vitality,
    drain=chart.drain,
    is_fit=bands.is_fit,
    hindrance=bands.hindrance,
    impairment=bands.impairment,
    statuses=chart.statuses,
    chart=chart.chart,
)
