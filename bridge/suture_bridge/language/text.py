"""Reports and charts as plain text, from the same data that the wire carries."""

from collections.abc import Iterator, Mapping
from typing import Any

from suture_engine.core.names import label

UNPRINTABLE = dict.fromkeys((*range(32), *range(127, 160)), "?")


def printable(text: str) -> str:
    """A name must not be able to drive the terminal."""
    return text.translate(UNPRINTABLE)


def reply_lines(reply: Mapping[str, Any], *, why: bool) -> Iterator[str]:
    for step in reply.get("steps", ()):
        yield from _story_lines(step["story"], why=why and not step["story"]["undone"])
    for result in reply["results"]:
        yield from _chart_lines(result)


def _story_lines(story: Mapping[str, Any], *, why: bool) -> Iterator[str]:
    if story["passages"]:
        yield story["title"] + (" (undone)" if story["undone"] else "")
    if why and story["passages"] and story["house_rules"]:
        yield "  House rules were in force, so the numbers may not be the rulebook's."
    for passage in story["passages"]:
        who = f"{passage['name']}: " if passage["name"] else ""
        hp = " [HP {} -> {}]".format(*passage["hp"]) if passage["hp"] else ""
        yield printable(f"  {who}{passage['text']}{hp}")
        if why:
            yield from dict.fromkeys(
                text for line in passage["lines"] for text in _reason_lines(line["reason"])
            )


def _reason_lines(reason: Mapping[str, Any]) -> Iterator[str]:
    if reason["steps"]:
        yield printable(f"      {reason['rule']}: {' '.join(reason['steps'])}")
    if reason["assumption"]:
        yield printable(f"      Our assumption: {reason['assumption']}")


def _chart_lines(shown: Mapping[str, Any]) -> Iterator[str]:
    facts = dict(shown)
    hp = f" {facts.pop('hp')}/{facts.pop('max_hp')} HP," if "hp" in facts else ""
    yield printable(f"{facts.pop('name')}:{hp} {', '.join(facts.pop('statuses')) or 'no conditions'}")
    defaults = facts.pop("default_stats")
    stats = [f"{name} {value}{'*' * (name in defaults)}" for name, value in facts.pop("stats").items()]
    numbers = [f"{_title(name)} {value}" for name, value in facts.items() if isinstance(value, int)]
    if numbers:
        yield f"  {', '.join(numbers)}"
    for name, items in facts.items():
        if isinstance(items, list) and items:
            yield printable(f"  {_title(name)}: {'; '.join(_item(item) for item in items)}")
    yield f"  stats: {', '.join(stats)}" + ("  (* default)" if defaults else "")


def _title(key: str) -> str:
    return label(key.replace("_", "-"))


def _item(item: object) -> str:
    if isinstance(item, Mapping):
        return ", ".join(f"{_title(key)} {value}" for key, value in item.items())
    return str(item)
