"""Knowing a request again that format 1 answered.

It kept only a digest of the request, made from every field that the request then had.
"""

from ..digests import digest_of
from ..packing import fields_of

REQUESTS = {
    "execute": "code ask_for_rolls",
    "kernel_info": "",
    "report": "gone posted",
    "turn": "combat round current order direction moved",
    "end_combat": "combat",
    "world_time": "time longest_combat_step",
    "check_world": "world adopt",
    "serial": "world written",
    "roster": "world",
    "outbox": "patients",
    "hit": "patient amount damage_type options others",
    "complete_hit": "root damage_type options",
    "heal": "patient amount options",
    "treat": "patient treatment healer assistant wound total faces options",
    "expose": "patient affliction options",
    "act": "patient action wound options",
    "set_stats": "patient stats",
    "set_kind": "kind name stats",
    "set_hp": "patient hp",
    "wait": "seconds force resting conditions",
    "owed": "play force",
    "choose_rules": "ruleset",
    "configure": "host preferences",
    "answer_save": "patient key total",
    "player_chart": "patient healer owner",
    "overview": "",
    "undo": "root",
    "redo": "root",
    "chart": "patient healer assistant",
    "odds": "patient healer rounds minutes hours days rest",
    "cards": "ids",
}
"""Each request's own fields."""
WRITE = "id after old revision new temp keeps_hp damage parts critical healing undoes_damage rest regained"
RECORDS = {
    "readings": "patient name party hidden hp max_hp write stamp fresh kind near temp ally sheet",
    "write": WRITE,
    "stamp": WRITE,
    "parts": "damage_type amount",
    "world": "id serial",
    "preferences": "players_roll_saves",
    "resting": "patient nurse",
    "host": "dying rest",
    "order": "id patient defeated",
}
"""The fields of each record within a request, by the name of the field that holds it."""
REMOVED = {"regained": 0}


def digest_in_format_1(msg_type: str, request: object) -> bytes:
    own = REQUESTS.get(msg_type.removesuffix("_request"))
    return digest_of(msg_type, request if own is None else _as_then(request, f"readings skip {own}"))


def _as_then(value: object, names: str | None) -> object:
    """A record, or a tuple of them, with only the fields that are named."""
    if names is None or value is None:
        return value
    if isinstance(value, tuple):
        return [_as_then(each, names) for each in value]
    fields = REMOVED | fields_of(value)
    return {name: _as_then(fields.get(name), RECORDS.get(name)) for name in names.split()}
