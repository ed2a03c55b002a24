#!/usr/bin/env python3
"""Times the solver beside CaDiCaL on a plain encoding, and beside rlifesrc, and checks that their verdicts agree.

It needs Debian's cadical, and `cargo install rlifesrc --no-default-features`.
"""

import argparse
import itertools
import json
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

Cell = tuple[int, int]
AROUND = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
SEEDS = range(5)
# A name, the side of a random soup, and how long it runs before its parent is sought.
PARENTS = [("A 28² soup, one back", 28, 1), ("A 12² soup, two back", 12, 2), ("An 8² soup, three back", 8, 3)]
MARGIN = 3
# A name, the period, dx, dy, the width and the height.
BOXES = [
    ("A search for a c/3 ship in 13 x 8", 3, 0, 1, 13, 8),
    ("A search for a c/4 ship in 9 x 7", 4, 0, 1, 9, 7),
    ("Period 3 in 9 x 6", 3, 0, 0, 9, 6),
    ("A search for period 4 in 7 x 7", 4, 0, 0, 7, 7),
]
CADICAL_SATISFIABLE = 10


def timed(command: list[str]) -> tuple[float, subprocess.CompletedProcess[str]]:
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return time.perf_counter() - start, done


def step(cells: set[Cell]) -> set[Cell]:
    def count(x: int, y: int) -> int:
        return sum((x + dx, y + dy) in cells for dx, dy in AROUND)

    near = {(x + dx, y + dy) for x, y in cells for dx, dy in AROUND}
    return {cell for cell in near if count(*cell) == 3 or (count(*cell) == 2 and cell in cells)}


def rule(own: int, around: list[int], following: int) -> Iterator[list[int]]:
    """Life's clauses, for the literals of a cell, its neighbours and its next state."""
    for size, others in [(7, [-following]), (6, [-following, own])]:
        yield from ([*others, *some] for some in itertools.combinations(around, size))
    yield from ([-following, *(-each for each in some)] for some in itertools.combinations(around, 4))
    for size, others in [(3, [following]), (2, [following, -own])]:
        for alive in itertools.combinations(range(8), size):
            yield [*others, *(-each if index in alive else each for index, each in enumerate(around))]


def formula(target: set[Cell], generations: int) -> str:
    """Variable 1 is true, so a known cell is the literal 1 or -1."""
    xs, ys = zip(*target, strict=True)

    def area(margin: int) -> Iterator[Cell]:
        columns, rows = (range(min(values) - margin, max(values) + margin + 1) for values in (xs, ys))
        return itertools.product(columns, rows)

    numbers = itertools.count(2)
    layers = [{cell: next(numbers) for cell in area(MARGIN + age)} for age in range(generations)]
    layers.append(dict.fromkeys(target, 1))
    lines = ["1 0"]
    for age, (before, after) in enumerate(itertools.pairwise(layers)):
        for x, y in area(MARGIN + age + 1):
            around = [before.get((x + dx, y + dy), -1) for dx, dy in AROUND]
            clauses = rule(before.get((x, y), -1), around, after.get((x, y), -1))
            lines += [
                " ".join(str(each) for each in [*clause, 0] if each != -1) for clause in clauses if 1 not in clause
            ]
    return "\n".join([f"p cnf {next(numbers)} {len(lines)}", *lines, ""])


def race_parent(binary: str, side: int, generations: int, seed: int, folder: Path) -> tuple[float, float]:
    generator = random.Random(seed)
    target = {(x, y) for x in range(side) for y in range(side) if generator.random() < 0.4}
    for _ in range(generations):
        target = step(target)
    (folder / "target.lif").write_text("#Life 1.06\n" + "".join(f"{x} {y}\n" for x, y in target))
    (folder / "plain.cnf").write_text(formula(target, generations))
    question = ["parent", str(folder / "target.lif"), f"--generations={generations}", f"--margin={MARGIN}"]
    ours, answer = timed([binary, *question, "--json"])
    theirs, verdict = timed(["cadical", "-q", "-n", str(folder / "plain.cnf")])
    if (json.loads(answer.stdout)["result"] == "found") != (verdict.returncode == CADICAL_SATISFIABLE):
        raise SystemExit(f"the verdicts differ for seed {seed}")
    return ours, theirs


def race_box(binary: str, period: int, dx: int, dy: int, width: int, height: int) -> tuple[float, float]:
    question = ["find", f"--period={period}", f"--dx={dx}", f"--dy={dy}", f"--size={width}x{height}"]
    ours, answer = timed([binary, *question, "--json"])
    theirs, verdict = timed(["rlifesrc", *map(str, (width, height, period, dx, dy))])
    if (json.loads(answer.stdout)["result"] == "found") != ("!" in verdict.stdout):
        raise SystemExit(f"the verdicts differ for {question}")
    return ours, theirs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="a release build of vivarium")
    binary = parser.parse_args().binary
    ratios = []

    def report(name: str, peer: str, runs: list[tuple[float, float]]) -> None:
        ours, theirs = (statistics.geometric_mean(times) for times in zip(*runs, strict=True))
        ratios.append(theirs / ours)
        print(f"| {name} | {ours:.2f} | {theirs:.2f}, {peer} | {ratios[-1]:.1f}× |", flush=True)

    print("| Question | Vivarium | The peer | Against it |")
    print("|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for name, side, generations in PARENTS:
            report(name, "CaDiCaL", [race_parent(binary, side, generations, seed, Path(folder)) for seed in SEEDS])
    for box in BOXES:
        report(box[0], "rlifesrc", [race_box(binary, *box[1:])])
    print(f"\nGeometric mean {statistics.geometric_mean(ratios):.1f}×")


if __name__ == "__main__":
    main()
