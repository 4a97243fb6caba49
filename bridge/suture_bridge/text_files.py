"""Text from and to a GM: reading the files that they write, and printing what they have typed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from suture_engine.model.errors import SutureError

ENCODING = "utf-8-sig"
UNPRINTABLE = dict.fromkeys((*range(32), *range(127, 160)), "?")


def printable(text: str) -> str:
    """A name must not be able to drive the terminal."""
    return text.translate(UNPRINTABLE)


@contextmanager
def explaining_read_errors(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SutureError(f"Cannot read {file}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        advice = "Save it again, choosing UTF-8 as the encoding."
        raise SutureError(f"{file} is not UTF-8 text. {advice}") from error
