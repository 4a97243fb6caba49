"""What the GM screen calls each campaign.

Foundry gives a campaign a name such as `tomb-x7Kq2mPa`, which the GM never chose. So the screen shows the
title of its world, and adds that name only to tell two of one title apart.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from suture_engine.model.names import fold
from suture_kernel.protocol.screen import Backup
from suture_kernel.storage.copies import title_in, title_in_copy

from ..data_folder import PRACTICE, backups_folder, campaign_file

PRACTICE_TITLE = "Practice table"


def titles_of(data: Path, names: Iterable[str], backups: Sequence[Backup]) -> dict[str, str]:
    """By name. One that is left only in `backups`, which are newest first, has the title that it last had."""
    found = {name: title_in(campaign_file(data, name)) or name for name in names}
    for backup in backups:
        if backup.campaign and backup.campaign not in found:
            found[backup.campaign] = title_in_copy(backups_folder(data) / backup.file) or backup.campaign
    uses = Counter(map(fold, (PRACTICE_TITLE, *found.values())))
    titles = {
        name: f"{title} ({name})" if uses[fold(title)] > 1 and title != name else title
        for name, title in found.items()
    }
    return titles | {PRACTICE: PRACTICE_TITLE}
