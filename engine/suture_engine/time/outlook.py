"""How much more rest someone needs, found by letting them go on resting on a copy of the records.

The copy has dice of its own, so the answer foretells no roll. Where the rules roll, it is the middle one of a
few trials, and says "about".
"""

from enum import Enum
from random import Random

from suture_engine.model.dice import Roller, random_faces
from suture_engine.model.durations import DAY, say_duration
from suture_engine.model.errors import Refused
from suture_engine.model.records import Patient
from suture_engine.rules.context import Rest
from suture_engine.rules.runner import PatientReader, trial_runner

from .skips import Skip

HORIZON = 2 * 365 * DAY
MOST_INSTANTS = 400
FEWEST_TRIALS, MOST_TRIALS = 5, 31
INSTANTS_FOR_TRIALS = 120
"""Short trials are repeated until they come to so many. They turn on few dice, and so differ the most."""


class NotFit(Enum):
    """How a trial ends that does not end in fitness, from the best to the worst."""

    YET = "Not fit yet"
    STUCK = "Rest is not enough"
    WORSE = "May get worse"


def outlook(reader: PatientReader, patient: Patient, rest: Rest) -> str:
    """In a few words, for someone who is alive and not fit."""
    first, has_rolled, instants = _trial(reader, patient, rest, 0)
    trials = min(MOST_TRIALS, max(FEWEST_TRIALS, INSTANTS_FOR_TRIALS // max(1, instants)))
    others = [_trial(reader, patient, rest, seed)[0] for seed in range(1, trials if has_rolled else 1)]
    ends = sorted((first, *others), key=_badness)
    middle = ends[len(ends) // 2]
    if isinstance(middle, NotFit):
        return middle.value
    # Whoever is fit on waking, five days and a night from now, has six days to go.
    time = say_duration(middle + -middle % DAY if middle > DAY else middle, at_least=True)
    return f"{time} to go" if ends[0] == ends[-1] else f"About {time} to go"


def _badness(end: int | NotFit) -> tuple[int, int]:
    return (1, list(NotFit).index(end)) if isinstance(end, NotFit) else (0, end)


def _trial(reader: PatientReader, patient: Patient, rest: Rest, seed: int) -> tuple[int | NotFit, bool, int]:
    """The seconds until they are fit, whether any die was rolled, and how many instants were played."""
    runner = trial_runner(reader, patient, Roller(random_faces(Random(seed))))
    rules, records, start = runner.rules, runner.records, patient.played_to
    skip, instants = Skip(runner, [patient.id], start, {patient.id: rest}), 0

    def is_worse() -> bool:
        return rules.vitality(records.patient(patient.id).state) > rules.vitality(patient.state)

    def halts(_: Patient) -> bool:
        nonlocal instants
        instants += 1
        return instants >= MOST_INSTANTS or skip.fit_since(patient.id) is not None or is_worse()

    try:
        skip.play_until(start + HORIZON, spare_party=False, halts=halts)
    except Refused:
        return NotFit.YET, False, instants
    fit_since = skip.fit_since(patient.id)
    end: int | NotFit
    if is_worse():
        end = NotFit.WORSE
    elif fit_since is not None:
        end = fit_since - start
    else:
        end = NotFit.YET if instants >= MOST_INSTANTS else NotFit.STUCK
    return end, bool(runner.roller.rolls), instants
