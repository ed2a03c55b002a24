"""The commands that run a pattern, and those for files and layers."""

from __future__ import annotations

import os
import re
import runpy
import sys
from collections.abc import Sequence

from . import _known, _pipe
from .cells import whole

__all__ = [
    "addlayer", "advance", "clone", "dellayer", "duplicate", "empty", "getalgo", "getbase", "getdir", "getgen",
    "getheight", "getinfo", "getlayer", "getname", "getpath", "getpop", "getrule", "getstep", "getwidth", "load",
    "maxlayers", "movelayer", "numalgos", "numlayers", "numstates", "open", "reset", "run", "save", "setalgo",
    "setbase", "setdir", "setgen", "setlayer", "setname", "setrule", "setstep", "step", "store",
]  # fmt: skip

ALGORITHMS = ["QuickLife", "HashLife", "Generations", "Larger than Life", "JvN", "Super", "RuleLoader"]


def grouped(digits: str, sepchar: str) -> str:
    return re.sub(r"(?<=\d)(?=(\d{3})+$)", lambda _: sepchar[0], digits) if sepchar.strip("\0") else digits


def ungrouped(text: str) -> str:
    if re.search(r"[^\W\d_]", text):
        raise RuntimeError(f"{text!r} is not a number")
    return ("-" if text.strip().startswith("-") else "") + (re.sub(r"\D", "", text) or "0")


def run(numgens: int) -> None:
    if numgens >= 1:
        _known.change_later("run", str(int(numgens)))


def step() -> None:
    _known.change_later("step")


def advance(where: int, numgens: int) -> None:
    _known.change("advance", bool(where), str(max(int(numgens), 0)))


def reset() -> None:
    _known.change("reset")


def setstep(exp: int) -> None:
    _pipe.send("setstep", int(exp))


def getstep() -> int:
    return int(_pipe.ask("getstep"))


def setbase(base: int) -> None:
    _pipe.send("setbase", min(max(int(base), 2), 2_000_000_000))


def getbase() -> int:
    return int(_pipe.ask("getbase"))


def setgen(gen: str) -> None:
    _known.change("setgen", ungrouped(gen), gen.strip().startswith(("+", "-")))


def getgen(sepchar: str = "\0") -> str:
    return grouped(_pipe.ask("getgen"), sepchar)


def getpop(sepchar: str = "\0") -> str:
    return grouped(_pipe.ask("getpop"), sepchar)


def empty() -> bool:
    return getpop() == "0"


def numstates() -> int:
    return (_known.limits or _known.fetch_limits())[0]


def getwidth() -> int:
    return int(_pipe.ask("limits")[1])


def getheight() -> int:
    return int(_pipe.ask("limits")[2])


def numalgos() -> int:
    return len(ALGORITHMS)


def setalgo(string: str) -> None:
    names = {name.lower(): name for name in ALGORITHMS} | {"ruletable": "RuleLoader", "ruletree": "RuleLoader"}
    if string.lower() not in names:
        raise RuntimeError(f"there is no algorithm {string!r}")
    _pipe.send("setalgo", names[string.lower()])


def getalgo(index: int | None = None) -> str:
    return str(_pipe.ask("getalgo")) if index is None else ALGORITHMS[index]


def setrule(string: str) -> None:
    _known.change("setrule", string or "B3/S23")


def getrule() -> str:
    return str(_pipe.ask("getrule"))


def run_script(path: str) -> None:
    """In its own folder, from which it can also import."""
    path, before = os.path.abspath(path), os.getcwd()
    folder = os.path.dirname(path)
    sys.path.insert(1, folder)
    os.chdir(folder)
    try:
        # Golly's scripts find these imported already.
        runpy.run_path(path, {"golly": sys.modules["golly"], "sys": sys}, "__main__")
    finally:
        os.chdir(before)


def open(filename: str, remember: bool = False) -> None:
    name = os.path.basename(filename).lower()
    if name.endswith(".py"):
        run_script(filename)
    elif name.endswith((".lua", ".htm", ".html", ".doc")) or "readme" in name:
        raise RuntimeError(f"open takes only patterns, rules and Python scripts here, and not {name}")
    else:
        _known.change("open", os.path.abspath(filename))


def save(filename: str, format: str, remember: bool = False) -> None:
    _pipe.ask("save", os.path.abspath(filename), format.lower())


def load(filename: str) -> list[int]:
    return list(_pipe.ask("load", os.path.abspath(filename)))


def store(cell_list: Sequence[int], filename: str, description: str | None = None) -> None:
    """glife gives a description, which Golly ignores too."""
    _pipe.ask("store", whole(cell_list), os.path.abspath(filename))


def getdir(dirname: str) -> str:
    return os.path.join(_pipe.ask("getdir", dirname), "")


def setdir(dirname: str, dirpath: str) -> None:
    _pipe.ask("setdir", dirname, os.path.abspath(dirpath))


def getinfo() -> str:
    return str(_pipe.ask("getinfo"))


def getpath() -> str:
    return str(_pipe.ask("getpath"))


def addlayer() -> int:
    return int(_known.change("addlayer", "empty"))


def clone() -> int:
    return int(_known.change("addlayer", "clone"))


def duplicate() -> int:
    return int(_known.change("addlayer", "duplicate"))


def dellayer() -> None:
    _known.change("dellayer")


def movelayer(fromindex: int, toindex: int) -> None:
    _known.change("movelayer", fromindex, toindex)


def setlayer(index: int) -> None:
    _known.change("setlayer", index)


def getlayer() -> int:
    return int(_pipe.ask("layers")[0])


def numlayers() -> int:
    return int(_pipe.ask("layers")[1])


def maxlayers() -> int:
    return int(_pipe.ask("layers")[2])


def setname(string: str, index: int | None = None) -> None:
    _pipe.ask("setname", string, index)


def getname(index: int | None = None) -> str:
    return str(_pipe.ask("getname", index))
