"""Running cells on a live campaign, each at most once. The console and the notebook share this.

A cell goes to the daemon under a command id, and the daemon applies an id only once. From when a cell that
could change something is sent until its reply comes, it is *in doubt*. Three things end the doubt:

- The reply. If the daemon goes away first, the same id is sent again for a few seconds, in case it restarts.
- After Ctrl+C, withdrawing the id: the daemon says whether it was applied, and if not, it never will be.
- Failing both, the next cell withdraws it first. If it was applied, and that cell is the same one again, the
  person is taken to be retrying, and it is not applied twice.
"""

import itertools
import time
import uuid
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from attrs import evolve, frozen

from suture_engine.model.errors import SutureError
from suture_engine.model.names import quote
from suture_kernel.protocol.lookups import HpChange, HpChanges

from .campaigns import CampaignChoice
from .cells import Cell, read_cell
from .link import PATIENCE_SECONDS, Channel, DaemonAbsent, Link, Refusal, Reply
from .outputs import Emit, Note, Shown, as_record, played, results_of
from .reference import Reference

RESTART_SECONDS = 5.0
WITHDRAWAL_SECONDS = 2.0
IN_DOUBT = "may or may not have been applied. Whatever you run next says which, and it is safe to run again."


class Interrupted(SutureError):
    ename = "Interrupted"


@frozen
class Sent:
    """A cell on its way to a campaign."""

    command_id: str
    campaign: str
    cell: Cell

    @property
    def title(self) -> str:
        return quote(" ".join(self.cell.changes[0]))


class CellRunner:
    def __init__(self, data: Path) -> None:
        self.link = Link(data)
        self.campaign = CampaignChoice(self.link)
        self.reference = Reference(self.link, self.campaign)
        self.id = uuid.uuid4().hex
        """Starts each of its command ids."""
        self._numbers = itertools.count(1)
        self._in_doubt: Sent | None = None
        self._applied = False
        """Whether the cell being run is known to have changed the campaign."""
        self._notices: Sequence[str] = ()

    def run(self, code: str, emit: Emit) -> None:
        """Raises a `SutureError`, also on an interrupt. Unless that says otherwise, nothing has changed."""
        earlier, self._applied = self._in_doubt, False
        try:
            self._run(read_cell(code), emit)
        except KeyboardInterrupt:
            raise Interrupted(self._after_interrupt(earlier, emit)) from None

    def show_notices(self, notices: Sequence[str], emit: Emit) -> None:
        """The daemon repeats a notice to every connection, and once is enough."""
        heard, self._notices = self._notices, list(notices)
        for notice in notices:
            if notice not in heard:
                emit(Note(notice, warning=True))

    def _run(self, cell: Cell, emit: Emit) -> None:
        for line in cell.lines_of("campaign"):
            try:
                self.campaign.obey(line.arguments, emit)
            except DaemonAbsent:
                raise
            except SutureError as error:
                raise Refusal(error.ename, str(error), line.number) from error
        if cell.commands:
            self._play(cell, self.campaign.attach(emit), emit)
        for line in cell.lines_of("help"):
            emit(self.reference.help(" ".join(line.arguments)))

    def _play(self, cell: Cell, campaign: str, emit: Emit) -> None:
        earlier = self._in_doubt
        was_applied = earlier and self._settle(earlier, emit)
        if earlier and was_applied and (earlier.campaign, earlier.cell.changes) == (campaign, cell.changes):
            emit(Note("It was not applied a second time. To repeat it, run it once more.", warning=True))
            return
        reply = self._send(Sent(f"{self.id}-{next(self._numbers)}", campaign, cell), emit)
        self._applied, self._in_doubt = "steps" in reply, None
        if steps := played(reply):
            emit(steps)
        elif cell.changes and not reply["results"]:
            emit(Note("Done." if self._applied else "There was nothing to change."))
        for place, result in enumerate(results_of(reply)):
            if isinstance(result, Shown) and len(reply["results"]) - place <= cell.final_readings:
                result = evolve(result, hp_changes=self._hp_changes(campaign, result.values["id"]))
            emit(result)

    def _send(self, sent: Sent, emit: Emit) -> Reply:
        deadline = 0.0

        def execute(channel: Channel) -> Reply:
            self._in_doubt = sent if sent.cell.changes else None
            try:
                return channel.execute(sent.command_id, sent.cell.code)
            except Refusal:
                self._in_doubt = None
                raise
            finally:
                self.show_notices(channel.notices, emit)

        def wait_for_restart(error: SutureError) -> None:
            nonlocal deadline
            if not isinstance(error, DaemonAbsent):
                raise error
            if self._in_doubt is None:
                raise DaemonAbsent(f"{error} Nothing was changed.")
            deadline = deadline or time.monotonic() + RESTART_SECONDS
            if time.monotonic() > deadline:
                raise DaemonAbsent(f"Suture stopped before it answered, so this {IN_DOUBT}")

        return self.link.keep_trying(sent.campaign, execute, wait_for_restart)

    def _settle(self, earlier: Sent, emit: Emit) -> bool:
        """Says, and returns, whether it was applied."""
        try:
            reply = self._withdraw(earlier, PATIENCE_SECONDS)
        except Refusal as refusal:
            # Its campaign is gone or damaged, which must not bar the others for good.
            self._in_doubt = None
            raise SutureError(f"Nobody can tell whether {earlier.title} was applied. {refusal}") from refusal
        verdict = "was applied" if reply["applied"] else "was not applied"
        emit(Note(f"What was left in doubt, starting {earlier.title}, {verdict}.", warning=True))
        return _show_applied(reply, emit)

    def _withdraw(self, sent: Sent, patience: float) -> Reply:
        """Asks whether it has been applied. If not, it now never will be."""
        with self.link.open(sent.campaign, patience=patience) as channel:
            reply = channel.ask("withdraw_request", command_id=sent.command_id)
            self._in_doubt = None
        return reply

    def _after_interrupt(self, earlier: Sent | None, emit: Emit) -> str:
        if (sent := self._in_doubt) and sent is not earlier:
            try:
                reply = self._withdraw(sent, WITHDRAWAL_SECONDS)
            except (SutureError, KeyboardInterrupt):
                self._in_doubt = sent
                return f"Interrupted while Suture was not answering, so this {IN_DOUBT}"
            self._applied = _show_applied(reply, emit)
        if self._applied:
            return "Interrupted, but it had already been applied. `undo` takes it back, a line at a time."
        return "Interrupted. Nothing was changed."

    def _hp_changes(self, campaign: str, patient: str) -> list[HpChange]:
        # The cell has been applied by now, so a failure here must not read as its own.
        with suppress(SutureError), self.link.open(campaign) as channel:
            return as_record(channel.ask("hp_history_request", patient=patient), HpChanges).changes
        return []


def _show_applied(withdrawal: Reply, emit: Emit) -> bool:
    """Emits what the cell did, and returns whether it was applied at all."""
    if steps := played(withdrawal, "applied_steps"):
        emit(steps)
    return bool(withdrawal["applied"])
