"""The party window: who is listed how, and whom it warns of."""

from suture_kernel.protocol import requests
from tests.bridge.foundry import place


def party(table):
    return table.send(requests.Overview()).reply["overview"]["party"]


def falls(table):
    return {each["name"]: each["fall"] for each in party(table) if each["fall"]}


def test_whoever_is_marked_dead_in_foundry_is_listed_last_as_dead_until_unmarked(seeded):
    ann = place(seeded, "ann", 20)
    place(seeded, "bob", 20)
    seeded.play("hit Ann 10 pierce")
    ann.defeated = True
    ann.report()
    living, dead = party(seeded)
    assert (living["name"], dead["name"], dead["drain"]) == ("Bob", "Ann", None)
    assert [each["label"] for each in dead["statuses"]] == ["Dead"]

    ann.defeated = False
    ann.report()
    first = party(seeded)[0]
    assert (first["name"], first["statuses"][0]["label"]) == ("Ann", "Bleeding")


def test_whoever_a_poison_is_about_to_drop_is_warned_of_until_something_changes(table):
    table.dice.otherwise = lambda request: (request.dice.sides,) * request.dice.count
    table.play("add Ann hp=1/30\nadd Bo hp=30\ndo Ann add-affliction affliction=viper-venom stage=3")
    assert falls(table) == {}
    table.play("wait 1d")
    assert falls(table) == {"Ann": "Is about to drop"}
    table.play("heal Ann 20")
    assert falls(table) == {}
    table.play("undo")
    assert falls(table) == {"Ann": "Is about to drop"}
    table.play("undo")
    assert falls(table) == {}
