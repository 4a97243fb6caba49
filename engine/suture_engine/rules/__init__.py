"""The contract for a rule set, and what rule sets share."""
