"""Hits that the GM enters, and changing a past one. Giving a hit its type late is such a change.

The new hit takes the old one's place in the history, with the old one's dice, and everything since is played
again. Ann took 10 piercing, and has bled for two turns. Change it to fire, and those HP come back.
`history/replay.py` says how that is kept and taken back.
"""

import secrets
from collections.abc import Iterable, Mapping, Sequence

from attrs import evolve, frozen

from suture_engine.model.commands import (
    Admit,
    AmendHit,
    CompleteHit,
    Copy,
    Hit,
    Part,
    Revision,
    RolledDamage,
    Transfer,
)
from suture_engine.model.dice import Roll
from suture_engine.model.errors import Refused
from suture_engine.model.names import unknown
from suture_engine.model.records import Riders, patient_key
from suture_engine.model.vocabulary import Vocabulary, read_options, whole_number
from suture_engine.play import building
from suture_engine.play.hits import moment_of
from suture_engine.play.riders import read_riders

from ..errors import UndoBlocked
from ..foundry_sync.attacks import attacks_called, riders_of
from ..foundry_sync.temp_hp import spare_at, temp_hp_of
from ..history.campaign import Campaign
from ..storage.entries import Entry, EntryStatus
from ..views.steps import live_hits, present_id, waiting_hit

NO_HIT = "That step is not a hit, or it has been undone. If so, press Redo first."


@frozen
class Wanted:
    """The hit as the GM now wants it."""

    patient: str
    amount: int
    damage_type: str | None
    options: Mapping[str, str]
    keep_types: bool
    """Its type or types stay, and `damage_type` is not read."""


def deal_hit(
    campaign: Campaign,
    patients: Iterable[str],
    amount: int,
    damage_type: str | None,
    options: Mapping[str, str],
    rolled: RolledDamage | None = None,
) -> int | None:
    """One step, however many are hit. Returns its root."""
    root = None
    for patient in dict.fromkeys(patients):
        hit = evolve(build_hit(campaign, patient, amount, damage_type, options), rolled=rolled)
        root = campaign.perform(hit, root=root).root
    return root


def build_hit(
    campaign: Campaign, patient: str, amount: int, damage_type: str | None, options: Mapping[str, str]
) -> Hit:
    """Temporary HP go first. The option `with` names an attack."""
    rules, options = campaign.rules, dict(options)
    riders = _riders_called(campaign, options.pop("with")) if "with" in options else None
    hit = building.hit(rules, patient, amount, damage_type, options)
    temp_hp = temp_hp_of(campaign, patient) if _takes_hp(rules.vocabulary, hit.damage_type) else 0
    absorbed = min(amount, temp_hp)
    return evolve(hit, absorbed=absorbed, from_temp=absorbed, riders=riders)


def _riders_called(campaign: Campaign, word: str) -> Riders:
    if riders := riders_of(campaign, (each.id for each in attacks_called(campaign, word))):
        return riders
    raise unknown("attack", word, (each.name for each in campaign.store.attacks()))


def amend(campaign: Campaign, root: int, wanted: Wanted, *, instead_of: str | None, everyone: bool) -> None:
    """Replace the hit in a step.

    Where the step hit several, that is `everyone`'s hit, or that of `instead_of`, or else the patient's.
    """
    vocabulary, reader = campaign.rules.vocabulary, campaign.reader()
    step = campaign.journal.step(root)
    victims = {present_id(reader, hit.patient): entry for entry, hit in live_hits(step)}
    if not victims:
        raise Refused(NO_HIT)
    # Before the hit's words are read, since they may be those of other rules.
    for _, obstacle in campaign.journal.obstacles_after(root):
        raise UndoBlocked(obstacle, set(victims), "changed")
    wanted = evolve(
        wanted,
        patient=campaign.patient(wanted.patient).id,
        amount=whole_number("Damage", wanted.amount),
        damage_type=vocabulary.read_damage_type(wanted.damage_type),
        options=read_options(vocabulary.hit_fields, wanted.options),
    )
    if everyone:
        changes = [(entry, evolve(wanted, patient=victim)) for victim, entry in victims.items()]
    else:
        # A card that was drawn before a change of form names the old one.
        meant = instead_of or (next(iter(victims)) if len(victims) == 1 else wanted.patient)
        old = meant if meant in victims else present_id(reader, meant)
        if old not in victims:
            raise Refused("That step hit others. Say which of them is meant, with instead_of.")
        if wanted.patient != old and wanted.patient in victims:
            raise Refused(f"That step has already hit {campaign.patient(wanted.patient).name}. Pick another.")
        changes = [(victims[old], wanted)]
    hits = [(entry, evolve(_hit_for(campaign, entry, each), changed=True)) for entry, each in changes]
    _change(campaign, hits)


def set_riders(campaign: Campaign, root: int, riders: Riders) -> None:
    """Give a step's hits other riders. They are not marked as changed, which the players would see."""
    hits = [(entry, hit) for entry, hit in live_hits(campaign.journal.step(root)) if not hit.periodic]
    if not hits:
        raise Refused(NO_HIT)
    changes = [
        (entry, evolve(hit, riders=read_riders(campaign.rules, riders, hit.riders or Riders())))
        for entry, hit in hits
    ]
    _change(campaign, changes)


def complete(campaign: Campaign, root: int, damage_type: str | None, options: Mapping[str, str]) -> None:
    """Give a type to a hit that came without one. If the past cannot be changed, its effects start now."""
    entries, vocabulary = campaign.journal.step(root), campaign.rules.vocabulary
    hit = waiting_hit(entries, campaign.reader())
    if hit is None or hit.open_as is None:
        raise Refused("That hit is no longer waiting for a type. Press Change on its card.")
    damage_type = vocabulary.read_damage_type(damage_type)
    given = read_options(vocabulary.hit_fields, options)
    wanted = Wanted(hit.patient, hit.amount, damage_type, {**given, **hit.options}, keep_types=False)
    typed = evolve(_hit_for(campaign, entries[0], wanted), open_as=None)
    try:
        _replace(campaign, [(entries[0], typed)])
    except UndoBlocked as blocked:
        # A critical that came with the damage has had its effect.
        new = {name: value for name, value in given.items() if name not in hit.options}
        campaign.perform(CompleteHit(hit.patient, hit.open_as, damage_type, new, blocked.obstacle), root=root)


def _change(campaign: Campaign, changes: Sequence[tuple[Entry, Hit]]) -> None:
    """`_replace`, with a refusal that speaks of changing and not of undoing."""
    try:
        _replace(campaign, changes)
    except UndoBlocked as blocked:
        raise UndoBlocked(blocked.obstacle, blocked.patients, "changed") from None


def _replace(campaign: Campaign, changes: Sequence[tuple[Entry, Hit]]) -> None:
    """After `UndoBlocked`, nothing has been written."""
    journal, handed = campaign.journal, campaign.handed()
    revisions = tuple(Revision(entry.seq, _hit_in(entry), hit) for entry, hit in changes)
    amendment = journal.last_seq() + 1
    amended = [_with_hit(entry, hit, amendment, is_handed=hit.patient in handed) for entry, hit in changes]
    # A type that came apart from its hit is part of the new one.
    taken_out = dict.fromkeys(_late_types(campaign, amended[0].root), EntryStatus.UNDONE)
    previous = campaign.rewrite(taken_out, amended=amended)
    for played in (journal.get(entry.seq) for entry in amended):
        if played.has_lapsed:
            raise Refused(played.events[0].reason.steps[-1])
    campaign.perform(AmendHit(revisions), rewound=previous)


def _hit_for(campaign: Campaign, entry: Entry, wanted: Wanted) -> Hit:
    """The command that is to take the place of the entry's."""
    old = _hit_in(entry)
    hit = evolve(old, amount=wanted.amount, options=wanted.options)
    if wanted.keep_types:
        hit = evolve(hit, parts=_in_proportion(old, wanted.amount))
        for late in _late_types(campaign, entry.root).values():
            hit = evolve(hit, damage_type=late.damage_type, open_as=None)
    else:
        open_as = None if wanted.damage_type else old.open_as
        hit = evolve(hit, damage_type=wanted.damage_type, parts=(), open_as=open_as)
    if wanted.patient not in (old.patient, present_id(campaign.reader(), old.patient)):
        patient, admission = _at_the_time(campaign, wanted.patient, entry.seq)
        hit = evolve(hit, patient=patient, admission=admission, on_sheet=None)
    return _with_absorption(campaign, entry, hit)


def _late_types(campaign: Campaign, root: int) -> dict[int, CompleteHit]:
    """By entry, the types that were given to the step's hit after it could no longer be replaced."""
    live = campaign.journal.live(root)
    return {entry.seq: entry.command for entry in live if isinstance(entry.command, CompleteHit)}


def _in_proportion(hit: Hit, amount: int) -> tuple[Part, ...]:
    """The hit's parts, scaled to a new amount. If they made up the whole, they still do."""
    parts, so_far, given = [], 0, 0
    for part in hit.parts:
        so_far += part.amount
        share = so_far * amount // max(1, hit.amount) - given
        parts.append(Part(part.damage_type, share))
        given += share
    return tuple(parts)


def _at_the_time(campaign: Campaign, patient: str, seq: int) -> tuple[str, Admit | None]:
    """The id that a creature had at that entry, and its admission if that came later."""
    name, before = campaign.patient(patient).name, campaign.journal.last_seq() + 1
    while True:
        for entry in campaign.journal.touching(patient_key(patient), seq, Admit, Copy, Transfer):
            command = entry.command
            if entry.seq >= before:
                continue
            if isinstance(command, Transfer) and command.to == patient:
                patient, before = command.patient, entry.seq
                break
            if isinstance(command, Admit) and command.patient == patient:
                return patient, command
            if isinstance(command, Copy) and command.patient == patient:
                raise Refused(f"{name} is a copy that was made after that hit. Undo it, and hit them now.")
        else:
            return patient, None


def _with_absorption(campaign: Campaign, entry: Entry, hit: Hit) -> Hit:
    """Temporary HP go first, as far as the victim had them then."""
    old, vocabulary = _hit_in(entry), campaign.rules.vocabulary
    if not _takes_hp(vocabulary, hit.damage_type):
        return evolve(hit, absorbed=0, from_temp=0)
    spare = spare_at(campaign, present_id(campaign.reader(), hit.patient), entry.seq)
    if hit.patient != old.patient:
        old = evolve(old, absorbed=0, from_temp=0)
    elif old.absorbed < old.amount and _takes_hp(vocabulary, old.damage_type):
        # It got through to HP, so there were no more, or it was typed past them.
        spare = evolve(spare, gone=0, kept=0)
    absorbed = min(hit.amount, old.absorbed + spare.gone + spare.kept)
    more = max(0, absorbed - old.absorbed - spare.gone)
    # What has been replaced by a new lot since is not given back on top of it.
    from_temp = old.from_temp if spare.replaced else min(old.from_temp, absorbed) + more
    return evolve(hit, absorbed=absorbed, from_temp=from_temp)


def _with_hit(entry: Entry, hit: Hit, amendment: int, *, is_handed: bool) -> Entry:
    """The entry with another hit. Its old rolls stay too, for when the amendment is taken back."""
    rolls = {roll.key: roll for roll in (*_carried_rolls(entry.rolls, _hit_in(entry), hit), *entry.rolls)}
    entry = evolve(entry, command=hit, rolls=tuple(rolls.values()), amendments=(*entry.amendments, amendment))
    # A save that this hit has rolled already is not asked of a player.
    if is_handed and hit.patient not in entry.handed and (entry.pending or not entry.rolls):
        return evolve(entry, handed=(*entry.handed, hit.patient), ticket=entry.ticket or secrets.token_hex(4))
    return entry


def _carried_rolls(rolls: Sequence[Roll], was: Hit, now: Hit) -> list[Roll]:
    """The victim's rolls under the keys by which the new hit may ask for them.

    A key names the patient, the rule and the moment. A wound table's rule starts with its type, and the
    moment says whether the effects came with the HP or after them.
    """
    old_type, new_type = (
        hit.parts[0].damage_type if len(hit.parts) == 1 else hit.damage_type for hit in (was, now)
    )
    old_moments = {"", *map(moment_of, (None, old_type, *(part.damage_type for part in was.parts)))}
    carried = []
    for roll in rolls:
        if not roll.key.startswith(f"{was.patient}|"):
            continue
        rule, moment, occurrence = roll.key.removeprefix(f"{was.patient}|").rsplit("|", 2)
        if old_type and new_type and rule.startswith(f"{old_type} "):
            rule = new_type + rule.removeprefix(old_type)
        has_one_part = len(now.parts) < 2 and moment in old_moments
        for each in ("", moment_of(new_type)) if has_one_part else (moment,):
            carried.append(evolve(roll, key=f"{now.patient}|{rule}|{each}|{occurrence}"))
    return carried


def _hit_in(entry: Entry) -> Hit:
    assert isinstance(entry.command, Hit)
    return entry.command


def _takes_hp(vocabulary: Vocabulary, damage_type: str | None) -> bool:
    """False for a type that takes something else, such as stun points."""
    return all(each.takes_hp for each in vocabulary.damage_types if each.id == damage_type)
