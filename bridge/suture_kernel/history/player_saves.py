"""Saves that players roll for themselves.

Such a save counts as passed until it is answered, and the answer plays its entry again. So nobody's turn
waits, and whatever no replay may cross has the unanswered ones roll themselves first.
"""

from suture_engine.model.commands import ChangeTurn, Command, Correct, EndCombat
from suture_engine.model.dice import PendingSave
from suture_engine.model.working_set import WorkingSet
from suture_engine.time.turns import may_start_turn

from ..storage.entries import obstacle_in


def is_overtaken(save: PendingSave, command: Command, records: WorkingSet) -> bool:
    if isinstance(command, ChangeTurn):
        return not command.waived and may_start_turn(
            records.find_combat(command.combat), command, save.patient
        )
    if isinstance(command, Correct):
        return command.patient == save.patient and command.hp is not None
    return isinstance(command, EndCombat) or obstacle_in(command) is not None
