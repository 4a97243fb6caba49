"""Fitting a backup to what has moved on since it was made: the Foundry world, and the house-rule file."""

import random
from contextlib import closing, suppress
from pathlib import Path

from attrs import define, evolve

from suture_engine.model.commands import ChangeTurn
from suture_engine.model.dice import SuppliedFaces, random_faces
from suture_engine.model.errors import SutureError
from suture_engine.model.records import Combat
from suture_kernel.foundry_sync import tracker, worlds
from suture_kernel.gm_actions import house_copy
from suture_kernel.history.campaign import Campaign
from suture_kernel.storage.codec import default_codec
from suture_kernel.storage.database import Database, SqlError, open_database, transaction
from suture_kernel.storage.side_tables import keep_lease, last_lease


@define
class Present:
    """What the campaign that is being replaced knows of Foundry."""

    epoch: int = 0
    world: worlds.KnownWorld | None = None
    combats: tuple[Combat, ...] = ()


def fit_to_present(draft: Path, live: Path) -> None:
    """Sheets, trackers and the clock are taken as they stand, so nothing is written or charged twice."""
    present = _read_present(live)
    with closing(open_database(draft)) as database, transaction(database):
        campaign = _campaign(database)
        house_copy.forget_file(campaign)
        own_world = present.world or campaign.recall("world", worlds.KnownWorld)
        worlds.adopt(campaign, worlds.World("", ""))
        campaign.remember("world", own_world)
        worlds.set_adrift(campaign, adrift=present.world is None)
        known = set(campaign.store.every_patient())
        for combat in present.combats:
            order = (
                each if each.patient in known else evolve(each, patient=None)
                for each in combat.position.order
            )
            position = evolve(combat.position, order=tuple(order))
            turn = ChangeTurn(combat.id, True, position, missed=True, waived=True)
            tracker.follow_host(campaign, turn, 0, moved=True, time_delta=0)
        # Held by no tab, so that each one drops its backlog.
        keep_lease(database, max(present.epoch, last_lease(database)[0]) + 1, tab="")


def _read_present(live: Path) -> Present:
    """A damaged file is the usual reason to restore, so it gives whatever it still can."""
    present = Present()
    if live.exists():
        with (
            suppress(SqlError, SutureError, ValueError, TypeError, LookupError),
            closing(Database(live)) as database,
        ):
            campaign = _campaign(database)
            present.epoch, _ = last_lease(database)
            present.world = campaign.recall("world", worlds.KnownWorld)
            present.combats = tuple(combat for combat in campaign.store.combats() if combat.hosted)
    return present


def _campaign(database: Database) -> Campaign:
    return Campaign(database, default_codec(), SuppliedFaces(random_faces(random.Random())))
