"""Every message that is sent, each declared once.

A message is an attrs record under `@message("its_wire_name")`. A request also names its reply, as in
`class Chart(CampaignRequest[ChartReply])`, or None if the reply has no fields of its own. All else follows
from that declaration: `strict.py` reads a client's frame into the record, mypy checks that the handler
returns the reply, and `scripts/generate_protocol.py` writes the TypeScript types and docs/messages.md.

    wire.py        the frame around every message, and what all replies share
    connection.py  connecting, the lease, rolls asked of a person, and the broadcasts
    requests.py    what the module asks of a campaign in play
    syncing.py     what it tells of Foundry, and asks to write there
    odds.py        odds, as replies hold them
    attacks.py     what attacks carry, and cures
    hit_lines.py   a hit typed as it is said
    lookups.py     what consoles, notebooks and the journal's page look up
    house_rules.py a campaign's own house rules
    players.py     what the lease holder asks for a player
    practice.py    the practice table
    screen.py      what the GM screen asks of the daemon as a whole

Classes can be renamed freely. Wire names and fields cannot: tests/bridge/kernel/pinned_names.txt holds them.
"""
