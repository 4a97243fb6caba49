"""What stands out in a step: its big moment, its die, and who has nothing to say.

The rule set gives each kind of event a look (`suture_engine/model/looks.py`). A fall or a rescue is also read
from the patient's vitality before and after, since under the game system's dying rules no event tells of it.

All of it follows from the events that the caller passes, so a player's card shows no moment of anyone whom
they may not read about.
"""

import re
from collections.abc import Iterator, Sequence

from attrs import frozen

from suture_engine.model import looks
from suture_engine.model.chart import Vitality
from suture_engine.model.commands import ChangeTurn, EndCombat
from suture_engine.model.events import Audience, Event
from suture_engine.model.looks import Look
from suture_engine.model.records import Images, Patient, patient_key
from suture_engine.rules.contract import AnyRuleSet

from ..storage.entries import Entry, obstacle_in

MOST_FACES = 6
FALLS = {Vitality.DOWN: looks.DOWN, Vitality.DEAD: looks.DEATH}
ENGINE_ICONS = {"hit": "wounded", "patched": "bandaged", "supplies": "bandaged"}
"""For kinds of event to which a rule set gives no look."""
NUMBERS = ("One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine")


@frozen
class Onset:
    """A state that has begun, for a chip."""

    icon: str
    text: str


@frozen
class Moment:
    """A wound, a fall, a death, a rescue, or a fight that ends with someone in need."""

    headline: str
    icon: str
    patient: str | None
    """Whose it is. None if it is that of everyone in the step."""
    text: str = ""
    """What happened to them, less the headline and the marks."""
    marks: tuple[Onset, ...] = ()


@frozen
class Die:
    """The roll on which a step turned."""

    sides: int
    faces: tuple[int, ...]
    working: str


@frozen
class Peak:
    """The heaviest thing in a step."""

    patient: str
    look: Look
    headline: str


def peak_of(entries: Sequence[Entry], events: Sequence[Event], rules: AnyRuleSet) -> Peak | None:
    """None for a routine step, and for a skip, whose report is of a long time and not of a moment."""
    peaks = list(_peaks(entries, events, rules))
    if not peaks or any(obstacle_in(entry.command) for entry in entries):
        return None
    return max(reversed(peaks), key=lambda peak: peak.look.weight)


def _peaks(entries: Sequence[Entry], events: Sequence[Event], rules: AnyRuleSet) -> Iterator[Peak]:
    """Of two that weigh the same the later wins, so an event's own word outranks a change of vitality."""
    for patient in dict.fromkeys(each.patient for each in events if each.patient and not each.is_detail):
        before, after = _vitalities(entries, patient, rules)
        if before != after:
            risen = looks.REVIVED if before is Vitality.DEAD else looks.UP_AGAIN
            change = FALLS[after] if after > before else risen
            yield Peak(patient, change, change.headline)
    for event in events:
        look = rules.looks.get(event.kind)
        if look and look.weight and event.patient and not (event.is_routine or event.is_detail):
            yield Peak(event.patient, look, look.headline or re.split(r"[,.] ", event.text)[0])


def aftermath_of(entries: Sequence[Entry], events: Sequence[Event]) -> Moment | None:
    """For the end of a fight that leaves someone in need of a healer."""
    if not (entries and isinstance(entries[0].command, EndCombat)):
        return None
    if many := len({each.patient for each in events if each.kind == "warning" and not each.is_detail}):
        number = NUMBERS[many - 1] if many <= len(NUMBERS) else many
        return Moment(f"{number} {'is' if many == 1 else 'are'} still in danger", "bleeding", None)
    is_needed = any(each.kind == "needs-care" for each in events)
    return Moment("There are wounds to see to", "wounded", None) if is_needed else None


def icon_of(events: Sequence[Event], rules: AnyRuleSet) -> str:
    """For one patient's events: that of the first among the heaviest."""
    if known := [rules.looks[each.kind] for each in events if each.kind in rules.looks]:
        return max(known, key=lambda look: look.weight).icon
    return next((ENGINE_ICONS[each.kind] for each in events if each.kind in ENGINE_ICONS), "condition")


def die_of(events: Sequence[Event]) -> Die | None:
    """The last roll that an event's reason spells out, so the die shows nothing that Why does not.

    An event's largest die decides it. Faces that are too many to draw are left to the working.
    """
    for event in (each for each in reversed(events) if each.dice):
        sides, reason = max(roll.sides for roll in event.dice), event.reason
        sentences = (*reason.steps, reason.assumption or "")
        if working := next((each for each in sentences if re.search(rf"d{sides}\b", each)), None):
            # Dice that explode are several rolls.
            faces = tuple(face for roll in event.dice if roll.sides == sides for face in roll.faces)
            return Die(sides, faces if len(faces) <= MOST_FACES else (), working)
    return None


def without_the_fallen(entries: Sequence[Entry], events: list[Event], rules: AnyRuleSet) -> list[Event]:
    """A turn's events, less those of anyone who was down already and to whom nothing big happens.

    A save that their player rolls is still asked for, and a countdown to death is still told.
    """
    if not (entries and isinstance(entries[0].command, ChangeTurn)) or entries[0].command.notices:
        return events
    fallen = set()
    for patient in {each.patient for each in events if each.patient}:
        before, after = _vitalities(entries, patient, rules)
        if before is after is not Vitality.UP and not any(patient in entry.handed for entry in entries):
            fallen.add(patient)
    if not fallen:
        return events
    fallen -= {each.patient for each in events if (look := rules.looks.get(each.kind)) and look.weight}
    return [each for each in events if each.patient not in fallen or each.audience is Audience.SECRET]


def _vitalities(entries: Sequence[Entry], patient: str, rules: AnyRuleSet) -> tuple[Vitality, Vitality]:
    """Before and after the step, as it stands or as it stood until it was undone."""
    key = patient_key(patient)
    reading = [entry for entry in entries if key in entry.after]
    reading = [entry for entry in reading if entry.is_live] or reading
    if not reading:
        return Vitality.UP, Vitality.UP
    return _vitality(reading[0].before, key, rules), _vitality(reading[-1].after, key, rules)


def _vitality(images: Images, key: str, rules: AnyRuleSet) -> Vitality:
    record = images.get(key)
    if not isinstance(record, Patient) or record.ruleset != rules.id or record.moved_to:
        return Vitality.UP
    return rules.vitality(record.state)
