"""Times tight loops of calls beside an empty Python loop: vivarium script benches/script_calls.py"""

import random
import time
from collections.abc import Callable

import golly as g

SIDE = 1000
SOUPS = [
    [value for y in range(16) for x in range(16) if random.random() < 0.5 for value in (x, y)] for _ in range(1000)
]


def empty_loop() -> None:
    for _y in range(SIDE):
        for _x in range(SIDE):
            pass


def setcell() -> None:
    for y in range(SIDE):
        for x in range(SIDE):
            g.setcell(x, y, 1)


def getcell() -> None:
    for y in range(SIDE):
        for x in range(SIDE):
            g.getcell(x, y)


def getcells() -> None:
    if len(g.getcells(g.getrect())) != 2 * SIDE * SIDE:
        raise SystemExit("cells are missing")


def soups() -> None:
    for number in range(100_000):
        g.new("")
        g.putcells(SOUPS[number % len(SOUPS)])
        g.run(100)
        g.getpop()


def single_steps() -> None:
    for _ in range(100_000):
        g.run(1)
        g.getpop()


def evolve() -> None:
    for number in range(100_000):
        g.evolve(SOUPS[number % len(SOUPS)], 1)


LOOPS: list[tuple[str, Callable[[], None]]] = [
    ("An empty loop of a million", empty_loop),
    ("A million `setcell`", setcell),
    ("A million `getcell`", getcell),
    ("`getcells` of a million cells", getcells),
    ("100,000 rounds of `new`, `putcells`, `run(100)` and `getpop` on a 16 x 16 soup", soups),
    ("100,000 rounds of `run(1)` and `getpop`", single_steps),
    ("100,000 `evolve` of such a soup by one generation", evolve),
]
for name, loop in LOOPS:
    start = time.perf_counter()
    loop()
    # It waits for all that was sent.
    g.getgen()
    g.show(f"| {name} | {time.perf_counter() - start:.2f} |")
