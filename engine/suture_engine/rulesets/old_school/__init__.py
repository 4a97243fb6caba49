"""Five statuses, stunning blows, bleeding out, and a daily check to recuperate."""

from suture_engine.model.chart import Health
from suture_engine.rules.contract import HitPoints, RuleSet
from suture_engine.rules.hit_points import health_of, starting_hp, vitality
from suture_engine.rules.tables import load_tables

from . import actions, chart, health, hits, recovery, time, treatments
from .state import Body
from .tables import Tables, check_tables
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
    hit_points=HitPoints(health_of, health.correct, lose=hits.suffer),
    admit=_admit,
    reassess=health.reassess,
    hit=hits.hit,
    heal=hits.heal,
    treatments={"stabilize": treatments.STABILIZE, "bind": treatments.BIND, "care": treatments.CARE},
    actions={
        "edit": actions.edit,
        "stop-bleeding": actions.stop_bleeding,
        "end-stun": actions.end_stun,
        "release-caregiver": actions.release_caregiver,
        "revive": actions.revive,
    },
    start_turn=time.start_turn,
    end_round=time.end_round,
    until_due=time.until_due,
    pass_time=time.pass_time,
    vitality=vitality,
    drain=time.drain,
    is_fit=lambda view: not (recovery.is_recuperating(view.state, view) or view.state.awaits_reset),
    hindrance=health.hindrance,
    impairment=chart.impairment,
    statuses=chart.statuses,
    chart=chart.chart,
)
