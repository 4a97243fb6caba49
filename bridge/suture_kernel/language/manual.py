"""What `help` says, wherever it is typed."""

from collections.abc import Mapping, Sequence

from attrs import frozen

from suture_engine.glossary import explain, topics
from suture_engine.model.names import keyword, unknown
from suture_engine.model.vocabulary import Affliction, DamageType, Stat

from ..history.campaign import Campaign
from .interpreter import COMMANDS


@frozen
class Article:
    title: str
    text: str = ""
    facts: Sequence[Sequence[str]] = ()
    """Each a name and its value."""
    house_rules: Sequence[str] = ()


SUMMARIES = {
    "rules": "Chooses the rule set. Patients keep only their HP.",
    "host": "Leaves dying, or healing by rest, to the game system. Alone, it gives both to the rule set.",
    "add": "Adds a patient to the party. HP are hp=14 or hp=9/14, and a stat left out takes a default.",
    "set": "Changes stats. stat=default clears one, and hp=N is a correction.",
    "kind": "Sets stats once for a kind of creature.",
    "near": "Says who is near the first, for rules that reach from one patient to another.",
    "hit": "Deals damage. The types, and options such as crit or at=torso, are the rule set's.",
    "heal": "Heals by that much, with an option such as magic. On the dead it changes nothing.",
    "treat": "Tries a treatment, on themselves if no by= is given. total= replaces the roll and bonuses.",
    "expose": "Exposes someone to a disease, poison or hazard.",
    "do": "Presses any other button of the chart.",
    "combat": "Sets the turn order, and starts the first turn.",
    "next": "Starts the next turn.",
    "back": "Goes back a turn, and undoes what that turn change did.",
    "end": "Ends the combat.",
    "wait": "Lets time pass, like 30s or 8 hours. Without force, it stops before a party member drops.",
    "rest": "Bed rest, for everyone unless named.",
    "owed": "Settles a jump in Foundry's world time.",
    "dice": "Gives the faces that the next fresh dice show, for rolls made at the table.",
    "undo": "Takes back the campaign's latest step, wherever it was made.",
    "redo": "Brings back the latest step that was undone, with the same dice.",
    "show": "Shows a patient's chart.",
    "odds": "Works out the chance of death over time, untreated or with a treatment. It changes nothing.",
    "help": "Explains a command, treatment, damage type, affliction, status or stat.",
}
USAGES = {name: syntax.usage for name, (_, syntax) in COMMANDS.items()} | {"help": "help [TOPIC]"}
PAGES = {name: Article(usage, SUMMARIES[name]) for name, usage in USAGES.items()} | {
    "name": Article(
        "NAME",
        "Type a name as it is, spaces and all, in any letter case: hit Goblin 1 5 slash. If a line can be "
        "read in two ways, it is refused, and quotes around the name settle it.",
    ),
    "time": Article(
        "TIME",
        "Like 30s, 1h 30m, 1.5h, 8 hours, an hour and a half, 1 week or 3 rounds. A month is 30 days, and a "
        "year 365.",
    ),
}
"""Those that are the same under all rules."""
PLURALS = {"status": "statuses"}


def list_commands(*more: Article) -> Article:
    pages = (*(PAGES[name] for name in USAGES), *more)
    lead = "One a line. `help name` and `help time` say how to type a name and a time."
    return Article("Commands", lead, [(page.title, page.text) for page in pages])


def list_topics(title: str, by_kind: Mapping[str, Sequence[str]]) -> Article:
    lists = [(PLURALS.get(kind, f"{kind}s"), ", ".join(each)) for kind, each in by_kind.items()]
    return Article(title, "`help TOPIC` explains any of these.", lists)


def look_up(topic: str, campaign: Campaign) -> list[Article]:
    """Every meaning of `topic`, with the numbers in force. With no topic, the contents."""
    rules, wanted = campaign.rules, keyword(topic)
    if not wanted:
        return [list_commands(), list_topics(rules.title, topics(rules))]
    known = [name for names in topics(rules).values() for name in names]
    words = rules.vocabulary
    titled: list[Affliction | DamageType | Stat] = [*words.afflictions, *words.damage_types, *words.stats]
    ids = {keyword(each.label): each.id for each in titled} | {keyword(name): name for name in known}
    articles = [PAGES[wanted]] if wanted in PAGES else []
    articles += (
        Article(f"{each.topic} ({each.kind})", each.text, each.facts, each.house_rules)
        for each in explain(ids.get(wanted, topic), rules, campaign.codec.rulesets[rules.id])
    )
    if not articles:
        raise unknown("topic", topic, [*PAGES, *known])
    return articles
