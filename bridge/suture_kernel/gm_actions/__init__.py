"""What a GM asks for that takes more than one plain command: a hit, a change to a past one, other rules."""
