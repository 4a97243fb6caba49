"""Format 1: what it stored, and how that becomes a campaign of today's format."""
