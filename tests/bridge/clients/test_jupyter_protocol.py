"""Jupyter's own conformance tests."""

import jupyter_kernel_test
import pytest

from tests.bridge.clients.daemon import started
from tests.notebook import install_kernel


@pytest.fixture(scope="module", autouse=True)
def installed(tmp_path_factory):
    home = tmp_path_factory.mktemp("jupyter")
    with started(home / "data") as daemon, pytest.MonkeyPatch.context() as patch:
        daemon.play("add Ann hp=14\nadd Brawn hp=20", "hello, world")
        install_kernel(home, daemon.data)
        for name in ("JUPYTER_DATA_DIR", "JUPYTER_PATH", "IPYTHONDIR"):
            patch.setenv(name, str(home))
        yield


class TestKernel(jupyter_kernel_test.KernelTests):
    kernel_name = language_name = "suture"
    file_extension = ".suture"

    code_hello_world = "campaign"
    code_stderr = "help nonsense"
    code_generate_error = "hit Nobody 3"
    code_inspect_sample = "treat Ann stop-bleeding"
    completion_samples = (
        {"text": "he", "matches": {"heal", "help"}},
        {"text": "show B", "matches": {"Brawn"}},
        {"text": "hit Ann 5 sl", "matches": {"slash"}},
        {"text": "treat Ann st", "matches": {"stop-bleeding", "stitch"}},
    )
    complete_code_samples = ("hit Ann 3", "# nothing\n", 'show "Old Tom"\nnext')
    invalid_code_samples = ('show "Old Tom',)
    code_execute_result = ({"code": "show Ann", "mime": "text/html"}, {"code": "show Brawn"})
    code_display_data = (
        {"code": "hit Ann 1", "mime": "text/html"},
        {"code": "show Ann\nshow Brawn", "mime": "image/svg+xml"},
    )
    code_history_pattern = "show A?n"
    supported_history_operations = ("tail", "range", "search")

    # No command opens a pager or clears a cell's output.
    test_pager = test_clear_output = None


class TestWelcome(jupyter_kernel_test.IopubWelcomeTests):
    kernel_name = "suture"
    support_iopub_welcome = True
