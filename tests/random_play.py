"""Random games for the contract suite, made from a rule set's own vocabulary, so a new one is covered."""

from collections import deque
from contextlib import suppress
from random import Random

from attrs import evolve

from examples import scratches
from suture_engine.house_rules.presets import with_preset
from suture_engine.model.durations import DAY, HOUR, MINUTE
from suture_engine.model.errors import SutureError
from suture_engine.model.vocabulary import FieldKind
from suture_engine.rulesets import installed_rulesets

NAMES = ("Ann", "Bob", "Cat")
SEEDS = range(8)
DURATIONS = (4, 6, 25, MINUTE, 11 * MINUTE, HOUR, 9 * HOUR, 3 * DAY)
HEROIC = evolve(with_preset(installed_rulesets()["bleed-stun"], "heroic"), id="heroic")
"""It turns on procedures that the printed rules never reach, so it plays as a rule set of its own."""
RULESETS = {**installed_rulesets(), HEROIC.id: HEROIC, scratches.RULES.id: scratches.RULES}


class RandomPlay:
    """Mixed into a table that has `play`, `dice` and `chart`. The same seed gives the same game."""

    def begin(self, rules, seed):
        self.vocabulary, self.random = rules.vocabulary, Random(seed)
        health = "hp=30" if rules.hit_points else ""
        supplies = " ".join(f"{stat}=9" for stat in rules.vocabulary.supplies)
        self.play("\n".join([f"rules {rules.id}", *(f"add {name} {health} {supplies}" for name in NAMES)]))
        self.play("near Ann Bob")

    def attempt(self, line):
        """What the line told, or None if it was refused."""
        faces = deque(self.dice.waiting)
        with suppress(SutureError):
            return self.play(line)
        self.dice.waiting = faces
        return None

    def wander(self, moves):
        for _ in range(moves):
            self.attempt(self.any_move())

    def any_move(self, *, edits=True):
        pick, vocabulary = self.random.choice, self.vocabulary
        name = pick(NAMES)
        chart = self.chart(name, pick(NAMES))
        types = [each.id for each in vocabulary.damage_types if each.offered] or [""]
        moves = [
            f"hit {name} {self.random.randint(0, 14)} {pick(types)} {self._options(vocabulary.hit_fields)}",
            f"hit {name} {self.random.randint(3, 12)} {pick(types)}",
            f"heal {name} {self.random.randint(0, 5)} {self._options(vocabulary.heal_fields)}",
            pick(["combat Ann Bob Cat", "combat Bob Ann", "end"]),
            *["next"] * 3,
            f"{pick(['wait', 'rest'])} {pick(DURATIONS)}s {pick(['', '', 'force'])}",
        ]
        if chart["treatments"]:
            moves += [f"treat {name} {pick(chart['treatments'])['id']} by={pick(NAMES)}"] * 2
        if vocabulary.afflictions:
            moves.append(f"expose {name} {pick(vocabulary.afflictions).id}")
        findings = [finding for section in chart["sections"] for finding in section["findings"]]
        actions = [*chart["reports"], *(action for finding in findings for action in finding["actions"])]
        if edits and (actions := [*actions, *chart["edits"]]):
            action = pick(actions)
            wound = f"wound={action['wound']}" if action["wound"] else ""
            options = self._options(vocabulary.action_fields.get(action["id"], ()))
            moves.append(f"do {name} {action['id']} {wound} {options}")
        return pick(moves)

    def _options(self, fields):
        chosen = [field for field in fields if field.required or self.random.random() < 0.3]
        return " ".join(self._option(field) for field in chosen)

    def _option(self, field):
        if field.kind is FieldKind.FLAG:
            return field.id
        if field.kind is FieldKind.CHOICE:
            return f"{field.id}={self.random.choice(field.choices)}"
        return (
            f"{field.id}={self.random.randint(max(field.least, 0), min(field.most, max(field.least, 0) + 5))}"
        )
