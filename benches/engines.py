#!/usr/bin/env python3
"""Measures a second thread, `auto` against the better engine, `tiles` against a plain loop, and the memory limit."""

import argparse
import statistics
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from patterns import CACHE, pattern_file
from race import measure, read_workloads

# The other engine takes minutes or for ever on the rest.
FOR_TILES = ["dense-soup", "settling-soup"]
# Each a pattern, a rule and a number of generations. For each engine, some would take far more than the limits.
GLUTTONS = [("soup:64:1", "B1357/S1357", "1e6"), ("soup:64:1", "B2/S", "1e6"), ("soup:64:1", "B1/S0123/C5", "1e6")]


def speeds(binary: str, only: str, runs: int) -> None:
    print("| Workload | Better engine | One thread | Two | Gain | Gain of two processes | `auto` against it |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for workload in read_workloads(only):
        engine = "tiles" if workload["name"] in FOR_TILES else "hashlife"
        run = [binary, "run", str(pattern_file(workload["pattern"])), "-g", f"2^{workload['log2_generations']}"]
        alone = [*run, "--engine", engine, "--threads", "1"]
        entrants = [[alone], [[*run, "--engine", engine, "--threads", "2"]], [alone, alone], [[*run, "--threads", "2"]]]
        with ThreadPoolExecutor() as pool:
            rounds = [
                [max(pool.map(lambda command: measure(command, {}).seconds, commands)) for commands in entrants]
                for _ in range(runs)
            ]
        one, two, pair, auto = (statistics.median(column) for column in zip(*rounds, strict=True))
        figures = f"{one:.2f} | {two:.2f} | {one / two:.2f} | {2 * one / pair:.2f} | {auto / two:.2f}"
        print(f"| {workload['name']} | `{engine}` | {figures} |")


def against_plain_loop(binary: str, runs: int) -> None:
    """`tiles` on one thread, less the time that reading the file takes."""
    loop = CACHE / "plain_loop"
    soup = pattern_file("soup:4096:1")
    source = Path(__file__).with_name("plain_loop.cpp")
    subprocess.run(["g++", "-std=c++20", "-O3", "-mavx2", source, "-o", loop], check=True)
    run = [binary, "run", str(soup), "--engine", "tiles", "--threads", "1", "-g"]
    rounds = [
        (
            measure([*run, "1024"], {}).seconds - measure([*run, "0"], {}).seconds,
            float(subprocess.run([loop], capture_output=True, check=True).stdout.split()[0]),
        )
        for _ in range(runs)
    ]
    for name, column in zip(["tiles", "the plain loop"], zip(*rounds, strict=True), strict=True):
        seconds = statistics.median(column)
        print(f"{name}: {seconds:.3f} s, {4096**2 * 1024 / seconds / 1e9:.0f} G cell updates a second")


def memory(binary: str, limits: list[int], seconds: str) -> None:
    print("\n| Peak against the limit | " + " | ".join(f"{limit} MB" for limit in limits) + " |")
    print("|---|" + "--:|" * len(limits))
    for engine in ["auto", "tiles", "hashlife"]:
        shares = []
        for limit in limits:
            peaks = []
            for pattern, rule, generations in GLUTTONS:
                run = [binary, "run", str(pattern_file(pattern)), "--rule", rule, "-g", generations, "--engine", engine]
                command = ["/usr/bin/time", "--format=%M", "timeout", seconds, *run, "--max-memory", f"{limit}M"]
                # It is meant to fail, at the limit or when its time is up.
                done = subprocess.run(command, capture_output=True, text=True, check=False)
                peaks.append(int(done.stderr.split()[-1]) / 1024)
            shares.append(f"{max(peaks) / limit:.2f}")
        print(f"| `{engine}` | {' | '.join(shares)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="a release build of vivarium")
    parser.add_argument("part", choices=["speed", "loop", "memory"])
    parser.add_argument("--only", default="", help="the workloads whose names contain this")
    parser.add_argument("--runs", type=int, default=3, help="the median of this many is reported")
    parser.add_argument("--limits", type=int, nargs="+", default=[32, 64, 256], help="in MB")
    parser.add_argument("--seconds", default="60", help="how long a run under a limit may take")
    options = parser.parse_args()
    if options.part == "speed":
        speeds(options.binary, options.only, options.runs)
    elif options.part == "loop":
        against_plain_loop(options.binary, options.runs)
    else:
        memory(options.binary, options.limits, options.seconds)


if __name__ == "__main__":
    main()
