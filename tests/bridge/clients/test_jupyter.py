"""Installing the kernel, what it draws, and how it fails."""

import asyncio
import json
import os
import sys
import threading
from pathlib import Path
from unittest.mock import patch
from xml.etree import ElementTree

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient

from suture_bridge.clients.outputs import as_record
from suture_bridge.clients.pages import bundle
from suture_engine.model.errors import SutureError
from suture_kernel.kernel import Kernel
from suture_kernel.protocol.odds import OddsResult
from suture_kernel.protocol.requests import Execute
from tests.command import run_suture
from tests.notebook import install_kernel, notebook

EXAMPLE = Path(__file__).parents[3] / "examples" / "first-fight.ipynb"
SVG = "{http://www.w3.org/2000/svg}"


def install(home, *options, **environment):
    with patch.dict(os.environ, JUPYTER_DATA_DIR=str(home), **environment):
        return run_suture("jupyter", "install", *options)


def heights(svg):
    """Each curve's points, upwards from its first."""
    curves = [line.get("points").split() for line in ElementTree.fromstring(svg).iter(f"{SVG}polyline")]
    ys = [[float(point.split(",")[1]) for point in curve] for curve in curves]
    return [[curve[0] - y for y in curve] for curve in ys]


def test_only_a_typed_data_folder_is_remembered(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    spec = tmp_path / "kernels" / "suture" / "kernel.json"
    install(tmp_path, SUTURE_DATA="passing")
    assert json.loads(spec.read_text())["env"] == {}
    install(tmp_path, "--data", "games")
    assert json.loads(spec.read_text())["env"] == {"SUTURE_DATA": str(tmp_path / "games")}


def test_sys_prefix_installs_into_the_environment(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "venv"))
    install(tmp_path / "home", "--sys-prefix")
    assert list(tmp_path.rglob("kernel.json")) == [tmp_path / "venv/share/jupyter/kernels/suture/kernel.json"]


def test_without_the_extra_it_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "ipykernel", None)
    result = install(tmp_path)
    assert (result.returncode, list(tmp_path.iterdir())) == (1, [])
    assert 'pip install ".[jupyter]"' in result.stderr


def test_odds_are_drawn_to_scale_and_an_estimate_is_labelled():
    series = [
        {"label": "Untreated", "treatment": None, "dead": [0, 0.5, 1], "exact": True, "error": 0},
        {"label": "Stitch", "treatment": "stitch", "dead": [0, 0.25, 0.25], "exact": False, "error": 0.02},
    ]
    series = [{**each, "down": [0, 1, 1]} for each in series]
    odds = {
        "id": "ann",
        "name": "Ann",
        "unit": "round",
        "steps": 3,
        "assumptions": ["A d20."],
        "series": series,
    }
    drawn = bundle(as_record({**odds, "dead": None, "estimate": 0.25, "error": 0.02}, OddsResult))
    untreated, stitched = heights(drawn["image/svg+xml"])
    assert [height / untreated[-1] for height in untreated + stitched] == [0, 0.5, 1, 0, 0.25, 0.25]
    assert all(
        text in drawn["text/html"] for text in ("An estimate: 25% ± 2%", "100% dead within 3", "A d20.")
    )


def test_where_death_is_left_to_the_gm_the_plot_is_of_going_down(daemon, runner):
    outputs = []
    runner.run("rules wound-tables\ndice 8\nhit Ann 6 slash\nodds Ann rounds=3", outputs.append)
    drawn = bundle(outputs[-1])
    assert "Ann: chance of going down" in drawn["image/svg+xml"]
    assert "0% dead within 3 rounds, and 100% down or dead" in drawn["text/html"]


async def test_cells_draw_charts_and_plots_in_which_names_stay_text(daemon):
    name = '"Bo <i>&"'
    async with notebook(daemon.data) as book:
        cell = await book.run(
            f"add {name} hp=20\nshow {name}\nhit {name} 10 pierce\nheal {name} 5\nshow {name}"
        )
        odds = await book.run(f"odds {name} rounds=10")
        idle_dice = await book.run("dice 4")
    assert all(text in cell.html for text in ("Bo &lt;i&gt;&amp;", "15/20 HP", "Bleeding 2", "<summary"))
    assert "<i>" not in cell.html + odds.html
    assert "Bo <i>&: 15/20 HP" in cell.text
    ((start, hit, healed),) = heights(*cell.data("image/svg+xml"))
    assert (start, hit) == (0, 2 * healed)
    assert healed < 0
    assert len(heights(*odds.data("image/svg+xml"))[0]) == 10
    assert "only to the end of their cell" in idle_dice.text


async def test_the_kernel_outlives_an_interrupt_and_an_absent_daemon(daemon, monkeypatch):
    arrived, released, commit = threading.Event(), threading.Event(), Kernel.commit

    def stalled(kernel, command_id, request, *others, **options):
        if isinstance(request, Execute):
            arrived.set()
            released.wait(30)
        return commit(kernel, command_id, request, *others, **options)

    monkeypatch.setattr(Kernel, "commit", stalled)
    async with notebook(daemon.data) as book:
        await book.manager.interrupt_kernel()
        await book.run("campaign")
        running = asyncio.create_task(book.attempt("hit Ann 3"))
        assert await asyncio.to_thread(arrived.wait, 30)
        await book.manager.interrupt_kernel()
        interrupted = (await running).reply
        released.set()
        assert interrupted["ename"] == "Interrupted"
        assert "may or may not have been applied" in interrupted["evalue"]
        assert "not applied a second time" in (await book.run("hit Ann 3")).text

        daemon.stop()
        assert "Start `suture`" in (await book.attempt("hit Ann 1")).reply["evalue"]
        daemon.start()
        assert "Ann: 11/14 HP" in (await book.run("show Ann")).text
        refused = await book.attempt("help\n\nhit Ann lots")
        assert refused.reply["evalue"].startswith("line 3: Damage must be")
        assert refused.reply["traceback"][1].strip() == "hit Ann lots"


async def test_the_example_plays_twice_and_leaves_the_real_campaign_alone(daemon, tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    specs = install_kernel(tmp_path, daemon.data)
    book = nbformat.read(EXAMPLE, 4)
    nbformat.validate(book)
    book.cells += nbformat.read(EXAMPLE, 4).cells
    manager = AsyncKernelManager(kernel_name=book.metadata.kernelspec.name, kernel_spec_manager=specs)
    await NotebookClient(book, km=manager, timeout=60).async_execute(cleanup_kc=True)
    drawn = [output.data for cell in book.cells for output in cell.get("outputs", ()) if "data" in output]
    plots = [ElementTree.fromstring(each["image/svg+xml"]) for each in drawn if "image/svg+xml" in each]
    assert {plot.get("aria-label") for plot in plots} == {"Mira: HP history", "Mira: chance of death"}
    assert sum("Mira: 2/14 HP" in each["text/plain"] for each in drawn) == 2
    with pytest.raises(SutureError, match="Unknown patient"):
        daemon.hp("Mira")
