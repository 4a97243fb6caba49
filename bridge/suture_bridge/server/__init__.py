"""The daemon: sockets, who is let in, and which tab writes to Foundry."""
