"""What the next turn will take off a sheet, told ahead so that the browser need not wait to hear it.

Ann bleeds 2, and her turn is next. The real turn is played on a working set that is then dropped, and the
lease holder is told "-2 for Ann, if the tracker moves to her". When it does, the browser writes that at once,
and reports the write with the turn.

A forecast decides nothing. It bears the revision that the turn's own delivery will, so only one of the two is
written. Had the turn come out otherwise, the difference would be a gap in the outbox like any other
(`sheets.py`). There is one only for a routine loss: no dice, no fall, and nothing else waiting to be played.
"""

from attrs import frozen

from suture_engine.model.commands import ChangeTurn
from suture_engine.model.dice import Roller, RollWanted, ask_a_person
from suture_engine.model.errors import Refused
from suture_engine.model.records import Combat, Position
from suture_engine.model.working_set import WorkingSet
from suture_engine.play.run import play

from ..history.campaign import Campaign
from .tracker import waiting_in


@frozen
class Forecast:
    """A write to make as a tracker moves on to this place, if nothing else has happened first."""

    combat: str
    round: int
    current: str
    patient: str
    delta: int
    revision: int
    after: str
    """The latest write that the delta allows for."""


def forecast(campaign: Campaign) -> Forecast | None:
    """For the fight that last had a turn."""
    live = campaign.clock.live
    combat = campaign.find_combat(live[-1]) if live else None
    to = _next_place(combat.position) if combat and combat.hosted else None
    if not (combat and to and to.current and to.patient):
        return None
    reader, sheet = campaign.reader(), campaign.sheets.get(to.patient)
    before = reader.records.patient(to.patient)
    health = reader.health(before)
    if not (health and sheet and reader.drain(before)) or sheet.archived or sheet.detached:
        return None
    is_in_step = (sheet.shown, sheet.temp_spent) == (health.hp, before.temp_spent)
    if not is_in_step or _has_more_to_play(campaign, combat, to):
        return None

    records = WorkingSet(campaign.store.load, campaign.store.due_by)
    try:
        turn = ChangeTurn(combat.id, True, to)
        play(turn, records, Roller(ask_a_person), campaign.record, campaign.codec.rules_for)
    except (RollWanted, Refused):
        return None
    after, vitality = records.patient(to.patient), reader.rules.vitality
    left = reader.health(after)
    if not (left and 0 < left.hp < health.hp) or vitality(after.state) is not vitality(before.state):
        return None
    delta = left.hp - health.hp
    return Forecast(combat.id, to.round, to.current, to.patient, delta, sheet.revision + 1, sheet.writes[-1])


def _next_place(at: Position) -> Position | None:
    """It passes over the defeated. A tracker that stops at them gets a new forecast there."""
    places = (at.after_turns(turns) for turns in range(1, len(at.order) + 1))
    return next((each for each in places if not at.order[each.index(each.current) or 0].defeated), None)


def _has_more_to_play(campaign: Campaign, combat: Combat, to: Position) -> bool:
    """An open save, a step that was put off, or as a round ends, bystanders, who may be any number."""
    round_ends = combat.time + campaign.rules.vocabulary.round_seconds
    has_bystanders = to.round > combat.position.round and campaign.store.due_by(round_ends)
    return bool(has_bystanders or campaign.journal.with_open_saves() or waiting_in(campaign, combat.id))
