"""A limit on work. It is counted and never timed, so that a question has one answer on every computer."""

from attrs import define

RULE_RUN = 100
"""What running one rule costs, where following one known outcome costs 1."""


class TooLarge(Exception):
    """Not a failure: the odds have to be estimated."""


@define
class Budget:
    left: int

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise TooLarge
