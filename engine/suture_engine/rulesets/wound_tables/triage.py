"""What a healer does when left to choose: bind every open bleed, or in combat, staunch it."""

from collections.abc import Iterator

from suture_engine.rules.triage import Chore, Triage

from .state import Body, View
from .tables import Tables
from .treatments import NO_BINDING


def _chores(view: View, _: View, in_combat: bool) -> Iterator[Chore]:
    for wound in sorted(view.state.open_bleeds, key=lambda wound: -wound.bleeding):
        if in_combat:
            yield Chore("staunch", wound.id, urgent=True)
        else:
            yield Chore("bind", wound.id, urgent=True, bar=None if view.tables.house.binding else NO_BINDING)


TRIAGE = Triage[Body, Tables](_chores, outcomes={"bound": "bleeding stopped"})
