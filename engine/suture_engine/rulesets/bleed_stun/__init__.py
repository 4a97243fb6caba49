"""Bleeding and stun by damage type, wounds from criticals, and shock."""

from suture_engine.core.chart import Health
from suture_engine.core.ruleset import HitPoints, RuleSet
from suture_engine.core.tables import load_tables

from . import actions, chart, healing, hits, pressure, rounds, shock, staunching, thresholds
from .state import Body
from .tables import Tables, make_vocabulary


def _admit(health: Health | None, tables: Tables) -> Body:
    return (
        Body(health.hp, health.max_hp) if health else Body(tables.house.default_hp, tables.house.default_hp)
    )


RULES = RuleSet[Body, Tables](
    id="bleed-stun",
    title="Bleeding and Stun",
    summary="Big hits bleed and stun, criticals wound, and the dying go into shock.",
    state_type=Body,
    tables=load_tables(__name__, Tables),
    make_vocabulary=make_vocabulary,
    hit_points=HitPoints(lambda body: Health(body.hp, body.max_hp), thresholds.correct, hits.type_matters),
    admit=_admit,
    reassess=thresholds.reassess,
    hit=hits.hit,
    heal=healing.heal,
    treatments={
        "remove-object": staunching.REMOVE_OBJECT,
        "stop-bleeding": staunching.STOP_BLEEDING,
        "diagnose-shock": shock.DIAGNOSE_SHOCK,
        "treat-shock": shock.TREAT_SHOCK,
    },
    actions={
        "stand": actions.stand,
        "release-pressure": pressure.release_pressure,
        "remove-bleed": actions.remove_bleed,
        "remove-wound": actions.remove_wound,
        "remove-scar": actions.remove_scar,
        "remove-embedded": actions.remove_embedded,
        "remove-stun": actions.remove_stun,
        "remove-exhaustion": actions.remove_exhaustion,
    },
    start_turn=rounds.start_turn,
    end_turn=rounds.end_turn,
    until_due=rounds.until_due,
    pass_time=rounds.pass_time,
    vitality=thresholds.vitality,
    drain=lambda view: f"Bleeding {view.state.bleeding} a round" if view.state.bleeding else None,
    is_fit=lambda view: view.state.hp >= view.state.max_hp and not view.state.wounds,
    hindrance=lambda view: "unconscious" if view.state.unconscious else None,
    attendance=pressure.attendance,
    abandon=pressure.abandon,
    statuses=chart.statuses,
    chart=chart.chart,
)
