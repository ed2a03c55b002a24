#!/usr/bin/env python3
"""Times the answers of `census` and `identify` that could be slow: ships that go round, crowds, and explosions."""

import argparse
import statistics

from patterns import CACHE
from race import measure

GLIDER = "bo$2bo$3o"
LIGHTWEIGHT = "bo2bo$o$o3bo$4o"


def lattice(side: int) -> str:
    """So many gliders across and down, ten cells apart."""
    rows = "$".join(row * side for row in ["bo8b", "2bo7b", "3o7b"])
    return "8$".join([rows] * side)


# Each a title, a subcommand, a rule and the cells.
QUESTIONS = [
    ("A lightweight spaceship on `:T0,20`", "census", "B3/S23:T0,20", LIGHTWEIGHT),
    ("A glider on `:T230,231`", "census", "B3/S23:T230,231", GLIDER),
    ("10,000 gliders", "census", "B3/S23", lattice(100)),
    ("90,000 gliders", "census", "B3/S23", lattice(300)),
    ("A block under B2/S", "identify", "B2/S", "2o$2o"),
    ("A block under Brian's Brain", "identify", "/2/3", "2o$2o"),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="a release build of vivarium")
    binary = parser.parse_args().binary
    CACHE.mkdir(exist_ok=True)
    path = CACHE / "question.rle"
    for title, subcommand, rule, cells in QUESTIONS:
        path.write_text(f"x = 0, y = 0, rule = {rule}\n{cells}!\n")
        seconds = statistics.median(measure([binary, subcommand, str(path)], {}).seconds for _ in range(3))
        print(f"| {title}, `{subcommand}` | {seconds:.2f} s |")


if __name__ == "__main__":
    main()
