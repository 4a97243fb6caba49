"""Each rule set, from a hit through a treatment to recovery, with a module that knows none of them."""

import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from suture_engine.rulesets import installed_rulesets
from tests.browser.game import eventually
from tests.browser.test_accessibility import tab_to

MODULE = Path(__file__).parents[2] / "foundry-module"
FIT = re.compile("Fit (on|after)")
NO_WOUNDS = "Only HP to regain"


async def treat(game, token, treatment, total=None):
    palette = await game.palette(token)
    await palette.locator("[name=healer]").select_option(label="Doc")
    if total is not None:
        await palette.locator(".suture-carers [name=total]").fill(str(total))
    cards = await game.cards().count()
    await palette.locator(f"[data-treatment={treatment}]").first.click()
    await expect(game.cards()).to_have_count(cards + 1)
    await game.gm.close_hud()


async def on_the_chart(game, token, button):
    chart = await game.chart(token)
    await game.tool(chart, "time")
    await chart.get_by_role("button", name=button, exact=True).click()
    await game.quiet()
    await chart.locator("[data-action=close]").click()


async def photograph_chart(game, token, name):
    chart = await game.chart(token)
    await game.tool(chart, "edits")
    await game.photograph(name)
    await chart.locator("[data-action=close]").click()


async def rest_until_fit(game, token, days, outcome=FIT):
    party = await game.party()
    await party.get_by_label("How long").fill(str(days))
    await party.get_by_label("Unit").select_option(label="days")
    await party.get_by_role("button", name="Rest", exact=True).click()
    await expect(party.locator(".suture-rest-row", has_text=token.name)).to_contain_text(outcome)
    await game.quiet()
    assert await game.gm.icons(token) == []


async def test_bleed_stun(game):
    ann, _ = await game.hero("Ann", 30), await game.hero("Doc", 10, kit=2)
    await game.hit(ann, 10, "slash", crit=True, at="left-arm")
    assert await game.gm.statuses(ann) == {"bleeding", "suture-stunned", "suture-wounded"}
    await treat(game, ann, "stop-bleeding", 12)
    await photograph_chart(game, ann, "bleed-stun")
    await on_the_chart(game, ann, "A minute")
    await treat(game, ann, "stitch")
    await rest_until_fit(game, ann, 21)
    assert await game.gm.hp(ann) == 30


async def test_injury_bands(game):
    await game.choose_rules("injury-bands")
    ann, _ = await game.hero("Ann", 20), await game.hero("Doc", 10, first_aid=60)
    await game.hit(ann, 16)
    assert await game.gm.statuses(ann) >= {"suture-mauled"}
    await photograph_chart(game, ann, "injury-bands")
    await treat(game, ann, "first-aid", 10)
    await rest_until_fit(game, ann, 16)
    assert await game.gm.hp(ann) == 20


async def test_wound_levels_leave_the_bar_alone(game):
    await game.choose_rules("wound-levels")
    # Survival +20 cannot fail a Moderate wound's test.
    ann = await game.hero("Ann", 20, toughness=12, stamina=3, survival=20)
    await game.hero("Doc", 0, 0, healing=0)
    await game.hit(ann, 14)
    assert [wound["level"] for wound in (await game.show(ann))["wounds"]] == [2]
    await photograph_chart(game, ann, "wound-levels")
    await treat(game, ann, "first-aid", 15)
    await on_the_chart(game, ann, "10 minutes")
    assert [wound["level"] for wound in (await game.show(ann))["wounds"]] == [1]
    await rest_until_fit(game, ann, 8)
    assert [write for write in game.world.writes if (write.type, write.action) == ("Actor", "update")] == []


async def test_wound_tables(game):
    await game.choose_rules("wound-tables")
    ann, _ = await game.hero("Ann", 30), await game.hero("Doc", 10)
    await game.execute(f"dice 7\nhit {ann.actor_uuid} 10 slash")
    assert "bleeding" in await game.gm.statuses(ann)
    await photograph_chart(game, ann, "wound-tables")
    await treat(game, ann, "bind")
    await rest_until_fit(game, ann, 1, NO_WOUNDS)
    assert await game.gm.hp(ann) == 20


async def test_a_chip_rolls_on_its_types_table(game):
    await game.choose_rules("wound-tables")
    ann = await game.hero("Ann", 30)
    await game.gm.type_hp_on_sheet(ann, 20)
    await game.photograph("chips")
    await game.cards().get_by_role("button", name="Blunt").click()
    await eventually(lambda: game.cards().locator(".suture-chip").count(), 0)
    assert (len((await game.show(ann))["wounds"]), await game.gm.hp(ann)) == (1, 20)


async def test_a_discharge_strikes_whoever_is_within_4_metres(game):
    gm = game.gm
    await game.choose_rules("wound-tables")
    # Squares are 5 feet: two of them are 3.05 m, and three are 4.57 m.
    ann, near, far = [
        await gm.place_token(await gm.create_actor(name, 600), square=(column, 3))
        for name, column in (("Ann", 5), ("Near", 7), ("Far", 2))
    ]
    await game.fight(ann)
    await game.execute(f"do {ann.actor_uuid} add-wound type=electrical row=8")
    await gm.run("() => game.combat.update({round: 100}).then(() => {})")
    await game.quiet()
    # At 25% a round, 99 rounds with no discharge happen once in 2 million million.
    assert (await gm.hp(ann), await gm.hp(far)) == (600, 600)
    assert await gm.hp(near) < 600


async def test_old_school(game):
    await game.choose_rules("old-school")
    ann, _ = await game.hero("Ann", 8, brawn=12), await game.hero("Doc", 10, healing=8)
    await game.fight(ann)
    await game.hit(ann, 8)
    await game.turns()
    assert ((await game.show(ann))["hp"], await game.gm.statuses(ann) >= {"bleeding"}) == (-1, True)
    await photograph_chart(game, ann, "old-school")
    await treat(game, ann, "stabilize", 9)
    await game.gm.end_combat()
    await treat(game, ann, "bind", 9)
    await eventually(lambda: game.gm.hp(ann), 1)
    await rest_until_fit(game, ann, 90)
    assert await game.gm.hp(ann) == 8


@pytest.mark.parametrize(
    ("rules", "hit", "hp_after", "treatment", "total", "told", "outcome"),
    [
        ("bleed-stun", "5 slash left leg", 15, "stop-bleeding", 12, "stops the bleed in the left leg", FIT),
        ("injury-bands", "16", 4, "first-aid", 10, "Stabilised", FIT),
        ("wound-levels", "12 total 20", 20, "stabilize", 10, "tabilise", FIT),
        ("wound-tables", "7 slash", 13, "bind", None, "Doc binds Bleeder", NO_WOUNDS),
        ("old-school", "20", 0, "stabilize", 9, "tabilise", FIT),
    ],
    ids=["bleed-stun", "injury-bands", "wound-levels", "wound-tables", "old-school"],
)
@pytest.mark.parametrize("by", ["keyboard", "mouse"])
async def test_from_hit_to_recovery(game, by, rules, hit, hp_after, treatment, total, told, outcome):
    """The GM hits, a player treats, and the GM has the party rest."""
    gm, pat = game.gm, await game.world.join("Pat")
    await game.execute(f"rules {rules}")
    ann, _ = await game.hero("Ann", 20, owner="Sam"), await game.hero("Doc", 10)
    if rules == "wound-tables":
        await game.execute("dice 3")

    by_mouse = by == "mouse"

    async def press(control):
        await (control.click() if by_mouse else tab_to(control))

    async def fill(field, text):
        await (field.click(click_count=3) if by_mouse else tab_to(field, "Control+a"))
        await field.page.keyboard.type(text)

    if by_mouse:
        await game.palette(ann)
    else:
        await gm.select(ann)
        await gm.say("/suture treat")
    await expect(gm.page.locator("#suture-palette [name=hit]")).to_be_focused()
    await gm.page.keyboard.type(f"{hit}\n")
    await expect(game.cards(pat).last).to_contain_text("Ann")
    await (gm.close_hud() if by_mouse else gm.page.keyboard.press("Escape"))
    await eventually(lambda: gm.hp(ann), hp_after)

    await (pat.click_tool("suture-injuries") if by_mouse else pat.page.keyboard.press("i"))
    allies = pat.page.locator("#suture-allies")
    await press(allies.get_by_role("button", name="Treat Ann"))
    if total:
        await fill(allies.locator(".suture-carers .suture-row [name=total]"), str(total))
    await press(game.offer(allies, treatment))
    await expect(game.cards(pat).last).to_contain_text(told)

    tool, party = gm.page.locator("#scene-controls [data-tool=suture]"), gm.page.locator("#suture-party")
    await (tool.click() if by_mouse else tool.press("Enter"))
    await fill(party.get_by_label("How long"), "90 days")
    await press(party.get_by_role("button", name="Rest", exact=True))
    for client in (gm, pat):
        await expect(game.cards(client).locator(".suture-rest-row", has_text="Ann")).to_contain_text(outcome)
    await game.quiet()
    assert (await gm.icons(ann), await gm.hp(ann)) == ([], 20 if outcome is FIT else hp_after)
    await press(game.cards().last.get_by_role("button", name="Ann"))
    await expect(gm.page.locator(".suture-chart .suture-summary")).to_contain_text("Ann")


def test_the_module_names_no_rule_set_and_none_of_their_treatments():
    sources = [*(MODULE / "src").rglob("*.ts*"), *(MODULE / "styles").iterdir(), MODULE / "lang" / "en.json"]
    text = "\n".join(path.read_text(encoding="utf-8") for path in sources).lower()
    names = {name for rules in installed_rulesets().values() for name in (rules.id, rules.title.lower())}
    quoted = {name for rules in installed_rulesets().values() for name in rules.treatments}
    # A skill that shares a treatment's name is on the game systems' own sheets, where the adapters read it.
    quoted -= {"medicine"}
    assert len(names) == 10
    assert [name for name in names if name in text] == []
    assert quoted & set(re.findall(r'"([\w-]+)"', text)) == set()
