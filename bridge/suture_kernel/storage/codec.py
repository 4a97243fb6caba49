"""Records and journal entries as bytes.

A record or a command is stored as a pair: the name of its kind, and its fields. The names are those given
here, never those of classes, so a class can be renamed freely.
"""

from collections.abc import Callable, Collection, Mapping
from functools import cache, lru_cache
from typing import Any, TypeVar, get_args, get_origin

from cattrs import Converter
from cattrs.gen import make_dict_structure_fn

from suture_engine.house_rules.overlay import with_house_rules, with_own_rules
from suture_engine.house_rules.presets import with_preset
from suture_engine.model import commands, records
from suture_engine.model.copying import evolve
from suture_engine.model.dice import Formula
from suture_engine.model.names import pick
from suture_engine.model.records import CLOCK_KEY, CampaignRecord, Patient, Record, patient_key
from suture_engine.rules.contract import AnyRuleSet
from suture_engine.rules.tables import Amount
from suture_engine.rulesets import installed_rulesets

from .entries import Entry
from .packing import compress, decompress, fields_of, pack, unpack

V = TypeVar("V")

SIDES = ("before", "after")

COMMAND_KINDS: Mapping[str, type] = {
    "rules": commands.ChooseRules,
    "house-rules": commands.SetHouseRules,
    "own-rules": commands.SetOwnRules,
    "host-rules": commands.SetHost,
    "admit": commands.Admit,
    "rename": commands.Rename,
    "remove": commands.Remove,
    "identify": commands.Identify,
    "stats": commands.SetStats,
    "kind-stats": commands.SetKind,
    "attack": commands.SetAttack,
    "correct": commands.Correct,
    "grant-temp": commands.GrantTemp,
    "adjust": commands.Adjust,
    "transfer": commands.Transfer,
    "copy": commands.Copy,
    "hit": commands.Hit,
    "amend-hit": commands.AmendHit,
    "complete-hit": commands.CompleteHit,
    "heal": commands.Heal,
    "treat": commands.Treat,
    "leave": commands.Leave,
    "return": commands.Return,
    "expose": commands.Expose,
    "act": commands.Act,
    "move": commands.Move,
    "turn": commands.ChangeTurn,
    "roster": commands.ChangeRoster,
    "end-combat": commands.EndCombat,
    "nurse": commands.ChooseNurse,
    "patch-up": commands.PatchUp,
    "wait": commands.Wait,
    "rest-alone": commands.RestAlone,
    "owe": commands.Owe,
}
RECORD_KINDS: Mapping[str, type] = {
    "patient": Patient,
    "kind": records.Kind,
    "attack": records.Attack,
    "combat": records.Combat,
    "clock": records.Clock,
    "campaign": CampaignRecord,
}
KIND_OF = {shape: kind for kind, shape in (*COMMAND_KINDS.items(), *RECORD_KINDS.items())}


class Codec:
    """Knows the rule sets, since each owns the shape of its patients' state. Campaigns can share one."""

    def __init__(self, rulesets: Mapping[str, AnyRuleSet]) -> None:
        self.rulesets = rulesets
        self._overlaid = lru_cache(maxsize=32)(self._overlay)
        converter = self._converter = Converter(detailed_validation=False)
        converter.register_structure_hook_factory(is_open_tuple, self._tuple_reader)
        converter.register_structure_hook_func(lambda shape: shape == Amount, _read_amount)
        self._read_patient_shell = make_dict_structure_fn(Patient, converter)
        converter.register_structure_hook(Patient, self._read_patient)
        self._read_tagged(commands.Command, COMMAND_KINDS)
        self._read_tagged(Record, RECORD_KINDS)
        self._read_tagged(Record | None, RECORD_KINDS)
        self._read_record: Callable[[Any, Any], Record] = converter.get_structure_hook(Record)

    def rules_for(self, campaign: CampaignRecord) -> AnyRuleSet:
        """Its rule set, with its preset, its house rules and the game system's own rules laid over it."""
        return self._overlaid(campaign)

    def shipped_for(self, campaign: CampaignRecord) -> AnyRuleSet:
        """Its rule set and preset, with nothing of the GM's."""
        return self.rules_for(CampaignRecord(campaign.ruleset, preset=campaign.preset))

    def _overlay(self, campaign: CampaignRecord) -> AnyRuleSet:
        shipped = with_preset(pick("rule set", campaign.ruleset, self.rulesets), campaign.preset)
        shared = with_house_rules(shipped, campaign.house_rules)
        return evolve(with_own_rules(shared, campaign.own_rules), host=campaign.host)

    def pack_record(self, record: Record) -> bytes:
        return pack(_tagged(record))

    def pack_entry(self, entry: Entry) -> bytes:
        """A record that was only read is kept once. The rest is much alike, and compresses well."""
        before = {key: _tagged(record) for key, record in entry.before.items()}
        after = {key: _tagged(record) for key, record in entry.written.items()}
        # Most entries use few of the optional fields, whose defaults are all empty.
        given = {
            name: value for name, value in fields_of(entry).items() if value or name in ("rolls", "events")
        }
        whole = given | {"command": _tagged(entry.command), "before": before, "after": after}
        return compress(pack(whole))

    def unpack_entry(self, data: bytes) -> Entry:
        return self._read_entry(unpack(decompress(data)))

    def unpack_excerpt(self, data: bytes, patients: Collection[str]) -> Entry:
        """Only what concerns those patients or everyone. It is for showing, never for playing."""
        whole, keys = unpack(decompress(data)), {CLOCK_KEY, *map(patient_key, patients)}
        events = [event for event in whole["events"] if event["patient"] in (None, *patients)]
        images = {side: {key: whole[side][key] for key in keys & whole[side].keys()} for side in SIDES}
        return self._read_entry(whole | images | {"events": events, "rolls": (), "last_wounds": {}})

    def unpack(self, data: bytes, shape: type[V]) -> V:
        return self._converter.structure(unpack(data), shape)

    def unpack_name(self, data: bytes) -> str:
        """Of a packed patient."""
        return str(unpack(data)[1]["name"])

    def unpack_record(self, data: bytes) -> Record:
        return self._read_record(unpack(data), Record)

    def _tuple_reader(self, shape: Any) -> Callable[[Any, object], tuple[object, ...]]:
        """cattrs's own looks up how to read the items anew for each tuple, even an empty one."""
        item_shape = get_args(shape)[0]
        read = self._converter.get_structure_hook(item_shape)
        return lambda items, _: tuple([read(item, item_shape) for item in items])

    def _read_entry(self, data: Mapping[str, Any]) -> Entry:
        entry = self._converter.structure(data, Entry)
        return evolve(entry, after={**entry.before, **entry.after})

    def _read_patient(self, data: Mapping[str, Any], _: object) -> Patient:
        patient = self._read_patient_shell(data, Patient)
        state_type = pick("rule set", patient.ruleset, self.rulesets).state_type
        return evolve(patient, state=self._converter.structure(patient.state, state_type))

    def _read_tagged(self, union: Any, kinds: Mapping[str, type]) -> None:
        def read(data: Any, _: object) -> object:
            return None if data is None else self._converter.structure(data[1], kinds[data[0]])

        self._converter.register_structure_hook(union, read)


def _tagged(value: commands.Command | Record | None) -> object:
    return None if value is None else (KIND_OF[type(value)], value)


def _read_amount(data: Any, _: object) -> object:
    return data if isinstance(data, int) else Formula(**data)


def is_open_tuple(shape: object) -> bool:
    return get_origin(shape) is tuple and get_args(shape)[-1] is ...


@cache
def default_codec() -> Codec:
    return Codec(installed_rulesets())
