"""The console and the Jupyter kernel: clients of a running daemon."""
