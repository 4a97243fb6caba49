"""What the harness hands to tests."""

import enum

import attrs


class Disposition(enum.IntEnum):
    SECRET = -2
    HOSTILE = -1
    NEUTRAL = 0
    FRIENDLY = 1


@attrs.frozen
class Token:
    id: str
    uuid: str
    name: str
    actor_uuid: str | None


@attrs.frozen
class Message:
    """A chat message as one page draws it: `text` is what can be read, `content` the stored HTML."""

    id: str
    speaker: str
    text: str
    content: str
    whisper: list[str]
    flags: dict


@attrs.frozen
class Notification:
    level: str
    text: str


@attrs.frozen
class Write:
    """An applied operation. `data` has an entry a document: its source, its diff or its id."""

    type: str
    action: str
    user: str
    data: list
    parent: str | None
    options: dict
