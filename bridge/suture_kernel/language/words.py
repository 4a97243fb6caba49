"""From text to lines, and from a line to words.

Quoting is a shell's, with two additions. Any country's quotation marks will do, and an apostrophe that
follows a letter is only an apostrophe.
"""

import re
import unicodedata
from collections.abc import Iterator

from attrs import frozen

from suture_engine.model.errors import Refused
from suture_engine.model.names import quote

LONGEST_LINE = 10_000
UNDECODED = re.compile(r"[\ud800-\udfff]")
ACUTE = "\xb4"
"""Typed as an apostrophe. Normalising would make it a space and a mark."""
TYPED_MARKS = str.maketrans({"−": "-", "\ufeff": None, "\u200b": None})
DASH_AS_MINUS = re.compile(r"(?<==)[\u2010-\u2014](?=[0-9])")

DOUBLE = '"“”'
"""These open a quotation anywhere in a word. The others do so only where a name or a value begins."""
SINGLE = "'\u2018\u2019"
"""Before a letter, these are apostrophes and close nothing."""
CLOSERS = (
    dict.fromkeys(DOUBLE + "„‟", DOUBLE)
    | dict.fromkeys(SINGLE + "\u201a\u201b", SINGLE)
    | {"'": "'", "«": "»", "»": "«»", "\u2039": "›", "›": "\u2039›"}
    | {"「": "」", "『": "』", "《": "》", "〈": "〉", "〝": "〞〟"}
)


def _quotation(closers: str) -> re.Pattern[str]:
    """What follows an opening mark: the text, and then the closing mark if there is one."""
    inside = r"\\.|" if closers == DOUBLE else rf"[{closers}](?=\w)|" if closers[0] == "'" else ""
    return re.compile(rf"((?:{inside}[^{closers}])*+)([{closers}]?)")


QUOTATIONS = {opener: _quotation(closers) for opener, closers in CLOSERS.items()}
ORDINARY = re.compile(rf"[^\s\\{''.join(CLOSERS)}]+|.")
ESCAPED = re.compile(rf"\\([{DOUBLE}\\])")
SPACES = re.compile(r"\s*")


@frozen
class Word:
    text: str
    typed: str
    """With its quotation marks and backslashes."""
    start: int = 0
    is_open: bool = False
    """Its quotation runs to the end of the line."""

    @property
    def end(self) -> int:
        return self.start + len(self.typed)

    @property
    def is_quoted(self) -> bool:
        return self.text != self.typed

    def after(self, sign: str) -> "Word":
        return Word(self.text.partition(sign)[2], self.typed.partition(sign)[2])

    def divisions(self, sign: str) -> Iterator[tuple["Word", "Word"]]:
        """What stands before and after each `sign`, from the left."""
        in_text, in_typed = (re.finditer(re.escape(sign), each) for each in (self.text, self.typed))
        for text, typed in zip(in_text, in_typed, strict=True):
            yield (
                Word(self.text[: text.start()], self.typed[: typed.start()]),
                Word(self.text[text.end() :], self.typed[typed.end() :]),
            )


def numbered_lines(code: str) -> Iterator[tuple[int, str]]:
    return enumerate(re.split(r"\r\n|\r|\n", code), start=1)


def read_words(line: str) -> list[Word]:
    if len(line) <= LONGEST_LINE:
        # This can make one letter into eighteen.
        line = ACUTE.join(unicodedata.normalize("NFKC", part) for part in line.split(ACUTE))
        line = DASH_AS_MINUS.sub("-", line.translate(TYPED_MARKS))
    if len(line) > LONGEST_LINE:
        raise Refused(f"A line may have at most {LONGEST_LINE:,} characters.")
    if UNDECODED.search(line):
        raise Refused("The line holds a byte that is not valid text. Use UTF-8.")
    words = list(scan(line))
    if words and words[-1].is_open:
        advice = "A name that begins with an apostrophe, or holds a quotation mark, goes in double quotes."
        raise Refused(f"No closing quotation mark in {quote(words[-1].typed)}. {advice}")
    return words


def scan(line: str) -> Iterator[Word]:
    """The words before any comment. Refuses nothing, so it suits a line that is still being typed."""
    place = 0
    while (start := _match(SPACES, line, place).end()) < len(line) and line[start] != "#":
        word = _scan_word(line, start)
        yield word
        place = word.end


def _scan_word(line: str, start: int) -> Word:
    parts, place, is_open = [], start, False
    while place < len(line) and not (char := line[place]).isspace():
        if char == "\\" and place + 1 < len(line):
            text, place = line[place + 1], place + 2
        elif _opens(char, line[place - 1] if place > start else "="):
            found = _match(QUOTATIONS[char], line, place + 1)
            text, place, is_open = found[1], found.end(), not found[2]
            if CLOSERS[char] == DOUBLE:
                text = ESCAPED.sub(r"\1", text)
            if char not in "\"'":
                # French sets its marks off with spaces.
                text = text.lstrip() if is_open else text.strip()
        else:
            found = _match(ORDINARY, line, place)
            text, place = found[0], found.end()
        parts.append(text)
    return Word("".join(parts), line[start:place], start, is_open)


def _opens(char: str, before: str) -> bool:
    # A shell writes D'Arcy as 'D'"'"'Arcy' or as 'D'\''Arcy'.
    return char in DOUBLE or (char in CLOSERS and before in "=:") or (char == "'" and before in "\"'")


def _match(pattern: re.Pattern[str], line: str, place: int) -> re.Match[str]:
    found = pattern.match(line, place)
    assert found, "These patterns match anywhere."
    return found
