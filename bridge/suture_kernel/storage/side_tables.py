"""What is known of Foundry and of clients. It is beside the journal, so no undo changes it.

- A *sheet*: what an actor showed in its latest snapshot.
- A *card*: which steps a chat message holds, and whether it has been posted.
- A *memo*: a small value kept by name.
- An *answer*: the reply that a command was given.
- The lease's epoch.
"""

import secrets
from typing import Any, TypeVar

from attrs import Factory, frozen

from suture_engine.model.chart import Vitality
from suture_engine.model.copying import evolve

from .codec import Codec
from .database import Database
from .packing import compress, decompress, fields_of, pack, unpack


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
    own_temp: bool = False
    """It is a form whose temporary HP will end with it."""
    hp_aside: str = ""
    """Where it has changed form in place, the id under which the original's HP wait."""
    inherited: bool = False
    """It last showed its base actor's HP."""
    temp_changes: tuple[TempChange, ...] = ()
    """The latest few, by which an amended hit knows what it could have used."""
    kit_revision: int = 0
    """The number of our latest write that its healer's kit has taken."""
    kit_taken: int = 0
    """How much of the patient's `kit_spent` that kit has lost."""
    heard_at: int = 0
    """The journal's newest entry when the latest of `writes` had been taken in."""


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


@frozen
class Exposure:
    """Those in a step whom the players may not read about."""

    hidden: tuple[str, ...] = ()
    """Their tokens are hidden."""
    outsiders: tuple[str, ...] = ()
    """In sight, but not in the party."""


@frozen
class Fall:
    """Someone who dropped or died because the past was changed."""

    patient: str
    vitality: Vitality


@frozen(slots=False)
class Card:
    """Its text is not stored: that is drawn from its steps whenever it is posted."""

    id: str = Factory(lambda: secrets.token_hex(8))
    roots: tuple[int, ...] = ()
    """Every step that it has held: one, or in a digest, a round's routine steps."""
    left: tuple[int, ...] = ()
    """Those that it holds no longer."""
    digest_of: str | None = None
    """For a digest, its combat and round."""
    falls: tuple[Fall, ...] = ()
    """A card of falls holds these, and no steps."""
    falls_after: int = 0
    """The newest entry when the falls were found."""
    exposure: Exposure = Factory(Exposure)
    """As it was when it happened. A later change reveals no past."""
    version: int = 0
    """Rises with each change. The card is due while this is ahead of `posted_version`."""
    posted_version: int = 0
    first_version: int = 1
    """The version that made its message, or made it again after it was withdrawn."""
    unposted: tuple[int, ...] = ()
    """The steps that a digest has gained since it was last posted."""
    deleted: bool = False
    """The GM has deleted its message."""
    is_public: bool = False
    """It is the table's digest, and not the GM's."""
    stale_from: int = 0
    """The first step that has joined, changed or left since it was last posted, or 0."""

    @property
    def round(self) -> int:
        """Of a digest, and otherwise 0."""
        return int(self.digest_of.rpartition(" ")[2]) if self.digest_of else 0

    @property
    def steps(self) -> list[int]:
        return [root for root in self.roots if root not in self.left]

    @property
    def is_empty(self) -> bool:
        return len(self.roots) == len(self.left) and not self.falls

    @property
    def is_unposted(self) -> bool:
        return self.posted_version < self.first_version


CARD_DEFAULTS = fields_of(Card(""))


@frozen
class CardStore:
    _database: Database
    _codec: Codec

    def get(self, id: str) -> Card | None:
        return next(iter(self._find("id = ?", id)), None)

    def that_held(self, root: int) -> list[Card]:
        cards = self._find("id IN (SELECT card FROM card_steps WHERE root = ?)", root)
        return [card for card in cards if root in card.roots]

    def note_step(self, root: int, id: str) -> None:
        self._database.execute("INSERT OR IGNORE INTO card_steps VALUES (?, ?)", (root, id))

    def roots_after(self, seq: int) -> list[int]:
        """Of the later steps that have ever been on a card."""
        query = "SELECT DISTINCT root FROM card_steps WHERE root > ? ORDER BY root"
        return list(self._database.column(query, seq))

    def digests(self, round: str) -> list[Card]:
        return self._find("digest_of = ? ORDER BY rowid", round)

    def falls_since(self, seq: int) -> list[Card]:
        return self._find("digest_of >= ? AND digest_of < ?", _falls_topic(seq), " g")

    def due(self) -> list[Card]:
        # Asked any more plainly, SQLite reads every card that was ever posted.
        return self._find("rowid IN (SELECT rowid FROM cards WHERE due)")

    def save(self, card: Card) -> None:
        topic = card.digest_of if card.roots else _falls_topic(card.falls_after)
        data = pack({name: value for name, value in fields_of(card).items() if value != CARD_DEFAULTS[name]})
        self._database.execute(
            "INSERT INTO cards VALUES (?, ?, ?, ?)"
            " ON CONFLICT (id) DO UPDATE SET due = excluded.due, data = excluded.data",
            (card.id, topic, card.version > card.posted_version and not card.deleted, data),
        )

    def _find(self, condition: str, *values: object) -> list[Card]:
        rows = self._database.column(f"SELECT data FROM cards WHERE {condition}", *values)
        return [self._codec.unpack(data, Card) for data in rows]


def _falls_topic(seq: int) -> str:
    """What a card of falls has in the `digest_of` column. It sorts by entry, and apart from any round."""
    return f" falls {seq:012}"


V = TypeVar("V")


class Memos:
    """Small values kept by name, such as the GM's preferences."""

    def __init__(self, database: Database, codec: Codec) -> None:
        self._database, self._codec = database, codec
        self._loaded = database.cache["memos"]

    def recall(self, name: str, shape: type[V]) -> V | None:
        if name not in self._loaded:
            data = self._database.value("SELECT data FROM memos WHERE name = ?", name)
            self._loaded[name] = None if data is None else self._codec.unpack(data, shape)
        memo: V | None = self._loaded[name]
        return memo

    def remember(self, name: str, memo: object) -> None:
        """None forgets it."""
        if memo is None:
            self._database.execute("DELETE FROM memos WHERE name = ?", (name,))
        else:
            self._database.execute("INSERT OR REPLACE INTO memos VALUES (?, ?)", (name, pack(memo)))
        self._loaded[name] = memo


@frozen
class Answered:
    digest: bytes
    """Of the request, by which a repeat is told from another request under the same id."""
    reply: dict[str, Any]


@frozen
class Answers:
    """The first reply to each request that changed the journal, so that none is carried out twice."""

    _database: Database

    def find(self, command_id: str) -> Answered | None:
        query = "SELECT digest, reply FROM answers WHERE command_id = ?"
        row = self._database.execute(query, (command_id,)).fetchone()
        return Answered(row[0], unpack(decompress(row[1]))) if row else None

    def keep(self, command_id: str, digest: bytes, reply: object) -> None:
        values = (command_id, digest, compress(pack(reply)))
        self._database.execute("INSERT INTO answers VALUES (?, ?, ?)", values)


def epoch_for(database: Database, tab: str) -> int:
    """The lease's epoch, now that `tab` holds it.

    The epoch rises whenever the lease changes hands, so a returning tab learns whether its backlog is stale.
    It is on disk so that this holds across a restart of the daemon.
    """
    epoch, holder = last_lease(database)
    if holder != tab:
        epoch += 1
        keep_lease(database, epoch, tab)
    return epoch


def last_lease(database: Database) -> tuple[int, str | None]:
    """The epoch, and the tab that held the lease in it."""
    return database.execute("SELECT epoch, tab FROM leases").fetchone() or (0, None)


def keep_lease(database: Database, epoch: int, tab: str) -> None:
    database.execute("DELETE FROM leases")
    database.execute("INSERT INTO leases VALUES (?, ?)", (epoch, tab))
