"""Telling a cell's lines apart: those for the front end, and those for the daemon."""

from attrs import frozen

from suture_engine.model.errors import SutureError
from suture_engine.model.names import pick
from suture_kernel.language.interpreter import COMMANDS
from suture_kernel.language.words import numbered_lines, read_words
from suture_kernel.protocol.wire import LARGEST_FRAME

from .link import Refusal

OWN_COMMANDS = ("campaign", "help")
KNOWN_COMMANDS = {name: name for name in (*COMMANDS, *OWN_COMMANDS)}
READING_COMMANDS = ("show", "odds")
# What is left of a frame holds the envelope.
LONGEST_CELL_BYTES = LARGEST_FRAME - 1024


@frozen
class Line:
    number: int
    command: str
    arguments: list[str]


@frozen
class Cell:
    lines: list[Line]
    """Those with a command."""
    code: str
    """For the daemon. The front end's own lines are left blank, so that line numbers stand."""

    def lines_of(self, command: str) -> list[Line]:
        return [line for line in self.lines if line.command == command]

    @property
    def commands(self) -> list[str]:
        """The daemon's."""
        return [line.command for line in self.lines if line.command not in OWN_COMMANDS]

    @property
    def changes(self) -> list[list[str]]:
        """The words of each line that could change the campaign."""
        idle = (*OWN_COMMANDS, *READING_COMMANDS, "dice")
        return [[line.command, *line.arguments] for line in self.lines if line.command not in idle]

    @property
    def final_readings(self) -> int:
        """How many results come after the last line that could change anything."""
        backwards = self.commands[::-1]
        return next((n for n, each in enumerate(backwards) if each not in READING_COMMANDS), len(backwards))


def read_cell(code: str) -> Cell:
    if len(code.encode(errors="replace")) > LONGEST_CELL_BYTES:
        raise Refusal("Refused", f"A cell may have at most {LONGEST_CELL_BYTES:,} bytes.")
    lines: list[Line] = []
    sent, playing = [], False
    for number, text in numbered_lines(code):
        try:
            words = [word.text for word in read_words(text)]
            command = pick("command", words[0], KNOWN_COMMANDS) if words else None
        except SutureError as error:
            raise Refusal(error.ename, str(error), number) from error
        if command == "campaign" and playing:
            cause = "A cell runs in one campaign. Put this line first, or in a cell of its own."
            raise Refusal("Refused", cause, number)
        if command is not None:
            lines.append(Line(number, command, words[1:]))
            playing |= command not in OWN_COMMANDS
        sent.append("" if command in OWN_COMMANDS else text)
    return Cell(lines, "\n".join(sent))
