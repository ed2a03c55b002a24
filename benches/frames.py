#!/usr/bin/env python3
"""Times the real window's frames at 1920x1080, from what it prints under VIVARIUM_TIMINGS.

Needs a display of at least that size with a window manager, xdotool, and Debian's golly package.
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from patterns import CACHE, pattern_file

Frame = dict[str, Any]
PARTS = ["step", "work", "draw", "upload", "panels"]


class Game:
    def __init__(self, log: Path, process: "subprocess.Popen[bytes]") -> None:
        self.log, self.process, start = log, process, time.perf_counter()
        # By the third frame the first has been shown, and the world is on the board.
        while len(self.frames()) < 3 and process.poll() is None:
            time.sleep(0.01)
        self.start_seconds = time.perf_counter() - start
        self.window = self.xdotool("search", "--sync", "--onlyvisible", "--pid", str(process.pid))

    @staticmethod
    def xdotool(*words: str) -> str:
        return subprocess.run(["xdotool", *words], capture_output=True, text=True, check=True).stdout.strip()

    def frames(self) -> list[Frame]:
        return [json.loads(line) for line in self.log.read_text().split("\n")[:-1]]

    def press(self, *keys: str, then_watch: float = 0.5) -> list[Frame]:
        first = len(self.frames())
        self.xdotool("key", "--delay", "30", *keys)
        time.sleep(then_watch)
        return self.frames()[first:]

    def demote_renderer(self) -> None:
        """A GPU would not take the processor from the game in mid-frame, so Mesa's software renderer may not."""
        for thread in Path(f"/proc/{self.process.pid}/task").iterdir():
            if (thread / "comm").read_text().startswith("llvmpipe"):
                os.sched_setscheduler(int(thread.name), os.SCHED_IDLE, os.sched_param(0))

    def megabytes(self) -> int:
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") >> 20


@contextmanager
def playing(binary: str, file: Path, **options: object) -> Iterator[Game]:
    with tempfile.TemporaryDirectory() as home, Path(home, "frames").open("w") as log:
        Path(home, "vivarium").mkdir()
        Path(home, "vivarium/options.json").write_text(json.dumps({"version": 1, **options}))
        settings = {"VIVARIUM_TIMINGS": "1", "XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
        with subprocess.Popen([binary, file], env=os.environ | settings, stdout=log, stderr=subprocess.DEVNULL) as game:
            try:
                window = Game(Path(log.name), game)
                window.demote_renderer()
                window.xdotool("windowmove", window.window, "0", "0", "windowsize", window.window, "1920", "1080")
                time.sleep(4)
                while window.frames()[-1]["population"] == 0:
                    time.sleep(0.5)
                yield window
            finally:
                game.kill()


def evolved(binary: str, name: str, *flags: str) -> Path:
    path = CACHE / "evolved.mc"
    subprocess.run([binary, "run", pattern_file(name), *flags, "--output", path], check=True, capture_output=True)
    return path


def longest(frames: list[Frame]) -> str:
    worst = max(frames, key=lambda frame: sum(frame[part] for part in PARTS))
    mostly = max(PARTS, key=lambda part: worst[part])
    return f"longest frame {sum(worst[part] for part in PARTS) / 1000:.1f} ms, {worst[mostly] / 1000:.1f} in {mostly}"


def million_cells(binary: str, scheme: str = "changes") -> None:
    """All of the engine's time but the computing of the generation counts as its snapshot."""
    for name, generations in ("soup:2560:1", "8"), ("soup:4096:1", "300"):
        with playing(binary, evolved(binary, name, "--generations", generations), speed=2, scheme=scheme) as game:
            game.press(*["bracketright"] * 16, *["bracketleft"] * 3)
            for stops in 0, 4, 3, 1, 1, 2:
                game.press("Shift_L", *["bracketleft"] * stops, then_watch=1.5)
                frames = game.press("Return", then_watch=2.5)
                game.press("ctrl+z")
                generations_at = [int(frame["generation"]) for frame in frames]
                steps = [at for at in range(1, len(frames) - 1) if generations_at[at] == generations_at[at - 1] + 1]
                for frame in frames:
                    frame["snapshot"] = frame["engine"] - frame["computing"]
                computing, snapshot, draw, work = (
                    statistics.median(frames[at][part] for at in steps) / 1000
                    for part in ("computing", "snapshot", "draw", "work")
                )
                # The render thread uploads a little later, so its time is not told apart by frame.
                upload = sum(frame["upload"] for frame in frames) / len(set(generations_at)) / 1000
                print(
                    f"{frames[-1]['population']:>9,} cells at {frames[-1]['zoom']:>4}: snapshot {snapshot:.1f}, "
                    f"draw {draw:.1f}, upload {upload:.1f}, together {snapshot + draw + upload:.1f} ms; "
                    f"computing {computing:.1f}, other work {work:.1f}"
                )


def other_schemes(binary: str) -> None:
    for scheme in "age", "trails", "envelope":
        print(scheme)
        million_cells(binary, scheme)


def stalls(binary: str) -> None:
    for name in "soup:5632:1", "HashLife/metapixel-galaxy.mc.gz", "HashLife/unlimited-novelty.mc":
        with playing(binary, pattern_file(name), speed=26) as game:
            print(f"{name}: started in {game.start_seconds:.2f} s; opening, {longest(game.frames()[3:])}")
            # A software renderer takes the processor away in mid-frame, so it is given little to draw.
            game.xdotool("windowsize", game.window, "500", "400")
            frames = game.press("Return", then_watch=10)
            print(f"  running to generation {frames[-1]['generation']}, {longest(frames)}")
            game.press("g")
            print(f"  jumping, {longest(game.press('1', 'e', '9', 'Return', then_watch=10))}")


def large_edits(binary: str) -> None:
    def chosen(game: Game, words: str) -> list[Frame]:
        game.xdotool("windowsize", game.window, "500", "400")
        game.press("ctrl+k", then_watch=1.5)
        game.xdotool("type", words)
        time.sleep(1)
        return game.press("Return", then_watch=4)

    with playing(binary, evolved(binary, "soup:1024:1", "--generations", "0", "--rule", "B2/S34H")) as game:
        game.press("ctrl+a")
        print(f"turning {game.frames()[-1]['population']:,} hexagons: {longest(chosen(game, 'rotate right'))}")
    with playing(binary, evolved(binary, "soup:4096:1", "--generations", "4", "--rule", "LifeHistory")) as game:
        frames = chosen(game, "keep history")
        print(f"LifeHistory to Life, {frames[0]['population']:,} to {frames[-1]['population']:,}: {longest(frames)}")


def command_line_seconds(binary: str, file: Path, generations: int) -> float:
    """On one thread, without the time that reading the file takes."""

    def seconds(count: int) -> float:
        start = time.perf_counter()
        command = [binary, "run", str(file), "--generations", str(count), "--threads", "1"]
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - start

    return seconds(generations) - seconds(0)


def engine_speed(binary: str) -> None:
    """The window runs for ten seconds, then jumps as far from the start. The command line goes as far too."""
    # None of them settles, so the engine is never left waiting for the next frame's order.
    busy = evolved(binary, "soup:1024:1", "--generations", "0", "--rule", "B34/S34:T1024,1024")
    for file in busy, *map(pattern_file, ["Life/Puffers/line-puffer-unstable.rle", "HashLife/unlimited-novelty.mc"]):
        with playing(binary, file, speed=26) as game:
            game.xdotool("windowsize", game.window, "500", "400")
            frames = game.press("Return", then_watch=10)
        arrival = max(frames, key=lambda frame: int(frame["generation"]))
        reached, running = int(arrival["generation"]), (arrival["time"] - frames[0]["time"]) / 1e6
        with playing(binary, file) as game:
            game.xdotool("windowsize", game.window, "500", "400")
            game.press("g")
            game.press(*str(reached), "Return")
            while int(game.frames()[-1]["generation"]) != reached:
                time.sleep(1)
            on_the_way = [frame for frame in game.frames() if int(frame["heading"]) == reached]
        arrival = next(frame for frame in on_the_way if int(frame["generation"]) == reached)
        jumping = (arrival["time"] - on_the_way[0]["time"]) / 1e6
        alone = command_line_seconds(binary, file, reached)
        print(
            f"{file.name} to generation {reached:,}: command line {alone:.1f} s; "
            f"running {alone / running:.2f} of its speed, jumping {alone / jumping:.2f}"
        )


def upkeep(binary: str) -> None:
    with playing(binary, evolved(binary, "soup:1024:1", "--generations", "80"), speed=26) as game:
        population, frames = game.frames()[-1]["population"], game.press("Return", then_watch=0.3)
        game.press("Return")
        steps = [sum(frame["engine"] for frame in game.press("BackSpace")) / 1000 for _ in range(10)]
        print(f"from {population:,} cells, {len(frames)} frames on: a step back takes at most {max(steps):.1f} ms")
    with playing(binary, pattern_file("Life/Puffers/line-puffer-unstable.rle"), speed=26, engine="tiles") as game:
        game.xdotool("windowsize", game.window, "500", "400")
        frames = game.press("Return", then_watch=20)
        share = sum(frame["work"] for frame in frames) / sum(frame["engine"] for frame in frames)
        print(f"watching for fate and autosaving take {share:.1%} of the engine's time")


def long_run(binary: str) -> None:
    """Five tabs take turns at full speed: a torus that never settles, and four random fills."""
    busy = evolved(binary, "soup:1024:1", "--generations", "0", "--rule", "B34/S34:T1024,1024")
    with playing(binary, busy, speed=26) as game:
        game.xdotool("windowsize", game.window, "600", "600")
        for _ in range(4):
            for keys in ["ctrl+t"], ["bracketleft"] * 6, ["n"], ["Return"]:
                game.press(*keys, then_watch=2)
        for minute in range(1, 21):
            reached = []
            for _ in range(5):
                game.press("Next", then_watch=2)
                reached.append(game.press("Return", then_watch=10)[-1]["generation"])
            print(f"minute {minute}: {game.megabytes()} MB at generations {', '.join(reached)}", flush=True)


def main() -> None:
    benchmarks: dict[str, Callable[[str], None]] = {
        "million": million_cells,
        "schemes": other_schemes,
        "stalls": stalls,
        "edits": large_edits,
        "speed": engine_speed,
        "upkeep": upkeep,
        "long-run": long_run,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="a release build of vivarium")
    parser.add_argument("benchmark", choices=benchmarks)
    options = parser.parse_args()
    benchmarks[options.benchmark](options.binary)


if __name__ == "__main__":
    main()
