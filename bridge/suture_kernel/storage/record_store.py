"""The present state of a campaign: its records, and finding patients among them.

Beside a patient's packed record are the few columns by which they are looked up, such as their name and when
something next falls due for them. So no query decodes anyone whom it does not return.
"""

import json
import re

from suture_engine.model.errors import Refused
from suture_engine.model.names import LOOK_ALIKES, as_word, fold, quote, spelling, unknown
from suture_engine.model.records import (
    MOST_PATIENTS,
    Attack,
    Combat,
    Images,
    Kind,
    Patient,
    Record,
    attack_key,
    combat_key,
    kind_key,
    patient_key,
)
from suture_engine.model.traits import TYPE
from suture_engine.model.vocabulary import PINNED

from .codec import Codec
from .database import Database

PATIENT_PREFIX = patient_key("")
COMBAT_PREFIX = combat_key("")
MOST_SUGGESTED_FROM = 500
ID_MARK = "id:"
"""Before an id that would otherwise be read as a name."""
PUNCTUATION = re.compile(f"([{re.escape(''.join(LOOK_ALIKES))}])")


class RecordStore:
    def __init__(self, database: Database, codec: Codec) -> None:
        self._database, self._codec = database, codec
        self._loaded: dict[str, Record | None] = database.cache["records"]
        self._combat_keys: list[str] | None = None
        self._spellings: dict[str, list[str]] = {}
        """What `_beginnings` has found. A long name is looked up again with each word that is added to it."""

    def load(self, key: str) -> Record | None:
        if key not in self._loaded:
            data = self._database.value("SELECT data FROM records WHERE key = ?", key)
            self._loaded[key] = None if data is None else self._codec.unpack_record(data)
        return self._loaded[key]

    def save(self, images: Images) -> None:
        self._spellings.clear()
        for key, record in images.items():
            self._write(key, record, self._loaded.get(key))
            self._loaded[key] = record
            if key.startswith(COMBAT_PREFIX):
                self._combat_keys = None

    def check_room_for_patient(self) -> None:
        # The highest rowid costs nothing and is never below the count, which takes a scan.
        may_be_full = (self._database.value("SELECT max(rowid) FROM records") or 0) >= MOST_PATIENTS
        if may_be_full and self._database.value("SELECT count(name) FROM records") >= MOST_PATIENTS:
            raise Refused(f"A campaign may have at most {MOST_PATIENTS:,} patients. Start another.")

    def combats(self) -> list[Combat]:
        if self._combat_keys is None:
            self._combat_keys = self._keys(COMBAT_PREFIX)
        return [each for each in map(self.load, self._combat_keys) if isinstance(each, Combat)]

    def kinds(self) -> list[Kind]:
        return [each for each in map(self.load, self._keys(kind_key(""))) if isinstance(each, Kind)]

    def attacks(self) -> list[Attack]:
        """By name."""
        found = (each for each in map(self.load, self._keys(attack_key(""))) if isinstance(each, Attack))
        return sorted(found, key=lambda each: fold(each.name))

    def every_patient(self, kind: str | None = None) -> tuple[str, ...]:
        """The ids of all, or all of one kind. Those whose tokens are gone count, since they can come back."""
        if kind and kind.startswith(TYPE):
            return self._of_type(kind)
        condition, values = ("kind = ?", [kind]) if kind else ("name IS NOT NULL", [])
        keys = self._database.column(f"SELECT key FROM records WHERE {condition} ORDER BY rowid", *values)
        return tuple(key.removeprefix(PATIENT_PREFIX) for key in keys)

    def patient_ids(self) -> list[str]:
        """Oldest first. Like every list below, it leaves out those whose tokens are gone."""
        return self._present_patients("name IS NOT NULL")

    def patient_names(self) -> dict[str, str]:
        """By id. Only the names are read, which is many times quicker than loading everyone."""
        rows = dict(self._database.execute("SELECT key, data FROM records WHERE name IS NOT NULL"))
        return {each: self._codec.unpack_name(rows[patient_key(each)]) for each in self.patient_ids()}

    def due_by(self, time: int) -> list[str]:
        return self._found_by_index("due <= ?", time)

    def party_candidates(self) -> list[str]:
        """Everyone in the party, and any exceptions in a kind that is marked as being in it."""
        kinds = json.dumps([kind.id for kind in self.kinds() if kind.stats.get(PINNED.id)])
        of_kinds = "SELECT rowid FROM records WHERE kind IN (SELECT value FROM json_each(?))"
        return self._found_by_index(f"party UNION {of_kinds}", kinds)

    def reaching_patients(self) -> list[str]:
        """Those who have been told who is near them."""
        return self._found_by_index("reaches")

    def named(self, name: str) -> list[str]:
        """Those whose name is spelt just so, or failing that, with other apostrophes, quotes or dashes."""
        return self._present_patients("name = ?", spelling(name)) or [
            patient for each in self._beginnings(name) for patient in self._present_patients("name = ?", each)
        ]

    def begins_a_name(self, text: str) -> bool:
        return bool(self._beginnings(text))

    def meant_by(self, word: str) -> list[str]:
        """Everyone whom `word` may stand for, by name or else by id."""
        ids = (word, word.removeprefix(ID_MARK))
        return self.named(word) or [each for each in ids if self.load(patient_key(each))][:1]

    def only_one(self, word: str, matches: list[str]) -> str:
        """The one among the `matches` for `word`. Refused if there are several, or none."""
        if len(matches) > 1:
            ids = ", ".join(as_word(ID_MARK + each if self.named(each) else each) for each in matches)
            raise Refused(f"{len(matches)} patients are called {quote(word)}. Use an id: {ids}.")
        if not matches:
            raise self.unknown_patient(word)
        return matches[0]

    def unknown_patient(self, word: str) -> Refused:
        others = (self.load(patient_key(patient)) for patient in self.patient_ids()[:MOST_SUGGESTED_FROM])
        return unknown("patient", word, (other.name for other in others if isinstance(other, Patient)))

    def _of_type(self, entry: str) -> tuple[str, ...]:
        # Only a record whose bytes hold the entry is worth decoding.
        query = "SELECT key FROM records WHERE name IS NOT NULL AND instr(data, ?) ORDER BY rowid"
        found = map(self.load, list(self._database.column(query, entry.encode())))
        return tuple(each.id for each in found if isinstance(each, Patient) and entry in each.sheet)

    def _beginnings(self, text: str) -> list[str]:
        """The spellings of `text` that begin a stored name.

        A name is stored with its own apostrophes, quotes and dashes. At each of those in `text`, this tries
        every look-alike, and goes on with the ones that some name has.
        """
        found, folded = [""], ""
        for piece in filter(None, PUNCTUATION.split(fold(text))):
            folded += piece
            if folded not in self._spellings:
                longer = (head + each for head in found for each in LOOK_ALIKES.get(piece, (piece,)))
                self._spellings[folded] = list(filter(self._is_beginning, longer))
            found = self._spellings[folded]
            if not found:
                break
        return found

    def _is_beginning(self, head: str) -> bool:
        name = self._database.value("SELECT name FROM records WHERE name >= ? ORDER BY name LIMIT 1", head)
        return bool(name and name.startswith(head))

    def _write(self, key: str, record: Record | None, earlier: Record | None) -> None:
        if record is None:
            self._database.execute("DELETE FROM records WHERE key = ?", (key,))
            return
        columns, data = _columns(record), self._codec.pack_record(record)
        if earlier and _columns(earlier) == columns:
            # Setting a column rewrites its index, even to the same value.
            self._database.execute("UPDATE records SET data = ? WHERE key = ?", (data, key))
            return
        self._database.execute(
            "INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO UPDATE SET"
            " name = excluded.name, kind = excluded.kind, due = excluded.due,"
            " party = excluded.party, reaches = excluded.reaches, data = excluded.data",
            (key, *columns, data),
        )

    def _keys(self, prefix: str) -> list[str]:
        # A range, because SQLite compiles a GLOB again each time that its pattern is bound.
        beyond = prefix[:-1] + chr(ord(prefix[-1]) + 1)
        return list(
            self._database.column("SELECT key FROM records WHERE key >= ? AND key < ?", prefix, beyond)
        )

    def _found_by_index(self, condition: str, *values: object) -> list[str]:
        # Asked any more plainly, SQLite reads every record to spare itself the sorting.
        return self._present_patients(f"rowid IN (SELECT rowid FROM records WHERE {condition})", *values)

    def _present_patients(self, condition: str, *values: object) -> list[str]:
        query = f"SELECT substr(key, {len(PATIENT_PREFIX) + 1}) AS id FROM records WHERE {condition}"
        query += (
            " AND NOT EXISTS (SELECT 1 FROM sheets WHERE patient = id AND archived) ORDER BY records.rowid"
        )
        return list(self._database.column(query, *values))


def _columns(record: Record) -> tuple[object, ...]:
    if not isinstance(record, Patient):
        return None, None, None, False, False
    in_party = record.party or bool(record.stats.get(PINNED.id))
    return spelling(record.name), record.kind, record.due, in_party, bool(record.near)
