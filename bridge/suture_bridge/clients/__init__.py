"""The ways in that are not Foundry: the `suture` command, the console and notebooks.

`commands` says what each `suture` command does. `run` plays on a scratch campaign in its own process.

The console and the Jupyter kernel hold no campaign. Each gives what was typed, a *cell*, to a `CellRunner`.
That sends it over a `Link` to the running daemon, and emits `outputs`, which are printed as text, or
turned into HTML by `pages`. `reference` gives both their help and completion.
"""
