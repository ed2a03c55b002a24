#!/usr/bin/env python3
"""Checks and times the families of rule that Golly lacks, against rule tables that emulate them in Golly.

Needs Debian's golly and time packages. The tables are written from each family's definition. Every cell must agree.
"""

import argparse
import itertools
import math
import random
import re
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from race import PEER_SETTINGS, measure

Cells = dict[tuple[int, int], int]
# Golly's order of neighbours.
MOORE = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
CORNERS = [(0, 0), (1, 0), (0, 1), (1, 1)]


def unchanged(cells: Cells, _margin: int = 0) -> Cells:
    return cells


@dataclass
class Family:
    name: str
    rule: str
    states: int
    table: str
    # To Golly's cells, given how far the pattern can spread.
    encode: Callable[[Cells, int], Cells] = unchanged
    decode: Callable[[Cells], Cells] = unchanged
    is_one_row: bool = False


def table(states: int, neighbourhood: str, symmetries: str, lines: Iterable[Iterable[int | range | list[int]]]) -> str:
    """An entry that has several states becomes a variable of its own."""
    variables: dict[str, str] = {}

    def word(place: int, entry: int | range | list[int]) -> str:
        if isinstance(entry, int):
            return str(entry)
        name = f"v{place}_{'_'.join(map(str, entry))}"
        variables[name] = f"var {name}={{{','.join(map(str, entry))}}}"
        return name

    transitions = [",".join(itertools.starmap(word, enumerate(line))) for line in lines]
    settings = [f"n_states:{states}", f"neighborhood:{neighbourhood}", f"symmetries:{symmetries}"]
    return "\n".join(["@RULE Emulated", "@TABLE", *settings, *variables.values(), *transitions, ""])


def counting(states: int, firing: Callable[[int], int], after: Callable[[int, int], int]) -> str:
    """A cell's next state follows from its own, and from how many neighbours are in the state that fires for it."""

    def line(own: int, count: int) -> list[int | list[int]]:
        others = [state for state in range(states) if state != firing(own)]
        return [own, *[firing(own)] * count, *[others] * (8 - count), after(own, count)]

    return table(states, "Moore", "permute", itertools.starmap(line, itertools.product(range(states), range(9))))


def filled(cells: Cells, margin: int, state: Callable[[int, int, int], int]) -> Cells:
    """Every cell of a square around these gets a state, from its place and its own."""
    places = range(-2 * margin - 2, max(max(place) for place in cells) + 2 * margin + 3)
    return {(x, y): state(x, y, cells.get((x, y), 0)) for x in places for y in places}


def even_states(cells: Cells) -> Cells:
    return {place: 1 for place, state in cells.items() if state % 2 == 0}


def margolus(blocks: list[int]) -> Family:
    """Golly's state is 1, and 1 more if the cell is alive, and 2 more for each corner before its own in its block."""

    def lines() -> Iterator[list[int | range]]:
        for block, (corner, (x, y)) in itertools.product(range(16), enumerate(CORNERS)):
            states = {(dx - x, dy - y): 1 + 2 * each + (block >> each & 1) for each, (dx, dy) in enumerate(CORNERS)}
            after = 1 + 2 * (3 - corner) + (blocks[block] >> corner & 1)
            yield [states[0, 0], *(states.get(offset, range(9)) for offset in MOORE), after]

    def encode(cells: Cells, margin: int) -> Cells:
        return filled(cells, margin, lambda x, y, alive: 1 + alive + 2 * CORNERS.index(((x + 1) % 2, (y + 1) % 2)))

    rule = "M" + ",".join(map(str, blocks))
    return Family("Margolus", rule, 2, table(9, "Moore", "none", lines()), encode, even_states)


def alternating() -> Family:
    """Golly's states 1 and 2 are dead and alive in even generations, and 3 and 4 in odd ones."""

    def after(own: int, count: int) -> int:
        is_odd, is_alive = divmod(own - 1, 2)
        lives = count == 3 or count == (2 if is_alive else 6 if is_odd else 3)
        return own and 1 + lives + 2 * (1 - is_odd)

    def encode(cells: Cells, margin: int) -> Cells:
        return filled(cells, margin, lambda _x, _y, alive: 1 + alive)

    emulated = counting(5, lambda own: 2 if own < 3 else 4, after)
    return Family("Alternating", "B3/S23|B36/S23", 2, emulated, encode, even_states)


def hexagonal() -> Family:
    born = ["110000", "110100", "100100"]
    survives = ["101000", "111000", "101010", "001111", "011011"]
    lines = [[own, *map(int, ring), 1] for own, rings in enumerate([born, survives]) for ring in rings]
    emulated = table(2, "hexagonal", "rotate6reflect", [*lines, [1, *[range(2)] * 6, 0]])
    return Family("Isotropic hexagonal", "B2op3m/S2m3-m4opH", 2, emulated)


def weighted() -> Family:
    weights = [2, 3, 1, 3, 2, -1, 2, 3]

    def after(own: int, *around: int) -> int:
        total = own + sum(weight * alive for weight, alive in zip(weights, around, strict=True))
        return max(total, 0) in ([0, 4, 6, 9] if own else [4, 6, 8])

    emulated = table(2, "Moore", "none", ([*all, int(after(*all))] for all in itertools.product((0, 1), repeat=9)))
    rule = "NW3,NN2,NE3,WW2,ME1,EE1,SW-1,SS2,SE3,HI0,RS0,RS4,RS6,RS9,RB4,RB6,RB8"
    return Family("Weighted Life", rule, 2, emulated)


def rule_table() -> Family:
    entries = [0, 0, 1, 2, 0, 2, 2, 2, 2, 0, 2, 2, 2, 1, 0, 2, 2, 2, 2, 0, 0, 0, 0, 0, 1, 2, 2, 1, 2, 0]
    emulated = counting(3, lambda _: 1, lambda own, count: entries[10 * own + count])
    return Family("Rule table", ",".join(map(str, [1, 0, 0, *entries])), 3, emulated)


def one_dimensional(name: str, rule: str, lives: Callable[[list[int]], bool]) -> Family:
    """Of range 2, so each of Golly's cells holds two."""

    def lines() -> Iterator[list[int | range]]:
        for left, middle, right in itertools.product(range(4), repeat=3):
            row = [pair >> bit & 1 for pair in (left, middle, right) for bit in (0, 1)]
            yield [0, middle, right, *[range(4)] * 5, left, lives(row[:5]) + 2 * lives(row[1:])]

    def encode(cells: Cells, _margin: int) -> Cells:
        return {(x // 2, y): cells.get((x & ~1, y), 0) + 2 * cells.get((x | 1, y), 0) for x, y in cells}

    def decode(cells: Cells) -> Cells:
        return {(2 * x + bit, y): 1 for (x, y), pair in cells.items() for bit in (0, 1) if pair >> bit & 1}

    return Family(name, rule, 2, table(4, "Moore", "none", lines()), encode, decode, is_one_row=True)


FAMILIES = [
    margolus([0, 8, 4, 3, 2, 5, 9, 7, 1, 6, 10, 11, 12, 13, 14, 15]),
    alternating(),
    hexagonal(),
    Family("Cyclic", "R1/T3/C3/NM", 3, counting(3, lambda own: (own + 1) % 3, lambda own, n: (own + (n >= 3)) % 3)),
    Family("Vote", "Vote 46789", 2, counting(2, lambda _: 1, lambda own, count: int(own + count in (4, 6, 7, 8, 9)))),
    weighted(),
    rule_table(),
    one_dimensional("1-D binary", "R2,W6A95A65C", lambda row: 0x6A95A65C >> int("".join(map(str, row)), 2) & 1 == 1),
    one_dimensional(
        "1-D totalistic", "1D,R2,C0,M0,S1,S2,B1,B3", lambda row: sum(row) in ((2, 3) if row[2] else (1, 3))
    ),
]


def rle(cells: Cells, rule: str) -> str:
    columns, rows = (range(min(values), max(values) + 1) for values in zip(*cells, strict=True))
    lines = ("".join(".ABCDEFGH"[cells.get((x, y), 0)] for x in columns) + "$" for y in rows)
    body = "\n".join(line[start : start + 70] for line in lines for start in range(0, len(line), 70))
    return f"x = {len(columns)}, y = {len(rows)}, rule = {rule}\n{body}!\n"


def cells_of(text: str) -> Cells:
    body = "".join(line for line in text.splitlines() if not line.startswith(("#", "x"))).split("!")[0]
    cells: Cells = {}
    x = y = 0
    for digits, symbol in re.findall(r"(\d*)(\D)", body):
        count, state = int(digits or 1), ".ABCDEFGH".find(symbol.replace("o", "A"))
        if state > 0:
            cells.update(((x + step, y), state) for step in range(count))
        x, y = (0, y + count) if symbol == "$" else (x + count, y)
    return cells


def at_origin(cells: Cells) -> Cells:
    left, top = (min(values) for values in zip(*cells, strict=True))
    return {(x - left, y - top): state for (x, y), state in cells.items()}


def race(family: Family, binary: str, side: int, generations: int, runs: int, folder: Path) -> tuple[float, float]:
    """The median seconds of Vivarium and of Golly, once their cells are known to agree."""
    generator = random.Random(1)
    width, height = (8 * side, 1) if family.is_one_row else (side, side)
    places = itertools.product(range(width), range(height))
    soup = {place: state for place in places if (state := generator.randrange(family.states))} | {(0, 0): 1}
    generations *= 8 if family.is_one_row else 1
    own, emulated, result = (folder / name for name in ("own.rle", "emulated.rle", "result.rle"))
    own.write_text(rle(soup, family.rule))
    emulated.write_text(rle(family.encode(soup, generations), "Emulated"))
    (folder / "Emulated.rule").write_text(family.table)
    ours = [binary, "run", str(own), "--generations", str(generations), "--threads", "1"]
    golly = ["bgolly", "-M", "4096", "-q", "-q", "-a", "RuleLoader", "-s", f"{folder}/", "-m", str(generations)]
    # Golly takes whole steps, and would run past the end with one that does not divide the generations.
    golly += ["-i", str(math.gcd(generations, 64))]

    measure([*ours, "--output", str(result)], {})
    found = cells_of(result.read_text())
    measure([*golly, "-o", str(result), str(emulated)], PEER_SETTINGS)
    if at_origin(found) != at_origin(family.decode(cells_of(result.read_text()))):
        sys.exit(f"{family.name}: the cells differ from Golly's")
    rounds = [(measure(ours, {}), measure([*golly, str(emulated)], PEER_SETTINGS)) for _ in range(runs)]
    own_seconds, golly_seconds = (statistics.median(each[entrant].seconds for each in rounds) for entrant in (0, 1))
    return own_seconds, golly_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="a release build of vivarium")
    parser.add_argument("--side", type=int, default=512, help="of the soup; a single row is eight times as long")
    parser.add_argument("--generations", type=int, default=256, help="a single row runs eight times as long")
    parser.add_argument("--runs", type=int, default=3, help="the median of this many is reported")
    options = parser.parse_args()
    print("| Family | Vivarium | Golly | Against Golly |")
    print("|---|--:|--:|--:|")
    for family in FAMILIES:
        with tempfile.TemporaryDirectory() as folder:
            ours, golly = race(family, options.binary, options.side, options.generations, options.runs, Path(folder))
        print(f"| {family.name} | {ours:.3f} | {golly:.2f} | {golly / ours:.0f}× |", flush=True)


if __name__ == "__main__":
    main()
