"""Registering the kernel with Jupyter."""

import json
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from suture_engine.model.errors import SutureError

from .. import single_file


def install_kernel(data: Path | None, *, sys_prefix: bool) -> str:
    """Returns the folder that it was put in."""
    if single_file.IN_USE:
        raise SutureError(
            "Notebooks need Python, which this program cannot lend to Jupyter. Download the .whl file of the "
            'same release, and in the Python that has Jupyter run: pip install "FILE.whl[jupyter]", then: '
            "suture jupyter install. The notebooks will find this program while it is running."
        )
    if find_spec("ipykernel") is None:
        raise SutureError(
            "Notebooks need Suture's `jupyter` extra. Install Suture again as you did before, with [jupyter] "
            'after its name or folder, like: pip install ".[jupyter]"'
        )
    from jupyter_client.kernelspec import KernelSpecManager

    spec = {
        "argv": [sys.executable, "-m", f"{__package__}.jupyter_kernel", "-f", "{connection_file}"],
        "display_name": "Suture",
        "language": "suture",
        # Jupyter reads these values as templates.
        "env": {"SUTURE_DATA": str(data.absolute()).replace("$", "$$")} if data else {},
    }
    with tempfile.TemporaryDirectory() as scratch:
        # Its mode is copied, and the scratch folder's own would shut out the computer's other users.
        folder = Path(scratch, "suture")
        folder.mkdir()
        (folder / "kernel.json").write_text(json.dumps(spec, indent=2), encoding="utf-8")
        try:
            return KernelSpecManager().install_kernel_spec(
                str(folder), "suture", user=not sys_prefix, prefix=sys.prefix if sys_prefix else None
            )
        except OSError as error:
            raise SutureError(f"The kernel cannot be installed: {error}.") from error
