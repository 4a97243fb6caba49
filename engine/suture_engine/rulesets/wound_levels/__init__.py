"""Six levels of wound in place of HP, with survival tests to stay awake and alive."""

from suture_engine.rules.contract import RuleSet
from suture_engine.rules.tables import load_tables

from . import actions, afflictions, chart, health, hits, rolls, spells, time, treatments
from .state import Body
from .tables import Tables, check_tables
from .vocabulary import make_vocabulary

RULES = RuleSet[Body, Tables](
    id="wound-levels",
    title="Wound Levels",
    summary="No HP: damage over Toughness is a wound from Minor to Mortal, and bad ones test survival.",
    state_type=Body,
    tables=load_tables(__name__, Tables),
    check_tables=check_tables,
    make_vocabulary=make_vocabulary,
    hit_points=None,
    admit=lambda health, tables: Body(),
    reassess=health.settle,
    hit=hits.hit,
    heal=spells.heal,
    expose=afflictions.expose,
    treatments={"stabilize": treatments.STABILIZE, "first-aid": treatments.FIRST_AID, "spell": spells.SPELL},
    actions={
        **actions.MEASURES,
        "regenerate": actions.regenerate,
        "stop-regenerating": actions.stop_regenerating,
        "stop-first-aid": actions.stop_first_aid,
        "add-wound": actions.add_wound,
        "edit-wound": actions.edit_wound,
        "remove-wound": actions.remove_wound,
        "edit-affliction": actions.EDIT_AFFLICTION,
        "remove-affliction": actions.REMOVE_AFFLICTION,
        "knock-out": actions.knock_out,
        "wake": actions.wake,
        "kill": actions.kill,
        "revive": actions.revive,
    },
    start_turn=time.start_turn,
    until_due=time.until_due,
    pass_time=time.pass_time,
    vitality=health.vitality,
    drain=time.drain,
    is_fit=lambda view: not view.state.wounds and not view.state.afflictions,
    hindrance=lambda view: view.state.hindrance,
    attendance=treatments.attendance,
    end_work=treatments.end_work,
    impairment=rolls.impairment,
    statuses=chart.statuses,
    chart=chart.chart,
)
