"""What a GM does that takes more than one command."""
