"""A campaign as a protocol. It has no sockets, threads, subprocesses or event loop: a driver supplies those.

A request goes down these layers, and each imports only those beneath it:

    local.py         the driver for `suture run` and the tests (the daemon's is in `suture_bridge.server`)
    session.py       one client: a frame in, effects out
    kernel.py        one campaign's file: a request as one transaction, at most once
    lease.py         which browser tab may write to Foundry
    handlers/        what each request does, and the table that finds its handler
    odds_answers.py  the odds, which are worked out after the transaction
    protocol/        every message, and the frame around it
    language/        the command language
    practice/        the practice table's patients, and its advice on what to try next
    gm_actions/      what the GM does that takes more than one command
    views/           charts, cards and summaries, for each viewer
    foundry_sync/    keeping in step with Foundry's sheets, trackers and clock
    history/         performing commands, undo and replay
    storage/         SQLite, and all the SQL
"""
