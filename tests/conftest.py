import os
import sys

import pytest

pytest_plugins = ["tests.foundry_double.fixtures"]

# Many containers turn bytecode files off. Each of the hundreds of processes that the tests start would then
# compile Suture afresh, which no user's does.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks the tests that need a browser, and puts the long files first.

    Workers take whole files in this order. The many short ones come last, so all workers finish together.
    """
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
    long = {item.path for item in items if any(map(item.get_closest_marker, ("browser", "slow")))}
    items.sort(key=lambda item: item.path not in long)
