"""Taking in what a snapshot tells of the past: its trail, and the writes before its latest.

The generators here yield the occasion of the next piece of news, or None if it has none, and take that in
once they are resumed. So `catching_up.py` can first play the turns that led up to it.

A copy tells the same past as its original, up to where they parted. Whichever is resumed first takes that
in, so each looks again after a yield.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import dropwhile, takewhile

from suture_engine.model.copying import evolve

from ..history.campaign import Campaign
from ..storage.side_tables import SheetSync
from .admission import admit, archive, mark
from .following import follow
from .passages import retrace, sightings
from .snapshots import ActorSnapshot, Occasion, Passage, Succession
from .succession import is_left_behind, takes_over
from .worlds import is_present_serial

Telling = Iterator[Occasion | None]


def retell(
    campaign: Campaign, snapshot: ActorSnapshot, is_defeated: Callable[[], bool], *, waived: bool
) -> Telling:
    """Every passage and every write that is news."""
    yield from follow_trail(campaign, snapshot, is_defeated, waived=waived)
    yield from _follow_writes(campaign, sightings(snapshot), waived=waived)


def follow_trail(
    campaign: Campaign, snapshot: ActorSnapshot, is_defeated: Callable[[], bool], *, waived: bool
) -> Telling:
    """`is_defeated` says whether they bear that mark at the time which has been reached."""
    for leg in retrace(snapshot):
        passage, arrival = leg.passage, leg.arrival
        if _sheet_left(campaign, snapshot, passage):
            yield from _follow_writes(campaign, sightings(leg.parting), waived=waived)
            yield from _follow_writes(campaign, leg.heirs_past, waived=waived)
            if passage.deleted:
                yield passage.deleted
                archive(campaign, [passage.origin.patient])
            yield passage.when
        left = _sheet_left(campaign, snapshot, passage)
        _pass_over(campaign, passage)
        if not (left and arrival) or (arrival.origin and not takes_over(campaign, arrival)):
            continue
        follow(campaign, evolve(arrival, defeated=is_defeated()), waived=waived)
        if left.detached and (arrived := campaign.sheets.get(arrival.patient)):
            # As after a restore, only the sheet as it now stands is to be believed.
            campaign.save_sheet(arrival.patient, evolve(arrived, detached=True))
        if arrival.origin and arrival.origin.how is Succession.BECAME:
            archive(campaign, [passage.origin.patient])


def admit_unseen(campaign: Campaign, snapshot: ActorSnapshot) -> None:
    """A creature that was first hit since a tab last caught up is admitted as it was before, and where."""
    legs = [leg for leg in retrace(snapshot) if not _is_past(campaign, leg.passage)]
    for index, seen in enumerate((*(leg.parting for leg in legs), snapshot)):
        if index < len(legs) and _sheet_left(campaign, snapshot, legs[index].passage):
            return
        if _admit_before_news(campaign, seen):
            for leg in legs[:index]:
                _pass_over(campaign, leg.passage)
            return


def known_as(campaign: Campaign, snapshot: ActorSnapshot) -> str | None:
    """The id that the creature has here, which is an earlier actor's until its trail has been followed.

    None for a copy that has yet to be made.
    """
    ahead = list(dropwhile(lambda each: not _sheet_left(campaign, snapshot, each), snapshot.trail))
    if any(each.origin.how is Succession.COPIED for each in ahead):
        return None
    return ahead[0].origin.patient if ahead else snapshot.patient


def _admit_before_news(campaign: Campaign, snapshot: ActorSnapshot) -> bool:
    for seen in () if campaign.sheets.get(snapshot.patient) else sightings(snapshot):
        if (write := seen.write) and write.when and is_present_serial(campaign, write.when.serial):
            sheet = evolve(admit(campaign, evolve(seen, fresh=True)), party=seen.party)
            campaign.save_sheet(seen.patient, evolve(sheet, temp=max(0, seen.temp - write.temp)))
            mark(campaign, seen.patient, defeated=seen.defeated)
            return True
    return False


def _follow_writes(campaign: Campaign, past: Sequence[ActorSnapshot], *, waived: bool) -> Telling:
    """`past` is one actor after each of its writes, oldest first."""
    sheet = campaign.sheets.get(past[-1].patient) if past else None
    if not sheet or past[-1].revision < sheet.revision:
        return
    if sheet.detached and campaign.rules.hit_points and not is_left_behind(campaign, past[-1]):
        # It is to be taken as it stands.
        return
    known = sheet.writes
    for seen in reversed(list(takewhile(lambda each: each.write_id not in known, reversed(past)))):
        if not seen.write:
            continue
        yield seen.write.when
        sheet = campaign.sheets.get(seen.patient) or sheet
        is_in_play = seen.write.is_blow or not (sheet.archived and is_left_behind(campaign, seen))
        if is_in_play and seen.write.id not in sheet.writes:
            follow(campaign, seen, waived=waived, only_hp=True)


def _sheet_left(campaign: Campaign, snapshot: ActorSnapshot, passage: Passage) -> SheetSync | None:
    """That of the actor which the passage leads from, if it is still to be followed."""
    left = campaign.sheets.get(passage.origin.patient)
    if not left or _is_past(campaign, passage):
        return None
    has_moved_on = left.archived and campaign.patient(passage.origin.patient).moved_to
    if has_moved_on or (passage.origin.how is Succession.COPIED and _is_too_late(campaign, passage, left)):
        return None
    # A player can write their own actor's trail, and must not come by another monster's chart with it.
    creature = campaign.patient(passage.origin.patient)
    is_akin = (creature.kind or creature.id) == (snapshot.kind or snapshot.patient)
    return left if left.party or is_akin or not snapshot.party else None


def _is_too_late(campaign: Campaign, copying: Passage, original: SheetSync) -> bool:
    """Whether the original's chart has gone on since the copy was made."""
    if copying.when and not is_present_serial(campaign, copying.when.serial):
        return True
    writes = [each.write for each in copying.earlier] + ([copying.write] if copying.write else [])
    return original.writes[-1] not in (writes[0].after if writes else "", *(each.id for each in writes))


def _is_past(campaign: Campaign, passage: Passage) -> bool:
    return bool(campaign.recall(_memo(passage), bool) or campaign.sheets.get(passage.id))


def _pass_over(campaign: Campaign, passage: Passage) -> None:
    if not campaign.recall(_memo(passage), bool):
        campaign.remember(_memo(passage), True)


def _memo(passage: Passage) -> str:
    return f"passage {passage.id}"
