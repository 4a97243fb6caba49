"""The Jupyter kernel. It holds no campaign: each cell goes to the running daemon."""

import signal
from fnmatch import fnmatchcase
from typing import Any

from ipykernel.kernelapp import IPKernelApp
from ipykernel.kernelbase import Kernel

from suture_engine.model.errors import SutureError
from suture_kernel.language.words import numbered_lines
from suture_kernel.protocol.connection import RUNNING_VERSION
from suture_kernel.protocol.odds import OddsResult

from ..data_folder import chosen_data_folder
from ..text_files import printable
from .cell_runner import CellRunner
from .cells import read_cell
from .link import Refusal
from .outputs import Note, Output, Shown, as_text
from .pages import bundle

Content = dict[str, Any]

# History lasts as long as the kernel, so there is only ever one of Jupyter's numbered sessions.
HISTORY_SESSION = 1
IDLE_DICE = (
    "Faces from `dice` last only to the end of their cell. Put that line before the command that rolls."
)


class SutureKernel(Kernel):
    implementation = "suture"
    implementation_version = RUNNING_VERSION
    banner = "Suture. Cells are its command language: `help` lists the commands."
    language_info = {  # noqa: RUF012 (the base class declares it so)
        "name": "suture",
        "version": RUNNING_VERSION,
        "mimetype": "text/x-sh",
        "file_extension": ".suture",
        "codemirror_mode": "shell",
        "pygments_lexer": "shell",
    }

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._runner = CellRunner(chosen_data_folder())
        self._cells: dict[int, str] = {}

    @property
    def kernel_info(self) -> Content:
        # It has no debugger, and subshells would run a campaign's cells out of order.
        return {**super().kernel_info, "supported_features": []}

    def pre_handler_hook(self) -> None:
        """The base class would let an interrupt in anywhere, and that request would get no reply."""

    def post_handler_hook(self) -> None:
        pass

    async def do_execute(
        self, code: str, silent: bool, store_history: bool = True, *_: Any, **__: Any
    ) -> Content:
        if store_history and not silent:
            self._cells[self.execution_count] = code
        outputs: list[Output] = []
        failure = None
        try:
            self._run(code, outputs)
            if read_cell(code).commands[-1:] == ["dice"]:
                outputs.append(Note(IDLE_DICE, warning=True))
        except SutureError as error:
            failure = _error_content(error, code)
        if not silent:
            for output in outputs:
                self._show(output, last=output is outputs[-1])
            if failure:
                self._publish("error", failure)
        outcome = {"status": "error", **failure} if failure else {"status": "ok", "payload": []}
        return {**outcome, "execution_count": self.execution_count, "user_expressions": {}}

    async def do_complete(self, code: str, cursor_pos: int) -> Content:
        found = self._runner.reference.complete(code, cursor_pos)
        types = [
            {"start": found.start, "end": cursor_pos, "text": each.text, "type": each.kind}
            for each in found.matches
        ]
        return {
            "status": "ok",
            "matches": [each.text for each in found.matches],
            "cursor_start": found.start,
            "cursor_end": cursor_pos,
            "metadata": {"_jupyter_types_experimental": types},
        }

    async def do_inspect(self, code: str, cursor_pos: int, *_: Any, **__: Any) -> Content:
        found = self._runner.reference.inspect(code, cursor_pos)
        return {"status": "ok", "found": bool(found), "data": bundle(found) if found else {}, "metadata": {}}

    async def do_is_complete(self, code: str) -> Content:
        """No command runs over two lines, so nothing is ever incomplete."""
        try:
            read_cell(code)
        except SutureError:
            return {"status": "invalid"}
        return {"status": "complete"}

    async def do_history(self, hist_access_type: str, output: bool, *_: Any, **asked: Any) -> Content:
        cells = list(self._cells.items())
        if hist_access_type == "range":
            ours = asked.get("session") in (None, 0, HISTORY_SESSION)
            start, stop = asked.get("start") or 0, asked.get("stop") or self.execution_count + 1
            cells = [(number, code) for number, code in cells if ours and start <= number < stop]
        elif hist_access_type == "search":
            cells = [
                (number, code) for number, code in cells if fnmatchcase(code, asked.get("pattern") or "*")
            ]
            if asked.get("unique"):
                cells = sorted({code: (number, code) for number, code in cells}.values())
        if asked.get("n") is not None:
            cells = cells[max(0, len(cells) - asked["n"]) :]
        history = [(HISTORY_SESSION, number, (code, None) if output else code) for number, code in cells]
        return {"status": "ok", "history": history}

    def _run(self, code: str, outputs: list[Output]) -> None:
        idle_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            self._runner.run(code, outputs.append)
        finally:
            signal.signal(signal.SIGINT, idle_handler)

    def _show(self, output: Output, *, last: bool) -> None:
        if isinstance(output, Note):
            stream = "stderr" if output.warning else "stdout"
            self._publish("stream", {"name": stream, "text": as_text(output) + "\n"})
        elif last and isinstance(output, Shown | OddsResult):
            content = {"data": bundle(output), "metadata": {}, "execution_count": self.execution_count}
            self._publish("execute_result", content)
        else:
            self._publish("display_data", {"data": bundle(output), "metadata": {}})

    def _publish(self, msg_type: str, content: Content) -> None:
        self.send_response(self.iopub_socket, msg_type, content)  # type: ignore[no-untyped-call]


def _error_content(error: SutureError, code: str) -> Content:
    traceback = [printable(str(error))]
    if isinstance(error, Refusal) and error.line:
        line = dict(numbered_lines(code))[error.line]
        traceback += [f"    {printable(line)[:200]}", "Nothing was changed."]
    return {"ename": error.ename, "evalue": traceback[0], "traceback": traceback}


if __name__ == "__main__":
    IPKernelApp.launch_instance(kernel_class=SutureKernel)
