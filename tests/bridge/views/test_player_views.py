"""What reaches a player: their own chart, an ally's, and public cards."""

import json
from contextlib import closing

import pytest

from suture_kernel.protocol import lookups, players, requests, syncing
from suture_kernel.storage.codec import default_codec
from tests.bridge.foundry import place, player_chart, post_cards, turn
from tests.bridge.foundry_sync.test_attacks import strike
from tests.bridge.views.test_ticks import ticks
from tests.playing import Table

RULESETS = default_codec().rulesets
DISEASES = ("cholera", "dysentery", "bubonic-plague", "red-ague", "grave-rot")
POISONS = ("giant-spider-venom", "ravens-blood-poison", "rotters-disease", "black-ichor", "wyrms-tear")
INJURIES = {
    "bleed-stun": "hit {} 10 pierce crit at=head",
    "injury-bands": "hit {} 33",
    "wound-levels": "hit {} 12",
    "wound-tables": "do {} add-wound type=slash row=3",
    "old-school": "do {} edit bleeding=yes",
}


def seen_by_players(table, patient="ann", ally="bob"):
    cards = [(card["public"], card["lines"]) for card in post_cards(table)]
    everyone = tuple(each["patient"] for each in table.send(lookups.Patients()).reply["patients"])
    allies = table.send(players.Allies(everyone)).reply["allies"]
    notice = table.send(players.AskTurnNotice(patient)).reply["notice"]
    charts = [player_chart(table, patient), player_chart(table, patient, ally)]
    return json.dumps([charts, cards, allies, notice])


def treat_every_way(table, patient, healer):
    """Returns how many treatments were tried."""
    tried = set()
    while True:
        offers = table.send(requests.Chart(patient, healer)).reply["chart"]["treatments"]
        left = [each["id"] for each in offers if not each["offer"]["unavailable"] and each["id"] not in tried]
        if not left:
            return len(tried)
        tried.add(left[0])
        table.send(requests.Treat(patient, left[0], healer))


@pytest.mark.parametrize("disease", DISEASES)
@pytest.mark.parametrize("total", [1, 99])
def test_a_secretly_exposed_patient_looks_just_like_a_healthy_twin(disease, total):
    def evening(exposure):
        with closing(Table()) as table:
            table.dice.otherwise = lambda request: (request.dice.sides,) * request.dice.count
            place(table, "ann", 20)
            place(table, "bob", 20)
            table.play(f"hit Ann 3\n{exposure}\nwait 10m")
            turn(table, 1, "ann", "ann bob")
            turn(table, 2, "ann", "ann bob")
            table.send(syncing.EndCombat("fight"))
            table.play("rest 10m\nheal Ann 1")
            delivery = table.send(syncing.Outbox(("ann",))).reply["deliveries"]
            return (seen_by_players(table), delivery), table.show("Ann", "afflictions")

    seen, afflictions = evening(f"expose Ann {disease} total={total}")
    healthy, _ = evening("")
    assert seen == healthy
    assert all(each["stage"] == 0 for each in afflictions)


@pytest.mark.parametrize("poison", POISONS)
def test_a_poison_shows_nothing_before_it_harms_and_never_its_name(poison):
    def evening(exposure, then=""):
        with closing(Table("rules wound-levels")) as table:
            table.dice.otherwise = lambda request: (request.dice.sides // 2,) * request.dice.count
            place(table, "ann", 20)
            place(table, "bob", 20)
            table.play(f"hit Ann 8\n{exposure}\n{then}")
            return seen_by_players(table), table.show("Ann", "wounds")

    exposed, healthy = evening(f"expose Ann {poison}"), evening("")
    assert (exposed[0] == healthy[0]) == (exposed[1] == healthy[1])
    later, _ = evening(f"expose Ann {poison}", "wait 1m\nwait 1h\nwait 2d")
    assert poison[:4] not in later.lower()


@pytest.mark.parametrize(
    "affliction", RULESETS["bleed-stun"].vocabulary.afflictions, ids=lambda each: each.id
)
def test_an_affliction_keeps_its_name_and_its_rolls_from_players(seeded, affliction):
    place(seeded, "ann", 500)
    place(seeded, "bob", 20)
    seeded.play(f"do Ann add-affliction affliction={affliction.id} stage=1")
    seen = seen_by_players(seeded)
    for time in ("1m", "1h", "1d", "4d"):
        seeded.play(f"wait {time}")
        seen += seen_by_players(seeded)
    for secret in (affliction.id, affliction.label, "defense", "resist"):
        assert secret.lower() not in seen.lower()
    assert affliction.label.lower() in json.dumps(seeded.send(requests.Chart("ann")).reply).lower()


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("traits", [{"hidden": True}, {"party": False}, {"ally": True, "hidden": True}])
def test_nothing_tells_of_a_hidden_or_unknown_creature(seeded, rules, traits):
    seeded.play(f"rules {rules}")
    place(seeded, "ann", 40)
    place(seeded, "bob", 40)
    place(seeded, "zarquon", 7777, **traits)
    seeded.play(INJURIES[rules].format("Ann"))
    assert treat_every_way(seeded, "ann", "zarquon")
    seen = seen_by_players(seeded)
    seeded.play("near Ann Zarquon")
    seeded.send(requests.Hit("zarquon", 1, others=("bob",)))
    seeded.play(INJURIES[rules].format("Zarquon"))
    for round in (1, 2):
        turn(seeded, round, "zarquon", "zarquon ann")
        seen += seen_by_players(seeded)
    seeded.send(syncing.EndCombat("fight"))
    seeded.play("rest 1h\nundo")
    seen += seen_by_players(seeded)
    assert "Ann" in seen
    for secret in ("zarquon", "777", "776"):
        assert secret not in seen.lower()


@pytest.mark.parametrize("rules", RULESETS)
def test_treating_an_ally_is_public_and_shows_nothing_of_their_hp(seeded, rules):
    seeded.play(f"rules {rules}")
    place(seeded, "ann", 40)
    place(seeded, "squire", 7777, max_hp=17777, party=False, ally=True)
    post_cards(seeded)
    seeded.play(INJURIES[rules].format("Squire"))
    assert not any(card["public"] for card in post_cards(seeded))
    chart = player_chart(seeded, "squire", "ann")
    assert treat_every_way(seeded, "squire", "ann")
    cards = [card["public"] for card in post_cards(seeded)]
    assert all(cards)
    assert "Squire" in str(cards)
    for number in ("777", "774", "776"):
        assert number not in json.dumps([chart, cards])


@pytest.mark.parametrize(
    ("rules", "slight", "grave"),
    [
        ("bleed-stun", "hit {0} 5 slash", "hit {0} 15 slash\nhit {0} 10 slash"),
        ("bleed-stun", "hit {0} 1", "hit {0} 30"),
        ("wound-levels", "hit {0} 3", "hit {0} 3\nhit {0} 3"),
        ("old-school", "hit {0} 1", "hit {0} 30"),
    ],
)
@pytest.mark.parametrize("party", [False, True])
def test_offers_tell_how_badly_someone_is_hurt_only_if_their_cards_are_public(
    seeded, rules, slight, grave, party
):
    seeded.play(f"rules {rules}")
    place(seeded, "ann", 40)
    seeded.play("set Ann kit=99" if rules == "bleed-stun" else "")
    offers = []
    for name, injury in (("squire", slight), ("page", grave)):
        place(seeded, name, 40, party=party, ally=True)
        seeded.play(injury.format(name))
        offers.append(player_chart(seeded, name, "ann")["treatments"])
    assert all(offers)
    assert (offers[0] != offers[1]) == party


def test_an_owner_reads_their_own_hp_and_history_and_has_none_of_the_gms_buttons(table):
    place(table, "ann", 20)
    table.play("hit Ann 10 pierce\nset Ann con=12")
    chart = player_chart(table, "ann")
    (step,) = chart["history"]
    findings = [finding for section in chart["sections"] for finding in section["findings"]]
    assert (chart["health"], list(step["story"]["passages"][0]["hp"])) == ({"hp": 10, "max_hp": 20}, [20, 10])
    assert findings
    assert not any([step["root"], step["can_undo"], chart["edits"], *(each["actions"] for each in findings)])


@pytest.mark.parametrize("rules", RULESETS)
def test_a_party_member_shows_another_player_no_hp_and_no_prognosis(seeded, rules):
    seeded.play(f"rules {rules}")
    place(seeded, "ann", 40)
    place(seeded, "bob", 7777, max_hp=17777)
    seeded.play(INJURIES[rules].format("Bob"))
    turn(seeded, 1, "bob", "bob ann")
    chart = player_chart(seeded, "bob", "ann")
    assert chart["treatments"]
    assert not any([*chart["prognosis"].values(), chart["shortfalls"], chart["tracks"], chart["sections"]])
    for number in ("777", "774", "776"):
        assert number not in json.dumps(chart)


@pytest.mark.parametrize(
    ("rules", "secret"), [("bleed-stun", "carry Spider cholera"), ("wound-levels", "expose Ann wyrms-tear")]
)
def test_a_secret_changes_no_big_card_tick_chance_or_notice(rules, secret):
    def evening(code):
        with closing(Table(f"rules {rules}")) as table:
            table.dice.otherwise = lambda request: (request.dice.sides - 1,) * request.dice.count
            ann, _ = place(table, "ann", 30), place(table, "bob", 30)
            table.play(code)
            strike(ann, 15, names=("Spider",), critical=True)
            table.play("do Ann add-wound level=serious" if rules == "wound-levels" else "")
            seen = [seen_by_players(table)]
            for round in (1, 2):
                seen += [ticks(turn(table, round, "ann", "ann bob")), seen_by_players(table)]
            return seen, table.show("Ann", "afflictions")

    (seen, afflictions), (healthy, _) = evening(secret), evening("")
    assert afflictions
    assert seen == healthy


def test_a_player_who_cannot_treat_is_told_whom_to_ask_and_given_no_chance(table):
    place(table, "ann", 20)
    place(table, "bob", 20)
    table.play("hit Ann 10 pierce\ndo Bob edit-stun points=3")
    (treatment,) = player_chart(table, "ann", "bob")["treatments"]
    assert treatment["offer"]["unavailable"] == "Bob is stunned. Ask another player, or the GM."
    assert (treatment["percent"], treatment["offer"]["overrule"]) == (None, None)


@pytest.mark.parametrize("traits", [{"party": False}, {"hidden": True}])
@pytest.mark.parametrize(
    ("line", "cause"),
    [("hit Doc 10 fire", "is stunned"), ("treat Cy stop-bleeding by=Doc total=20 force", "another patient")],
)
def test_players_do_not_read_why_an_unknown_healer_let_go(table, traits, line, cause):
    for name in ("ann", "bob", "cy"):
        place(table, name, 20)
    place(table, "doc", 20, **traits)
    table.play("hit Ann 5 pierce\nhit Cy 5 pierce\ntreat Ann stop-bleeding by=Doc total=20")
    table.play(line)
    seen = seen_by_players(table)
    assert "The healer has stopped." in seen
    assert cause not in seen
