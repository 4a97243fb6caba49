import contextlib

import pytest
from playwright.async_api import async_playwright

from . import LAUNCHERS


@pytest.fixture(scope="session")
async def browser_named():
    """Each browser starts when a test first needs it, and serves the rest of the run."""
    running = {}
    async with async_playwright() as playwright, contextlib.AsyncExitStack() as stack:

        async def named(name):
            if name not in running:
                running[name] = await stack.enter_async_context(await LAUNCHERS[name](playwright))
            return running[name]

        yield named


@pytest.fixture
async def browser(request, browser_named):
    """Chromium, and then Firefox too for a test that is marked `also_in_firefox`."""
    return await browser_named(getattr(request, "param", "chromium"))


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("also_in_firefox"):
        metafunc.parametrize("browser", list(LAUNCHERS), indirect=True)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Firefox takes only a test's first case. The others vary Foundry, and Chromium has run them."""
    first_cases = {}
    for item in list(items):
        in_firefox = hasattr(item, "callspec") and item.callspec.params.get("browser") == "firefox"
        if in_firefox and first_cases.setdefault(item.function, item) is not item:
            items.remove(item)
