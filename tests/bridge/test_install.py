"""Finding Foundry's data folder."""

import json

import pytest

from suture_bridge import install
from suture_engine.model.errors import SutureError


@pytest.fixture
def usual(tmp_path, monkeypatch):
    monkeypatch.delenv("FOUNDRY_VTT_DATA_PATH", raising=False)
    monkeypatch.setattr(install, "usual_foundry_folders", lambda: [tmp_path / "absent", tmp_path / "usual"])
    return tmp_path / "usual"


def foundry(folder, options=None, encoding="utf-8"):
    for part in ("Data", "Config"):
        (folder / part).mkdir(parents=True)
    if options is not None:
        text = options if isinstance(options, str) else json.dumps(options, ensure_ascii=False, indent=2)
        (folder / "Config" / "options.json").write_text(text, encoding=encoding, newline="\r\n")
    return folder


def installed_in(given=None):
    target = install.install_module(given)
    assert (target / "module.json").is_file()
    return target.parents[2]


@pytest.mark.parametrize("options", [None, {}, {"dataPath": None}, {"dataPath": ""}])
def test_a_folder_that_was_never_moved_is_used(usual, options):
    assert foundry(usual, options) == installed_in()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_moved_folder_is_found_though_the_usual_one_still_has_data(usual, tmp_path, encoding):
    moved = foundry(tmp_path / "Jeux de rôle", {"dataPath": str(usual)})
    foundry(usual, {"port": 30000, "dataPath": str(moved)}, encoding)
    assert installed_in() == installed_in(moved) == installed_in(moved / "Data") == moved
    assert list((usual / "Data").iterdir()) == []


def test_foundrys_environment_variable_comes_first(usual, tmp_path, monkeypatch):
    foundry(usual, {"dataPath": str(usual)})
    monkeypatch.setenv("FOUNDRY_VTT_DATA_PATH", str(foundry(tmp_path / "served")))
    assert installed_in() == tmp_path / "served"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"dataPath": "/no/such/drive"}, "is not at .no.such.drive"),
        ({"dataPath": ".."}, "depends on where Foundry starts"),
        ('{\n"dataPath": "D:\\Foundry"}', "mistake in line 2"),
        ({"dataPath": 5}, "does not name"),
        ([], "does not name"),
    ],
)
def test_the_folder_that_was_left_behind_is_never_a_fallback(usual, options, cause):
    foundry(usual, options)
    with pytest.raises(SutureError, match=f"{cause}.*--foundry-data"):
        installed_in()
    assert list((usual / "Data").iterdir()) == []


@pytest.mark.parametrize("moved", [False, True])
def test_the_portable_build_is_found_from_its_folder_or_its_app(tmp_path, moved):
    data = foundry(tmp_path / "elsewhere") if moved else tmp_path / "portable"
    portable = foundry(tmp_path / "portable", {"dataPath": str(data) if moved else ".."})
    (portable / "App").mkdir()
    assert installed_in(portable) == installed_in(portable / "App") == data
