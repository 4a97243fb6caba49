"""Bleeds in and out of combat, staunching and binding."""

BLEEDER = "dice 3\nhit Ada 10 slash"
BAD_BLEED = "dice 6\nhit Ada 10 slash"


def test_a_combat_ends_at_20_hp_with_a_bleed_of_1(game):
    assert "Bleeds 1 a round" in game.play(f"combat Ada Bo\n{BLEEDER}").line("wound")["text"]
    assert "Bleeding 1 a minute" in game.play("end").line("warning")["text"]
    game.play("wait 5m")
    assert game.hp("Ada") == 15
    assert "skip-stopped" in game.play("rest 8h").kinds
    assert (game.hp("Ada"), game.statuses("Ada")) == (1, {"wounded", "bleeding"})


def test_bleeding_stops_at_0_hp_on_our_assumption(game):
    told = game.play("dice 8\nhit Ada 27 slash\nwait 36500d force")
    assert "stops at 0 HP" in told.assumption("blood-loss")
    assert "blood-loss" not in game.play("combat Ada\nnext").kinds
    assert (game.hp("Ada"), game.statuses("Ada")) == (0, {"downed", "wounded", "bleeding"})
    game.play("heal Ada 9\nnext")
    assert game.hp("Ada") == 5


def test_each_bleed_keeps_its_own_minute(game):
    game.play(f"{BLEEDER}\nwait 40s\n{BAD_BLEED}\nwait 19s")
    seen = [game.hp("Ada")]
    for seconds in (1, 39, 1):
        game.play(f"wait {seconds}s")
        seen.append(game.hp("Ada"))
    assert seen == [10, 9, 9, 7]


def test_a_bystander_bleeds_by_the_minute(game):
    game.play(f"{BLEEDER}\ncombat Bo" + "\nnext" * 6)
    assert game.hp("Ada") == 19


def test_staunching_cancels_one_tick_of_one_wound_and_is_not_banked(game):
    game.play(f"combat Ada\n{BLEEDER}\n{BAD_BLEED}\ntreat Ada staunch wound=2")
    assert "already cancelled" in game.refused("treat Ada staunch wound=2")
    game.play("next")
    assert game.show("Ada", "hp", "bleeding") == (9, 3)
    game.play("next")
    assert game.hp("Ada") == 6


def test_staunching_is_an_action_and_costs_a_fused_burn_its_die(game):
    told = game.play(f"{BLEEDER}\ndo Bo add-wound type=acid row=6\ndice 3\ntreat Ada staunch by=Bo")
    assert (game.hp("Ada"), game.hp("Bo")) == (20, 27)
    assert told.assumption("staunched")


def test_binding_waits_for_the_end_of_combat_and_keeps_the_wound(game):
    game.play("combat Bo Ada\ndice 6\nhit Ada 10 blunt")
    assert "outside combat" in game.refused("treat Ada bind by=Bo")
    assert game.play("end\ntreat Ada bind by=Bo").assumption("bound")
    game.play("wait 3d\ncombat Ada")
    assert game.show("Ada", "hp", "bleeding", "statuses") == (20, 0, ["wounded", "bound"])
    assert "no open bleed" in game.refused("treat Ada staunch")


def test_someone_down_or_unconscious_treats_nobody(game):
    game.play(f"{BLEEDER}\nhit Ada 20\ndo Bo add-condition condition=unconscious")
    assert "Ada is down" in game.refused("treat Ada bind")
    assert "Bo is unconscious" in game.refused("treat Ada bind by=Bo")


def test_a_nurse_binds_every_bleed_so_that_downtime_is_one_step(game):
    told = game.play(f"{BLEEDER}\n{BAD_BLEED}\nrest 3650d Ada nurse=Bo")
    assert game.show("Ada", "hp", "wounds") == (10, [])
    assert told.line("fit")["text"] == "Fit after 32 hours"
