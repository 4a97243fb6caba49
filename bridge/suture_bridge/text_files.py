"""Reading the files that a GM writes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from suture_engine.model.errors import SutureError

ENCODING = "utf-8-sig"


@contextmanager
def explaining_read_errors(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SutureError(f"Cannot read {file}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        advice = "Save it again, choosing UTF-8 as the encoding."
        raise SutureError(f"{file} is not UTF-8 text. {advice}") from error
