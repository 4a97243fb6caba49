"""How time passes for a patient.

What a bleed has cost is its rate times the rounds that the GM saw pass for that patient while it was open.

The campaign has one clock, in seconds. At any moment a patient is in one of two states:

- **Held**, by a fight. Only that fight's turns charge them (`turns.py`), and the clock does not.
  Someone in two fights is held by the one that they joined last. Someone whose token is gone, or is marked
  defeated, is charged by neither.
- **Free.** They follow the clock, and `played_to` is the time up to which they have been played.

A free patient need not be played each time that the clock moves. `due` is the next time at which something
happens to them. Until then time only runs their timers down, with no dice and no events, and that can be done
whenever they are next read. So a goblin with a scratch costs nothing while a fight goes on elsewhere.

Invariants, between commands:

1. Every free patient's `due` is later than the clock, or None. `move_clock` plays whoever would break this.
2. A free patient whom a working set returns stands at the clock, or ahead of it after a rest of their own.
3. A patient's `fights` are those whose order lists them, and that have had a turn since time was last
   skipped, or have them marked defeated.
4. Time spent held is never played afterwards: someone whom a fight lets go starts again from the clock.

A command says only what was done, never who was affected, and nothing here looks at the journal. So playing a
command again after an undo gives what play would have given.

`turns.py` charges the held, and `clock.py` keeps the free up with the clock. `skips.py` plays what falls
due for them in order, within the limit that `skip_limit.py` foresees. `pass_time.py` has the commands to wait
and rest.
"""
