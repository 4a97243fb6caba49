"""An entry that concerns a crowd, cut down to what a person would read.

A year's rest for 2,000 NPCs is one entry. Its outline is stored beside it, so that a card, the party window
or a hero's chart neither decodes nor sends the whole. An outline is for showing, never for playing.
"""

from collections import Counter
from collections.abc import Mapping

from attrs import evolve

from suture_engine.model.chart import Vitality
from suture_engine.model.commands import Wait
from suture_engine.model.events import Audience, Event, Reason
from suture_engine.model.names import count
from suture_engine.model.records import Images, Patient, patient_key
from suture_engine.model.working_set import WorkingSet
from suture_engine.rules.contract import AnyRuleSet
from suture_engine.rules.runner import PatientReader

from .entries import Entry

CROWD = 50
"""The most patients outside the party that an entry can read and still be shown whole."""
MOST_OUTSIDERS = 20
"""How many are then shown, besides the party."""
FATES = {Vitality.DEAD: "died", Vitality.DOWN: "dropped"}
WHY = Reason(
    "Crowds", ("The party come first, then whoever died or dropped. Each chart tells its own part.",)
)


def outline(entry: Entry, rulesets: Mapping[str, AnyRuleSet]) -> Entry:
    """The entry itself, where nobody is left out."""
    if len(entry.after) <= CROWD or not entry.events:
        return entry
    records, party, fates = WorkingSet(entry.after.get), set(), {}
    for patient in (record for record in entry.after.values() if isinstance(record, Patient)):
        if PatientReader(rulesets[patient.ruleset], records).in_party(patient):
            party.add(patient.id)
        else:
            fates[patient.id] = _fate(entry.before.get(patient_key(patient.id)), patient, rulesets)
    if len(fates) <= CROWD:
        return entry
    mentioned = dict.fromkeys(event.patient for event in entry.events if event.patient in fates)
    outsiders = sorted(filter(None, mentioned), key=lambda patient: -fates[patient])
    kept, left_out = party.union(outsiders[:MOST_OUTSIDERS]), set(outsiders[MOST_OUTSIDERS:])
    dropped_keys = {patient_key(patient) for patient in fates.keys() - kept}

    def of_kept(images: Images) -> Images:
        return {key: record for key, record in images.items() if key not in dropped_keys}

    command = entry.command
    if isinstance(command, Wait):
        resting = tuple(order for order in command.resting if order.patient in kept)
        command = evolve(command, resting=resting or command.resting[:1])
    events = [event for event in entry.events if event.patient not in left_out]
    if left_out:
        events.append(_in_their_place([fates[patient] for patient in left_out]))
    brief = evolve(entry, command=command, events=tuple(events), rolls=(), last_wounds={})
    return evolve(brief, before=of_kept(entry.before), after=of_kept(entry.after))


def _fate(before: object, after: Patient, rulesets: Mapping[str, AnyRuleSet]) -> Vitality:
    """`UP` for anyone who is no worse off."""
    now = rulesets[after.ruleset].vitality(after.state)
    was = rulesets[before.ruleset].vitality(before.state) if isinstance(before, Patient) else Vitality.UP
    return now if now > was else Vitality.UP


def _in_their_place(fates: list[Vitality]) -> Event:
    numbers = Counter(fates)
    text = f"Not listed: {count(len(fates), 'other')}"
    if fallen := [f"{numbers[fate]:,} {word}" for fate, word in FATES.items() if numbers[fate]]:
        text += f", of whom {' and '.join(fallen)}"
    return Event(None, "others", text, WHY, Audience.GM)
