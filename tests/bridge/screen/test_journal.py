async def test_the_journal_is_read_newest_first_a_page_at_a_time(gm):
    await gm.execute("hit Ann 1\nhit Ann 2\nhit Ann 3\nundo")
    page = await gm.ask("journal_request", {"steps": 2})
    undone, second = page["reports"]
    assert (undone["can_undo"], undone["can_redo"], page["more"]) == (False, True, True)
    assert (second["can_undo"], second["story"]["passages"][0]["hp"]) == (True, [13, 11])
    older = await gm.ask("journal_request", {"before": second["root"]})
    assert (older["reports"][0]["story"]["passages"][0]["hp"], older["more"]) == ([14, 13], False)


async def test_patients_are_listed_with_whose_turn_it_is(gm):
    await gm.execute("add Bo hp=9\ncombat Ann Bo\nnext")
    reply = await gm.ask("patients_request")
    assert [(each["name"], each["health"]["hp"]) for each in reply["patients"]] == [("Ann", 14), ("Bo", 9)]
    assert reply["combat"] == {"round": 1, "current": reply["patients"][1]["patient"]}
