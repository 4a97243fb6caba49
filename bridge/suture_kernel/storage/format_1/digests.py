"""Knowing a request again that format 1 answered.

It kept only a digest of the request, made from every field that the request then had.
"""

import hashlib
import json
from typing import Any

from ..packing import fields_of

REQUESTS = {
    "Execute": "code ask_for_rolls",
    "KernelInfo": "",
    "Report": "gone posted",
    "Turn": "combat round current order direction moved",
    "EndCombat": "combat",
    "WorldTime": "time longest_combat_step",
    "CheckWorld": "world adopt",
    "Serial": "world written",
    "Roster": "world",
    "Outbox": "patients",
    "Hit": "patient amount damage_type options others",
    "CompleteHit": "root damage_type options",
    "Heal": "patient amount options",
    "Treat": "patient treatment healer assistant wound total faces options",
    "Expose": "patient affliction options",
    "Act": "patient action wound options",
    "SetStats": "patient stats",
    "SetKind": "kind name stats",
    "SetHp": "patient hp",
    "Wait": "seconds force resting conditions",
    "Owed": "play force",
    "ChooseRules": "ruleset",
    "Configure": "host preferences",
    "AnswerSave": "patient key total",
    "PlayerChart": "patient healer owner",
    "Overview": "",
    "Undo": "root",
    "Redo": "root",
    "Chart": "patient healer assistant",
    "Odds": "patient healer rounds minutes hours days rest",
    "Cards": "ids",
}
FIELDS = {name: f"readings skip {own}" for name, own in REQUESTS.items()} | {
    "ActorSnapshot": "patient name party hidden hp max_hp write stamp fresh kind near temp ally sheet",
    "Write": "id after old revision new temp keeps_hp"
    " damage parts critical healing undoes_damage rest regained",
    "Part": "damage_type amount",
    "World": "id serial",
    "Preferences": "players_roll_saves",
    "RestOrder": "patient nurse",
    "HostRules": "dying rest",
    "Combatant": "id patient defeated",
}
REMOVED = {"regained": 0}


def digest_in_format_1(request: object) -> bytes:
    text = json.dumps([type(request).__name__, request], default=_fields_then, sort_keys=True)
    return hashlib.sha256(text.encode()).digest()


def _fields_then(record: object) -> dict[str, Any]:
    fields, names = fields_of(record), FIELDS.get(type(record).__name__)
    return fields if names is None else {name: fields.get(name, REMOVED.get(name)) for name in names.split()}
