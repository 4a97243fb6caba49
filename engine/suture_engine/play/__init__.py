"""One command, from what a person asked for to its events.

`building` makes a command from names and options. `run.play` plays it on a working set, by handing it to the
function for its kind: here in `patients`, `hits`, `treatments` and `transfers`, or in `suture_engine.time`.
Those check what holds under every rule set, and call the rule set's own rules through a `RuleRunner`.

Nothing is stored here. The caller keeps the working set's changes, or after a refusal drops them. `game` is
one such caller: it keeps a campaign in memory, for the library and for previews.
"""
