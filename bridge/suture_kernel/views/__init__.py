"""What people are shown: chat cards, charts, the party window and odds.

A view is a typed record, drawn from the campaign when it is asked for. No text is stored, so after an undo
every card and chart shows the history as it now is. `steps.py` sums up one step, and the others build on
that. All that a player may read goes through the one filter in `viewers.py`.
"""
