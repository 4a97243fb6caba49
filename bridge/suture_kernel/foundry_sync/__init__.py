"""Following a Foundry world: its sheets, trackers and clock."""
