"""House rules: a GM's own values, laid over the rule sets' tables.

A GM writes TOML with the same keys as a rule set's tables.toml, under that rule set's id. overlay.py reads it
over the shipped tables, names every mistake at once, and keeps only what differs, as JSON. That *overlay* is
what a campaign stores, and `with_house_rules` makes a rule set of it again. changes.py finds the differences.

The layers, from the bottom: the shipped tables, a preset (presets.py), the overlay of the file that all
campaigns share, and one campaign's *own rules*, which are stored as they were typed (`with_own_rules`).
importing.py writes a table from elsewhere into that text.

A GM can also edit either text in a form, and the text stays the only thing that is stored. places.py lays
it beside the tables' records, labels.py gives those their words, and form.py fills in one page of them.
form_edits.py turns what is typed into edits of the text, which statements.py makes.
"""
