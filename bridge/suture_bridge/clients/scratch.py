"""Playing commands on a campaign that is thrown away afterwards."""

from collections.abc import Iterator
from contextlib import closing
from random import Random
from typing import Any

from suture_engine.model.dice import SuppliedFaces, random_faces
from suture_kernel.errors import LineRefused
from suture_kernel.kernel import Kernel
from suture_kernel.language.words import numbered_lines
from suture_kernel.local import ask
from suture_kernel.protocol.requests import Execute


def play_script(code: str, seed: int | None, house_rules: str = "") -> Iterator[dict[str, Any]]:
    """Yields each line's reply, so that what came before a refusal can still be shown."""
    dice = SuppliedFaces(random_faces(Random(seed)))
    with closing(Kernel(None)) as kernel:
        kernel.take_rules(house_rules, dice)
        for number, line in numbered_lines(code):
            try:
                yield ask(kernel, str(number), Execute(line), dice).reply
            except LineRefused as refused:
                raise LineRefused(number, refused.cause) from None
