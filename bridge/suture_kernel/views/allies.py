"""The triage list that players read: how each ally looks, in words, the worst off first.

A party member's word follows from their HP and from what the public cards have told. A friendly NPC has no
public cards, so its word follows from the icons on its token alone. The order is that of the words, and then
of the names: the GM's order would show who has fewer HP, and who is incubating a disease.
"""

from collections.abc import Iterable, Sequence
from enum import Enum

from attrs import frozen

from suture_engine.model.chart import DEAD, Status, Vitality
from suture_engine.model.records import Patient
from suture_engine.rules.runner import PatientReader

from ..history.campaign import Campaign
from .viewers import is_ally_in_sight

ICONS_OF_THE_FALLEN = {"downed", "dying", "unconscious"}


class Appearance(Enum):
    """The worst first. Each has its words, and the icon that colours them."""

    SINKING = "Down, and getting worse", "dying"
    WORSENING = "Getting worse", "bleeding"
    DOWN = "Down", "downed"
    BADLY_HURT = "Badly hurt", "wounded"
    HURT = "Hurt", "bruised"
    NO_SIGN = "No sign of injury", "condition"
    UNHURT = "Unhurt", "bandaged"
    DEAD = "Dead", "dead"


@frozen
class Sign:
    """An icon on their token, by its name alone."""

    icon: str
    label: str


@frozen
class Ally:
    patient: str
    name: str
    look: str
    """Such as "Badly hurt"."""
    icon: str
    signs: tuple[Sign, ...]
    may_need_care: bool
    is_urgent: bool


def draw_allies(campaign: Campaign, patients: Iterable[str]) -> list[Ally]:
    reader, ranked = campaign.reader(), []
    for patient in filter(None, map(reader.records.find_patient, dict.fromkeys(patients))):
        if not is_ally_in_sight(campaign, patient.id):
            continue
        own = (DEAD,) if patient.defeated else reader.rules.statuses(reader.view(patient))
        statuses = [each for each in own if each.icon]
        seen = (
            _appearance_of_member(reader, patient, statuses)
            if patient.party
            else _appearance_of_token(statuses)
        )
        words, icon = seen.value
        signs = (Sign(each.icon, each.label) for each in statuses if each.icon)
        ally = Ally(
            patient.id,
            patient.name,
            words,
            icon,
            signs=tuple(sign for sign in signs if sign.label != words),
            may_need_care=seen not in (Appearance.UNHURT, Appearance.DEAD),
            is_urgent=seen in (Appearance.SINKING, Appearance.WORSENING),
        )
        ranked.append((list(Appearance).index(seen), ally))
    return [ally for _, ally in sorted(ranked, key=lambda each: (each[0], each[1].name.casefold()))]


def _appearance_of_member(reader: PatientReader, patient: Patient, statuses: Sequence[Status]) -> Appearance:
    vitality, health = reader.rules.vitality(patient.state), reader.shown_health(patient)
    if vitality is Vitality.DEAD or patient.defeated:
        return Appearance.DEAD
    if vitality is Vitality.DOWN:
        return Appearance.SINKING if reader.drain(patient) else Appearance.DOWN
    if reader.drain(patient):
        return Appearance.WORSENING
    if health and 2 * health.hp <= health.max_hp:
        return Appearance.BADLY_HURT
    is_hurt = (health and health.hp < health.max_hp) or _icons(statuses)
    return Appearance.HURT if is_hurt else Appearance.UNHURT


def _appearance_of_token(statuses: Sequence[Status]) -> Appearance:
    icons = _icons(statuses)
    is_worsening = not icons.isdisjoint(("bleeding", "burning", "dying"))
    if "dead" in icons:
        return Appearance.DEAD
    if icons & ICONS_OF_THE_FALLEN:
        return Appearance.SINKING if is_worsening else Appearance.DOWN
    return Appearance.WORSENING if is_worsening else Appearance.HURT if icons else Appearance.NO_SIGN


def _icons(statuses: Sequence[Status]) -> set[str | None]:
    """Those that show harm."""
    return {each.icon for each in statuses} - {"prone"}
