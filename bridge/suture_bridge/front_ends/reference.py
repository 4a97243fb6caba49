"""Help, inspection and completion. Commands are known without the daemon; the rest is the live campaign's."""

from contextlib import suppress

from suture_engine.core.errors import SutureError
from suture_engine.core.names import normalise, unknown

from ..language.interpreter import COMMANDS
from ..language.text import Plain
from . import campaigns
from .completion import Completions, complete, word_at
from .link import Link
from .outputs import Article, Help, Note

TYPING_PATIENCE_SECONDS = 2.0

USAGES = {name: usage for name, (usage, _) in COMMANDS.items()} | {
    "campaign": campaigns.USAGE,
    "help": "help [TOPIC]",
}
SUMMARIES = {
    "rules": "Chooses the rule set. Patients keep only their HP.",
    "host": "Leaves dying, or healing by rest, to the game system. Alone, it gives both to the rule set.",
    "add": "Adds a patient to the party. HP are hp=14 or hp=9/14, and a stat left out takes a default.",
    "set": "Changes stats. stat=default clears one, and hp=N is a correction.",
    "kind": "Sets stats once for a kind of creature.",
    "near": "Says who is near the first, for rules that reach from one patient to another.",
    "hit": "Deals damage. The types, and options such as crit or at=torso, are the rule set's.",
    "heal": "Heals by that much, with an option such as magic. On the dead it changes nothing.",
    "treat": "Tries a treatment: on themselves with no by=. total= replaces the healer's roll and bonuses.",
    "expose": "Exposes someone to a disease, poison or hazard.",
    "do": "Presses any other button of the chart.",
    "combat": "Sets the turn order, and starts the first turn.",
    "next": "Starts the next turn.",
    "back": "Goes back a turn, and undoes what that turn change did.",
    "end": "Ends the combat.",
    "wait": "Lets time pass, like 30s, 10m, 8h or 7d. Without force, it stops before a party member drops.",
    "rest": "Bed rest, for everyone unless named.",
    "owed": "Settles a jump in Foundry's world time.",
    "dice": "Gives the faces that the next fresh dice show, for rolls made at the table.",
    "undo": "Takes back the campaign's latest step, wherever it was made.",
    "redo": "Brings back the latest step that was undone, with the same dice.",
    "show": "Shows a patient's chart and HP history.",
    "odds": "Works out the chance of death over time, untreated or with a treatment. It changes nothing.",
    "campaign": "Lists the campaigns, plays in one, or makes a new one.",
    "help": "Explains a command, treatment, damage type, affliction, status or stat.",
}
PLURALS = {"status": "statuses"}


class Reference:
    def __init__(self, link: Link, campaign: campaigns.Attachment) -> None:
        self._link, self._campaign = link, campaign

    def complete(self, code: str, cursor: int) -> Completions:
        return complete(code, cursor, SUMMARIES, self._words, self._campaign_names)

    def inspect(self, code: str, cursor: int) -> Help | None:
        """The word at the cursor, or else its line's command."""
        for word in word_at(code, cursor):
            articles = self._command(word)
            with suppress(SutureError):
                articles += self._rules(word)
            if articles:
                return Help(articles)
        return None

    def help(self, topic: str) -> Help | Note:
        """Never raises: it may follow commands that have been applied."""
        if not topic:
            return self._contents()
        articles = self._command(topic)
        try:
            articles += self._rules(topic)
        except SutureError as error:
            return Help(articles) if articles else Note(str(error), warning=True)
        if articles:
            return Help(articles)
        known = [name for names in (self._words() or {}).get("topics", {}).values() for name in names]
        return Note(f"{unknown('topic', topic, [*USAGES, *known])} `help` lists them.", warning=True)

    def _contents(self) -> Help:
        usages = [(usage, SUMMARIES[name]) for name, usage in USAGES.items()]
        commands = Article("Commands", "One a line. A name with a space goes in double quotes.", usages)
        if not (words := self._words()):
            return Help([commands])
        topics = [(PLURALS.get(kind, f"{kind}s"), ", ".join(each)) for kind, each in words["topics"].items()]
        return Help([commands, Article(words["title"], "`help TOPIC` explains any of these.", topics)])

    def _command(self, word: str) -> list[Article]:
        name = normalise(word)
        return [Article(USAGES[name], SUMMARIES[name])] if name in USAGES else []

    def _rules(self, word: str) -> list[Article]:
        with self._campaign.peek(TYPING_PATIENCE_SECONDS) as channel:
            explanations = channel.ask("explain_request", topic=word)["explanations"]
        return [
            Article(f"{each['topic']} ({each['kind']})", each["text"], each["facts"], each["house_rules"])
            for each in explanations
        ]

    def _words(self) -> Plain | None:
        with suppress(SutureError), self._campaign.peek(TYPING_PATIENCE_SECONDS) as channel:
            return channel.ask("words_request")
        return None

    def _campaign_names(self) -> list[str]:
        with suppress(SutureError):
            return self._link.campaigns(TYPING_PATIENCE_SECONDS)
        return []
