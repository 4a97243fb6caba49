"""Saves that players roll for themselves.

Such a save counts as passed until it is answered, and the answer plays its entry again. So nobody's turn
waits, and whatever no replay may cross has the unanswered ones roll themselves first.
"""

from suture_engine.core.commands import ChangeTurn, Command, Correct, EndCombat, Phase
from suture_engine.core.dice import PendingSave

from .entries import obstacle_in


def is_overtaken(save: PendingSave, command: Command) -> bool:
    if isinstance(command, ChangeTurn):
        return any(step.patient == save.patient and step.phase is Phase.START_TURN for step in command.steps)
    if isinstance(command, Correct):
        return command.patient == save.patient and command.hp is not None
    return isinstance(command, EndCombat) or obstacle_in(command) is not None
