"""The kernel's members of the exception family. Each travels in an error reply under its `ename`."""

from suture_engine.model.errors import Refused, SutureError


class MalformedMessage(SutureError):
    ename = "MalformedMessage"


class VersionMismatch(SutureError):
    ename = "VersionMismatch"


class NotAuthorised(SutureError):
    ename = "NotAuthorised"


class PairingFailed(SutureError):
    ename = "PairingFailed"


class UnknownCampaign(SutureError):
    ename = "UnknownCampaign"


class WorldMismatch(SutureError):
    ename = "WorldMismatch"


class NoLease(SutureError):
    ename = "NoLease"


class CommandIdReused(SutureError):
    ename = "CommandIdReused"


class StorageError(SutureError):
    ename = "StorageError"


class UndoBlocked(Refused):
    """Taking an entry out would mean replaying across something that replay never crosses."""

    ename = "UndoBlocked"

    def __init__(self, obstacle: str, patients: set[str], deed: str = "undone") -> None:
        super().__init__(f"That cannot be {deed}: {obstacle} since. Edit the chart instead.")
        self.obstacle, self.patients = obstacle, patients


class LineRefused(SutureError):
    """A line of the command language failed. It goes by the `ename` of its cause."""

    def __init__(self, line: int, cause: SutureError) -> None:
        super().__init__(f"line {line}: {cause}")
        self.line, self.cause, self.ename = line, cause, cause.ename


class FileChanged(Refused):
    ename = "FileChanged"
