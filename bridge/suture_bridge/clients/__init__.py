"""What each `suture` command does, and the Jupyter kernel."""
