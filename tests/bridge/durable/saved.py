"""Opening the campaigns that are kept as fixtures, without changing them."""

import shutil
from pathlib import Path

from suture_bridge.backups.upgrading import upgrade
from suture_bridge.data_folder import campaign_file
from suture_kernel.storage.copies import campaign_in
from tests.bridge.journal import table_on

FORMATS = sorted(Path(__file__).parent.glob("format-*"))
FORMAT_1 = FORMATS[0]


def install(saved, data):
    """As the campaign's own file in a data folder."""
    live = campaign_file(data, campaign_in(saved))
    live.parent.mkdir(parents=True, exist_ok=True)
    return shutil.copyfile(saved, live)


def open_saved(saved, data):
    upgrade(data, live := install(saved, data))
    return table_on(live)
