"""Frames: one msgpack map each, shaped like a Jupyter message."""

import uuid
from collections.abc import Mapping
from typing import Any

import msgpack
from attrs import Factory, frozen

from suture_engine.model.errors import SutureError
from suture_engine.model.names import quote

from ..errors import LineRefused, MalformedMessage, VersionMismatch
from ..storage.packing import fields_of, pack
from .strict import read

VERSION = "1.0"
LARGEST_FRAME = 1024 * 1024
DEEPEST_NESTING = 32
LONGEST_ID = 200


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


def error_content(error: SutureError) -> dict[str, object]:
    content: dict[str, object] = {"status": "error", "ename": error.ename, "evalue": str(error)}
    if isinstance(error, LineRefused):
        content |= {"line": error.line}
    return content
