"""Frames: one msgpack map each, shaped like a Jupyter message."""

import uuid
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar, dataclass_transform

import msgpack
from attrs import Factory, field, fields, frozen

from suture_engine.model.errors import SutureError
from suture_engine.model.names import quote, unknown

from ..errors import LineRefused, MalformedMessage, VersionMismatch
from ..storage.packing import fields_of, pack
from .strict import read

VERSION = "1.0"
LARGEST_FRAME = 1024 * 1024
DEEPEST_NESTING = 32
LONGEST_ID = 200
NOTHING_CHANGED = "Nothing was changed."

R = TypeVar("R")
S = TypeVar("S")
C = TypeVar("C", bound="Content")

Route = tuple[type[Any], Callable[[S, Any], Any]]
"""The record that a request is read as, and its handler, which is also given an `S` to work on."""


class Content:
    """A record that is the content of a message."""

    msg_type: ClassVar[str]


class Request(Content, Generic[R]):
    """A message that gets one reply, whose own fields are the record `R`."""

    @classmethod
    def handled_by(cls, handler: Callable[[S, Self], R | Awaitable[R]]) -> tuple[str, Route[S]]:
        """A row of a dispatch table. Here mypy checks that the handler returns this request's reply."""
        return cls.msg_type, (cls, handler)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def message(msg_type: str) -> Callable[[type[C]], type[C]]:
    """Like `@frozen`, and gives the record its name on the wire."""

    def declare(shape: type[C]) -> type[C]:
        shape.msg_type = msg_type
        return frozen(shape)

    return declare


def dispatch_table(*rows: tuple[str, Route[S]]) -> Mapping[str, Route[S]]:
    return dict(rows)


@frozen
class Failure:
    """The reply to any request that was not carried out."""

    status: Literal["error"]
    ename: str
    evalue: str
    """The cause, in words for the GM."""
    line: int | None = None
    """Of the command language: the one that failed."""
    campaign: str | None = None
    token: str | None = None
    """With `campaign`, where a pairing code was good and connecting then failed, since the code is spent."""


@frozen
class Header:
    msg_id: str
    msg_type: str
    version: str = VERSION


@frozen
class Message:
    header: Header
    channel: str = "shell"
    parent_header: Mapping[str, Any] = Factory(dict)
    metadata: Mapping[str, Any] = Factory(dict)
    content: Any = Factory(dict)

    def read_as(self, shape: type[C]) -> C:
        return read(self.content, shape, shape.msg_type)

    def route(self, table: Mapping[str, Route[S]]) -> tuple[Any, Callable[[S, Any], Any]]:
        """Its content as a record, and the handler for that."""
        if self.header.msg_type not in table:
            raise MalformedMessage(str(unknown("message type", self.header.msg_type, table)))
        shape, handler = table[self.header.msg_type]
        return self.read_as(shape), handler


def decode(frame: bytes | str) -> Message:
    if isinstance(frame, str):
        raise MalformedMessage("A frame must be binary msgpack, and this one is text.")
    try:
        # A dry run first: unpacking sets memory aside for every list that a frame merely claims to hold.
        dry_run = msgpack.Unpacker(max_buffer_size=len(frame) + 1)
        dry_run.feed(frame)
        dry_run.skip()
        data = msgpack.unpackb(frame)
    except (ValueError, TypeError, msgpack.UnpackException) as error:
        cause = str(error) or type(error).__name__
        raise MalformedMessage(f"The frame is not valid msgpack ({cause}).") from None
    _check_nesting(data)
    return read(data, Message, "The frame")


def _check_nesting(data: object) -> None:
    level: list[Any] = [[data]]
    for _ in range(DEEPEST_NESTING + 1):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if type(outer) is dict else outer)
            if type(inner) is dict or type(inner) is list
        ]
        if not level:
            return
    raise MalformedMessage(f"A frame may nest lists and maps {DEEPEST_NESTING} deep at most.")


def check_envelope(message: Message) -> None:
    header = message.header
    if header.version.partition(".")[0] != VERSION.partition(".")[0]:
        raise VersionMismatch(
            f"This daemon speaks protocol {VERSION}, and the message is {quote(header.version)}."
        )
    if not 0 < len(header.msg_id) <= LONGEST_ID:
        raise MalformedMessage(f"msg_id must have 1 to {LONGEST_ID} characters.")
    if message.channel != "shell":
        raise MalformedMessage(f"Requests go on the shell channel, not {quote(message.channel)}.")


def encode(
    channel: str, msg_type: str, content: object, parent: Header | None = None, msg_id: str | None = None
) -> bytes:
    header = Header(msg_id or uuid.uuid4().hex, msg_type)
    return pack(Message(header, channel, fields_of(parent) if parent else {}, {}, content))


def encode_reply(request: Header | None, content: Mapping[str, object]) -> bytes:
    stem = request.msg_type.removesuffix("_request")[:LONGEST_ID] if request else "error"
    return encode("shell", f"{stem}_reply", content, request)


def encode_broadcast(content: Content, cause: Header | None = None) -> bytes:
    return encode("iopub", content.msg_type, content, cause)


def reply_content(*records: Any) -> dict[str, Any]:
    """The fields of these records in one map, without those that are None by default and still None."""
    return {
        each.name: value
        for record in filter(None, records)
        for each in fields(type(record))
        if (value := getattr(record, each.name)) is not None or each.default is not None
    }


def failure(error: Exception, aftermath: str = NOTHING_CHANGED) -> Failure:
    """`aftermath` tells the GM how things stand after a fault of ours, whose own words may hold a secret."""
    if isinstance(error, SutureError):
        return Failure(
            "error", error.ename, str(error), error.line if isinstance(error, LineRefused) else None
        )
    fault = f"Suture hit a fault of its own ({type(error).__name__}). {aftermath}"
    return Failure("error", "InternalError", fault.rstrip())
