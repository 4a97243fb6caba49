"""Which house rule kills more heroes? Run: python examples/compare_house_rules.py [--fights N] [--seed N]

Ann duels a goblin with a spear. Once either drops, Bob the medic treats her bleeding and shock.
"""

import argparse
from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

from suture_engine import Table

HOUSE_RULES = {
    "Bleeds are harder to stop": """
        [bleed-stun.bleeding]
        stop_dl = 12
    """,
    "Smaller hits bleed and stun": """
        [bleed-stun.house.default_stats]
        step = 4
    """,
}
# Suture knows injuries. Attacks are the game's own: here a d20 that hits on 8, and is critical on 20.
HITS_ON = 8
ATTACKS = {"Ann": ("Goblin", "1d8+2", "slash"), "Goblin": ("Ann", "1d8+3", "pierce")}
MOST_URGENT_FIRST = ("stop-bleeding", "treat-shock", "diagnose-shock")


def ann_dies(house_rules: str, seed: int) -> bool:
    table = Table("bleed-stun", house_rules=house_rules, seed=seed)
    table.add("Ann", hp=14)
    table.add("Bob", medicine=2)
    table.add("Goblin", hp=10, minion=True)
    duel(table)
    rescue(table)
    return table.show("Ann").dead


def duel(table: Table) -> None:
    table.combat("Goblin", "Ann")
    while table.turn and table.show("Ann").up and table.show("Goblin").up:
        attack(table, table.turn)
        table.next()


def attack(table: Table, attacker: str) -> None:
    target, damage, damage_type = ATTACKS[attacker]
    if table.show(attacker).actions and (die := table.roll("d20")) >= HITS_ON:
        table.hit(target, table.roll(damage), damage_type, crit=die == 20)


def rescue(table: Table) -> None:
    """One try a round, until Ann is safe or dead."""
    table.end()
    while table.show("Ann").danger:
        possible = table.treatments("Ann", by="Bob")
        if urgent := next((each for each in MOST_URGENT_FIRST if each in possible), None):
            table.treat("Ann", urgent, by="Bob")
        table.wait("6s", force=True)


def margin(samples: Sequence[int]) -> float:
    """Half the width of a 95% confidence interval for their mean, by the normal approximation."""
    return 1.96 * stdev(samples) / sqrt(len(samples))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=10_000, help="for each house rule")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.fights < 2 or options.seed < 0:
        parser.error("--fights must be at least 2, and --seed at least 0")

    seeds = range(options.seed * options.fights, (options.seed + 1) * options.fights)
    print(f"Ann's chance of dying, over {options.fights:,} fights each, with 95% margins:")
    outcomes = []
    for name, house_rules in HOUSE_RULES.items():
        deaths = [int(ann_dies(house_rules, seed)) for seed in seeds]
        print(f"{name:<28}{100 * fmean(deaths):5.1f}% +/- {100 * margin(deaths):.1f}", flush=True)
        outcomes.append(deaths)

    # Both rules met the same seeds, so the error is that of the differences, fight by fight.
    differences = [second - first for first, second in zip(*outcomes, strict=True)]
    difference, error = fmean(differences), margin(differences)
    verdict = "more than chance explains" if abs(difference) > error else "too close to call"
    print(f"{'Second minus first':<28}{100 * difference:+5.1f}  +/- {100 * error:.1f} points: {verdict}")


if __name__ == "__main__":
    main()
