"""What the words of a line may refer to, and above all whom a name stands for."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

from attrs import frozen

from suture_engine.model.names import fold, spelling
from suture_engine.model.vocabulary import Vocabulary

from ..history.campaign import Campaign
from .words import Word


class Scene:
    """The patients in front of whoever typed, each with the names that they go by there."""

    def __init__(self, names: Mapping[str, Sequence[str]]) -> None:
        self._spelt: dict[str, dict[str, None]] = {}
        self._folded: dict[str, dict[str, None]] = {}
        for patient, own in names.items():
            for name in own:
                self._spelt.setdefault(spelling(name), {})[patient] = None
                self._folded.setdefault(fold(name), {})[patient] = None
        self._in_order = sorted(self._folded)

    def named(self, name: str) -> list[str]:
        return list(self._spelt.get(spelling(name)) or self._folded.get(fold(name), {}))

    def begins_a_name(self, text: str) -> bool:
        head = fold(text)
        place = bisect_left(self._in_order, head)
        return any(name.startswith(head) for name in self._in_order[place : place + 1])


@frozen
class Scope:
    """A line, in its campaign. A name on the scene outranks the same one elsewhere."""

    words: Sequence[Word]
    campaign: Campaign
    scene: Scene

    @property
    def vocabulary(self) -> Vocabulary:
        return self.campaign.rules.vocabulary

    def meant_by(self, name: str) -> list[str]:
        return self.scene.named(name) or self.campaign.store.meant_by(name)

    def begins_a_name(self, text: str) -> bool:
        return self.scene.begins_a_name(text) or self.campaign.store.begins_a_name(text)

    def find(self, name: str) -> str:
        """The id of the one patient who is meant."""
        return self.campaign.store.only_one(name, self.meant_by(name))
