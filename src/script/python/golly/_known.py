"""What the module knows of the current layer, so that most reads and writes of cells need no answer."""

from __future__ import annotations

from typing import Any

from . import _pipe

TILE_BITS = 5
MAX_TILES = 100_000
FAR = 1 << 60

# The states of squares of cells that have been fetched, row by row.
tiles: dict[tuple[int, int], bytearray] = {}
# The number of states, and the least and the greatest x and y. Empty until it is fetched.
limits: list[int] = []
updates_itself = False


def fetch_limits() -> list[int]:
    states, width, height = _pipe.ask("limits")
    spans = [(-(side // 2), side - side // 2 - 1) if side else (1 - FAR, FAR - 1) for side in (width, height)]
    limits[:] = [states, *spans[0], *spans[1]]
    return limits


def fetch_tile(key: tuple[int, int]) -> bytearray:
    if len(tiles) > MAX_TILES:
        tiles.clear()
    states = _pipe.ask("tile", key[0] << TILE_BITS, key[1] << TILE_BITS, 1 << TILE_BITS)
    tiles[key] = bytearray.fromhex(states) if states else bytearray(1 << 2 * TILE_BITS)
    return tiles[key]


def changed() -> None:
    if updates_itself:
        _pipe.ask("update")


def change_later(name: str, *arguments: Any) -> None:
    """For a call that changes only cells, and has nothing to say."""
    tiles.clear()
    _pipe.send(name, *arguments)
    changed()


def change(name: str, *arguments: Any) -> Any:
    """For a call that may change anything, or fail."""
    tiles.clear()
    limits.clear()
    answer = _pipe.ask(name, *arguments)
    changed()
    return answer
