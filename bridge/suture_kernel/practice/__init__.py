"""The practice table: patients who have no sheet in Foundry, and advice on what to try with them."""
