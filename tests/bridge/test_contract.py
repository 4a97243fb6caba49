"""What storage and undo need of every rule set. The rest of the contract is in tests/engine."""

import pytest

from suture_engine.model.records import Patient
from suture_kernel.history.campaign import Campaign
from suture_kernel.kernel import Kernel
from suture_kernel.protocol import requests
from suture_kernel.storage.codec import Codec
from suture_kernel.storage.database import open_database
from tests.playing import Table
from tests.random_play import NAMES, RULESETS, SEEDS, RandomPlay
from tests.telling import no_dice

CODEC = Codec(RULESETS)

pytestmark = [
    pytest.mark.parametrize("seed", SEEDS),
    pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS),
]


class Game(RandomPlay, Table):
    def __init__(self, path, seed):
        super().__init__(seed=seed)
        self.path = path
        self.reopen()

    def reopen(self):
        self.close()
        self.kernel = Kernel(self.path, CODEC)

    def chart(self, name, healer):
        return self.send(requests.Chart(name.lower(), healer.lower())).reply["chart"]

    def records(self):
        """Everything about the patients, as of now, and the clock, as a second reader finds them on disk."""
        database = open_database(self.path)
        campaign = Campaign(database, CODEC, no_dice)
        records = campaign.reader().records
        found = [records.find_patient(name.lower()) for name in NAMES], campaign.clock
        database.close()
        return found


@pytest.fixture
def game(rules, seed, tmp_path, monkeypatch):
    # These games need no durability, and are many times quicker without it.
    monkeypatch.setattr("suture_kernel.storage.database.SYNCHRONOUS", "OFF")
    with Game(tmp_path / "campaign.sqlite", seed) as game:
        yield game


def test_state_survives_storage(game, rules, seed, monkeypatch):
    entries, pack = [], CODEC.pack_entry
    monkeypatch.setattr(CODEC, "pack_entry", lambda entry: entries.append(entry) or pack(entry))
    game.begin(rules, seed)
    game.wander(40)
    assert any(isinstance(record, Patient) for entry in entries for record in entry.after.values())
    for entry in entries:
        assert CODEC.unpack_entry(pack(entry)) == entry

    charts = [game.show(name) for name in NAMES]
    game.reopen()
    assert [game.show(name) for name in NAMES] == charts


def test_undo_and_redo_restore_every_state_exactly(game, rules, seed):
    game.begin(rules, seed)
    states = [game.records()]
    while len(states) < 25:
        if game.attempt(game.any_move()):
            states.append(game.records())
    game.dice.otherwise = no_dice
    for state in reversed(states[:-1]):
        game.play("undo")
        assert game.records() == state
    for state in states[1:]:
        game.play("redo")
        assert game.records() == state
