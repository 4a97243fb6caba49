"""Keeping a campaign and a Foundry world in step.

Foundry owns the sheets, the combat tracker and the world's clock, and people change them at any time. The
module says how they stand. This package works out what must have happened, and performs the commands that
bring the campaign into line:

- `sheets.py` takes in a snapshot of an actor, with `following.py`, and says what each sheet is owed.
- `admission.py` makes a patient of it, and `succession.py` follows a creature from one actor to another.
- `hp_sync.py` explains the HP, with `sheet_damage.py`, `temp_hp.py` and `card_buttons.py`.
- `blows.py` says which blow a game system's mark of defeat goes with.
- `kits.py` takes what the rules have spent off the healer's kit.
- `tracker.py` follows a combat forwards and backwards, and `forecast.py` says what its next turn will cost.
- `world_clock.py` follows the world's time, and `system_rests.py` the game system's own rests.
- `catching_up.py` plays what no tab reported. `passages.py` finds that in a snapshot, for `retelling.py`.
- `worlds.py` makes sure that it is the same world as before.

Most requests say how things stand, not what changed. So one that is repeated, late or lost does no harm.
An event that the GM chose not to apply is *waived*: Foundry's numbers stand, and no rule runs.
"""
