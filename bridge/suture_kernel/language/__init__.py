"""The command language: the same in files, on the wire and on a terminal."""
