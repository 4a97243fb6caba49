"""What we remember of each Foundry actor's sheet. It is outside the journal, so no undo changes it."""

from attrs import frozen

from suture_engine.model.copying import evolve

from .codec import Codec
from .database import Database
from .packing import pack


@frozen
class TempChange:
    """Temporary HP that were granted, or that went other than by a hit."""

    after: int
    """The newest entry at the time."""
    lost: int
    """How many went unused. A grant takes the place of all that were left."""
    is_grant: bool


@frozen(slots=False)
class SheetSync:
    """An actor's sheet as of its latest snapshot. The outbox is the gap between this and the patient."""

    shown: int
    """The HP that it showed."""
    revision: int
    """The number of our latest write that it has taken."""
    writes: tuple[str, ...]
    """The ids of the latest few writes that have been taken in, oldest first."""
    hidden: bool
    party: bool = False
    ally: bool = False
    temp: int = 0
    """The temporary HP that it showed."""
    temp_spent: int = 0
    """How much of the patient's `temp_spent` the sheet has lost."""
    archived: bool = False
    """Its actor or token has been deleted."""
    detached: bool = False
    """Its HP have gone unfollowed, so ours say nothing about it until it has been read again."""
    shares_hp: bool = False
    """It is a form whose HP will go back to the original."""
    inherited: bool = False
    """It last showed its base actor's HP."""
    temp_changes: tuple[TempChange, ...] = ()
    """The latest few, by which an amended hit knows what it could have used."""


class SheetStore:
    def __init__(self, database: Database, codec: Codec) -> None:
        self._database, self._codec = database, codec

    def get(self, patient: str) -> SheetSync | None:
        return self._find("patient = ?", patient).get(patient)

    def present(self) -> dict[str, SheetSync]:
        """By patient, those whose actors still exist."""
        return self._find("NOT archived")

    def patients(self, *, party_only: bool = False) -> tuple[str, ...]:
        """Everyone who has, or has had, a sheet."""
        query = "SELECT patient FROM sheets WHERE party" if party_only else "SELECT patient FROM sheets"
        return tuple(patient for (patient,) in self._database.execute(query))

    def save(self, patient: str, sheet: SheetSync) -> None:
        values = (patient, sheet.archived, sheet.detached, sheet.party, pack(sheet))
        self._database.execute("INSERT OR REPLACE INTO sheets VALUES (?, ?, ?, ?, ?)", values)

    def detach_all(self) -> None:
        """No sheet will be written until it has been read again."""
        self._database.execute("UPDATE sheets SET detached = 1")

    def _find(self, condition: str, *values: object) -> dict[str, SheetSync]:
        found, query = {}, f"SELECT patient, data, detached FROM sheets WHERE {condition}"
        for patient, data, detached in self._database.execute(query, values):
            sheet = self._codec.unpack_shared(data, SheetSync)
            # The column is right where the two differ, since `detach_all` writes nothing else.
            found[patient] = sheet if sheet.detached == detached else evolve(sheet, detached=bool(detached))
        return found
