"""The command language: from lines of text to commands performed on a campaign.

A line goes through four stages:

1. `words` divides it into words, as a shell does.
2. `terms` says what a run of words can mean: a patient, a duration, a damage type.
3. `syntax` finds the one way to read all the words as the terms that the command takes.
4. `interpreter` lists the commands, and performs one with the arguments that were read.

`manual` is what `help` says.

The palette's line is no command: it has no verb and no patient, and its words may be cut short. `hit_line`
reads it, from the same words and the same vocabulary, and `said_hits` previews or deals what was read.
"""
