"""The one exception family. Every message is written for a GM and names the cause."""


class SutureError(Exception):
    """Something was asked that cannot be done. Nothing has changed."""


class Refused(SutureError):
    """The rules, or a stated limit, forbid it."""


class UnknownName(Refused):
    """A patient, damage type, treatment or other name matches nothing."""
