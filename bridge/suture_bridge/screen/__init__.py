"""The GM screen: a page that the daemon serves to its own computer, and what that page may ask."""
