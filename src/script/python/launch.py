"""Runs one script, and tells Vivarium how it ended. The arguments are the script, and then folders that may have glife."""

from __future__ import annotations

import builtins
import contextlib
import io
import os
import signal
import sys
import threading
import time
import traceback

import golly
from golly import _pipe, control


class Printer(io.TextIOBase):
    """What the script prints goes through the pipe as data, in order with what it shows."""

    encoding = "utf-8"

    def write(self, text: str) -> int:
        _pipe.send("print", text.encode(errors="replace").decode(), at_once="\n" in text)
        return len(text)


def end_with_vivarium(parent: int) -> None:
    """If Vivarium is killed, it cannot end this process and its children."""
    while os.getppid() == parent:
        time.sleep(0.2)
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)


def keep_sending() -> None:
    """Otherwise a script that is stopped in a long computation would lose its last calls."""
    with contextlib.suppress(OSError):
        while True:
            time.sleep(0.1)
            _pipe.flush()


def describe(error: BaseException) -> str:
    """The traceback and those that led to it, with only the frames of the script and of what it imports."""
    own = os.path.dirname(os.path.abspath(__file__))
    report = traceback.TracebackException.from_exception(error)
    link: traceback.TracebackException | None = report
    while link is not None:
        link.stack[:] = [each for each in link.stack if not (each.filename.startswith(own) or "runpy" in each.filename)]
        link = link.__cause__ or link.__context__
    return "".join(report.format()).encode(errors="replace").decode()


def run(script: str) -> None:
    try:
        control.run_script(script)
    except SystemExit as ending:
        if ending.code not in (None, 0):
            raise
    # An error of a call that did not wait shows here.
    _pipe.ask("sync")


def main() -> None:
    script, *folders = sys.argv[1:]
    _pipe.connect()
    threading.Thread(target=end_with_vivarium, args=[os.getppid()], daemon=True).start()
    threading.Thread(target=keep_sending, daemon=True).start()
    sys.argv = [script]
    sys.path.extend(folders)
    sys.stdout = Printer()
    builtins.input = lambda prompt="": golly.getstring(str(prompt))
    try:
        run(script)
    except BaseException as error:
        _pipe.send("failed", describe(error), at_once=True)
    else:
        _pipe.send("finished", at_once=True)
    sys.stdout = sys.__stdout__


if __name__ == "__main__":
    main()
