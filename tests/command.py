"""The `suture` command, run in this process."""

import io
from contextlib import redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest.mock import patch

from suture_bridge.cli import main


def run_suture(*arguments, stdin=""):
    with (
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as errors,
        patch("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()))),
        # It would point the log of every later test at this run's stream.
        patch("structlog.configure"),
    ):
        status = main([str(each) for each in arguments])
    return CompletedProcess(arguments, status, out.getvalue(), errors.getvalue())
