"""Help, inspection and completion. Commands are known without the daemon; the rest is the live campaign's."""

from contextlib import suppress

from suture_engine.model.errors import SutureError
from suture_engine.model.names import normalise
from suture_kernel.language.manual import COMMAND_PAGES, PAGES, Article, list_commands
from suture_kernel.protocol.lookups import Articles, WordList

from . import campaigns
from .completion import Completions, complete, word_at
from .link import Link, Refusal
from .outputs import Note, as_record

TYPING_PATIENCE_SECONDS = 2.0

CAMPAIGN_PAGE = Article(campaigns.USAGE, "Lists the campaigns, plays in one, or makes a new one.")
OWN_PAGES = PAGES | {"campaign": CAMPAIGN_PAGE, "": list_commands(CAMPAIGN_PAGE)}
"""By topic: all that can be told without the daemon."""


class Reference:
    def __init__(self, link: Link, campaign: campaigns.CampaignChoice) -> None:
        self._link, self._campaign = link, campaign

    def complete(self, code: str, cursor: int) -> Completions:
        return complete(code, cursor, [*COMMAND_PAGES, "campaign"], self._words, self._campaign_names)

    def inspect(self, code: str, cursor: int) -> Articles | None:
        """The word at the cursor, or else its line's command."""
        found = (self.help(word) for word in word_at(code, cursor) if word)
        return next((each for each in found if isinstance(each, Articles)), None)

    def help(self, topic: str) -> Articles | Note:
        """Never raises: it may follow commands that have been applied."""
        try:
            with self._campaign.peek(TYPING_PATIENCE_SECONDS) as channel:
                found = as_record(channel.ask("help_request", topic=topic), Articles)
        except SutureError as error:
            if page := OWN_PAGES.get(normalise(topic)):
                return Articles([page])
            is_unknown = isinstance(error, Refusal) and error.ename == "UnknownName"
            return Note(f"{error} `help` lists them." if is_unknown else str(error), warning=True)
        # The daemon's contents begin with the commands, and lack the one that is the client's own.
        return found if topic else Articles([OWN_PAGES[""], *found.articles[1:]])

    def _words(self) -> WordList | None:
        with suppress(SutureError), self._campaign.peek(TYPING_PATIENCE_SECONDS) as channel:
            return as_record(channel.ask("words_request"), WordList)
        return None

    def _campaign_names(self) -> list[str]:
        with suppress(SutureError):
            return self._link.campaigns(TYPING_PATIENCE_SECONDS)
        return []
