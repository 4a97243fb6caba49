"""The daemon around the rules: storage, the wire protocol, the command language and the CLI."""
