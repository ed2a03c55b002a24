"""Cell lists, and the commands that edit cells."""

from __future__ import annotations

import re
from collections.abc import Sequence

from . import _known, _pipe
from ._known import limits, tiles
from ._pipe import unsent

__all__ = [
    "clear", "copy", "cut", "evolve", "flip", "getcell", "getcells", "getclip", "getrect", "getselrect", "hash", "join",
    "new", "parse", "paste", "putcells", "randfill", "rotate", "select", "setcell", "shrink", "transform",
]  # fmt: skip

Cells = Sequence[int]
BATCH = 3 * 50_000
RUN = re.compile(r"(\d*)([p-y]?[A-X]|[bo.$!p-y])")


def whole(numbers: Cells) -> Cells:
    """Scripts from Python 2 divide with "/", and Golly cuts off the fraction. numpy's integers would overflow."""
    return numbers if set(map(type, numbers)) <= {int} else [int(number) for number in numbers]


def _stride(cells: Cells) -> int:
    return 2 + len(cells) % 2


def _padded(triples: list[int]) -> list[int]:
    return [*triples, 0] if triples and len(triples) % 2 == 0 else triples


def _triples(cells: Cells) -> list[int]:
    # glife's patterns are lists that take an index for a generation.
    cells = list(cells)
    if len(cells) % 2:
        return cells[: len(cells) // 3 * 3]
    return [value for x, y in zip(cells[::2], cells[1::2]) for value in (x, y, 1)]


def _rectangle(rect_list: Cells) -> list[int] | None:
    rect_list = list(rect_list)
    if len(rect_list) not in (0, 4) or min(rect_list[2:], default=1) <= 0:
        raise RuntimeError("a rectangle is [] or [x, y, width, height], with a width and a height above 0")
    return [int(value) for value in rect_list] or None


def transform(cell_list: Cells, x0: int, y0: int, axx: int = 1, axy: int = 0, ayx: int = 0, ayy: int = 1) -> list[int]:
    stride = _stride(cell_list)
    x0, y0, axx, axy, ayx, ayy = whole([x0, y0, axx, axy, ayx, ayy])
    cells = list(whole(cell_list))[: len(cell_list) // stride * stride]
    xs, ys = cells[::stride], cells[1::stride]
    cells[::stride] = [x0 + x * axx + y * axy for x, y in zip(xs, ys)]
    cells[1::stride] = [y0 + x * ayx + y * ayy for x, y in zip(xs, ys)]
    return _padded(cells) if stride == 3 else cells


def join(cell_list1: Cells, cell_list2: Cells) -> list[int]:
    cell_list1, cell_list2 = whole(cell_list1), whole(cell_list2)
    if _stride(cell_list1) == _stride(cell_list2) == 2:
        return [*cell_list1, *cell_list2]
    return _padded(_triples(cell_list1) + _triples(cell_list2))


def parse(string: str, x0: int = 0, y0: int = 0, axx: int = 1, axy: int = 0, ayx: int = 0, ayy: int = 1) -> list[int]:
    if "*" in string:
        rows = [row for row in (re.sub(r"[^.*]", "", line) for line in string.split("\n")) if row]
        string = "$".join(rows).replace(".", "b").replace("*", "o")
    has_states = bool(re.search(r"[.A-X]", string))
    cells: list[int] = []
    x = y = 0
    for count, symbol in RUN.findall(re.sub(r"\s", "", string)):
        length = int(count or 1)
        if symbol == "!":
            break
        if symbol == "$":
            x, y = 0, y + length
            continue
        if symbol not in "b.":
            high = ord(symbol[0]) - ord("o") if len(symbol) == 2 else 0
            state = [24 * high + ord(symbol[-1]) - ord("@") if symbol[-1].isupper() else 1]
            for column in range(x, x + length):
                cells += [column, y, *state] if has_states else [column, y]
        x += length
    return transform(_padded(cells) if has_states else cells, x0, y0, axx, axy, ayx, ayy)


def _outside(x: int, y: int) -> RuntimeError:
    return RuntimeError(f"cell {x}, {y} is outside the grid")


def setcell(x: int, y: int, state: int) -> None:
    x, y, state = int(x), int(y), int(state)
    states, left, right, top, bottom = limits or _known.fetch_limits()
    if not (left <= x <= right and top <= y <= bottom):
        raise _outside(x, y)
    if not 0 <= state < states:
        raise RuntimeError(f"the rule has no state {state}")
    unsent.extend((x, y, state))
    if tiles and (tile := tiles.get((x >> 5, y >> 5))):
        tile[(y & 31) << 5 | x & 31] = state
    if len(unsent) > BATCH:
        _pipe.send_cells()
    if _known.updates_itself:
        _known.changed()


def getcell(x: int, y: int) -> int:
    x, y = int(x), int(y)
    _, left, right, top, bottom = limits or _known.fetch_limits()
    if not (left <= x <= right and top <= y <= bottom):
        raise _outside(x, y)
    key = (x >> 5, y >> 5)
    return (tiles.get(key) or _known.fetch_tile(key))[(y & 31) << 5 | x & 31]


def putcells(
    cell_list: Cells,
    x0: int = 0,
    y0: int = 0,
    axx: int = 1,
    axy: int = 0,
    ayx: int = 0,
    ayy: int = 1,
    mode: str = "or",
) -> None:
    arguments = (whole(cell_list), whole([x0, y0, axx, axy, ayx, ayy]), mode.lower())
    right = (limits or _known.fetch_limits())[2]
    if mode == "or" and len(cell_list) % 2 == 0 and right == limits[4] == _known.FAR - 1:
        _known.change_later("putcells", *arguments)
    else:
        _known.change("putcells", *arguments)


def new(title: str) -> None:
    _known.change_later("new", title)


def getcells(rect_list: Cells) -> list[int]:
    area = _rectangle(rect_list)
    return list(_pipe.ask("getcells", area)) if area else []


def evolve(cell_list: Cells, numgens: int) -> list[int]:
    return list(_pipe.ask("evolve", whole(cell_list), str(int(numgens))))


def hash(rect_list: Cells) -> int:
    return int(_pipe.ask("hash", _rectangle(rect_list)))


def getrect() -> list[int]:
    return [int(value) for value in _pipe.ask("getrect")]


def select(rect_list: Cells) -> None:
    _pipe.ask("select", _rectangle(rect_list))
    _known.changed()


def getselrect() -> list[int]:
    return list(_pipe.ask("getselrect"))


def shrink(remove_if_empty: bool = False) -> None:
    _known.change("shrink", bool(remove_if_empty))


def clear(where: int) -> None:
    _known.change("clear", bool(where))


def flip(direction: int) -> None:
    _known.change("flip", bool(direction))


def rotate(direction: int) -> None:
    _known.change("rotate", bool(direction))


def randfill(percentage: int) -> None:
    _known.change("randfill", int(percentage))


def copy() -> None:
    _pipe.ask("copy")


def cut() -> None:
    copy()
    clear(0)


def paste(x: int, y: int, mode: str) -> None:
    _known.change("paste", int(x), int(y), mode.lower())


def getclip() -> list[int]:
    return list(_pipe.ask("getclip"))
