"""What a healer does when left to choose: First Aid wherever it would help, and the day's Medicine."""

from collections.abc import Iterator

from suture_engine.rules.nursing import open_offers
from suture_engine.rules.triage import Chore, Triage

from .bands import band_of, is_declining
from .state import Body, Care, View
from .tables import Tables
from .treatments import SKILLS, TREATMENTS, target


def _chores(view: View, healer: View, _: bool) -> Iterator[Chore]:
    body = view.state
    is_holding = body.hold is not None and body.hold > view.tables.house.round_seconds
    in_danger = is_declining(body, view) or body.hold is not None
    for skill in ("medicine",) if is_holding else SKILLS:
        if not any(open_offers(TREATMENTS[skill], view, Care(healer))):
            continue
        has_chance = target(skill, healer) >= 1
        if skill == "first-aid" and in_danger:
            yield Chore(skill, urgent=True, bar=None if has_chance else "Nobody has a chance at First Aid.")
        elif has_chance:
            is_rescue = in_danger and band_of(body, view).medicine_at_once
            yield Chore(skill, urgent=is_rescue, ablest_only=skill == "medicine")


def _skill(_: View, healer: View, treatment: str | None) -> float:
    return target(treatment, healer) if treatment else sum(target(each, healer) for each in SKILLS)


TRIAGE = Triage[Body, Tables](
    _chores,
    _skill,
    outcomes={
        "stabilised": "stabilised",
        "held": "stabilised",
        "aided": "healing sped up",
        "medicine": "Medicine given",
        "treatment-failed": "",
    },
)
