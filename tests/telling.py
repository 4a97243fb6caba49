"""What the engine's test table and the kernel's have in common."""

import pytest


def no_dice(request):
    pytest.fail(f"A {request.dice} was rolled that the test did not supply ({request.purpose}).")


class ToldLines:
    """What some commands told. A line has `name`, `kind`, `text` and `reason`."""

    def __init__(self, lines):
        self.lines = lines
        self.kinds = [line["kind"] for line in lines]
        self.texts = [line["text"] for line in lines]

    def line(self, kind):
        """The only line of that kind."""
        found = [line for line in self.lines if line["kind"] == kind]
        assert len(found) == 1, f"Expected one {kind!r} line among {self.kinds}"
        return found[0]

    def why(self, kind):
        return " ".join(self.line(kind)["reason"]["steps"])

    def assumption(self, kind):
        return self.line(kind)["reason"]["assumption"]
