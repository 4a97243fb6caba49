import pytest

from suture_engine.model.events import Audience, Event, Reason
from suture_kernel.protocol import requests
from suture_kernel.storage.side_tables import Exposure
from suture_kernel.views.viewers import Viewer, reveal
from tests.bridge.foundry import gm_report, place, post_cards, turn
from tests.bridge.journal import kinds


def test_a_hidden_patient_leaves_no_card_and_the_gm_is_still_told(table):
    place(table, "assassin", 20, party=False, hidden=True)
    (step,) = table.send(requests.Hit("assassin", 10, "pierce")).broadcast["steps"]
    turn(table, 1, "assassin", "assassin")
    assert (step["secret"], step["card"], kinds(step["story"])) == (True, None, ["hit", "bleed"])
    assert (table.hp("assassin"), post_cards(table)) == (8, [])


def test_an_npcs_card_holds_nothing_but_its_id(table):
    place(table, "goblin", 20, party=False)
    table.play("hit Goblin 10 pierce")
    (card,) = post_cards(table)
    assert {name: value for name, value in card.items() if value} == {
        "id": card["id"],
        "version": 1,
        "new": True,
    }
    assert gm_report(table, card)["story"]["passages"][0]["hp"] == [20, 10]


def test_players_get_no_hp_totals_and_no_notices_for_the_gm(table):
    place(table, "ann", 987)
    table.play("hit Ann 15 slash crit at=head")
    (card,) = post_cards(table)
    assert "wound" in kinds(card["public"])
    assert "987" not in str(card["public"])
    assert "972" not in str(card["public"])
    assert set(kinds(gm_report(table, card)["story"])) - set(kinds(card["public"])) == {"notice"}


def test_a_shared_card_leaves_out_the_hidden_even_after_they_are_revealed(table):
    place(table, "ann", 20)
    spy = place(table, "spy", 20, hidden=True)
    table.play("hit Ann 5 slash\nhit Spy 5 slash")
    turn(table, 1, "ann", "ann spy")
    post_cards(table)
    turn(table, 2, "ann", "ann spy")
    (card,) = post_cards(table)
    spy.hidden = False
    spy.report()
    table.play("undo")
    (undone,) = post_cards(table)
    assert "Spy" in str(gm_report(table, card))
    for (public,) in (card["lines"], undone["lines"]):
        assert [passage["name"] for passage in public["passages"]] == ["Ann"]


@pytest.mark.parametrize("traits", [{"party": False}, {"hidden": True}])
def test_a_treatment_does_not_name_a_healer_whom_players_may_not_know(table, traits):
    place(table, "ann", 20)
    place(table, "stranger", 20, **traits)
    table.play("hit Ann 5 slash")
    post_cards(table)
    table.play("treat Ann stop-bleeding by=Stranger total=20")
    assert [card["public"] for card in post_cards(table)] == [None]


@pytest.mark.parametrize(
    ("viewer", "seen"),
    [(Viewer.OWNER, ["table"]), (Viewer.WHISPER, ["table", "gm"]), (Viewer.PLAYER, ["table"])],
)
def test_each_audience_reaches_only_its_viewers(viewer, seen):
    events = [Event("ann", audience.value, "", Reason("Test"), audience) for audience in Audience]
    assert [event.kind for event in reveal(events, viewer, Exposure())] == seen
