#!/usr/bin/env python3
"""Adds up the page's first download, gzipped, and says which crates take the room."""

import argparse
import gzip
import io
import re
from collections import defaultdict
from pathlib import Path

CUSTOM, IMPORTS, CODE, DATA = 0, 2, 10, 11
FUNCTION_NAMES = 1
# What the page asks for before its first frame.
FIRST_FILES = [
    "index.html",
    "*.packed",
    "brotli.wasm",
    "vivarium-player.wasm",
    "vivarium*.js",
    "*.svg",
    "manifest.json",
]
# Their generic code is counted with the crate whose type it was made for.
GENERIC_CRATES = {"core", "alloc", "std", "hashbrown"}


def megabytes(content: bytes) -> float:
    return len(gzip.compress(content, compresslevel=6)) / 1e6


def read_number(stream: io.BytesIO) -> int:
    number, shift = 0, 0
    while True:
        byte = stream.read(1)[0]
        number |= (byte & 0x7F) << shift
        if byte < 0x80:
            return number
        shift += 7


def read_sized(stream: io.BytesIO) -> bytes:
    return stream.read(read_number(stream))


def sections(stream: io.BytesIO) -> list[tuple[int, io.BytesIO]]:
    found = []
    while kind := stream.read(1):
        found.append((kind[0], io.BytesIO(read_sized(stream))))
    return found


def part_of(function: str) -> str:
    """The crate, and for our own also the module."""
    paths = re.findall(r"(?<![\w:])([a-z][a-z0-9_]+)::(\w+)", function)
    crate, module = next((path for path in paths if path[0] not in GENERIC_CRATES), ("std", ""))
    return f"{crate}::{module}" if crate == "vivarium" else str(crate)


def contents_by_part(module: bytes) -> dict[str, list[bytes]]:
    found = sections(io.BytesIO(module[8:]))
    named = next(body for kind, body in found if kind == CUSTOM and read_sized(body) == b"name")
    listing = dict(sections(named))[FUNCTION_NAMES]
    names = {read_number(listing): read_sized(listing).decode() for _ in range(read_number(listing))}
    code = dict(found)[CODE]
    bodies = [read_sized(code) for _ in range(read_number(code))]
    # Imported functions are numbered first, and the page imports nothing else.
    first = read_number(dict(found)[IMPORTS])
    parts = defaultdict(list, {"data: fonts, texts, shaders and tables": [dict(found)[DATA].getvalue()]})
    for index, body in enumerate(bodies, start=first):
        parts[part_of(names.get(index, ""))].append(body)
    return parts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dist", type=Path, help="the folder of the shipped page")
    parser.add_argument("--named", type=Path, help="wasm-bindgen's output, which still has its functions' names")
    parser.add_argument("--rows", type=int, default=30)
    options = parser.parse_args()
    files = {file for pattern in FIRST_FILES for file in options.dist.glob(pattern)}
    print(f"First download: {sum(megabytes(file.read_bytes()) for file in files):.2f} MB gzipped")
    if options.named:
        parts = contents_by_part(options.named.read_bytes())
        sizes = sorted(((megabytes(b"".join(bodies)), part) for part, bodies in parts.items()), reverse=True)
        for size, part in sizes[: options.rows]:
            print(f"{size:5.2f}  {part}")


if __name__ == "__main__":
    main()
