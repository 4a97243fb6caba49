"""The records that one command reads and writes."""

from collections.abc import Callable, Iterable

from .errors import UnknownName
from .names import quote
from .records import (
    CAMPAIGN_KEY,
    CLOCK_KEY,
    PATIENT_PREFIX,
    CampaignRecord,
    Clock,
    Combat,
    Kind,
    Patient,
    Record,
    combat_key,
    kind_key,
)


class WorkingSet:
    """Keeps a before and an after image of each record touched.

    Records that were only read count too: a treatment depends on its healer, so undoing the healer's
    wound has to play the treatment again.

    A key's prefix fixes the type of its record, which mypy cannot see.
    """

    def __init__(
        self, load: Callable[[str], Record | None], due_by: Callable[[int], Iterable[str]] = lambda time: ()
    ) -> None:
        """`due_by` lists the stored patients for whom something falls due by a time, oldest first."""
        self._load, self.due_by = load, due_by
        self.on_reading: Callable[[WorkingSet, Patient], Patient] | None = None
        """What each patient is passed through as they are loaded. It brings them up to the clock."""
        self.before: dict[str, Record | None] = {}
        self.after: dict[str, Record | None] = {}
        self.since_checkpoint: dict[str, Record | None] = {}
        """What each record written since `checkpoint` held then."""

    def get(self, key: str) -> Record | None:
        if key in self.after:
            return self.after[key]
        record = self.before[key] = self.after[key] = self._load(key)
        if self.on_reading and isinstance(record, Patient):
            record = self.after[key] = self.on_reading(self, record)
        return record

    def put(self, key: str, record: Record | None) -> None:
        """None deletes it."""
        if key not in self.since_checkpoint:
            self.since_checkpoint[key] = self.after.get(key) or self.get(key)
        self.after[key] = record

    def put_patient(self, patient: Patient) -> None:
        self.put(PATIENT_PREFIX + patient.id, patient)

    def checkpoint(self) -> None:
        self.since_checkpoint = {}

    def return_to_checkpoint(self) -> None:
        self.after |= self.since_checkpoint

    def find_kind(self, kind: str | None) -> Kind | None:
        return self.get(kind_key(kind)) if kind else None  # type: ignore[return-value]

    def find_patient(self, patient: str) -> Patient | None:
        key = PATIENT_PREFIX + patient
        return self.after.get(key) or self.get(key)  # type: ignore[return-value]

    def patient(self, patient: str) -> Patient:
        key = PATIENT_PREFIX + patient
        if record := self.after.get(key) or self.get(key):
            return record  # type: ignore[return-value]
        raise UnknownName(f"Unknown patient {quote(patient)}.")

    def patients_read(self) -> list[Patient]:
        return [record for record in self.after.values() if isinstance(record, Patient)]

    def find_combat(self, combat: str) -> Combat | None:
        return self.get(combat_key(combat))  # type: ignore[return-value]

    def combat(self, combat: str) -> Combat:
        if record := self.find_combat(combat):
            return record
        raise UnknownName(f"Unknown combat {quote(combat)}.")

    def clock(self) -> Clock:
        return self.after.get(CLOCK_KEY) or self.get(CLOCK_KEY)  # type: ignore[return-value]

    def campaign(self) -> CampaignRecord:
        return self.get(CAMPAIGN_KEY)  # type: ignore[return-value]
