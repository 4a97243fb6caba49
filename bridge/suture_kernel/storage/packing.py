"""Values as msgpack, and compressing it.

An attrs record is packed as a map of its fields. The packer walks it, which is several times quicker than
cattrs. What a turn stores is too short to teach zlib the field names, so zlib is given them beforehand.
"""

import zlib
from functools import cache
from typing import Any

import msgpack
from attrs import fields_dict

from suture_engine.model.events import Reason


def pack(value: object) -> bytes:
    return msgpack.packb(value, default=fields_of)


def unpack(data: bytes) -> Any:
    return msgpack.unpackb(data, strict_map_key=False)


def plain(value: object) -> Any:
    """As a client would receive it."""
    return msgpack.unpackb(pack(value))


def fields_of(record: object) -> dict[str, Any]:
    """Not a copy, where the record has a dictionary of its own."""
    shape: type = type(record)
    # A reason's dictionary may hold steps that are not yet in words.
    own = None if shape is Reason else getattr(record, "__dict__", None)
    return own or {name: getattr(record, name) for name in _field_names(shape)}


@cache
def _field_names(shape: Any) -> tuple[str, ...]:
    return tuple(fields_dict(shape))


# Part of the stored format, so never to be changed. A name that is missing here only compresses less well.
COMMON_WORDS = """
wound-tables hp max_hp dead wounds id damage_type roll row variant bound staunched rolled gripped
discharges_left seconds_bled seconds_into_round spent marks lost_parts mend_first seconds_until_mendable
since_night seconds_unconscious wound-levels level stable neglected aided tried_by dies_in catatonic
healing_dice held nursed afflictions faint aids recovery days elapsed tests passed period period_nursed
attended regeneration old-school bleeding stun cr resets since_reset since_injury bind_tried day worst rests
slept care_bonus nurse_asked charge injury-bands stabilised hold since_decline left_bed seconds_up
medicine_tried medicine_owed lost carried rested bleed-stun blood_loss losses dressed stun_this_turn
stun_seconds prone downed fainted shock exhausted infected bleeds rate source flow seconds held_by tended_by
nursed_this_round part eased tried_today scars embedded work dressings follows_sleepless illnesses
after_effects counters constitution fortitude reflex will medicine athletics speed-metres speed-squares
status ok steps story card secret turn combat clock patient table live title undone passages saves
house_rules name text lines kind reason key sides faces audience dice others rule assumption seq root
command rolls events before after standing bookkeeping rewound handed pending ticket last_wounds hosted to
missed waived notices round current order defeated position time furthest_round acting had_turn now ahead
owed host_advance party ruleset state stats played_to due fights absent last_wound open_hits fatal_blows
sheet attending overruled near temp_spent last_rest shelved_health formerly moved_to
"""
_DICTIONARY = b"".join(map(pack, COMMON_WORDS.split()))


def compress(data: bytes) -> bytes:
    compressor = zlib.compressobj(3, zdict=_DICTIONARY)
    return compressor.compress(data) + compressor.flush()


def decompress(data: bytes) -> bytes:
    return zlib.decompressobj(zdict=_DICTIONARY).decompress(data)
