#!/usr/bin/env python3
"""Races `vivarium run` against Golly and lifelib, whole process against whole process.

Needs Debian's golly and time packages, pip and g++. workloads.tsv gives each peer its fastest
engine and step size. Flags that this script does not know go to `vivarium run`.
"""

import argparse
import csv
import json
import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from patterns import CACHE, pattern_file

HERE = Path(__file__).parent
# Huge pages speed up both peers.
PEER_SETTINGS = {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}


@dataclass
class Result:
    seconds: float
    megabytes: int
    output: str


def measure(command: list[str], settings: dict[str, str]) -> Result:
    start = time.perf_counter()
    timed = ["/usr/bin/time", "--format= %M", *command]
    done = subprocess.run(timed, env=os.environ | settings, capture_output=True, text=True, check=True)
    return Result(time.perf_counter() - start, int(done.stderr.split()[-1]) // 1024, done.stdout)


def lifelib_driver(name: str = "lifelib_driver", rule: str = "b3s23") -> str:
    """lifelib is compiled for one rule, which is spelled in its way."""
    driver, package = CACHE / f"{name}-{rule}", CACHE / "lifelib-package"
    if not package.exists():
        install = ["-m", "pip", "install", "--quiet", "--no-deps", "--target", str(package), "python-lifelib==2.5.6"]
        subprocess.run([sys.executable, *install], check=True)
    if not driver.exists():
        generate = f"from lifelib.autocompile import generate_code; generate_code([{rule!r}])"
        subprocess.run([sys.executable, "-c", generate], cwd=package, check=True, stdout=subprocess.DEVNULL)
        flags = ["-std=c++17", "-O3", "-march=native", "-pthread", "-w", f"-I{package / 'lifelib'}"]
        subprocess.run(["g++", *flags, str(HERE / f"{name}.cpp"), "-o", str(driver)], check=True)
    return str(driver)


def read_workloads(part_of_name: str) -> list[dict[str, str]]:
    with (HERE / "workloads.tsv").open() as table:
        return [row for row in csv.DictReader(table, delimiter="\t") if part_of_name in row["name"]]


def race(workload: dict[str, str], binary: str, flags: list[str]) -> tuple[Result, Result, Result]:
    file, power = str(pattern_file(workload["pattern"])), workload["log2_generations"]
    engine, step = workload["lifelib"].split()
    ours = measure([binary, "run", file, "--generations", f"2^{power}", "--json", *flags], {})
    golly_flags = ["-q", "-q", "-M", "4096", "-m", f"2^{power}", "-a", *workload["golly"].split()]
    golly = measure(["bgolly", *golly_flags, file], PEER_SETTINGS)
    lifelib = measure([lifelib_driver(), engine, file, power, step], PEER_SETTINGS)
    populations = json.loads(ours.output)["population"], lifelib.output.split()[-1]
    if populations[0] != populations[1]:
        sys.exit(f"{workload['name']}: the population is {populations[0]}, but lifelib's is {populations[1]}")
    return ours, golly, lifelib


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="a release build of vivarium")
    parser.add_argument("--only", default="", help="the workloads whose names contain this")
    parser.add_argument("--runs", type=int, default=3, help="the median of this many is reported")
    options, flags = parser.parse_known_args()
    workloads = read_workloads(options.only)

    print("| Workload | Vivarium | Golly | lifelib | Against the faster | Peak MB, ours / Golly |")
    print("|---|--:|--:|--:|--:|--:|")
    ratios = []
    for workload in workloads:
        rounds = [race(workload, options.binary, flags) for _ in range(options.runs)]
        ours, golly, lifelib = (statistics.median(each[entrant].seconds for each in rounds) for entrant in range(3))
        ratios.append(min(golly, lifelib) / ours)
        memory = " / ".join(str(max(each[entrant].megabytes for each in rounds)) for entrant in range(2))
        print(f"| {workload['name']} | {ours:.2f} | {golly:.2f} | {lifelib:.2f} | {ratios[-1]:.1f}× | {memory} |")
    print(f"\nGeometric mean {statistics.geometric_mean(ratios):.2f}×, worst {min(ratios):.2f}×")


if __name__ == "__main__":
    main()
