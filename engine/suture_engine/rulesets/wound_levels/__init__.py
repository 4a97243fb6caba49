"""Six levels of wound in place of HP, with survival tests to stay awake and alive."""

from suture_engine.rules.contract import RuleSet
from suture_engine.rules.tables import load_tables

from . import afflictions, chart, clock, edits, medicine, remedies, rolls, spells, statuses, wounds
from .state import Body
from .tables import Tables
from .validation import check_tables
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
    reassess=wounds.settle,
    hit=wounds.hit,
    heal=spells.heal,
    expose=afflictions.expose,
    treatments={"stabilize": medicine.STABILIZE, "first-aid": medicine.FIRST_AID, "spell": spells.SPELL},
    actions={
        **remedies.MEASURES,
        "regenerate": edits.regenerate,
        "stop-regenerating": edits.stop_regenerating,
        "stop-first-aid": edits.stop_first_aid,
        "add-wound": edits.add_wound,
        "edit-wound": edits.edit_wound,
        "remove-wound": edits.remove_wound,
        "edit-affliction": edits.EDIT_AFFLICTION,
        "remove-affliction": edits.REMOVE_AFFLICTION,
        "knock-out": edits.knock_out,
        "wake": edits.wake,
        "kill": edits.kill,
        "revive": edits.revive,
    },
    start_turn=clock.start_turn,
    until_due=clock.until_due,
    pass_time=clock.pass_time,
    vitality=statuses.vitality,
    drain=clock.drain,
    is_fit=lambda view: not view.state.wounds and not view.state.afflictions,
    hindrance=lambda view: view.state.hindrance,
    attendance=medicine.attendance,
    end_work=medicine.end_work,
    impairment=rolls.impairment,
    statuses=statuses.statuses,
    chart=chart.chart,
)
