"""How time passes for patients: by turns, and by the clock."""
