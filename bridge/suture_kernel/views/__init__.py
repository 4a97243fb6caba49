"""What people are shown: cards, charts and odds."""
