import pytest

from suture_kernel.history.campaign import Campaign


@pytest.fixture
def ward(monkeypatch):
    """Call it for the engine's own view of the campaign that was last played."""
    played, perform = [], Campaign.perform

    def noting(campaign, *arguments, **options):
        played.append(campaign)
        return perform(campaign, *arguments, **options)

    monkeypatch.setattr(Campaign, "perform", noting)
    return lambda: played[-1].reader()
