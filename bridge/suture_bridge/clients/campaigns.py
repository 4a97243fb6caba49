"""Which campaign the console or a notebook plays in, and the `campaign` command."""

from collections.abc import Sequence

from attrs import define

from suture_engine.model.errors import Refused, SutureError
from suture_engine.model.names import as_word, fold, normalise, quote, unknown

from ..data_folder import PRACTICE
from .link import Link
from .outputs import Emit, Note


class NoCampaignChosen(SutureError):
    ename = "NoCampaignChosen"


@define
class CampaignChoice:
    """The campaign in use. It is chosen at the first command that needs one, if the choice is obvious.

    After that it changes only by a `campaign` command, whatever campaigns appear later.
    """

    _link: Link
    name: str | None = None

    def attach(self, emit: Emit) -> str:
        if self.name is None:
            names = self._link.campaigns()
            if not names:
                emit(Note("There is no campaign yet. Foundry makes one, and so does: campaign new NAME"))
            return self._enter(obvious_campaign(names), emit, create=not names)
        return self.name

    def obey(self, arguments: Sequence[str], emit: Emit) -> None:
        names = self._link.campaigns()
        whole = " ".join(arguments)
        if not arguments:
            listed = [f"{'*' if name == self.name else ' '} {as_word(name)}" for name in names]
            emit(Note("\n".join(listed) or "There is no campaign yet. To make one: campaign new NAME"))
        elif len(arguments) == 1 or normalise(arguments[0]) != "new" or fold(whole) in map(fold, names):
            name = self._find(whole, names)
            self._enter(name, emit, create=name == PRACTICE)
        else:
            name = " ".join(arguments[1:])
            for taken in (each for each in names if fold(each) == fold(name)):
                raise Refused(f"{quote(taken)} exists already. To play in it: campaign {as_word(taken)}")
            self._enter(name, emit, create=True)

    def _find(self, word: str, names: Sequence[str]) -> str:
        if word in names:
            return word
        matches = [name for name in dict.fromkeys((*names, PRACTICE)) if fold(name) == fold(word)]
        if len(matches) == 1:
            return matches[0]
        staying = f" You are still in {quote(self.name)}." if self.name else ""
        raise Refused(f"{unknown('campaign', word, names)}{staying} To make one: campaign new NAME")

    def _enter(self, name: str, emit: Emit, *, create: bool) -> str:
        with self._link.open(name, create=create):
            self.name = name
        emit(Note(f"Campaign: {name}"))
        return name


def obvious_campaign(names: Sequence[str]) -> str:
    real = [name for name in names if name != PRACTICE]
    if len(real) > 1:
        choices = ", ".join(f"`campaign {as_word(name)}`" for name in real)
        raise NoCampaignChosen(f"There are {len(real)} campaigns. Choose one first: {choices}.")
    return real[0] if real else PRACTICE
