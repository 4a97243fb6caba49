"""The grid of exceptions: for each actor and creature type, which flags hold, and on whose word.

It needs no patients. An actor that the campaign has never met is read through a stand-in.
"""

from collections.abc import Iterable, Iterator

from attrs import frozen

from suture_engine.model.chart import Finding, Reader
from suture_engine.model.kits import ENDLESS
from suture_engine.model.names import count
from suture_engine.model.records import Patient
from suture_engine.model.traits import Inference
from suture_engine.model.vocabulary import PINNED, Stat
from suture_engine.rules.runner import PatientReader

from ..history.campaign import Campaign


@frozen
class Creature:
    """An actor of the world, or a creature type."""

    id: str
    """A patient's, or a kind's. A creature type's is its trait, such as `type:undead`."""
    is_kind: bool
    traits: tuple[str, ...]
    """As a snapshot's `sheet` names them."""


@frozen
class Cell:
    given: bool
    """Whether the flag would hold without `ruled`."""
    why: str
    """The traits that give it, or the creature type for which the GM has set it. Empty for a default."""
    ruled: bool | None
    """What the GM has set for this row."""


@frozen
class Grid:
    flags: list[Stat]
    rows: dict[str, dict[str, Cell]]
    """By id, and then by flag. A flag that is at its default has no cell."""


def draw_grid(campaign: Campaign, creatures: Iterable[Creature]) -> Grid:
    reader = campaign.reader()
    flags = [stat for stat in reader.rules.vocabulary.stats if stat.is_flag and stat != PINNED]
    return Grid(flags, {each.id: dict(_cells(reader, each, flags)) for each in creatures})


def _cells(reader: PatientReader, creature: Creature, flags: list[Stat]) -> Iterator[tuple[str, Cell]]:
    find = reader.records.find_kind if creature.is_kind else reader.records.find_patient
    ruled = record.stats if (record := find(creature.id)) else {}
    stand_in = Patient(creature.id, "", False, "", None, ruled, sheet=dict.fromkeys(creature.traits, 1))
    layers = reader.view(stand_in).stat_layers
    # The row's own word is the last layer, and a creature type's row meets it once more as its type.
    beneath = [each for each in layers if each[1] is not ruled]
    given = {flag: (source, value) for source, layer in beneath for flag, value in layer.items()}
    for flag in flags:
        source, value = given.get(flag.id, ("", flag.default))
        if source or flag.id in ruled:
            why = source.traits if isinstance(source, Inference) else source and f"every {source.lower()}"
            yield flag.id, Cell(bool(value), why, bool(ruled[flag.id]) if flag.id in ruled else None)


def nature_of(reader: PatientReader, patient: Patient) -> Iterator[Finding]:
    """For their chart: each flag that their traits give, with the reason, and the kit that they carry."""
    view = reader.view(patient)
    sources = view.stat_sources
    inferred = {flag: by for by, layer in view.stat_layers if isinstance(by, Inference) for flag in layer}
    for stat in reader.rules.vocabulary.stats:
        if not (inference := inferred.get(stat.id)):
            continue
        is_obvious = stat.label.lower() == inference.traits
        finding = Finding(stat.label if is_obvious else f"{stat.label}: {inference.traits}")
        if not view.stats[stat.id]:
            detail = f"The sheet says {inference.traits}. You have ruled otherwise for {sources[stat.id]}."
            finding = Finding(f"Overruled: {stat.label.lower()}", detail, reader=Reader.GM)
        yield finding
    if (uses := reader.kit_item(patient)) is not None:
        left = "never runs out" if uses >= ENDLESS else f"{count(uses, 'use')} left"
        yield Finding(f"Healer's kit: {left}")
