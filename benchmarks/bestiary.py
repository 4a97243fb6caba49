"""What each preset makes of dnd5e's SRD bestiary: `python -m benchmarks.bestiary DND5E_CHECKOUT`.

It reads the monsters of a checkout of dnd5e, which needs PyYAML, and prints only figures. A monster's *hit*
is the average damage of its hardest weapon attack: the weapon's own dice and the ability's modifier, without
riders such as a bite's poison. The *fighter* has 4 HP, and 8 more for each level of the monster's challenge.
Every blow is played by the library.
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from suture_engine import Table

PRESETS = ("as-printed", "gritty", "heroic")
LEAST_CHALLENGE, HIGHEST_LEVEL = 3, 20
BIG_HP, FIREBALL, ACTIONS_A_TURN = 150, 28, 2


class Monster(NamedTuple):
    challenge: float
    hp: int
    hit: tuple[int, str] | None
    """Its amount and type."""

    @property
    def fighter_hp(self) -> int:
        return 4 + 8 * min(int(self.challenge), HIGHEST_LEVEL)


def read_monsters(pack: Path) -> Iterator[Monster]:
    import yaml  # type: ignore[import-untyped]

    for file in sorted(pack.rglob("*.yml")):
        actor = yaml.load(file.read_bytes(), yaml.CSafeLoader)
        if actor.get("type") == "npc":
            system = actor["system"]
            hit = max(_weapon_hits(actor), default=None)
            yield Monster(system["details"]["cr"] or 0, system["attributes"]["hp"]["max"] or 0, hit)


def _weapon_hits(actor: Any) -> Iterator[tuple[int, str]]:
    modifiers = {name: each["value"] // 2 - 5 for name, each in actor["system"]["abilities"].items()}
    for weapon in (item["system"] for item in actor["items"] if item["type"] == "weapon"):
        base = weapon["damage"]["base"]
        for activity in weapon["activities"].values():
            if activity["type"] == "attack" and base.get("number") and base.get("types"):
                attack = activity["attack"]
                usual = "dex" if attack["type"].get("value") == "ranged" else "str"
                average = base["number"] * (base["denomination"] + 1) // 2
                yield max(0, average + modifiers.get(attack.get("ability") or usual, 0)), base["types"][0]


class Harm(NamedTuple):
    stun: int
    bleeding: int


def struck(preset: str, hp: int, amount: int, damage_type: str) -> Harm:
    table = Table("bleed-stun", preset=preset, seed=0)
    table.add("Target", hp=hp)
    table.hit("Target", amount, damage_type)
    target = table.show("Target")
    return Harm(target.stun or 0, target.bleeding or 0)


def figures(monsters: list[Monster], preset: str) -> dict[str, str]:
    fighters = [
        struck(preset, each.fighter_hp, *each.hit)
        for each in monsters
        if each.hit and each.challenge >= LEAST_CHALLENGE
    ]
    burnt = [struck(preset, each.hp, FIREBALL, "fire") for each in monsters if each.hp >= BIG_HP]
    shares = {
        "Hits that make the fighter bleed or stun them": [bool(f.stun or f.bleeding) for f in fighters],
        "Hits that cost the fighter a whole turn": [f.stun >= ACTIONS_A_TURN for f in fighters],
        "Hits that cost more than one turn": [f.stun > ACTIONS_A_TURN for f in fighters],
        f"Monsters of {BIG_HP}+ HP that {FIREBALL} fire stuns": [each.stun > 0 for each in burnt],
    }
    rows = {name: f"{sum(each)} of {len(each)}" for name, each in shares.items()}
    return rows | {"The worst bleed, in HP a round": str(max(each.bleeding for each in fighters))}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--pack", default="monsters", help="monsters (the 2014 rules) or actors24")
    given = parser.parse_args()
    pack = given.checkout / "packs" / "_source" / given.pack
    monsters = list(read_monsters(pack))
    if not monsters:
        parser.error(f"There are no monsters in {pack}.")
    columns = [figures(monsters, preset) for preset in PRESETS]
    print(f"| | {' | '.join(PRESETS)} |\n|---|{'---|' * len(PRESETS)}")
    for row in columns[0]:
        print(f"| {row} | {' | '.join(column[row] for column in columns)} |")


if __name__ == "__main__":
    main()
