"""A campaign on disk: its records, and the journal that lets any change be taken back."""
