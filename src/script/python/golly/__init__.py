"""Golly's scripting commands, carried out by Vivarium. docs/scripts.md lists the differences."""

from typing import NoReturn

from .cells import *  # noqa: F403
from .control import *  # noqa: F403
from .window import *  # noqa: F403


def __getattr__(name: str) -> NoReturn:
    raise AttributeError(f"Golly's command {name!r} is not available in Vivarium")
