"""Travel and nurses as Foundry meets them: cards, Undo, the world's clock and the game system's rests."""

import pytest
from attrs import evolve

from suture_engine.model.durations import DAY, HOUR
from suture_kernel.protocol import requests, syncing
from tests.bridge.chat import Chat
from tests.bridge.foundry import place


def with_night_hp(actor, hp):
    actor.table.send(syncing.Report(readings=(evolve(actor.reading(), sheet={"night-hp": hp}),)))


def overview(table):
    return table.send(requests.Overview()).reply["overview"]


def nurses(table):
    return {each["patient"]: each["nurse"] for each in overview(table)["party"] if each["nurse"]}


def clock_move(table):
    return (table.send(syncing.Outbox(())).reply["clock"] or {"seconds": 0})["seconds"]


def test_a_week_is_one_card_and_one_undo_and_the_worlds_clock_follows(table):
    ann, chat = place(table, "ann", 5, max_hp=30), Chat(table)
    table.send(syncing.WorldTime(0))
    for _ in range(2):
        table.send(requests.Travel(7 * DAY), id="sent twice")
    assert (ann.settle(), clock_move(table)) == ((19, 19), 7 * DAY)
    (card,) = chat.gm_reads()
    assert "7 days on the road" in card
    assert "Ann: Heals 2, 7 times. 5>19" in card
    table.play("undo")
    assert (ann.settle(), clock_move(table)) == ((5, 5), 0)


def test_a_pause_tells_players_only_the_symptoms_and_its_button_lasts_until_they_go_on(seeded):
    place(seeded, "ann", 90)
    chat = Chat(seeded)
    seeded.play("expose ann dysentery total=99\ntravel 1 week")
    (told,) = chat.players_read()
    assert "Sickens" in told
    assert not any(word in told.lower() for word in ("dysentery", "pause"))
    paused = chat.id_of("The journey pauses")
    seeded.play("wait 10m")
    assert chat.reports(paused)[0]["way_left"] == "6 days"
    seeded.send(requests.Travel(None))
    assert seeded.send(requests.KernelInfo()).reply["clock"] == 7 * DAY + 600
    assert chat.reports(paused)[0]["way_left"] is None
    assert "No journey" in seeded.refused("travel on")
    seeded.play("undo")
    assert chat.reports(paused)[0]["way_left"] == "6 days"


@pytest.mark.parametrize(
    ("rules", "affliction"), [("bleed-stun", "dysentery"), ("wound-levels", "wyrms-tear")]
)
def test_a_nurse_for_someone_who_is_incubating_gives_nothing_away(seeded, rules, affliction):
    seeded.play(f"rules {rules}")
    for name in ("ann", "cleric"):
        place(seeded, name, 30)
    seeded.play("set cleric medicine=9 kit=5" if rules == "bleed-stun" else "set cleric healing=9")
    chat, caught = Chat(seeded), "total=99" if rules == "bleed-stun" else ""
    seeded.play(f"travel 16h\nexpose ann {affliction} {caught}\ntravel 50m")
    assert nurses(seeded) == {"ann": "cleric"}
    assert chat.players_read() == []


def test_redo_meets_the_same_dice(seeded):
    seeded.play(
        "add Ann hp=60\nadd Bob medicine=3 kit=9\nhit Ann 20 pierce crit\nexpose Ann cholera total=99"
    )
    seeded.play("travel 5 days force")
    after = seeded.show("Ann")
    seeded.play("undo\nredo")
    assert seeded.show("Ann") == after


def test_an_outsiders_symptoms_pause_nothing_and_outsiders_get_no_rest(seeded):
    place(seeded, "ann", 20)
    place(seeded, "spy", 90, party=False)
    place(seeded, "ogre", 5, max_hp=30, party=False)
    seeded.play("expose spy dysentery total=99")
    assert "3 days on the road" in seeded.play("travel 3d").texts
    assert seeded.hp("ogre") == 5 + 3


@pytest.mark.parametrize(
    ("night_hp", "time", "hp"), [(10, "2d", 25), (10, "7d", 44), (10, "47h", 15), (999, "1d", 44)]
)
def test_under_the_systems_own_rest_each_whole_night_heals_as_it_would(table, night_hp, time, hp):
    table.play("host dying rest")
    with_night_hp(place(table, "ann", 5, max_hp=44), night_hp)
    told = table.play(f"travel {time}")
    assert table.hp("ann") == hp
    assert "Spells and the like come back with their next rest in the game system" in told.texts


@pytest.mark.parametrize("rules", ["bleed-stun", "injury-bands", "wound-tables", "old-school"])
def test_a_week_of_long_rests_leaves_the_hurt_at_full_hp_under_any_rules(seeded, rules):
    seeded.play(f"rules {rules}\nhost dying rest")
    ann, _ = place(seeded, "ann", 44), place(seeded, "cleric", 44)
    with_night_hp(ann, 999)
    seeded.play("hit ann 12\nhit ann 9")
    told = seeded.play("travel 1 week")
    assert "7 days on the road" in told.texts
    assert ann.settle() == (44, 44)


def test_a_night_that_is_split_heals_once(table):
    table.play("host dying rest")
    with_night_hp(place(table, "ann", 5, max_hp=44), 10)
    table.play("travel 20h\ntravel 4h")
    assert table.hp("ann") == 15


def test_the_card_says_whom_the_nights_have_not_healed(table):
    table.play("host dying rest")
    with_night_hp(place(table, "ann", 0, max_hp=44), 10)
    place(table, "bob", 5, max_hp=44)
    told = table.play("travel 2d")
    assert (table.hp("ann"), table.hp("bob")) == (0, 5)
    assert "At 0 HP, so whether the nights heal them is for you to say" in told.texts
    assert "For HP, spells and the like, take the game system's own rest" in told.texts


@pytest.mark.parametrize(("time", "is_played"), [("2d", False), ("40h", True), ("8h", True)])
def test_the_systems_rest_is_the_last_night_only_if_the_journey_ended_in_one(table, time, is_played):
    ann = place(table, "ann", 5, max_hp=30)
    table.play(f"travel {time}")
    before = table.hp("ann")
    ann.settle()
    ann.land(ann.resting(8 * HOUR))
    assert table.hp("ann") == before + 2 * is_played


def test_the_ablest_is_suggested_for_whoever_needs_one_and_a_choice_is_remembered(table):
    table.play("add Ann hp=5/30\nadd Bob medicine=2\nadd Cleric hp=9/14 medicine=9")
    assert nurses(table) == {"ann": "cleric", "cleric": "bob"}
    table.send(requests.ChooseNurse("ann", "bob"))
    table.send(requests.ChooseNurse("cleric", ""))
    assert nurses(table) == {"ann": "bob"}
    assert Chat(table).deliver() == []
    table.play("hit Bob 99")
    assert nurses(table) == {"ann": "cleric"}
    table.play("undo\nnurse Cleric")
    assert nurses(table) == {"ann": "bob", "cleric": "bob"}


def test_a_typed_rest_has_the_chosen_nurse(seeded):
    seeded.play("add Ann hp=25/30\nadd Cleric medicine=9 kit=5\nnurse Ann by=Cleric\nrest 8h")
    assert seeded.show("Cleric", "stats")["kit"] == 4


def test_where_a_nurse_takes_one_patient_the_worst_hurt_gets_the_ablest(table):
    table.play("rules old-school\nadd Ann hp=15/20\nadd Bob hp=5/20\nadd Cy healing=6\nadd Di healing=9")
    assert nurses(table) == {"bob": "di", "ann": "cy"}


@pytest.mark.parametrize(
    ("preset", "choice", "kit"),
    [("gritty", "", 4), ("gritty", "nobody", 5), ("as-printed", "", 5), ("as-printed", "by=cleric", 4)],
)
def test_the_systems_rest_has_its_nurse(seeded, preset, choice, kit):
    seeded.play(f"rules bleed-stun preset={preset}")
    ann, _ = place(seeded, "ann", 25, max_hp=30), place(seeded, "cleric", 30)
    seeded.play(f"set cleric medicine=9 kit=5\nnurse ann {choice}")
    ann.land(ann.resting(HOUR))
    assert seeded.show("cleric", "stats")["kit"] == kit


def test_players_get_no_card_for_a_journey_that_cannot_get_going(seeded):
    place(seeded, "ann", 12)
    chat = Chat(seeded)
    seeded.play("hit ann 10 pierce\ntravel 1 week")
    before = chat.players_read()
    seeded.play("travel on\ntravel on")
    assert "No time has passed" in chat.gm_reads()[-1]
    assert chat.players_read() == before
