"""What every rule set shares. Nothing here names a rule set or assumes hit points."""
