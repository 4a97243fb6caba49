"""Sets up whatever is missing, then builds the wheel, the module and the program into dist/. See --help."""

import sys

from environment import BIN, ROOT, install_suture, provide_freezing_tools, run

install_suture("[dev]")
provide_freezing_tools()
run(BIN / "python", ROOT / "scripts" / "artifacts.py", *sys.argv[1:], cwd=None)
