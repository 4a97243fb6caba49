"""The engine's tests run on the engine alone. The source's own layers are held by import-linter."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]
OUTSIDE_THE_ENGINE = {"suture_kernel", "suture_bridge", "sqlite3"}


def imported(file):
    """The dotted name of all that a file imports, wherever in it, and of its pytest plugins."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        match node:
            case ast.Import(names):
                yield from (each.name for each in names)
            case ast.ImportFrom(module, names, level):
                package = file.relative_to(ROOT).parts[:-level] if level else ()
                yield from (".".join(filter(None, (*package, module, each.name))) for each in names)
            case ast.Assign([ast.Name("pytest_plugins")], plugins):
                yield from ast.literal_eval(plugins)


def files_run_by(name):
    """The checkout's helpers that importing it runs, each package on the way included."""
    parts = name.split(".")
    paths = [ROOT.joinpath(*parts[: length + 1]) for length in range(len(parts))]
    return [
        file for path in paths for file in (path / "__init__.py", path.with_suffix(".py")) if file.exists()
    ]


def ways_out_of_the_engine(*files):
    """Each import of the kernel, the bridge or SQLite that those files make, themselves or by a helper."""
    waiting, seen, found = list(files), set(files), set()
    while waiting:
        file = waiting.pop()
        for name in imported(file):
            if (top := name.partition(".")[0]) in OUTSIDE_THE_ENGINE:
                found.add((file.relative_to(ROOT).as_posix(), top))
            helpers = set(files_run_by(name)) - seen
            seen |= helpers
            waiting += helpers
    return found


def test_no_test_of_the_engine_imports_the_kernel_the_bridge_or_sqlite():
    files = list((ROOT / "tests" / "engine").rglob("*.py"))
    assert files
    assert ways_out_of_the_engine(ROOT / "tests" / "conftest.py", *files) == set()


def test_an_import_by_a_helper_is_found():
    found = ways_out_of_the_engine(ROOT / "tests" / "bridge" / "conftest.py")
    assert ("tests/playing.py", "suture_kernel") in found
