"""Will they live? Answered by running the real rules over every way that the dice can fall.

A `Question` names a patient, a cast of people whose fate bears on theirs, and a number of periods (rounds,
hours or the like). A *world* is one state of the whole cast, and a *move* is one thing that the game does to
a world: a try at a treatment, someone's turn, or some time passing.

- `branching.py` runs one move once for each outcome that its rules can tell apart, with the chance of each.
- `worlds.py` numbers the worlds that result, so that equal ones merge, and remembers each move's outcomes.
- `forecast.py` carries the chance of every world through the moves of each period. That is exact until its
  budget of work runs out, and sampled from there on.

`success.py` uses the same dice for a smaller question: the chance that one treatment works.

Nothing here knows a rule, so house rules and new rule sets have odds with no more work.
"""
