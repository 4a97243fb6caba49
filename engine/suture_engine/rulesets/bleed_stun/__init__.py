"""Bleeding and stun by damage type, wounds from criticals, shock, disease and poison."""

from suture_engine.rules.contract import HitPoints, RuleSet
from suture_engine.rules.hit_points import health_of, starting_hp, vitality
from suture_engine.rules.tables import load_tables

from . import chart, health, hits, illness, penalties, recovery, time, treatments, work
from .actions import ACTIONS
from .health import with_losses_of
from .state import Body, Context
from .tables import Tables, check_tables
from .treatments import FIRST_AID, SECOND_AID, STITCH
from .vocabulary import make_vocabulary


def _reassess(body: Body, ctx: Context) -> Body:
    return health.reassess(illness.follow_tables(body, ctx), ctx)


RULES = RuleSet[Body, Tables](
    id="bleed-stun",
    title="Bleeding and Stun",
    summary="Big hits bleed and stun, criticals wound, and the dying go into shock.",
    state_type=Body,
    tables=load_tables(__name__, Tables),
    check_tables=check_tables,
    make_vocabulary=make_vocabulary,
    hit_points=HitPoints(
        health_of,
        health.correct,
        hits.type_matters,
        hits.effective_parts,
        health.lose,
        with_losses_of=with_losses_of,
    ),
    admit=lambda health, tables: Body(*starting_hp(health, tables.house.default_hp)),
    reassess=_reassess,
    hit=hits.hit,
    heal=hits.heal,
    expose=illness.expose,
    treatments={
        "remove-object": treatments.REMOVE_OBJECT,
        "stop-bleeding": treatments.STOP_BLEEDING,
        "diagnose-shock": treatments.DIAGNOSE_SHOCK,
        "treat-shock": treatments.TREAT_SHOCK,
        "stitch": STITCH,
        "first-aid": FIRST_AID,
        "second-aid": SECOND_AID,
    },
    actions=ACTIONS,
    start_turn=time.start_turn,
    end_turn=time.end_turn,
    until_due=time.until_due,
    pass_time=time.pass_time,
    vitality=vitality,
    drain=time.drain,
    is_fit=recovery.is_fit,
    hindrance=penalties.hindrance,
    attendance=work.attendance,
    end_work=work.end_work,
    setback=work.setback,
    impairment=penalties.impairment,
    statuses=chart.statuses,
    chart=chart.chart,
)
