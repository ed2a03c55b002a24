"""The pattern files that the benchmarks run, made once in the system's temporary folder."""

import gzip
import tempfile
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

CACHE = Path(tempfile.gettempdir(), "vivarium-benchmarks")
GOLLY_PATTERNS = Path("/usr/share/golly/Patterns")


def splitmix64(state: int) -> Iterator[int]:
    while True:
        state = word = (state + 0x9E3779B97F4A7C15) % 2**64
        for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1):
            word = (word ^ word >> shift) * factor % 2**64
        yield word


def soup(side: int, seed: int, rule: str = "B3/S23") -> bytes:
    """A half-full square. Each random word is 64 cells of a row, with its lowest bit leftmost."""
    words, symbols = splitmix64(seed), str.maketrans("01", "bo")
    rows = ("".join(f"{next(words):064b}"[::-1] for _ in range(side // 64)) for _ in range(side))
    cells = "$".join(rows).translate(symbols) + "!"
    lines = "\n".join(cells[start : start + 70] for start in range(0, len(cells), 70))
    return f"x = {side}, y = {side}, rule = {rule}\n{lines}\n".encode()


def pattern_file(name: str) -> Path:
    """An unpacked file for `soup:SIDE:SEED` with or without `:RULE`, or for a path among Golly's patterns."""
    CACHE.mkdir(exist_ok=True)
    if name.startswith("soup:"):
        _, side, seed, *rule = name.split(":")
        path = CACHE / f"{quote(name, safe='')}.rle"
        if not path.exists():
            path.write_bytes(soup(int(side), int(seed), *rule))
        return path
    path, packed = CACHE / Path(name).name.removesuffix(".gz"), (GOLLY_PATTERNS / name).read_bytes()
    path.write_bytes(gzip.decompress(packed) if name.endswith(".gz") else packed)
    return path
