"""Rulebook: Example of Play."""


def test_vincent_is_speared_and_his_friends_stop_the_bleeding_just_in_time(table):
    table.play("add Vincent hp=14\nadd Brawn medicine=4\nadd Laurel medicine=2")

    table.play("hit Vincent 10 pierce at=left-shoulder")
    assert table.show("Vincent", "hp", "bleeding", "stun", "wounds") == (4, 2, 0, [])

    # Brawn spends the first round finding his kit.
    table.play("combat Brawn Laurel Vincent\nnext\nnext")
    assert table.hp("Vincent") == 2

    told = table.play("next\ndice 8\ntreat Vincent stop-bleeding by=Brawn")
    assert "8 on d20 + 4 Medicine = 12 against 14: failure" in told.why("treatment-failed")

    told = table.play("next\ndice 11\nnext")
    assert "11 against 10: success" in told.why("stayed-conscious")
    assert table.show("Vincent", "hp", "statuses") == (0, ["bleeding", "downed"])

    told = table.play("next\ndice 6 10\ntreat Vincent stop-bleeding by=Brawn assist=Laurel")
    assert "6 on d20 + 2 Medicine = 8 against 7: success" in told.why("assist")
    assert "10 on d20 + 4 Medicine + 1 assistance = 15 against 14: success" in told.why("pressure")

    table.play("next\nnext")
    assert table.show("Vincent", "hp", "bleeding") == (0, 0)

    table.play("end\nwait 1m")
    assert table.show("Vincent", "bleeds") == [{"id": 1, "rate": 2, "state": "clotted"}]
    assert table.show("Vincent", "hp", "injury", "blood_loss") == (0, 10, 4)
    assert table.statuses("Vincent") == {"downed", "stable"}
