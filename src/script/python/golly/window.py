"""The commands for the view, for Golly's looks, and for talking to the user."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import NoReturn

from . import _known, _pipe
from .cells import _rectangle, whole
from .control import ALGORITHMS, grouped, ungrouped

__all__ = [
    "autoupdate", "check", "doevent", "dokey", "error", "exit", "fit", "fitsel", "getclipstr", "getcolor", "getcolors",
    "getcursor", "getevent", "getkey", "getmag", "getoption", "getpos", "getstring", "getview", "getxy", "note",
    "opendialog", "os", "query", "savedialog", "setclipstr", "setcolor", "setcolors", "setcursor", "setmag",
    "setoption", "setpos", "setview", "show", "sound", "update", "visrect", "warn",
]  # fmt: skip

CURSORS = ["Draw", "Pick", "Select", "Move", "Zoom In", "Zoom Out"]
OPTIONS_OFF = """autofit fullscreen hyperspeed mindelay showallstates showbuttons showexact showfiles showhashinfo
    showicons showlayerbar showoverlay showtimeline smartscale stacklayers swapcolors syncviews tilelayers"""
OPTIONS_ON = """drawingstate restoreview savexrle showboldlines showcellborders showeditbar showgrid showpopulation
    showprogress showscrollbars showstatusbar showtoolbar switchlayers synccursors"""

# These are only remembered, for scripts that read them back.
_options = dict.fromkeys(OPTIONS_OFF.split(), 0) | dict.fromkeys(OPTIONS_ON.split(), 1)
_options |= {"boldspacing": 10, "maxdelay": 2000, "opacity": 80}
_colors = {"border": (128, 128, 128), "paste": (255, 0, 0), "select": (75, 175, 0)}
_colors |= dict.fromkeys(ALGORITHMS, (255, 255, 255))
_cursor = "Draw"


def _move_view(name: str, *arguments: object) -> None:
    _pipe.ask(name, *arguments)
    _known.changed()


def setpos(x: str, y: str) -> None:
    _move_view("setpos", ungrouped(x), ungrouped(y))


def getpos(sepchar: str = "\0") -> tuple[str, str]:
    x, y = _pipe.ask("getpos")
    return grouped(x, sepchar), grouped(y, sepchar)


def setmag(mag: int) -> None:
    _move_view("setmag", int(mag))


def getmag() -> int:
    return int(_pipe.ask("getmag"))


def fit() -> None:
    _move_view("fit")


def fitsel() -> None:
    _move_view("fitsel")


def visrect(rect_list: Sequence[int]) -> bool:
    return bool(_pipe.ask("visrect", _rectangle(rect_list)))


def setview(wd: int, ht: int) -> None:
    """The window keeps its size."""


def getview(index: int = -1) -> tuple[int, int]:
    width, height = _pipe.ask("getview")
    return width, height


def autoupdate(on: bool) -> None:
    _known.updates_itself = bool(on)


def update() -> None:
    if _options["autofit"]:
        _pipe.send("fit")
    _pipe.ask("update")


def setcolors(color_list: Sequence[int]) -> None:
    _pipe.ask("setcolors", whole(color_list))


def getcolors(state: int = -1) -> list[int]:
    every: list[int] = _pipe.ask("getcolors")
    if not -1 <= state < len(every) // 4:
        raise RuntimeError(f"the rule has no state {state}")
    return every if state == -1 else every[4 * state : 4 * state + 4]


def getoption(name: str) -> int:
    if name not in _options:
        raise RuntimeError(f"there is no option {name!r}")
    return int(_pipe.ask("getdrawingstate")) if name == "drawingstate" else _options[name]


def setoption(name: str, value: int) -> int:
    old = getoption(name)
    if name == "drawingstate":
        _pipe.ask("setdrawingstate", int(value))
    _options[name] = int(value)
    return old


def getcolor(name: str) -> tuple[int, int, int]:
    # Older scripts have names for the first two states.
    if name.startswith(("deadcells", "livecells")):
        _, red, green, blue = getcolors(int(name.startswith("live")))
        return red, green, blue
    if name not in _colors:
        raise RuntimeError(f"there is no color {name!r}")
    return _colors[name]


def setcolor(name: str, r: int, g: int, b: int) -> tuple[int, int, int]:
    old, _colors[name] = getcolor(name), (r, g, b)
    return old


def getcursor() -> str:
    return _cursor


def setcursor(string: str) -> str:
    global _cursor
    if string.title() not in CURSORS:
        raise RuntimeError(f"there is no cursor {string!r}")
    old, _cursor = _cursor, string.title()
    return old


def os() -> str:
    return {"win32": "Windows", "darwin": "Mac"}.get(sys.platform, "Linux")


def sound(command: str = "", soundfile: str = "", level: float = 1.0) -> int | str | None:
    """There is no sound, which is what 0 says."""
    answers: dict[str, int | str] = {"": 0, "state": "unknown"}
    return answers.get(command)


def getclipstr() -> str:
    return str(_pipe.ask("getclipstr"))


def setclipstr(string: str) -> None:
    _pipe.send("setclipstr", string, at_once=True)


def getevent(get: bool = True) -> str:
    return str(_pipe.ask("getevent", bool(get)))


def doevent(event: str) -> None:
    """The window has already done whatever an event does to the view."""


def getkey() -> str:
    """From before getevent."""
    event = getevent().split()
    if event[:1] != ["key"]:
        return ""
    name = {"space": " ", "return": "\r", "tab": "\t"}.get(event[1], event[1])
    return (name.upper() if event[2] == "shift" else name) if len(name) == 1 else ""


def dokey(key: str) -> None:
    """From before doevent."""


def getxy() -> str:
    return str(_pipe.ask("getxy"))


def check(on: bool) -> None:
    """A script can always be stopped."""


def show(message: str) -> None:
    _pipe.send("show", message, at_once=True)


def error(message: str) -> None:
    show(message)


def note(message: str, showCancel: bool = True) -> None:
    _pipe.ask("note", message, bool(showCancel))


def warn(message: str, showCancel: bool = True) -> None:
    note(message, showCancel)


def getstring(prompt: str, initial: str = "", title: str = "") -> str:
    return str(_pipe.ask("getstring", prompt, initial))


def query(query: str, message: str, labelYes: str = "Yes", labelNo: str = "No", labelCancel: str = "Cancel") -> str:
    return str(_pipe.ask("query", f"{query}\n{message}", [labelYes, labelNo], labelCancel))


def opendialog(
    title: str = "Choose a file",
    filetypes: str = "",
    initialdir: str = "",
    initialfname: str = "",
    mustexist: bool = True,
) -> str:
    kind = "folder" if filetypes == "dir" else "file" if mustexist else "new"
    path = str(_pipe.ask("choosepath", title, kind, initialdir, initialfname))
    return path + ("\\" if os() == "Windows" else "/") if path and kind == "folder" else path


def savedialog(
    title: str = "Choose a save location and filename",
    filetypes: str = "",
    initialdir: str = "",
    initialfname: str = "",
    suppressprompt: bool = False,
) -> str:
    return str(_pipe.ask("choosepath", title, "new", initialdir, initialfname))


def exit(message: str = "") -> NoReturn:
    if message:
        show(message)
    raise SystemExit
