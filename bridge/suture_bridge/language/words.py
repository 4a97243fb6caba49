"""From lines of text to words and `name=value` options."""

import re
import shlex
import unicodedata
from collections.abc import Iterator

from suture_engine.core.errors import Refused
from suture_engine.core.names import normalise, quote
from suture_engine.core.vocabulary import LARGEST_NUMBER, Field, FieldKind, whole_number

LONGEST_LINE = 10_000
OPTIONS = " [OPTION…]"
"""In a command's usage, where the rule set's own options go."""
# shlex would also start a comment inside a word, and so turn `Goblin#2` into `Goblin`.
BEFORE_COMMENT = re.compile(r"""(?:[^'"\\#]|\\.|'[^']*'|"(?:\\.|[^"\\])*"|(?<=\S)#)*+(?=#)""")
UNDECODED = re.compile(r"[\ud800-\udfff]")
WORD_PROCESSOR_MARKS = str.maketrans({"“": '"', "”": '"', "−": "-", "\ufeff": None, "\u200b": None})


def numbered_lines(code: str) -> Iterator[tuple[int, str]]:
    return enumerate(re.split(r"\r\n|\r|\n", code), start=1)


def split_words(line: str) -> list[str]:
    if len(line) <= LONGEST_LINE:
        # This can make one letter into eighteen.
        line = unicodedata.normalize("NFKC", line).translate(WORD_PROCESSOR_MARKS)
    if len(line) > LONGEST_LINE:
        raise Refused(f"A line may have at most {LONGEST_LINE:,} characters.")
    if UNDECODED.search(line):
        raise Refused("The line holds a byte that is not valid text. Use UTF-8.")
    commented = BEFORE_COMMENT.match(line)
    try:
        return shlex.split(commented[0] if commented else line)
    except ValueError as error:
        raise Refused(f"{error}. A name with an apostrophe or a space goes in double quotes.") from None


class Arguments:
    """The words after a command. Each is taken once, and `finish` refuses any that are left."""

    def __init__(self, words: list[str], usage: str) -> None:
        self._words = words
        self._usage = usage

    @property
    def any_left(self) -> bool:
        return bool(self._words)

    def word(self, what: str) -> str:
        if not self._words:
            raise Refused(f"{what} is missing. Write: {self._usage}")
        return self._words.pop(0)

    def rest(self) -> list[str]:
        words, self._words = self._words, []
        return words

    def flag(self, name: str) -> bool:
        others = [word for word in self._words if normalise(word) != name]
        found, self._words = len(others) < len(self._words), others
        return found

    def options(self) -> dict[str, str]:
        options: dict[str, str] = {}
        for word in [word for word in self._words if "=" in word]:
            name, _, value = word.partition("=")
            if not name or not value:
                raise Refused(f"{quote(word)} is incomplete. Write name=value, with no spaces around the =.")
            if normalise(name) in options:
                raise Refused(f"{name}= is given twice.")
            options[normalise(name)] = value
            self._words.remove(word)
        return options

    def fields(self, fields: tuple[Field, ...]) -> dict[str, str]:
        """The options, and those flags that are among `fields`. From here on, the usage spells them out."""
        flags = [field.id for field in fields if field.kind is FieldKind.FLAG]
        spelt = (
            f" [{each.id}]" if each.id in flags else f" [{each.id}=…]" for each in fields if each.offered
        )
        self._usage = self._usage.replace(OPTIONS, "".join(spelt))
        return {name: "yes" for name in flags if self.flag(name)} | self.options()

    def finish(self) -> None:
        if self._words:
            raise Refused(f"{quote(self._words[0])} is not understood here. Write: {self._usage}")


def take_number(options: dict[str, str], name: str) -> int | None:
    return whole_number(name, options.pop(name), -LARGEST_NUMBER) if name in options else None
