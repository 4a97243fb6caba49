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
        self._loaded: dict[str, SheetSync | None] = database.cache["sheets"]
        self.old_news: dict[str, object] = database.cache["old news"]
        """By patient, their latest snapshot that changed nothing, with all that this depended on."""

    def get(self, patient: str) -> SheetSync | None:
        if patient not in self._loaded:
            self._loaded[patient] = self._find("patient = ?", patient).get(patient)
        return self._loaded[patient]

    def present(self) -> dict[str, SheetSync]:
        """By patient, those whose actors still exist."""
        return self._find("NOT archived")

    def patients(self, *, party_only: bool = False) -> tuple[str, ...]:
        """Everyone who has, or has had, a sheet."""
        return tuple(
            self._database.column("SELECT patient FROM sheets" + (" WHERE party" if party_only else ""))
        )

    def save(self, patient: str, sheet: SheetSync) -> None:
        values = (patient, sheet.archived, sheet.detached, sheet.party, pack(sheet))
        self._database.execute("INSERT OR REPLACE INTO sheets VALUES (?, ?, ?, ?, ?)", values)
        self._loaded[patient] = sheet

    def detach_all(self) -> None:
        """No sheet will be written until it has been read again."""
        self._database.execute("UPDATE sheets SET detached = 1")
        self._loaded.clear()

    def _find(self, condition: str, *values: object) -> dict[str, SheetSync]:
        rows = self._database.execute(f"SELECT patient, data, detached FROM sheets WHERE {condition}", values)
        # `detach_all` writes only the column.
        return {
            patient: evolve(self._codec.unpack(data, SheetSync), detached=bool(detached))
            for patient, data, detached in rows
        }
