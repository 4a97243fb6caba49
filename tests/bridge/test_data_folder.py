import json
from pathlib import Path

import pytest

from suture_bridge.data_folder import write_private_json


def hold_open(monkeypatch, refusals):
    """As Windows answers while another program is reading the file."""
    replace, left = Path.replace, iter(range(refusals))

    def refusing(draft, target):
        if next(left, None) is not None:
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", refusing)


def test_a_file_that_is_being_read_is_replaced_once_it_is_let_go(tmp_path, monkeypatch):
    file = tmp_path / "connection.json"
    write_private_json(file, "old")
    hold_open(monkeypatch, 3)
    write_private_json(file, "new")
    assert (json.loads(file.read_bytes()), list(tmp_path.iterdir())) == ("new", [file])


def test_a_file_that_is_never_let_go_is_kept_and_no_draft_is_left(tmp_path, monkeypatch):
    file = tmp_path / "connection.json"
    write_private_json(file, "old")
    hold_open(monkeypatch, 1000)
    with pytest.raises(PermissionError):
        write_private_json(file, "new")
    assert (json.loads(file.read_bytes()), list(tmp_path.iterdir())) == ("old", [file])
