"""The pipe to Vivarium. A call is a line of JSON: after "?" it waits for an answer, and after "!" it does not."""

from __future__ import annotations

import json
import operator
import os
import sys
import threading
from typing import Any, BinaryIO

GREETING = b"\nvivarium script 1\n"

# The cells that have been set and not yet sent: x, y and state.
unsent: list[int] = []
_calls: BinaryIO
_answers: BinaryIO
_lock = threading.RLock()
# numpy's integers and arrays are taken as they are.
_encode = json.JSONEncoder(
    separators=(",", ":"),
    check_circular=False,
    default=lambda value: value.tolist() if hasattr(value, "tolist") else operator.index(value),
).encode


def connect() -> None:
    """Takes the standard streams for itself, under numbers that no child inherits. Whatever else is written to
    standard output then goes to standard error."""
    global _calls, _answers
    _answers, _calls = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", 1 << 16)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    _calls.write(GREETING)
    _calls.flush()
    if sys.platform != "win32":
        os.register_at_fork(before=_hold, after_in_parent=_release, after_in_child=_start_child)


def _hold() -> None:
    """A forked child that printed would send its copy of the waiting calls too."""
    _lock.acquire()
    flush()


def _release() -> None:
    _lock.release()


def _start_child() -> None:
    global _lock
    _lock = threading.RLock()


def flush() -> None:
    with _lock:
        if unsent:
            send_cells()
        _calls.flush()


def send_cells() -> None:
    with _lock:
        cells = unsent[:]
        del unsent[: len(cells)]
        _calls.write(f'!{{"setcells":{_encode(cells)}}}\n'.encode())


def _write(mark: str, name: str, arguments: tuple[Any, ...]) -> None:
    if unsent:
        send_cells()
    value = _encode(arguments[0] if len(arguments) == 1 else arguments) if arguments else "null"
    _calls.write(f'{mark}{{"{name}":{value}}}\n'.encode())


def send(name: str, *arguments: Any, at_once: bool = False) -> None:
    with _lock:
        _write("!", name, arguments)
        if at_once:
            _calls.flush()


def ask(name: str, *arguments: Any) -> Any:
    with _lock:
        _write("?", name, arguments)
        _calls.flush()
        line = _answers.readline().decode()
    if line.startswith("="):
        return json.loads(line[1:])
    if line.startswith("!"):
        raise RuntimeError(json.loads(line[1:]))
    # The user has cancelled a question, or Vivarium has gone.
    raise SystemExit
