"""The chance that a treatment works.

It has no formula. The treatment itself is carried out, on dice that fall every way (`branching.py`), as far
as its `ctx.verdict`. So whatever the real roll counts, such as an assistant, disadvantage or exploding
dice, is counted here. Nothing is committed, and the campaign's own dice are never asked.
"""

from fractions import Fraction

from suture_engine.model.chart import Offer
from suture_engine.model.commands import Treat
from suture_engine.play.treatments import gather_care
from suture_engine.rules.runner import PatientReader, RuleRunner

from .branching import BranchingRoller, TooLarge


class _Decided(Exception):
    """Not a failure: the rest of the treatment cannot change its verdict."""

    def __init__(self, succeeds: bool) -> None:
        self.succeeds = succeeds


class _UntilVerdict(BranchingRoller):
    def hear_verdict(self, succeeds: bool) -> None:
        raise _Decided(succeeds)


def chance_of_success(reader: PatientReader, attempt: Treat, offer: Offer) -> Fraction | None:
    """None where nothing is rolled, the rule gives no verdict, or the dice are too many to work out."""
    if not offer.formula:
        return None
    roller, chance = _UntilVerdict(), Fraction(0)
    runner, care = RuleRunner(reader.rules, reader.records, roller), gather_care(reader, attempt, {})
    try:
        while True:
            context = runner.context(attempt.patient)
            try:
                reader.rules.treatments[attempt.treatment].perform(context.state, offer, care, context)
            except _Decided as decided:
                chance += roller.chance() if decided.succeeds else 0
            else:
                return None
            if not roller.next_branch():
                return chance
    except TooLarge:
        return None
