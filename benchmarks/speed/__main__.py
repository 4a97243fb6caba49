"""Run it with: python -m benchmarks.speed [ROW…]"""

import argparse
import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from .crowd import crowd
from .measuring import print_table
from .memory import memory
from .skips import skip
from .turns import large, turn
from .workshop import FULL, SMOKE, Workshop

ROWS = {row.__name__: row for row in (turn, large, skip, crowd, memory)}
BROWSER_TEST = "test_a_bleeding_turn_is_one_update_and_one_line_and_a_quiet_turn_is_neither"


async def measure(names: list[str], shop: Workshop) -> None:
    with print_table() as print_row:
        for name in names:
            async for figure in ROWS[name](shop):
                print_row(figure)
    print(f"Foundry's writes are counted by tests/browser/test_main_job.py::{BROWSER_TEST}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)}; all if none is named")
    parser.add_argument("--smoke", action="store_true", help="tiny sizes, whose figures mean nothing")
    parser.add_argument("--folder", type=Path, help="on the disk to measure; the temporary folder if none")
    options = parser.parse_args()
    for name in set(options.rows) - ROWS.keys():
        parser.error(f"There is no row {name!r}. Choose from: {', '.join(ROWS)}.")
    with TemporaryDirectory(dir=options.folder) as folder:
        shop = Workshop(Path(folder).resolve(), SMOKE if options.smoke else FULL)
        asyncio.run(measure(list(dict.fromkeys(options.rows or ROWS)), shop))


if __name__ == "__main__":
    main()
