"""Three Foundry worlds, as the fixtures of each format hold them, and the command that saves today's.

    python -m tests.bridge.durable.worlds

makes the folder of today's format again: these worlds, and a campaign from each script in `format-1`. Once a
format is released, its folder is never made again. To add a fixture to it, copy this file into a checkout of
that release, and run it there with a new folder's path. The worlds in `format-1` were made so, at 8c57da3.

Everyone has 30 HP unless it says otherwise. 5 piercing is one Bleeding, and 10 is two.
"""

import sys
from itertools import count
from pathlib import Path

from suture_engine.model.durations import HOUR
from suture_engine.model.records import Combatant, HostRules
from suture_kernel.foundry_sync.snapshots import ActorSnapshot, Write
from suture_kernel.foundry_sync.worlds import World
from suture_kernel.protocol import requests, syncing
from suture_kernel.storage.database import FORMAT
from suture_kernel.storage.entries import Preferences
from tests.bridge.foundry import place, post_cards, turn
from tests.bridge.journal import latest_root, table_on

HERE = Path(__file__).parent
ORDER = "ann orc bob"
HALL = (Combatant("ann", "ann"), Combatant("orc", "orc"), Combatant("imp", "imp", defeated=True))
HOUSE_RULES = '{"bleed-stun": {"house": {"actions_per_turn": 3}}}'
SCRATCH = ActorSnapshot("gob", "Gob", False, False, 28, 30, Write("scratch", "", 30, damage=2), fresh=True)
ANSWERED = {
    "scratch": syncing.Report(readings=(SCRATCH,)),
    "blow": requests.Execute("hit Ann 1 crush"),
    "last turn": syncing.Turn("fight", 3, "orc", tuple(Combatant(each, each) for each in ORDER.split()), 1),
}


def set_up(table, party, others, hp=30):
    table.send(syncing.CheckWorld(World("realm", "first"), adopt=True))
    table.send(syncing.WorldTime(0))
    return {name: place(table, name, hp, max_hp=30, party=name in party) for name in (*party, *others)}


def fight(table):
    """Round 3, the orc's turn. Outside it Dee bleeds, Cy presses on her own wound, and Gob is scratched."""

    def answer(command_id):
        table.send(ANSWERED[command_id], id=command_id)

    actors = set_up(table, ("ann", "bob", "cy", "dee"), ("orc", "gob"))
    answer("scratch")
    table.play("hit Dee 5 pierce\nhit Cy 5 pierce\ntreat Cy stop-bleeding total=20")
    actors["ann"].land(actors["ann"].damaging(10, piercing=10))
    actors["orc"].land(actors["orc"].typing(25))
    table.send(requests.CompleteHit(latest_root(table, "orc"), "pierce"))
    for round, current in [(1, "ann"), (1, "orc"), (1, "bob"), (2, "ann"), (2, "orc")]:
        turn(table, round, current, ORDER)
    # Waives the orc's second turn.
    table.send(requests.Undo(latest_root(table, "orc")))
    turn(table, 2, "bob", ORDER)
    turn(table, 3, "ann", ORDER)
    turn(table, 2, "bob", ORDER, -1)
    turn(table, 3, "ann", ORDER)
    actors["bob"].land(actors["bob"].typing(25))
    actors["ann"].settle()
    post_cards(table)
    answer("blow")
    answer("last turn")
    table.play("hit Dee 3 crush\nundo")
    table.send(syncing.WorldTime(6, 6))
    table.send(syncing.WorldTime(12, 6))


def fights(table):
    """The crypt was abandoned in round 1. The hall is in round 6, and the yard a round behind it.

    Everyone bleeds but Elf. Cy is in no fight, Imp is defeated, and Gob's token has been deleted.
    """
    set_up(table, ("ann", "bob", "cy"), ("orc", "imp", "rat", "elf", "gob"))
    table.play("\n".join(f"hit {name} 5 pierce" for name in ("Ann", "Cy", "Orc", "Imp", "Rat", "Gob")))
    table.send(syncing.Report(gone=("gob",)))
    turn(table, 1, "rat", "rat ann", combat="crypt")
    for round in range(1, 6):
        for member in HALL:
            table.send(syncing.Turn("hall", round, member.id, HALL, 1))
        if round == 1:
            table.play("hit Orc 1 crush")
    table.play("hit Bob 5 pierce")
    turn(table, 1, "bob", "bob elf", combat="yard")
    table.send(syncing.Turn("hall", 6, "ann", HALL, 1))
    turn(table, 1, "elf", "bob elf", combat="yard")


def camp(table):
    """House rules, and 10 HP each. Ann has slept, Bob bleeds, the night is owed, and Cy has a save."""
    table.send(syncing.Configure(HostRules(rest=False), Preferences(True)), house_rules=HOUSE_RULES)
    actors = set_up(table, ("ann", "bob", "cy"), (), hp=10)
    actors["ann"].land(actors["ann"].resting(8 * HOUR))
    table.play("hit Bob 5 pierce")
    table.send(syncing.WorldTime(8 * HOUR))
    table.play("hit Cy 10")


def save(folder, name, play):
    (file := folder / f"{name}.sqlite").unlink(missing_ok=True)
    with table_on(file) as table:
        # Other ids than those of the tests that reopen it.
        table._ids = map("saved-{}".format, count(1))
        table.kernel.take_name(name)
        play(table)


def save_all(folder):
    folder.mkdir(exist_ok=True)
    for world in (fight, fights, camp):
        save(folder, world.__name__, world)
    for script in sorted((HERE / "format-1").glob("*.txt")):
        save(folder, script.stem, lambda table, script=script: table.play(script.read_text()))


if __name__ == "__main__":
    save_all(Path(sys.argv[1]) if sys.argv[1:] else HERE / f"format-{FORMAT}")
