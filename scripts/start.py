"""Sets Suture up if need be, then runs `suture` with these arguments. With none, it starts the daemon."""

import signal
import subprocess
import sys

from environment import BIN, install_suture

install_suture()
suture = subprocess.Popen([BIN / "suture", *sys.argv[1:]])
# Ctrl+C reaches the daemon too, which must be left to close its files.
signal.signal(signal.SIGINT, signal.SIG_IGN)
signal.signal(signal.SIGTERM, lambda *_: suture.terminate())
sys.exit(suture.wait())
