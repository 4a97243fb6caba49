"""A campaign outlives whatever the house rules once added to it."""

import tomllib
from collections.abc import Mapping
from contextlib import closing, suppress

import pytest

from suture_engine.house_rules.changes import difference
from suture_engine.house_rules.overlay import check_house_rules, with_house_rules
from suture_engine.rules.tables import starting_values
from suture_engine.rulesets import installed_rulesets
from suture_kernel.errors import LineRefused
from suture_kernel.kernel import Kernel
from suture_kernel.protocol.requests import Chart, KernelInfo
from tests.playing import Table

# A wound table that leans on every other kind of entry that can be added beside it.
BRAMBLES = """
[wound-tables]
rolls.climbing = "climbing"
conditions.snagged = "slowed"
pool_groups.grit = ["might", "willpower"]
variants.torn = { name = "Torn", bleed = 1, lose_maximum = { grit = 1 }, fate_die = ["climbing"] }

[wound-tables.damage_types.bramble]
die = 2
rows.1 = { name = "Thorns", variants = ["torn"] }

[wound-tables.damage_types.bramble.rows.2]
name = "Tangled"
modifiers = { climbing = -2 }
lose = { grit = 1 }
conditions = ["snagged"]
each_turn = { conditions = ["snagged"], lasts = "until-lifted" }
cycle = { conditions = ["snagged"], dc = 14 }
"""


def with_twins(rules):
    """House rules that add a copy of every disease, poison, hazard, damage type and wound table."""
    vocabulary = rules.vocabulary
    names = {each.id for each in (*vocabulary.afflictions, *vocabulary.damage_types)}
    twins = {
        table: {
            f"own-{name}": {key: value for key, value in difference(entry).items() if key != "aliases"}
            for name, entry in entries.items()
            if name in names
        }
        for table, entries in starting_values(type(rules.tables), rules.tables).items()
        if isinstance(entries, Mapping)
    }
    return check_house_rules({rules.id: twins}, installed_rulesets()).overlay


def reopen(table, path, house_rules):
    table.close()
    table.kernel = Kernel(path)
    table.send(KernelInfo(), house_rules=house_rules)


def ailments(chart):
    return [each["id"] for each in (*chart.get("wounds", ()), *chart.get("afflictions", ()))]


def outlive(rules, overlay, uses, path):
    """Each use is some lines for a patient of its own. Then the house rules go, and the game goes on."""
    names = [f"p{number}" for number in range(len(uses))]
    fight = f"combat {' '.join(names)}\n" + "next\n" * len(names) + "end"
    with closing(Table(seed=1)) as table:
        reopen(table, path, overlay)
        table.play(f"rules {rules.id}\nadd Bo")
        for name, use in zip(names, uses, strict=True):
            table.play(f"add {name} {'hp=60' if rules.hit_points else 'survival=15'}\n{use.format(name)}")
        table.play(fight)

        suffered = [ailments(table.show(name)) for name in names]
        reopen(table, path, "")
        assert [ailments(table.show(name)) for name in names] == suffered
        assert "Unknown" in table.refused(uses[-1].format("Bo"))
        before = [table.show(name) for name in names]
        for name in names:
            table.send(Chart(name, "bo"))
            table.play(f"hit {name} 1\nundo")
        table.play("rest 30d force\nundo")
        assert [table.show(name) for name in names] == before

        table.play(fight)
        for name in names:
            for treatment in rules.treatments:
                with suppress(LineRefused):
                    table.play(f"treat {name} {treatment} by=Bo")
        table.play("wait 1h force\nrest 60d force")
        for name in names:
            table.send(Chart(name, "bo"))


@pytest.mark.parametrize("ruleset", installed_rulesets())
def test_a_campaign_opens_plays_and_undoes_after_what_it_used_is_removed(ruleset, tmp_path):
    rules = installed_rulesets()[ruleset]
    overlay = with_twins(rules)
    added = with_house_rules(rules, overlay).vocabulary
    uses = [f"hit {{0}} 20 {each.id}" for each in added.damage_types if each.id.startswith("own-")]
    afflictions = [each.id for each in added.afflictions if each.id.startswith("own-")]
    assert len(afflictions) == len(rules.vocabulary.afflictions)
    uses += [f"hit {{0}} 12\nexpose {{0}} {affliction}" for affliction in afflictions]
    outlive(rules, overlay, uses, tmp_path / "campaign.sqlite")


def test_a_wound_outlives_its_table_and_the_conditions_rolls_and_pools_that_came_with_it(tmp_path):
    overlay = check_house_rules(tomllib.loads(BRAMBLES), installed_rulesets()).overlay
    uses = [f"do {{0}} add-wound type=bramble row={row}" for row in (1, 2)]
    outlive(installed_rulesets()["wound-tables"], overlay, uses, tmp_path / "campaign.sqlite")
