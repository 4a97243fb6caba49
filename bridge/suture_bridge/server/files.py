"""The data folder."""

import hashlib
import json
import re
import tempfile
from pathlib import Path

from platformdirs import user_data_path


def default_data_folder() -> Path:
    return user_data_path("suture", appauthor=False)


def campaign_file(data: Path, campaign: str) -> Path:
    """Any name is safe: only its plain letters and its hash reach the path."""
    readable = re.sub(r"[^a-z0-9]+", "-", campaign.lower()).strip("-")[:40] or "campaign"
    return data / "campaigns" / f"{readable}-{hashlib.sha256(campaign.encode()).hexdigest()[:12]}.sqlite"


def write_private_json(path: Path, content: object) -> None:
    """Owner-only from its first byte, and never seen half written."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, delete=False) as file:
        json.dump(content, file)
    Path(file.name).replace(path)
