"""Builds the Foundry module and the GM screen into the wheel."""

import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildFoundryModule(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError("Building Suture needs Node.js 20 or newer, and npm is not on the PATH.")
        # In a copy, so that a developer's own node_modules keeps its type checker and linter.
        self._scratch = Path(tempfile.mkdtemp(prefix="suture-module-"))
        source = self._scratch / "source"
        shutil.copytree(
            Path(self.root, "foundry-module"), source, ignore=shutil.ignore_patterns("node_modules", "dist")
        )
        subprocess.run(
            [npm, "ci", "--omit=dev", "--ignore-scripts", "--loglevel=error"], cwd=source, check=True
        )
        subprocess.run([npm, "run", "--silent", "build"], cwd=source, check=True)
        build_data["force_include"][str(source / "dist")] = "suture_foundry_module"
        screen = self._scratch / "screen"
        subprocess.run([npm, "run", "--silent", "build-screen", "--", screen], cwd=source, check=True)
        build_data["force_include"][str(screen)] = "suture_gm_screen"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self._scratch)
