"""The one exception family. Every message is written for a GM and names the cause."""


class SutureError(Exception):
    """Something was asked that cannot be done. Nothing has changed."""

    ename = "SutureError"
    """Its name in an error reply. Programs rely on it, so it stays when the class is renamed."""


class Refused(SutureError):
    """The rules, or a stated limit, forbid it."""

    ename = "Refused"


class UnknownName(Refused):
    """A patient, damage type, treatment or other name matches nothing."""

    ename = "UnknownName"
