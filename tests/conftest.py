import pytest
import structlog

pytest_plugins = ["tests.foundry_double.fixtures"]


@pytest.fixture(autouse=True)
def _own_logging():
    """The `suture` command logs to the standard error of its day, which pytest closes after each test."""
    yield
    structlog.reset_defaults()
