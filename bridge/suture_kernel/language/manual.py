"""What `help` says, wherever it is typed."""

from collections.abc import Sequence

from attrs import frozen

from suture_engine.glossary import explain, topics
from suture_engine.house_rules.changes import changes
from suture_engine.house_rules.presets import with_preset
from suture_engine.model.names import keyword, unknown
from suture_engine.model.vocabulary import Affliction, DamageType, Stat
from suture_engine.rules.contract import AnyRuleSet, Preset

from ..history.campaign import Campaign
from .interpreter import COMMANDS


@frozen
class Article:
    """One entry of the manual."""

    title: str
    text: str = ""
    facts: Sequence[Sequence[str]] = ()
    """Each a name and its value."""
    house_rules: Sequence[str] = ()


COMMAND_PAGES = {
    name: Article(each.syntax.usage, each.handler.__doc__ or "") for name, each in COMMANDS.items()
}
COMMAND_PAGES["help"] = Article(
    "help [TOPIC]", "Explains a command, treatment, damage type, affliction, status or stat."
)
PAGES = COMMAND_PAGES | {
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
"""The articles that are the same under all rules."""
PLURALS = {"status": "statuses"}


def list_commands(*more: Article) -> Article:
    pages = (*COMMAND_PAGES.values(), *more)
    lead = "One a line. `help name` and `help time` say how to type a name and a time."
    return Article("Commands", lead, [(page.title, page.text) for page in pages])


def look_up(topic: str, campaign: Campaign) -> list[Article]:
    """Every meaning of `topic`, with the numbers in force. With no topic, the contents."""
    rules, wanted = campaign.rules, keyword(topic)
    if not wanted:
        lists = [(PLURALS.get(kind, f"{kind}s"), ", ".join(names)) for kind, names in topics(rules).items()]
        if rules.presets:
            lists.append(("presets", ", ".join(each.id for each in rules.presets)))
        return [list_commands(), Article(rules.title, "`help TOPIC` explains any of these.", lists)]
    known = [name for names in topics(rules).values() for name in names]
    words = rules.vocabulary
    titled: list[Affliction | DamageType | Stat] = [*words.afflictions, *words.damage_types, *words.stats]
    ids = {keyword(each.label): each.id for each in titled} | {keyword(name): name for name in known}
    articles = [PAGES[wanted]] if wanted in PAGES else []
    articles += (
        Article(f"{each.topic} ({each.kind})", each.text, each.facts, each.house_rules)
        for each in explain(ids.get(wanted, topic), rules, campaign.codec.rulesets[rules.id])
    )
    shipped = campaign.codec.rulesets[rules.id]
    articles += (_about(each, shipped) for each in rules.presets if wanted in (keyword(each.id), "presets"))
    if not articles:
        raise unknown("topic", topic, [*PAGES, *known, *(each.id for each in rules.presets)])
    return articles


def _about(preset: Preset, shipped: AnyRuleSet) -> Article:
    changed = changes(with_preset(shipped, preset.id).tables, shipped.tables, ())
    facts = [(each.key, each.detail.strip() or "added") for each in changed]
    text = f"{preset.summary} Choose it in set-up, or with `rules {shipped.id} preset={preset.id}`."
    return Article(f"{preset.id} (Suture's own preset)", text, facts)
