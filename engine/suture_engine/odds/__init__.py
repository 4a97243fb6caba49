"""Will they live? Answered by running the real rules over every way that the dice can fall."""
