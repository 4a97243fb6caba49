"""What a rule set provides, how the core runs it, and what rule sets share.

Start with contract.py, the reference for a rule set, and context.py, what a rule may ask of the world.
runner.py applies a rule set to patients. The rest is there to be used before writing one's own:

    hit_points.py  losing and regaining HP, death, minions, and the game system's own dying rules
    edits.py       refusals, the GM's edits, and overruling a death
    checks.py      a roll against a target number
    periods.py     things that fall due again and again
    nights.py      which nights' sleep count
    nursing.py     who is nursing a patient, and what they may try
    triage.py      the chores from which the core chooses, to patch a party up
    rolled_wounds.py  tables of wounds: rows, triggers and remedies
    meanings.py    what a rulebook's undefined terms, such as Edge, do to a roll
    joining.py     adding one chart to another
    speed.py       speed in the game system's units
    gauges.py      numbers for the sheets of other game systems
    tables.py      reading tables.toml, and a GM's values over it

The few names of `model` that nearly every rule needs can be imported from here, in one line.
"""

from suture_engine.model.chart import those_that_apply, with_icon
from suture_engine.model.copying import evolve
from suture_engine.model.durations import DAY, HOUR, MINUTE, format_duration, say_duration, spell_duration
from suture_engine.model.errors import Refused
from suture_engine.model.events import Audience, Reason, because
from suture_engine.model.names import capital, count, label, sentences, signed
from suture_engine.model.records import HostRules
from suture_engine.model.vocabulary import LARGEST_NUMBER, Field, FieldValues

__all__ = [
    "DAY",
    "HOUR",
    "LARGEST_NUMBER",
    "MINUTE",
    "Audience",
    "Field",
    "FieldValues",
    "HostRules",
    "Reason",
    "Refused",
    "because",
    "capital",
    "count",
    "evolve",
    "format_duration",
    "label",
    "say_duration",
    "sentences",
    "signed",
    "spell_duration",
    "those_that_apply",
    "with_icon",
]
