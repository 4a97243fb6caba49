"""What a rule set provides, how the core runs it, and what rule sets share.

Start with contract.py, the reference for a rule set, and context.py, what a rule may ask of the world.
runner.py applies a rule set to patients. The rest is there to be used before writing one's own:

    hit_points.py  losing and regaining HP, death, minions, and the game system's own dying rules
    edits.py       refusals, the GM's edits, and overruling a death
    checks.py      a roll against a target number
    periods.py     things that fall due again and again
    nights.py      which nights' sleep count
    nursing.py     who is nursing a patient, and what they may try
    tables.py      reading tables.toml, and a GM's values over it (table_keys.py spells their keys)
"""
