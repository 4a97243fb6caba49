"""Reports and charts as plain text, from the same data that the wire carries."""

from collections.abc import Iterator, Mapping
from typing import Any

from suture_engine.core.names import count, label

UNPRINTABLE = dict.fromkeys((*range(32), *range(127, 160)), "?")
MOST_COLUMNS = 10


def printable(text: str) -> str:
    """A name must not be able to drive the terminal."""
    return text.translate(UNPRINTABLE)


def reply_lines(reply: Mapping[str, Any], *, why: bool) -> Iterator[str]:
    for step in reply.get("steps", ()):
        yield from _story_lines(step["story"], why=why and not step["story"]["undone"])
    for result in reply["results"]:
        yield from _odds_lines(result) if "series" in result else _chart_lines(result)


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


def _odds_lines(odds: Mapping[str, Any]) -> Iterator[str]:
    steps, unit = odds["steps"], odds["unit"]
    yield printable(f"{odds['name']}: chance of death within {count(steps, unit)}")
    shown = sorted({-(-steps * column // MOST_COLUMNS) for column in range(1, MOST_COLUMNS + 1)})
    width = max(len(unit), *(len(series["label"]) for series in odds["series"]))
    yield f"  {unit.capitalize():{width}}" + "".join(f"{step:>7}" for step in shown)
    for series in odds["series"]:
        row = "".join(f"{_percent(series['dead'][step - 1]):>7}" for step in shown)
        accuracy = "exact" if series["exact"] else f"estimate, ±{max(series['error'], 0.001):.1%}"
        yield f"  {series['label']:{width}}{row}  {accuracy}"
    if any(series["down"][-1] > series["dead"][-1] for series in odds["series"]):
        chances = (f"{series['label'].lower()} {_percent(series['down'][-1])}" for series in odds["series"])
        yield f"  Down or dead by then: {', '.join(chances)}"
    for assumption in odds["assumptions"]:
        yield printable(f"  Our assumption: {assumption}")


def _percent(chance: float) -> str:
    """Rounding must not make a certainty of what is only likely."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def _title(key: str) -> str:
    return label(key.replace("_", "-"))


def _item(item: object) -> str:
    if isinstance(item, Mapping):
        return ", ".join(f"{_title(key)} {value}" for key, value in item.items())
    return str(item)
