"""Previewing and dealing a hit that `hit_line` has read.

Both start from the line itself, and the preview keeps nothing. So Enter does the same whether or not the
preview has been seen. The preview plays the hit on records that are then thrown away, with no dice: it
says what follows only where no roll has a say.

A line may come from a roll in chat. The steps that each roll has made are remembered, so that it does not hit
anyone twice. An undone step does not count.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from attrs import frozen

from suture_engine.model.commands import Hit, RolledDamage
from suture_engine.model.dice import Dice, Roller, RollRequest, RollWanted, ask_a_person
from suture_engine.model.errors import Refused
from suture_engine.model.events import hp_span
from suture_engine.model.names import capital, listed
from suture_engine.model.records import patient_key
from suture_engine.model.working_set import WorkingSet
from suture_engine.play.run import play

from ..gm_actions.hits import build_hit, deal_hit
from ..history.campaign import Campaign
from ..views.steps import live_hits, present_id
from .hit_line import PART, TYPE, SaidHit, Unclear, phrases, read_hit

NO_AMOUNT = "Type the damage too: a number, or dice such as 2d6+3."
MOST_WORDS_OF_A_ROLL = 20
STEPS_SEARCHED = 5
"""For a hit that the game system's own card has dealt."""


@frozen
class Suggestion:
    """A button that rewrites the line, for the mouse."""

    label: str
    line: str
    group: str = ""
    """Those with one are too many for buttons, and go in a list under it."""


@frozen
class HitPreview:
    problem: str | None = None
    """Why Enter would record nothing."""
    said: str = ""
    """The hit in full: "10 slash, critical, to the left leg"."""
    hp: tuple[int, int] | None = None
    effects: tuple[str, ...] = ()
    """These and `hp` are for the first patient, and are left out if dice would decide them."""
    repeat: str | None = None
    """Why this roll may have been applied already. It then takes `again`."""
    suggestions: tuple[Suggestion, ...] = ()


def deal_said_hit(
    campaign: Campaign, patients: Sequence[str], line: str, at: str | None, roll: str | None, *, again: bool
) -> None:
    """Any dice are rolled once, for everyone."""
    said = _read(campaign, line, at)
    if not said.terms:
        raise Refused(NO_AMOUNT)
    if roll and not again and (repeat := _why_a_repeat(campaign, patients, said, roll)):
        raise Refused(f"{repeat} To hit them once more, tick Apply it again.")
    roller = Roller(campaign.faces)

    def throw(what: str, dice: Dice) -> tuple[int, ...]:
        key = f"{patients[0]}|{what}||{len(roller.rolls) + 1}"
        return roller.roll(RollRequest(key, dice, capital(what))).faces

    amount = _amount(said, lambda dice: sum(throw("damage", dice)))
    rolled = RolledDamage(said.formula, roller.rolls, amount) if said.has_dice else None
    options = _options(said, lambda sides: throw("which one", Dice(1, sides))[0])
    root = deal_hit(campaign, patients, amount, options.pop(TYPE, None), options, rolled)
    if roll:
        campaign.remember(f"roll {roll}", (*_steps_of(campaign, roll), root))


def preview_hit(
    campaign: Campaign, patients: Sequence[str], line: str, at: str | None, roll: str | None
) -> HitPreview:
    try:
        said = _read(campaign, line, at)
    except Unclear as unclear:
        meanings = (Suggestion(capital(words), whole) for words, whole in unclear.lines.items())
        return HitPreview(str(unclear), suggestions=tuple(meanings))
    except Refused as refused:
        return HitPreview(str(refused))
    suggestions = tuple(_additions(campaign, line, said))
    if not said.terms:
        return HitPreview(NO_AMOUNT, suggestions=suggestions)
    try:
        hp, effects = _outcome(campaign, patients[0], said)
    except Refused as refused:
        return HitPreview(str(refused), suggestions=suggestions)
    repeat = _why_a_repeat(campaign, patients, said, roll) if roll else None
    return HitPreview(None, _in_words(campaign, said), hp, effects, repeat, suggestions)


def line_for_roll(campaign: Campaign, total: int, words: Sequence[str]) -> str:
    """Only whole names count, since a game system's word is never one of ours cut short."""
    known = {" ".join(name): setting for name, setting in phrases(campaign.rules.vocabulary, ())}
    settings = (known.get(word.casefold()) for word in words[:MOST_WORDS_OF_A_ROLL])
    first = {each.slot: each.written for each in reversed(list(filter(None, settings))) if each.values}
    return " ".join((str(max(0, total)), *reversed(first.values())))


def _read(campaign: Campaign, line: str, at: str | None) -> SaidHit:
    vocabulary = campaign.rules.vocabulary
    said = read_hit(line, vocabulary, campaign.store.attacks())
    if at and any(field.id == PART for field in vocabulary.hit_fields):
        return SaidHit(said.terms, read_hit(f"{PART} {at}", vocabulary, ()).settings | said.settings)
    return said


def _amount(said: SaidHit, total_of: Callable[[Dice], int]) -> int:
    return max(
        0, sum(sign * (total_of(term.dice) if term.count else term.bonus) for sign, term in said.terms)
    )


def _options(said: SaidHit, face_of: Callable[[int], int]) -> dict[str, str]:
    """The value of each slot. `face_of` rolls a die with so many sides."""
    values = {slot: setting.values for slot, setting in said.settings.items()}
    return {slot: each[face_of(len(each)) - 1 if len(each) > 1 else 0] for slot, each in values.items()}


def _outcome(
    campaign: Campaign, patient: str, said: SaidHit
) -> tuple[tuple[int, int] | None, tuple[str, ...]]:
    """The HP before and after, and all else that would be told. It refuses what the rules would."""
    options = _options(said, lambda _: 1)
    hit = build_hit(
        campaign, patient, _amount(said, lambda dice: dice.count), options.pop(TYPE, None), options
    )
    records = WorkingSet(campaign.store.load, campaign.store.due_by)
    with suppress(RollWanted):
        _, events = play(hit, records, Roller(ask_a_person), campaign.record, campaign.codec.rules_for)
        if not said.has_dice and all(len(setting.values) == 1 for setting in said.settings.values()):
            own = [event for event in events if event.patient == patient and not event.is_detail]
            return hp_span(own), tuple(event.text for event in own if not event.hp)
    return None, ()


def _in_words(campaign: Campaign, said: SaidHit) -> str:
    vocabulary, settings = campaign.rules.vocabulary, dict(said.settings)
    kind = settings.pop(TYPE, None)
    type_matters = sum(each.offered and each.takes_hp for each in vocabulary.damage_types) > 1
    amount = f"Roll {said.formula}" if said.has_dice else str(_amount(said, lambda _: 0))
    order = [field.id for field in vocabulary.hit_fields]
    others = sorted(settings, key=lambda slot: order.index(slot) if slot in order else len(order))
    what = kind.said if kind else "damage of no type" if type_matters else "damage"
    return ", ".join((f"{amount} {what}", *(settings[slot].said for slot in others)))


def _additions(campaign: Campaign, line: str, said: SaidHit) -> Iterator[Suggestion]:
    """All that the line does not say yet, and could."""
    known = phrases(campaign.rules.vocabulary, campaign.store.attacks())
    settings = {(each.slot, each.values): each for _, each in reversed(list(known))}
    for each in reversed(settings.values()):
        if each.offered and each.slot not in said.settings and len(each.values) < 2:
            name, group = each.written if each.group else each.said, each.group if each.values else "Number"
            yield Suggestion(capital(name), f"{line.strip()} {each.written} ".lstrip(), group)


def _steps_of(campaign: Campaign, roll: str) -> tuple[int, ...]:
    return campaign.recall(f"roll {roll}", tuple[int, ...]) or ()


def _why_a_repeat(campaign: Campaign, patients: Sequence[str], said: SaidHit, roll: str) -> str | None:
    reader = campaign.reader()
    steps = (campaign.journal.step(root) for root in _steps_of(campaign, roll))
    struck = {present_id(reader, hit.patient) for step in steps for _, hit in live_hits(step)}
    if names := [campaign.patient(each).name for each in patients if each in struck]:
        return f"This roll has already hit {listed(names)}."
    # The game system's own buttons do not say which roll they apply, so only the amount can tell.
    amount = None if said.has_dice else _amount(said, lambda _: 0)
    if names := [campaign.patient(e).name for e in patients if amount and _from_sheet(campaign, e) == amount]:
        return f"The sheet has just dealt {amount} to {listed(names)}, perhaps from this roll."
    return None


def _from_sheet(campaign: Campaign, patient: str) -> int | None:
    """The amount of their last hit, if that is recent and came from their sheet."""
    recent = islice(campaign.journal.eventful_entries(patient_key(patient)), STEPS_SEARCHED)
    commands = (entry.command for entry in recent if entry.is_live)
    last = next((each for each in commands if isinstance(each, Hit) and each.patient == patient), None)
    return last.amount if last and last.on_sheet is not None else None
