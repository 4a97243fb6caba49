"""No name that is stored or sent is ever renamed or removed.

Each line of `pinned_names.txt` is a place, and the names found there: a record's fields, or an enum's values.
A place is reached from a message type or a stored kind by field names alone, so classes can be renamed.
To pin new names as well, run `python -m tests.bridge.kernel.test_pinned_names`, which only ever adds.
"""

from enum import EnumType
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

import attrs

from scripts.generate_protocol import MESSAGES, is_record, reply_of
from suture_bridge.data_folder import Address
from suture_bridge.server.access import Pairing
from suture_engine.model.errors import SutureError
from suture_engine.odds.question import Enquiry
from suture_engine.rulesets import installed_rulesets
from suture_kernel.errors import LineRefused
from suture_kernel.foundry_sync import card_buttons, tracker, visibility, world_clock, worlds
from suture_kernel.gm_actions.change_rules import SeenFile
from suture_kernel.protocol import requests, syncing, wire
from suture_kernel.storage import entries
from suture_kernel.storage.codec import COMMAND_KINDS, KIND_OF, RECORD_KINDS
from suture_kernel.storage.side_tables import Card, SheetSync

PINNED = Path(__file__).with_name("pinned_names.txt")
STORED = {
    "entry": entries.Entry,
    "undo": entries.Undo,
    "sheet": SheetSync,
    "card": Card,
    "enquiry": Enquiry,
    "memo preferences": entries.Preferences,
    "memo world": worlds.KnownWorld,
    "memo host clock": world_clock.HostClock,
    "memo house-rule file": SeenFile,
    "memo sights": visibility.Spell,
    "memo put off": tracker.PutOff,
    "memo card buttons": card_buttons.Steps,
    "pairings.json": Pairing,
    "connection.json": Address,
}


def errors(family=SutureError):
    yield family
    for each in family.__subclasses__():
        if each.__module__.startswith("suture_") and ".clients." not in each.__module__:
            yield from errors(each)


def walk(place, kind, within=()):
    """Each place in a type, with a name found there. Stored kinds are places of their own."""
    if get_origin(kind) is Literal:
        yield from ((place, value) for value in get_args(kind))
    elif isinstance(kind, EnumType):
        yield from ((place, str(each.value)) for each in kind)
    elif is_record(kind) and kind not in within and not (within and kind in KIND_OF):
        hints = get_type_hints(kind, include_extras=True)
        for name in attrs.fields_dict(kind) if attrs.has(kind) else hints:
            yield place, name
            if name != "readings" or kind is requests.CampaignRequest:
                yield from walk(f"{place}.{name}", hints[name], (*within, kind))
    else:
        for inner in get_args(kind):
            yield from walk(place, inner, within)


def names_now():
    roots = {
        "frame": wire.Message,
        "any request": requests.CampaignRequest,
        "any reply": requests.Success,
        "error reply": wire.Failure,
        **{each.msg_type: each for each in MESSAGES},
        **{f"{each.msg_type} reply": reply_of(each) for each in MESSAGES},
        **{f"command {name}": kind for name, kind in COMMAND_KINDS.items()},
        **{f"record {name}": kind for name, kind in RECORD_KINDS.items()},
        **{f"state {name}": rules.state_type for name, rules in installed_rulesets().items()},
        **STORED,
    }
    lists = {
        "message types": [each.msg_type for each in (*MESSAGES, syncing.CheckWorld)],
        "enames": [*(each.ename for each in errors()), wire.failure(ValueError()).ename],
        "command kinds": COMMAND_KINDS,
        "record kinds": RECORD_KINDS,
    }
    listed = {(place, name) for place, names in lists.items() for name in names}
    return listed.union(*(walk(place, kind) for place, kind in roots.items()))


def names_pinned():
    lines = (line.split(": ") for line in PINNED.read_text().splitlines())
    return {(place, name) for place, names in lines for name in names.split(", ")}


def test_every_pinned_name_is_still_there():
    pinned = names_pinned()
    assert {("turn_request.order", "defeated"), ("entry.standing", "waived"), ("enames", "NoLease")} < pinned
    assert sorted(pinned - names_now()) == []


def test_a_renamed_field_is_noticed_and_a_renamed_class_or_a_new_field_is_not():
    def names(called, *fields):
        inner = attrs.make_class(called, {name: attrs.field() for name in fields})
        inner.__annotations__ = dict.fromkeys(fields, int)
        outer = attrs.make_class(f"{called}s", {"all": attrs.field()})
        outer.__annotations__ = {"all": tuple[inner, ...] | None}
        return set(walk("root", outer))

    assert names("Cut", "rate") <= names("Wound", "rate", "part")
    assert names("Cut", "rate") - names("Cut", "speed") == {("root.all", "rate")}


def test_every_error_writes_out_its_own_name():
    assert [each for each in errors() if "ename" not in vars(each)] == [LineRefused]


if __name__ == "__main__":
    by_place = {}
    for place, name in sorted(names_pinned() | names_now()):
        by_place.setdefault(place, []).append(name)
    PINNED.write_text("".join(f"{place}: {', '.join(names)}\n" for place, names in by_place.items()))
