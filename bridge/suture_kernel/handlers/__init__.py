"""What each request does to a campaign, and what it answers.

A handler takes the campaign and a request, inside that request's transaction, and returns the reply's own
fields. Each file here ends with a table from a `msg_type` to its record and its handler.
"""

from . import foundry, play, practice, reading, rules

HANDLERS = {**foundry.HANDLERS, **play.HANDLERS, **rules.HANDLERS, **practice.HANDLERS, **reading.HANDLERS}
