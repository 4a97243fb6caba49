"""Writes the module's TypeScript types and docs/messages.md from the records in `suture_kernel.protocol`.

Run it after changing a message, or any record that one holds. Both files are committed, so that the module
builds without Python, and a test fails while they are out of date.

A record that clients only send may leave out its fields that have defaults. A record that they receive has
every field, except that a reply leaves out a field whose default is None.
"""

import ast
import inspect
import json
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from functools import cache
from itertools import pairwise
from pathlib import Path
from types import ModuleType, NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import attrs

from suture_kernel.protocol import (
    attacks,
    connection,
    hit_lines,
    house_rules,
    lookups,
    players,
    practice,
    requests,
    screen,
    syncing,
    wire,
)

ROOT = Path(__file__).parent.parent
TYPESCRIPT = ROOT / "foundry-module/src/base/protocol.ts"
REFERENCE = ROOT / "docs/messages.md"
BANNER = "Generated from bridge/suture_kernel/protocol by scripts/generate_protocol.py. Do not edit."

SECTIONS = {
    connection: "Connecting, and broadcasts",
    requests: "Playing",
    syncing: "Keeping in step with Foundry",
    attacks: "Attacks and cures",
    hit_lines: "A hit as it is said",
    lookups: "Looking up",
    players: "What is asked for a player",
    house_rules: "A campaign's own house rules",
    practice: "The practice table",
    screen: "The GM screen",
}
COMMON = (requests.CampaignRequest, requests.FollowUpWanted, requests.Success, wire.Failure)
SCALARS = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    bytes: "Uint8Array<ArrayBuffer>",
    NoneType: "null",
}
HELPERS = """export type RequestName = keyof Exchanges;
export type Content<N extends RequestName> = Exchanges[N][0] & CampaignRequest;
export type Reply<N extends RequestName> = Exchanges[N][1];"""


@attrs.frozen
class Field:
    name: str
    kind: Any
    optional: bool
    default: object
    doc: str


def messages_in(module: ModuleType) -> list[Any]:
    own = (each for each in vars(module).values() if getattr(each, "__module__", None) == module.__name__)
    return [each for each in own if hasattr(each, "msg_type") and each is not syncing.CheckWorld]


def reply_of(request: Any) -> Any:
    """NoneType for a reply with no fields of its own, and None for a message that is no request."""
    return get_args(request.__orig_bases__[0])[0] if issubclass(request, wire.Request) else None


def is_record(kind: Any) -> bool:
    return isinstance(kind, type) and (attrs.has(kind) or is_typeddict(kind))


def field_types(record: Any) -> dict[str, Any]:
    hints = get_type_hints(record, include_extras=True)
    if is_typeddict(record):
        return {
            name: hints[name] if name in record.__required_keys__ else get_args(hints[name])[0]
            for name in hints
        }
    shared = attrs.fields_dict(requests.CampaignRequest) if hasattr(record, "msg_type") else {}
    return {name: hints[name] for name in attrs.fields_dict(record) if name not in shared}


def named_within(*kinds: Any) -> list[Any]:
    """The records and enums that values of these types can hold, at any depth."""
    found, waiting = {}, list(kinds)
    while waiting:
        kind = waiting.pop()
        if get_origin(kind):
            waiting += get_args(kind)
        elif (is_record(kind) or isinstance(kind, type(Enum))) and kind not in found:
            found[kind] = True
            waiting += field_types(kind).values() if is_record(kind) else ()
    return list(found)


MESSAGES = [each for module in SECTIONS for each in messages_in(module)]
REQUESTS = [each for each in MESSAGES if reply_of(each)]
REPLIES = [requests.Success, wire.Failure, *map(reply_of, REQUESTS)]
RECEIVED = named_within(*REPLIES, *(each for each in MESSAGES if each not in REQUESTS))
NAMED = sorted(
    {*named_within(*COMMON, *MESSAGES), *RECEIVED}.difference(REQUESTS), key=lambda each: each.__name__
)


@cache
def docs_of(record: Any) -> dict[str, str]:
    """The docstring under each field, and the class's own under the empty name."""
    (definition,) = ast.parse(textwrap.dedent(inspect.getsource(record))).body
    assert isinstance(definition, ast.ClassDef)
    docs = {"": ast.get_docstring(definition) or ""}
    for field, after in pairwise(definition.body):
        match field, after:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                docs[name] = text
    return {name: re.sub(r"\bNone\b", "Null", " ".join(text.split())) for name, text in docs.items()}


def fields_of(record: Any) -> Iterator[Field]:
    for name, kind in field_types(record).items():
        default = attrs.NOTHING if is_typeddict(record) else attrs.fields_dict(record)[name].default
        if is_typeddict(record):
            optional = name in record.__optional_keys__
        elif record in REPLIES and default is None:
            optional, kind = True, get_args(kind)[0]
        else:
            optional = record not in RECEIVED and default is not attrs.NOTHING
        yield Field(name, kind, optional, default, docs_of(record).get(name, ""))


def spell(kind: Any) -> str:
    """A type, in TypeScript."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return spell(inner[1])
    if origin is Literal:
        return " | ".join(map(json.dumps, inner))
    if origin in (Union, UnionType):
        return " | ".join(map(spell, inner))
    if origin in (dict, Mapping):
        return f"Record<string, {spell(inner[1])}>"
    if origin is tuple and inner[-1] is not ...:
        return f"[{', '.join(map(spell, inner))}]"
    if origin in (tuple, list, Sequence):
        item = spell(inner[0])
        return f"({item})[]" if " | " in item else f"{item}[]"
    if kind in NAMED:
        return str(kind.__name__)
    return SCALARS[kind]


def values_of(enum: Any) -> str:
    return " | ".join(json.dumps(each.value) for each in enum)


def typescript() -> str:
    def comment(text: str, indent: str = "") -> str:
        return f"{indent}/** {text} */\n" if text else ""

    def body(record: Any, indent: str = "") -> str:
        inner = f"{indent}  "
        lines = [
            f"{comment(each.doc, inner)}{inner}{each.name}{'?' * each.optional}: {spell(each.kind)};\n"
            for each in fields_of(record)
        ]
        lines += [f"{inner}[name: string]: unknown;\n"] * is_typeddict(record)
        return f"{{\n{''.join(lines)}{indent}}}" if lines else "object"

    def declaration(kind: Any) -> str:
        meaning = body(kind) if is_record(kind) else values_of(kind)
        form = "interface {} {}" if meaning.startswith("{") else "type {} = {};"
        return f"{comment(docs_of(kind)[''])}export {form.format(kind.__name__, meaning)}"

    def exchange(request: Any) -> str:
        name, reply = request.msg_type.removesuffix("_request"), reply_of(request)
        pair = f"{body(request, '  ')}, {'unknown' if reply is NoneType else spell(reply)}"
        return f"{comment(docs_of(request)[''], '  ')}  {name}: [{pair}];\n"

    names = [each.__name__ for each in NAMED] + re.findall(r"type (\w+)", HELPERS)
    if shared := {name for name in names if names.count(name) > 1}:
        raise ValueError(f"Two records that are sent cannot have one name: {', '.join(shared)}")
    others = "".join(f"  {each.msg_type}: {spell(each)};\n" for each in MESSAGES if each not in REQUESTS)
    parts = (
        f"// {BANNER}",
        *map(declaration, NAMED),
        f"/** The messages that are neither requests nor replies. */\nexport interface Others {{\n{others}}}",
        "/** Each request's content and its reply's. */\n"
        f"export interface Exchanges {{\n{''.join(map(exchange, REQUESTS))}}}",
        HELPERS,
    )
    return "\n\n".join(parts) + "\n"


def reference() -> str:
    held = named_within(
        *(kind for each in NAMED + REQUESTS if is_record(each) for kind in field_types(each).values())
    )

    def linked(spelling: str) -> str:
        escaped = re.sub(r"[|<\[]", r"\\\g<0>", spelling)
        names = "|".join(each.__name__ for each in held)
        return re.sub(rf"\b({names})\b", lambda name: f"[{name[0]}](#{name[0].lower()})", escaped)

    def row(field: Field, prefix: str) -> str:
        is_shown = field.optional and isinstance(field.default, int | str) and field.default
        default = f" Default: `{json.dumps(field.default)}`." if is_shown else ""
        name = f"{prefix}`{field.name}`{'?' * field.optional}"
        return f"| {name} | {linked(spell(field.kind))} | {(field.doc + default).strip()} |\n"

    def entry(title: str, kind: Any, reply: Any = None) -> str:
        doc = docs_of(kind)[""] + " Lease holder only." * issubclass(kind, requests.HolderRequest)
        if is_record(kind):
            rows = [row(each, "") for each in fields_of(kind)]
            rows += [row(each, "reply: ") for each in fields_of(reply)] if is_record(reply) else []
            table = f"| Field | Type | Meaning |\n|---|---|---|\n{''.join(rows)}" if rows else ""
        else:
            table = f"One of {', '.join(f'`{json.dumps(each.value)}`' for each in kind)}."
        return "\n\n".join(filter(None, (f"### {title}", doc, table.rstrip())))

    parts = [
        f"<!-- {BANNER} -->\n# Messages",
        "Every message and its fields. [Protocol](protocol.md) says how they are framed and used. Types are\n"
        "written as in TypeScript, and a `number` that you send must be whole. A field with ? may be absent.",
        "## Common fields",
        *map(entry, ("Any request to a campaign", "Any reply", "An error"), COMMON),
    ]
    for module, title in SECTIONS.items():
        parts += f"## {title}", *(entry(each.msg_type, each, reply_of(each)) for each in messages_in(module))
    parts += "## Records", *(entry(each.__name__, each) for each in NAMED if each in held)
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    TYPESCRIPT.write_text(typescript(), encoding="utf-8", newline="\n")
    REFERENCE.write_text(reference(), encoding="utf-8", newline="\n")
