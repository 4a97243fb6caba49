"""Which tab last held the lease. It is on disk so that a tab can tell after the daemon has restarted."""

import sqlite3


def epoch_for(database: sqlite3.Connection, tab: str) -> int:
    """Rises whenever the lease changes hands, so a returning tab learns whether its backlog is stale."""
    epoch: int
    epoch, holder = database.execute("SELECT epoch, tab FROM leases").fetchone() or (0, None)
    if holder == tab:
        return epoch
    database.execute("DELETE FROM leases")
    database.execute("INSERT INTO leases VALUES (?, ?)", (epoch + 1, tab))
    return epoch + 1
