"""The daemon's house-rule file, which the GM may create, edit or delete at any time."""

import asyncio
from pathlib import Path

import structlog
from attrs import frozen

from suture_engine.model.errors import SutureError

from ..house_rules import BrokenHouseRules, parse_house_rules, read_house_rules
from ..text_files import printable

DEFAULT_NAME = "house-rules.toml"
SETTLING_SECONDS = 0.05
MISTAKES_IN_A_NOTICE = 3

log = structlog.get_logger()


@frozen
class Sighting:
    """The file at one look: its text, or why it could not be read."""

    text: str = ""
    failure: str | None = None


class HouseFile:
    def __init__(self, data: Path, named: Path | None) -> None:
        self.path = named or data / DEFAULT_NAME
        self.overlay: str | None = ""
        """Its checked rules, as JSON. None while it is broken, so that campaigns keep the rules they have."""
        self.notice: str | None = None
        self._optional = named is None
        self._seen = Sighting()

    async def refresh(self) -> str | None:
        """Reads it whole, since timestamps can miss a quick edit. Returns any new `notice` of mistakes."""
        if (seen := self._look()) == self._seen:
            return None
        # An editor empties or removes the file for an instant as it saves, and that is no change of rules.
        await asyncio.sleep(SETTLING_SECONDS)
        if seen == self._seen or seen != self._look():
            return None
        self._seen = seen
        if problem := seen.failure or self._take(seen.text):
            self.overlay, self.notice = None, printable(f"{problem} The last good rules stay in force.")
            log.warning(self.notice)
        return self.notice

    def _look(self) -> Sighting:
        try:
            return Sighting(read_house_rules(self.path))
        except SutureError as error:
            absent = self._optional and isinstance(error.__cause__, FileNotFoundError)
            return Sighting(failure=None if absent else str(error))

    def _take(self, text: str) -> str | None:
        """Returns what is wrong, if anything is."""
        try:
            house_rules = parse_house_rules(text, self.path)
        except BrokenHouseRules as error:
            more = (
                ["For the rest, run: suture rules check FILE."]
                if error.mistakes[MISTAKES_IN_A_NOTICE:]
                else []
            )
            return " ".join([str(error), *error.mistakes[:MISTAKES_IN_A_NOTICE], *more])
        except Exception as error:
            log.exception("checking the house rules failed")
            return f"Suture hit a fault of its own ({type(error).__name__}) while checking {self.path}."
        self.overlay, self.notice = house_rules.overlay, None
        log.info("house rules read", changes=len(house_rules.changes))
        return None
