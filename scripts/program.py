"""Where the single-file program starts."""

import sys
import traceback
from contextlib import suppress

from suture_bridge import single_file


def run_command() -> int | str | None:
    try:
        from suture_bridge.cli import main

        return main()
    except SystemExit as ending:
        return ending.code
    except Exception:
        traceback.print_exc()
        return 1


def hold_window() -> None:
    """A window that was opened by a double click closes with its program, and takes the error with it."""
    print(f'\nTo give Suture options, open a terminal and run: "{sys.executable}" --help', file=sys.stderr)
    print("Press Enter to close this window.", file=sys.stderr, flush=True)
    with suppress(EOFError, KeyboardInterrupt):
        input()


if sys.argv[1:] == [single_file.ODDS_ARGUMENT]:
    from suture_bridge.odds_process import answer_on_pipes

    answer_on_pipes()
elif sys.argv[1:2] == [single_file.UPGRADE_ARGUMENT]:
    from suture_bridge.backups.upgrading import work_from_arguments

    work_from_arguments()
else:
    single_file.restore_environment()
    status = run_command()
    if status and single_file.was_double_clicked():
        hold_window()
    sys.exit(status)
