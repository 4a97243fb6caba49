"""How many patients a campaign may hold."""

import sqlite3

from suture_engine.core.errors import Refused

MOST_PATIENTS = 100_000


def check_room_for_patient(database: sqlite3.Connection) -> None:
    # The highest rowid costs nothing and is never below the count, which takes a scan.
    if (database.execute("SELECT max(rowid) FROM records").fetchone()[0] or 0) < MOST_PATIENTS:
        return
    if database.execute("SELECT count(name) FROM records").fetchone()[0] >= MOST_PATIENTS:
        raise Refused(f"A campaign may have at most {MOST_PATIENTS:,} patients. Start another.")
