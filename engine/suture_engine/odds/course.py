"""The order in which the rules are played: the same steps that turns and skips take at the table."""

from collections.abc import Callable
from functools import partial

from suture_engine.model.commands import Treat
from suture_engine.model.dice import Roller, ask_a_person
from suture_engine.model.durations import DAY, HOUR, MINUTE
from suture_engine.play.treatments import can_try, treat
from suture_engine.rules.context import Rest
from suture_engine.rules.runner import RuleRunner
from suture_engine.time.skips import Skip
from suture_engine.time.turns import Phase, take_step

from .budget import RULE_RUN
from .question import Question, Remedy, Unit
from .worlds import Move, World, Worlds

SECONDS = {Unit.MINUTE: MINUTE, Unit.HOUR: HOUR, Unit.DAY: DAY}


class Course:
    """Each step is `moves`, and outside combat then `seconds` of time."""

    def __init__(self, question: Question, worlds: Worlds) -> None:
        self._question, self._worlds = question, worlds
        self._due: dict[tuple[World, int], int | None] = {}
        self.was_tried = False
        self.seconds = SECONDS.get(question.unit, 0)
        self._opening = [self._turn(each, Phase.END_TURN) for each in worlds.cast if each in question.acting]
        self._moves = [Move("treat", partial(self._treat, question.remedy))] if question.remedy else []
        if question.unit is Unit.ROUND:
            self._moves += [self._turn(each, Phase.START_TURN, Phase.END_TURN) for each in worlds.cast]
            self._moves += [
                self._turn(each, Phase.END_ROUND) for each in worlds.cast if worlds.rules.end_round
            ]

    def moves(self, step: int) -> list[Move]:
        return self._moves if step else [*self._opening, *self._moves]

    def wait(self, world: World, now: int, end: int) -> tuple[Move, int]:
        """Up to the next thing that falls due, so that branches merge after each. Returns its time too."""
        rested = self._question.rested + now if self._question.resting else 0
        if (world, rested) not in self._due:
            self._worlds.budget.spend(RULE_RUN // 4)
            runner = self._worlds.runner(world, Roller(ask_a_person))
            rests, cast = self._rests(rested), map(runner.records.patient, self._worlds.cast)
            times = (runner.until_due(member, rests.get(member.id)) for member in cast)
            self._due[world, rested] = min(filter(None, times), default=None)
        seconds = min(self._due[world, rested] or end - now, end - now)
        return Move((seconds, rested), partial(self._skip, seconds, rested)), now + seconds

    def _skip(self, seconds: int, rested: int, runner: RuleRunner) -> None:
        self._worlds.budget.spend(RULE_RUN)
        Skip(runner, self._worlds.cast, 0, self._rests(rested)).play_until(seconds, spare_party=False)

    def _rests(self, rested: int) -> dict[str, Rest]:
        if not self._question.resting:
            return {}
        return {self._question.patient: Rest(rested, sleep=self._worlds.rules.vocabulary.sleep_seconds)}

    def _turn(self, patient: str, *phases: Phase) -> Move:
        play: Callable[[RuleRunner], None] = partial(_take_steps, patient, phases)
        return Move(f"{phases} of {patient}", play, self._worlds.cast.index(patient))

    def _treat(self, remedy: Remedy, runner: RuleRunner) -> None:
        question = self._question
        in_combat = question.in_combat and question.unit is Unit.ROUND
        for name in remedy.treatments:
            command = Treat(
                question.patient, name, remedy.healer, in_combat=in_combat, options=remedy.options
            )
            if len(remedy.treatments) == 1 or can_try(runner, command):
                treat(runner, command)
                self.was_tried = True
                return


def _take_steps(patient: str, phases: tuple[Phase, ...], runner: RuleRunner) -> None:
    for phase in phases:
        take_step(runner, patient, phase, 0)
