"""The process that `server/odds_worker.py` starts for each reply with odds in it.

Most odds take less time than loading the rules does, so it imports none of the daemon.
"""

import gc
import sys

import msgpack

from suture_kernel.odds_answers import with_odds
from suture_kernel.storage.codec import default_codec


def answer_on_pipes() -> None:
    waiting = msgpack.unpackb(sys.stdin.buffer.read())
    sys.stdout.buffer.write(msgpack.packb(with_odds(waiting, default_codec())))
    # The daemon waits for the exit, and Python would first search all that was loaded for garbage.
    gc.freeze()


if __name__ == "__main__":
    answer_on_pipes()
