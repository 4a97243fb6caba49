"""Five statuses, stunning blows, bleeding out, and a daily check to recuperate."""

from suture_engine.model.chart import Health
from suture_engine.rules.contract import HitPoints, RuleSet
from suture_engine.rules.hit_points import health_of, starting_hp, vitality
from suture_engine.rules.tables import load_tables

from . import actions, caregiving, chart, clock, first_aid, hits, recuperation, thresholds
from .state import Body
from .tables import Tables
from .validation import check_tables
from .vocabulary import make_vocabulary


def _admit(health: Health | None, tables: Tables) -> Body:
    hp, max_hp = starting_hp(health, tables.house.default_hp)
    return Body(hp, max_hp, bleeding=hp <= 0)


RULES = RuleSet[Body, Tables](
    id="old-school",
    title="Old School",
    summary="Big blows stun, the fallen bleed until stabilised, and HP comes back by a daily check.",
    state_type=Body,
    tables=load_tables(__name__, Tables),
    check_tables=check_tables,
    make_vocabulary=make_vocabulary,
    hit_points=HitPoints(health_of, thresholds.correct, lose=hits.suffer),
    admit=_admit,
    reassess=thresholds.reassess,
    hit=hits.hit,
    heal=hits.heal,
    treatments={"stabilize": first_aid.STABILIZE, "bind": first_aid.BIND, "care": caregiving.CARE},
    actions={
        "edit": actions.edit,
        "stop-bleeding": actions.stop_bleeding,
        "end-stun": actions.end_stun,
        "release-caregiver": actions.release_caregiver,
        "revive": actions.revive,
    },
    start_turn=clock.start_turn,
    end_round=clock.end_round,
    until_due=clock.until_due,
    pass_time=clock.pass_time,
    vitality=vitality,
    drain=chart.drain,
    is_fit=lambda view: not (recuperation.is_recuperating(view.state, view) or view.state.awaits_reset),
    hindrance=thresholds.hindrance,
    impairment=chart.impairment,
    statuses=chart.statuses,
    chart=chart.chart,
)
