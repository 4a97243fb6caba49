"""The campaign as a table meets it: the tracker, the clock, sheets, charts, cards, and who sees what."""
