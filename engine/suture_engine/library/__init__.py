"""The engine for Python programs. Import these names from `suture_engine` itself.

`Table` has a method for each command. It builds the command with `play.building`, as the command language
does, and hands it to a `play.game.Game`, which keeps the records and the dice in memory. `Patient` reads a
chart. `openings` spares a table the calls that an earlier one has begun with.
"""

from suture_engine.model.dice import Roll as Roll
from suture_engine.model.errors import Refused as Refused
from suture_engine.model.errors import SutureError as SutureError
from suture_engine.model.errors import UnknownName as UnknownName
from suture_engine.model.events import Audience as Audience
from suture_engine.model.events import Event as Event
from suture_engine.model.events import Reason as Reason

from .patient import Affliction as Affliction
from .patient import Patient as Patient
from .patient import Wound as Wound
from .table import Table as Table
from .table import rule_sets as rule_sets
