"""The values that everything else is made of. Nothing here knows a rule.

A campaign is a set of frozen `records`. One of the `commands` reads and replaces some of them through a
`working_set`, asks for its `dice`, and leaves `events` that say what happened and why. A rule set describes
itself in a `vocabulary`, and a patient in a `chart`. `names` and `durations` read what people type.
"""
