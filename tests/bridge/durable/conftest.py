from tests.bridge.screen.conftest import desk, gm, site

__all__ = ["desk", "gm", "site"]
