"""Performing commands, and changing the past.

Everything that changes a record is a command, which `Campaign.perform` has the engine play and writes to the
journal. Undo, redo, Previous Turn, a changed hit and a player's late save are then all one operation,
`Campaign.rewrite`: give some entries another status, command or dice, and play again what depended on them
(`replay.py`). Dice are recorded, so nothing is rolled twice.
"""
