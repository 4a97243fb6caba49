"""Which tab last held the lease. It is on disk so that a tab can tell after the daemon has restarted."""

import sqlite3


def epoch_for(database: sqlite3.Connection, tab: str) -> int:
    """Rises whenever the lease changes hands, so a returning tab learns whether its backlog is stale."""
    epoch, holder = last_lease(database)
    if holder != tab:
        epoch += 1
        keep_lease(database, epoch, tab)
    return epoch


def last_lease(database: sqlite3.Connection) -> tuple[int, str | None]:
    return database.execute("SELECT epoch, tab FROM leases").fetchone() or (0, None)


def keep_lease(database: sqlite3.Connection, epoch: int, tab: str) -> None:
    database.execute("DELETE FROM leases")
    database.execute("INSERT INTO leases VALUES (?, ?)", (epoch, tab))
