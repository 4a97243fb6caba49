"""A GM's own values, laid over a rule set's tables."""
