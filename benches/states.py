#!/usr/bin/env python3
"""Races `vivarium run` against Golly under rules with more than two states or a longer range.

Needs Debian's golly and time packages. Each workload has the engine and step size that suit Golly best.
"""

import argparse
import json
import statistics
import sys
from dataclasses import dataclass

from patterns import GOLLY_PATTERNS, pattern_file
from race import PEER_SETTINGS, measure

RULES = f"{GOLLY_PATTERNS.parent / 'Rules'}/"


@dataclass
class Workload:
    name: str
    pattern: str
    log2_generations: int
    golly_engine: str
    golly_log2_step: int


WORKLOADS = [
    Workload("Brian's Brain soup", "soup:384:1:/2/3", 10, "Generations", 6),
    Workload("Star Wars soup", "soup:640:1:345/2/4", 10, "Generations", 6),
    Workload("Bosco soup", "soup:1536:1:R5,C0,M1,S34..58,B34..45,NM", 9, "Larger than Life", 9),
    Workload("A bug of range 100", "Larger-than-Life/R100-alien-bug.rle", 13, "Larger than Life", 13),
    Workload("WireWorld primes", "WireWorld/primes.mc", 23, "RuleLoader", 23),
    Workload("Evoloop colony", "Loops/Evoloop.rle", 14, "RuleLoader", 10),
    Workload("LifeHistory soup", "soup:512:1:LifeHistory", 11, "RuleLoader", 7),
]


def race(workload: Workload, binary: str, runs: int) -> tuple[float, float]:
    """The median seconds of Vivarium and of Golly, once their populations are known to agree."""
    file, generations = str(pattern_file(workload.pattern)), f"2^{workload.log2_generations}"
    ours = [binary, "run", file, "--generations", generations, "--keep-marks", "--rules", RULES, "--json"]
    golly = ["bgolly", "-M", "4096", "-s", RULES, "-m", generations, "-a", workload.golly_engine]
    golly += ["-i", f"2^{workload.golly_log2_step}"]
    rounds = [(measure(ours, {}), measure([*golly, "-q", "-q", file], PEER_SETTINGS)) for _ in range(runs)]
    # Counting slows Golly down, so that run is not timed.
    expected = measure([*golly, file], PEER_SETTINGS).output.split()[-1].replace(",", "")
    found = json.loads(rounds[0][0].output)["population"]
    if found != expected:
        sys.exit(f"{workload.name}: the population is {found}, but Golly's is {expected}")
    own_seconds, golly_seconds = (statistics.median(each[entrant].seconds for each in rounds) for entrant in (0, 1))
    return own_seconds, golly_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="a release build of vivarium")
    parser.add_argument("--runs", type=int, default=3, help="the median of this many is reported")
    options = parser.parse_args()
    print("| Workload | Vivarium | Golly | Against Golly |")
    print("|---|--:|--:|--:|")
    ratios = []
    for workload in WORKLOADS:
        ours, golly = race(workload, options.binary, options.runs)
        ratios.append(golly / ours)
        print(f"| {workload.name} | {ours:.2f} | {golly:.2f} | {ratios[-1]:.1f}× |")
    print(f"\nGeometric mean {statistics.geometric_mean(ratios):.2f}×, worst {min(ratios):.2f}×")


if __name__ == "__main__":
    main()
