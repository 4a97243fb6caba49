"""Chat cards as they are stored, with what is known of each one's message in Foundry."""

import secrets

from attrs import Factory, frozen

from suture_engine.model.chart import Vitality

from .codec import Codec
from .database import Database
from .packing import fields_of, pack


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
    """Every step that it has held: one, or in a digest, a round's turns with nothing for the players."""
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
    """The turns that a digest has gained since it was last posted."""
    deleted: bool = False
    """The GM has deleted its message."""

    @property
    def steps(self) -> list[int]:
        return [root for root in self.roots if root not in self.left]

    @property
    def is_empty(self) -> bool:
        return len(self.roots) == len(self.left) and not self.falls

    @property
    def is_unposted(self) -> bool:
        return self.posted_version < self.first_version


DEFAULTS = fields_of(Card(""))


class CardStore:
    def __init__(self, database: Database, codec: Codec) -> None:
        self._database, self._codec = database, codec

    def get(self, id: str) -> Card | None:
        return next(iter(self._find("id = ?", id)), None)

    def that_held(self, root: int) -> list[Card]:
        cards = self._find("id IN (SELECT card FROM card_steps WHERE root = ?)", root)
        return [card for card in cards if root in card.roots]

    def note_step(self, root: int, id: str) -> None:
        self._database.execute("INSERT OR IGNORE INTO card_steps VALUES (?, ?)", (root, id))

    def digests(self, round: str) -> list[Card]:
        return self._find("digest_of = ? ORDER BY rowid", round)

    def falls_since(self, seq: int) -> list[Card]:
        return self._find("digest_of >= ? AND digest_of < ?", _falls_topic(seq), " g")

    def due(self) -> list[Card]:
        # Asked any more plainly, SQLite reads every card that was ever posted.
        return self._find("rowid IN (SELECT rowid FROM cards WHERE due)")

    def save(self, card: Card) -> None:
        topic = card.digest_of if card.roots else _falls_topic(card.falls_after)
        data = pack({name: value for name, value in fields_of(card).items() if value != DEFAULTS[name]})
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
