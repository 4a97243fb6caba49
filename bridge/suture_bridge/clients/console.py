"""`suture console`: cells typed at a prompt, or fed from a pipe."""

import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory
from prompt_toolkit.patch_stdout import patch_stdout

from suture_engine.model.errors import SutureError

from ..text_files import ENCODING, explaining_read_errors, printable
from .cell_runner import CellRunner
from .cells import read_cell
from .link import Channel, Refusal
from .outputs import Emit, Note, Output, Played, as_text, played
from .reference import Reference

HISTORY_FILE = "console-history.txt"
LEAVING_WORDS = ("exit", "quit")
CONNECTING_SECONDS = 2.0
GREETING = "`help` lists the commands, Tab completes, and Ctrl+D leaves."


class Console:
    def __init__(self, data: Path, *, why: bool = False) -> None:
        self._runner, self._why = CellRunner(data), why
        self._watcher: Watcher | None = None
        self._printing = threading.Lock()
        self._dice: list[str] = []
        """`dice` lines. Faces expire with their request, so these wait for a command that could roll."""

    def converse(self) -> None:
        """Until Ctrl+D. A refused line is only reported."""
        prompt: PromptSession[str] = PromptSession(
            history=_History(self._runner.link.data / HISTORY_FILE),
            completer=_Completer(self._runner.reference),
            complete_while_typing=False,
            complete_in_thread=True,
            enable_history_search=True,
        )
        self._print(Note(GREETING))
        try:
            self._runner.campaign.attach(self._print)
        except SutureError as error:
            self._print(Note(str(error), warning=True))
        while True:
            try:
                with patch_stdout():
                    self._watch()
                    line = prompt.prompt(f"{printable(self._runner.campaign.name or 'suture')}> ")
                if line.strip().lower() in LEAVING_WORDS:
                    return
                self._enter(line)
            except EOFError:
                return
            except KeyboardInterrupt:
                self._dice = []
            except SutureError as error:
                self._print(Note(printable(_cause(error, numbered="\n" in line)), warning=True))

    def play(self, lines: Iterable[str]) -> None:
        """Stops at the first refused line, since those after it may count on it."""
        for number, line in enumerate(lines, start=1):
            if line.strip().lower() in LEAVING_WORDS:
                return
            try:
                self._enter(line)
            except SutureError as error:
                raise SutureError(f"line {number}: {_cause(error, numbered=False)}") from error

    def close(self) -> None:
        if self._watcher:
            self._watcher.stop()

    def _enter(self, code: str) -> None:
        cell = read_cell(code)
        held = self._dice if cell.changes and not cell.lines_of("campaign") else []
        try:
            self._runner.run("\n".join([*held, code]), self._print)
        except Refusal as refusal:
            line = refusal.line and max(1, refusal.line - len(held))
            raise Refusal(refusal.ename, refusal.cause, line) from refusal
        except SutureError:
            if held:
                # They may have been rolled, and must not land on some other command.
                self._dice = []
                self._print(Note("The waiting dice were dropped.", warning=True))
            raise
        finally:
            self._watch()
        if cell.changes:
            self._dice = []
        else:
            self._dice += (" ".join(["dice", *line.arguments]) for line in cell.lines_of("dice"))

    def _watch(self) -> None:
        name = self._runner.campaign.name
        if name and not (self._watcher and self._watcher.campaign == name):
            self.close()
            self._watcher = Watcher(self._runner, name, self._print_news)

    def _print_news(self, output: Output) -> None:
        self._print(output, "Elsewhere: " if isinstance(output, Played) else "")

    def _print(self, output: Output, lead: str = "") -> None:
        stream = sys.stderr if isinstance(output, Note) and output.warning else sys.stdout
        with self._printing:
            print(lead + as_text(output, why=self._why), file=stream, flush=True)


class Watcher:
    """Hears of what is done to one campaign elsewhere: in Foundry, on the GM screen or in another console.

    It listens on a thread of its own, through any restart of the daemon.
    """

    def __init__(self, runner: CellRunner, campaign: str, emit: Emit) -> None:
        self.campaign, self._runner, self._emit = campaign, runner, emit
        self._stopped, self._away = False, False
        self._tried = threading.Event()
        threading.Thread(target=self._keep_listening, daemon=True).start()
        self._tried.wait(CONNECTING_SECONDS)

    def stop(self) -> None:
        self._stopped = True

    def _keep_listening(self) -> None:
        with suppress(SutureError):
            self._runner.link.keep_trying(self.campaign, self._listen, self._note_absence)

    def _listen(self, channel: Channel) -> None:
        if self._away and not self._stopped:
            self._emit(Note("Suture is back."))
        self._away = False
        self._tried.set()
        while not self._stopped:
            message = channel.poll()
            if message is None or self._stopped:
                continue
            if message.header.msg_type == "notice":
                self._runner.show_notices([message.content["text"]], self._emit)
            elif message.header.msg_type == "changed":
                ours = str(message.parent_header.get("msg_id")).startswith(self._runner.id)
                if not ours and (steps := played(message.content)):
                    self._emit(steps)

    def _note_absence(self, error: SutureError) -> None:
        if self._stopped:
            raise error
        if not self._away:
            self._emit(Note("Suture has stopped. This console carries on when it is back.", warning=True))
        self._away = True
        self._tried.set()


class _History(FileHistory):
    def store_string(self, string: str) -> None:
        # The folder is the daemon's to make. Until it has, lines are remembered only for this sitting.
        with suppress(OSError, UnicodeEncodeError):
            super().store_string(string)


class _Completer(Completer):
    def __init__(self, reference: Reference) -> None:
        self._reference = reference

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        found = self._reference.complete(document.text, document.cursor_position)
        for each in found.matches:
            yield Completion(each.text, found.start - document.cursor_position, display_meta=each.kind)


def run_console(data: Path, *, why: bool) -> None:
    with closing(Console(data, why=why)) as console:
        if sys.stdin.isatty():
            console.converse()
        else:
            console.play(_piped_lines())


def _piped_lines() -> Iterator[str]:
    for line in sys.stdin.buffer:
        with explaining_read_errors(Path("The input")):
            yield line.decode(ENCODING).rstrip("\r\n")


def _cause(error: SutureError, *, numbered: bool) -> str:
    return error.cause if isinstance(error, Refusal) and not numbered else str(error)
