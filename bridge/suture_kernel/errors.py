"""The bridge's members of the exception family. The class name travels as `ename`."""

from suture_engine.model.errors import Refused, SutureError


class MalformedMessage(SutureError):
    pass


class VersionMismatch(SutureError):
    pass


class NotAuthorised(SutureError):
    pass


class PairingFailed(SutureError):
    pass


class UnknownCampaign(SutureError):
    pass


class WorldMismatch(SutureError):
    pass


class NoLease(SutureError):
    pass


class CommandIdReused(SutureError):
    pass


class StorageError(SutureError):
    pass


class UndoBlocked(Refused):
    """Taking an entry out would mean replaying across something that replay never crosses."""

    def __init__(self, obstacle: str, patients: set[str], deed: str = "undone") -> None:
        super().__init__(f"That cannot be {deed}: {obstacle} since. Edit the chart instead.")
        self.obstacle = obstacle
        self.patients = patients


class LineRefused(SutureError):
    def __init__(self, line: int, cause: SutureError) -> None:
        super().__init__(f"line {line}: {cause}")
        self.line = line
        self.cause = cause
