"""Each row is dealt by a hit, lived with in and out of combat, and slept off.

What a row does not list must not happen, and a die that it does not call for fails the test.
"""

from pathlib import Path

import pytest

POOLS = ("stamina", "might", "focus", "brainstorms", "willpower", "panache")
HERO = "add Ada hp=300 speed=9 " + " ".join(f"{pool}=7" for pool in POOLS)


class Row:
    def __init__(self, line):
        key, self.name, effects = (part.strip() for part in line.split("|"))
        self.type, self.roll, *self.further_dice = key.split()
        self.id = "-".join(key.split())
        self.effects = [effect.split() for effect in effects.split(";")]

    def all(self, effect):
        return [words for name, *words in self.effects if name == effect]

    def words(self, effect):
        return [word for words in self.all(effect) for word in words]

    def number(self, effect):
        return sum(int(words[0]) for words in self.all(effect))

    @property
    def bleed(self):
        return self.number("bleed") + self.number("inner-bleed")

    @property
    def statuses(self):
        own = {"bleeding": self.bleed, "no-movement": self.all("crawl")}
        return {"wounded", *self.words("condition"), *(status for status, on in own.items() if on)}

    def dice_on_receipt(self):
        """No knockout, and the highest extra loss."""
        extra = [sides for count, sides, _ in self.all("extra") for _ in range(int(count))]
        return [self.roll, *self.further_dice, *["100" for _ in self.all("knockout")], *extra]


LINES = Path(__file__).with_name("rows.txt").read_text(encoding="utf-8").splitlines()
ROWS = [Row(line) for line in LINES if line and not line.startswith("#")]
EACH_TURN = ("coin", "d6", "chance", "cycle", "discharge")


def rows(*effects, without=()):
    chosen = [row for row in ROWS if not effects or any(map(row.all, effects))]
    chosen = [row for row in chosen if not any(map(row.all, without))]
    assert chosen
    return pytest.mark.parametrize("row", chosen, ids=lambda row: row.id)


def deal(table, row, stats=""):
    table.play(f"rules wound-tables\n{HERO} {stats}\nadd Bo hp=300")
    return table.play(f"dice {' '.join(row.dice_on_receipt())}\nhit Ada 100 {row.type}")


def test_there_are_14_tables_of_10_and_no_effect_goes_unplayed():
    types = {row.type for row in ROWS}
    assert len(types) == 14
    assert {(row.type, int(row.roll)) for row in ROWS} == {(t, n) for t in types for n in range(1, 11)}
    assert {effect[0] for row in ROWS for effect in row.effects} == {
        *(
            "lose",
            "maximum",
            "modifier",
            "fate-die",
            "disadvantage",
            "cannot",
            "condition",
            "slower",
            "crawl",
        ),
        *("bleed", "inner-bleed", "per-action", "extra", "max-hp", "knockout", "severed", *EACH_TURN),
    }


@rows()
def test_what_a_wound_does_at_once_and_what_sleep_gives_back(table, row):
    deal(table, row)
    maximum = dict.fromkeys(POOLS, 7)
    for cut, *pools in row.all("maximum"):
        maximum |= dict.fromkeys(pools, 7 - int(cut))
    points = dict(maximum)
    for loss, *pools in row.all("lose"):
        points |= dict.fromkeys(pools, 0 if loss == "all" else 7 - int(loss))
    max_hp = 300 - 3 * row.number("max-hp")
    hp = min(200, max_hp) - sum(int(n) * int(sides) + int(plus) for n, sides, plus in row.all("extra"))

    shown = table.show("Ada")
    assert [(w["name"], w["level"]) for w in shown["wounds"]] == [(row.name, int(row.roll))]
    assert (shown["hp"], shown["max_hp"], shown["bleeding"]) == (hp, max_hp, row.bleed)
    assert ({pool: shown[pool] for pool in POOLS}, shown["max_pools"]) == (points, maximum)
    assert shown["speed"] == (0 if row.all("crawl") else 9 - row.number("slower"))
    assert shown["crawl"] == (row.number("crawl") or None)
    assert set(shown["statuses"]) == row.statuses
    modifiers = {kind: int(value) for value, *kinds in row.all("modifier") for kind in kinds}
    assert {each["rolls"]: each["value"] for each in shown["modifiers"]} == modifiers
    for flag in ("fate-die", "disadvantage", "cannot"):
        assert set(shown[flag.replace("-", "_")]) == set(row.words(flag))

    table.play("heal Ada 1000")
    assert table.hp("Ada") == max_hp
    if row.bleed:
        table.play("treat Ada bind")
    for _, _, times in row.all("discharge"):
        table.play("dice" + " 1 1" * int(times))
    table.play("rest 8h\nheal Ada 1000")
    shown = table.show("Ada")
    assert (shown["hp"], shown["speed"], shown["max_pools"]) == (300, 9, dict.fromkeys(POOLS, 7))
    for fact in ("wounds", "statuses", "modifiers", "fate_die", "disadvantage", "cannot"):
        assert shown[fact] == []
    assert {pool: shown[pool] for pool in POOLS} == points
    assert [part["name"] for part in shown["lost_parts"]] == [" ".join(w) for w in row.all("severed")]


@rows(without=EACH_TURN)
def test_two_turns_an_action_and_three_minutes(table, row):
    deal(table, row)
    hp = table.hp("Ada")
    table.play("combat Ada Bo\nnext\nnext")
    assert table.hp("Ada") == hp - 2 * row.bleed
    if die := row.number("per-action"):
        assert f"d{die} cannot show" in table.refused(f"dice {die + 1}\ndo Ada action")
        table.play(f"dice {die}")
    table.play("do Ada action\nend\nwait 3m")
    assert table.hp("Ada") == hp - 5 * row.bleed - die
    assert table.statuses("Ada") == row.statuses


@rows("bleed", "inner-bleed")
def test_staunching_cancels_one_minute_unless_the_bleed_is_out_of_reach(table, row):
    deal(table, row)
    if row.all("bleed"):
        table.play("treat Ada staunch")
    else:
        assert "cannot be staunched" in table.refused("treat Ada staunch")
    table.play("rest 3m")
    assert table.hp("Ada") == 200 - row.bleed * (2 if row.all("bleed") else 3)


@rows("coin", "d6")
def test_each_face_brings_its_own_condition(table, row):
    deal(table, row)
    table.play("combat Bo Ada")
    outcomes = row.words("coin") + row.words("d6")
    assert f"d{len(outcomes)} cannot show" in table.refused("dice 7\nnext")
    for face, condition in enumerate(outcomes, start=1):
        table.play(f"dice {face}\nnext")
        assert table.statuses("Ada") == row.statuses | {condition}
        assert table.hp("Ada") == 200 - face * row.bleed
        table.play("next")
        assert table.statuses("Ada") == row.statuses | ({condition} if row.all("coin") else set())


@rows("chance")
def test_a_chance_is_met_at_its_number_and_lasts_as_printed(table, row):
    deal(table, row)
    percent, condition, lasts = row.words("chance")
    miss = int(percent) + 1
    table.play(f"dice {miss}\ncombat Ada Bo\nnext")
    assert table.statuses("Ada") == row.statuses
    table.play(f"dice {percent}\nnext")
    assert table.statuses("Ada") == row.statuses | {condition}
    table.play("next")
    assert (condition in table.statuses("Ada")) == (lasts != "turn")
    table.play(f"dice {miss}\nnext")
    assert (condition in table.statuses("Ada")) == (lasts == "standing")
    assert table.hp("Ada") == 200 - 3 * row.bleed


@rows("cycle")
def test_a_cycle_grips_as_a_turn_ends_and_a_save_lifts_it_for_one(table, row):
    save, dc, *conditions = row.words("cycle")
    deal(table, row, f"{save}=3")
    gripped = row.statuses | set(conditions)
    table.play("combat Ada Bo")
    assert table.statuses("Ada") == row.statuses
    table.play("next")
    assert table.statuses("Ada") == gripped
    table.play(f"dice {int(dc) - 4}\nnext")
    assert table.statuses("Ada") == gripped
    table.play(f"next\ndice {int(dc) - 3}\nnext")
    assert table.statuses("Ada") == row.statuses
    table.play("next")
    assert table.statuses("Ada") == gripped


@rows("knockout")
@pytest.mark.parametrize("over", [0, 1])
def test_a_knockout_is_rolled_once(table, row, over):
    table.play(f"rules wound-tables\n{HERO}\ndice {row.roll} {row.number('knockout') + over}")
    table.play(f"hit Ada 100 {row.type}\ncombat Ada\nnext\nend\nwait 1h")
    assert ("unconscious" in table.statuses("Ada")) == (not over)


@rows("discharge")
def test_discharges_strike_a_neighbour_until_they_run_out(table, row):
    deal(table, row)
    percent, die, times = map(int, row.words("discharge"))
    table.play(f"near Ada Bo\ndice {percent + 1}\ncombat Ada")
    assert table.hp("Bo") == 300
    assert f"d{die} cannot show" in table.refused(f"dice 1 {die + 1}\nnext")
    table.play(f"dice {percent} {die}\nnext\n" * times + "next\nend\nwait 1h")
    assert (table.hp("Ada"), table.hp("Bo")) == (200, 300 - die * times)
    assert table.statuses("Ada") == {"wounded"}
