"""The data that everything else shares: records, commands, events and dice."""
