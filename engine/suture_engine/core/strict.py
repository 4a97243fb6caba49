"""Turning plain data into attrs records without guessing: `"false"` is no boolean and 2.9 no integer."""

from collections.abc import Callable
from enum import Enum
from types import GenericAlias
from typing import Any, get_args, get_origin

from cattrs import BaseValidationError, Converter, transform_error
from cattrs.v import format_exception

EXPECTED: dict[type, str] = {int: "a whole number", str: "text", bool: "true or false"}


class WrongValue(ValueError):
    pass


def strict_converter() -> Converter:
    converter = Converter()
    # By class, because cattrs consults its own lenient hooks for these before any predicate.
    for kind in EXPECTED:
        converter.register_structure_hook(kind, _exactly)
    converter.register_structure_hook_factory(_is_open_tuple, lambda kind: _list_reader(kind, converter))
    return converter


def explain(error: BaseValidationError) -> str:
    """Each mistake with the key that holds it."""
    mistakes = transform_error(error, path="", format_exception=_describe)
    return "; ".join(mistake.replace(" @ .", " at ").removesuffix(" @ ") for mistake in mistakes[:5])


def _exactly(value: object, kind: type) -> object:
    if issubclass(kind, Enum):
        return kind(value)
    if type(value) is not kind:
        raise WrongValue(f"expected {EXPECTED[kind]}")
    return value


def _is_open_tuple(kind: object) -> bool:
    return get_origin(kind) is tuple and get_args(kind)[-1] is ...


def _list_reader(kind: Any, converter: Converter) -> Callable[[object, object], tuple[object, ...]]:
    as_list: Any = GenericAlias(list, get_args(kind)[0])

    def read(value: object, _: object) -> tuple[object, ...]:
        if not isinstance(value, list | tuple):
            raise WrongValue("expected a list")
        return tuple(converter.structure(value, as_list))

    return read


def _describe(error: BaseException, kind: type | None) -> str:
    return str(error) if isinstance(error, WrongValue) else format_exception(error, kind)
