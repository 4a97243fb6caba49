"""Suture's own presets for these rules. Each one's values are in the TOML file of its name."""

from suture_engine.rules import count
from suture_engine.rules.contract import Blow, Preset, Preview
from suture_engine.rules.meanings import D20_SYSTEMS

from ..state import View

PRESETS = (
    Preset(
        "gritty",
        "Gritty",
        "Any solid blow tells, magic restores no lost blood, and wounds can last weeks.",
    ),
    Preset(
        "heroic",
        "Heroic",
        "Only big blows tell, magic closes bleeds and restores blood, and wounds last days.",
        default_in=D20_SYSTEMS,
    ),
)


def _outcome(view: View) -> str:
    body, tables = view.state, view.tables
    if body.dead or body.hp <= 0:
        return "Dies" if body.dead else "Drops"
    turns, actions = divmod(body.stun, tables.house.actions_per_turn)
    lost = [count(number, unit) for number, unit in ((turns, "turn"), (actions, "action")) if number]
    effects = [
        *(tables.wounds.name(wound.marks) for wound in body.wounds),
        body.bleeding and f"bleeds {body.bleeding} a round",
        lost and f"loses {' and '.join(lost)}",
        body.prone and "falls prone",
    ]
    return ", ".join(str(each) for each in effects if each).capitalize()


PREVIEW = Preview(
    {
        "A big hit (18 slashing)": Blow(18, "slash"),
        "An ordinary hit (7 piercing)": Blow(7, "pierce"),
        "A critical (22 bludgeoning)": Blow(22, "crush", {"crit": "yes"}),
        "A fireball (28 fire)": Blow(28, "fire"),
    },
    _outcome,
)
