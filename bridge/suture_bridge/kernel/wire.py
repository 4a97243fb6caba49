"""Frames: one msgpack map each, shaped like a Jupyter message."""

import uuid
from collections.abc import Mapping
from typing import Any, TypeVar

import msgpack
from attrs import Factory, frozen
from cattrs import BaseValidationError

from suture_engine.core.errors import SutureError
from suture_engine.core.names import quote
from suture_engine.core.strict import WrongValue, explain, strict_converter

from ..errors import LineRefused, MalformedMessage, VersionMismatch

V = TypeVar("V")

VERSION = "1.0"
LARGEST_FRAME = 1024 * 1024
LONGEST_ID = 200

_converter = strict_converter()


@_converter.register_structure_hook
def _safe_integer(value: object, _: object) -> int:
    if type(value) is not int or abs(value) > 2**53:
        raise WrongValue("expected a whole number of at most 53 bits")
    return value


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


def decode(frame: bytes | str) -> Message:
    if isinstance(frame, str):
        raise MalformedMessage("A frame must be binary msgpack, and this one is text.")
    try:
        data = msgpack.unpackb(frame)
    except (ValueError, TypeError) as error:
        raise MalformedMessage(f"The frame is not valid msgpack ({error or type(error).__name__}).") from None
    return read(data, Message, "The frame")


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


def read(data: object, shape: type[V], what: str) -> V:
    if not isinstance(data, dict):
        raise MalformedMessage(f"{what} must be a map.")
    try:
        return _converter.structure(data, shape)
    except BaseValidationError as error:
        raise MalformedMessage(f"{what} is malformed: {explain(error)}.") from None


def plain(value: object) -> Any:
    """Records as maps and lists."""
    return _converter.unstructure(value)


def encode(
    channel: str, msg_type: str, content: object, parent: Header | None = None, msg_id: str | None = None
) -> bytes:
    header = Header(msg_id or uuid.uuid4().hex, msg_type)
    return msgpack.packb(plain(Message(header, channel, plain(parent) if parent else {}, {}, content)))


def encode_reply(request: Header | None, content: Mapping[str, object]) -> bytes:
    stem = request.msg_type.removesuffix("_request")[:LONGEST_ID] if request else "error"
    return encode("shell", f"{stem}_reply", content, request)


def error_content(error: SutureError) -> dict[str, object]:
    content: dict[str, object] = {"status": "error", "ename": type(error).__name__, "evalue": str(error)}
    if isinstance(error, LineRefused):
        content |= {"ename": type(error.cause).__name__, "line": error.line}
    return content
