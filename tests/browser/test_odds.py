"""The odds, as a GM asks for them in Foundry."""

from playwright.async_api import expect

from tests.browser.game import eventually


async def ask(chart, steps, unit="rounds"):
    await chart.get_by_label("How far ahead").fill(str(steps))
    await chart.get_by_label("Measured in").select_option(label=unit)


async def test_the_chart_plots_the_odds_names_the_healer_and_keeps_up_with_play(game):
    # Medicine +13 cannot miss DL 14. Untreated, 4 HP less 2 a round reaches -10 in round 7.
    await game.hero("Brawn", 20, medicine=13)
    vincent = await game.hero("Vincent", 14)
    await game.hit(vincent, 10, "pierce")
    chart = await game.chart(vincent)
    await expect(chart.locator(".suture-odds")).to_have_count(0)
    await game.quiet()
    writes = len(game.world.writes)

    await game.tab(chart, "Odds")
    await ask(chart, 7)
    plot = chart.locator(".suture-odds")
    await expect(plot).to_contain_text("Chance of death by round 7")
    courses = ["Brawn doing all they can0%", "Untreated100%", "Stop bleeding, by Brawn0%"]
    await expect(plot.locator("li")).to_have_text(courses)
    await game.photograph("odds")
    assert game.world.writes[writes:] == []

    # From 14 HP, seven rounds only bring him to 0.
    await game.execute(f"heal {vincent.actor_uuid} 10")
    await expect(plot).to_contain_text("Chance of being down at round 7")

    await ask(chart, 2, "days in bed")
    await expect(plot).to_contain_text("by day 2")


async def test_the_odds_lead_with_the_ablest_healer_doing_all_they_can(game):
    # Medicine +13 can miss neither DL 10 for the arrow nor DL 14 for the bleed.
    await game.hero("Brawn", 20, medicine=13)
    vincent = await game.hero("Vincent", 14)
    await game.execute("hit Vincent 10 pierce embedded=arrow")
    chart = await game.chart(vincent)
    await game.tab(chart, "Odds")
    await expect(chart.locator(".suture-odds li").first).to_have_text("Brawn doing all they can0%")
    await game.photograph("odds-best")


async def test_the_odds_and_the_patients_hp_stay_in_view_on_a_long_chart(game):
    vincent = await game.hero("Vincent", 60)
    await game.execute("hit Vincent 10 pierce crit\n" * 5)
    chart = await game.chart(vincent)
    await game.tab(chart, "Odds")
    await ask(chart, 2)
    await expect(chart.locator(".suture-odds")).to_be_in_viewport(ratio=0.99)
    await game.photograph("odds-long-chart")
    await game.tab(chart, "Stats")
    await expect(chart.locator(".suture-summary")).to_be_in_viewport(ratio=0.99)


async def test_under_the_systems_own_dying_the_plot_is_of_going_down(start_game):
    game = await start_game(system="dnd5e")
    vincent = await game.hero("Vincent", 14)
    await game.hit(vincent, 10, "pierce")
    await game.gm.say("/suture odds Vincent rounds=2")
    plot = game.gm.page.locator(".suture-odds-window .suture-odds")
    await expect(plot).to_contain_text("Chance of being down at round 2")
    await expect(plot.locator("li strong")).to_have_text(["100%"])
    await game.photograph("odds-window")
    window = game.gm.page.locator(".suture-odds-window")
    await game.execute("heal Vincent 1")
    await expect(window).to_contain_text("Play has moved on")


async def test_a_turn_is_played_while_odds_are_being_worked_out(game):
    vincent = await game.hero("Vincent", 14)
    await game.hero("Ann", 900)
    await game.hit(vincent, 5, "slash")
    await game.fight(vincent)
    long_questions = "hit Ann 400 slash crit\n" + "odds Ann rounds=1000 treat=stop-bleeding\n" * 80
    await game.gm.run(
        """code => {
          const settle = (outcome) => () => { window.odds = outcome; };
          window.odds = "waiting";
          game.modules.get("suture").api.run(code).then(settle("answered"), settle("refused"));
        }""",
        long_questions,
    )
    await game.gm.next_turn()
    await eventually(lambda: game.gm.hp(vincent), 7)
    assert await game.gm.run("() => window.odds") == "waiting"


async def test_a_player_is_offered_no_odds_and_given_none(game):
    vincent, pat = await game.hero("Vincent", 14), await game.world.join("Pat")
    chart = await game.chart(vincent, pat)
    await expect(chart).to_contain_text("14 / 14")
    await expect(chart.get_by_role("tab", name="Odds")).to_have_count(0)
    await pat.say("/suture odds Vincent rounds=3")
    await expect(pat.page.locator("#notifications")).to_contain_text("Only a GM")
