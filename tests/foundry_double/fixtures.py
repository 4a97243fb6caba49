import pytest
from playwright.async_api import async_playwright

from .chromium import launch_chromium


@pytest.fixture(scope="session")
async def browser():
    async with async_playwright() as playwright:
        chromium = await launch_chromium(playwright)
        yield chromium
        await chromium.close()
