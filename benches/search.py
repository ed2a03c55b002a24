#!/usr/bin/env python3
"""Races `vivarium search` against lifelib on one thread, compares their counts, and runs a long search on all cores."""

import argparse
import csv
import json
import statistics
import sys
from collections import Counter

from race import lifelib_driver, measure


def counts_in(report: str) -> Counter[str]:
    return Counter({each["apgcode"]: each["count"] for each in json.loads(report)["objects"]})


def objects_of_soup(search: list[str], seed: str) -> Counter[str]:
    """It is the last of the soups whose seeds differ from its own only in the last digit."""

    def first(soups: int) -> Counter[str]:
        command = [*search, "--json", "--seed", seed[:-1], "--soups", str(soups)]
        return counts_in(measure(command, {}).output) if soups else Counter()

    return first(int(seed[-1]) + 1) - first(int(seed[-1]))


def compare(search: list[str], soups: list[str], own_output: str, peer_output: str) -> str:
    """The soups that settle must give the same counts. What lies around a growing thing depends on when one looks."""
    theirs: dict[str, Counter[str]] = {"settled": Counter(), "growing": Counter()}
    for fate, code, count in map(str.split, peer_output.splitlines()):
        theirs[fate][code] = int(count)
    rows = csv.DictReader(measure([*search, *soups, "--csv", "-"], {}).output.splitlines())
    unsettled = [row["seed"] for row in rows if not row["lifetime"]]
    if len(unsettled) != theirs["growing"]["soup"]:
        sys.exit(f"{len(unsettled)} soups do not settle, and in lifelib {theirs['growing']['soup']}")
    growing = sum((objects_of_soup(search, seed) for seed in unsettled), Counter[str]())
    ours, settled = counts_in(own_output) - growing, theirs["settled"]
    if wrong := [code for code in ours | settled if code != "soup" and ours[code] != settled[code]]:
        sys.exit("\n".join(f"{code}: {ours[code]}, and in lifelib {settled[code]}" for code in wrong))
    codes = ", ".join(f"{count} {code}" for code, count in growing.items() if not code.startswith("x"))
    return f"the counts agree; {len(unsettled)} soups do not settle ({codes})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="a release build of vivarium")
    parser.add_argument("--rule", default="B3/S23")
    parser.add_argument("--seed", default="vivarium")
    parser.add_argument("--soups", default="2000")
    parser.add_argument("--runs", type=int, default=3, help="the median of this many is reported")
    parser.add_argument("--long", nargs="*", default=["1e5", "1e6"], help="how many soups the long searches have")
    options = parser.parse_args()
    search = [options.binary, "search", "--rule", options.rule]
    soups = ["--seed", options.seed, "--soups", options.soups]
    rule = options.rule.lower().replace("/", "")
    peer = [lifelib_driver("lifelib_search", rule), options.seed, options.soups, rule]
    rounds = [
        (measure([*search, *soups, "--json", "--threads", "1"], {}), measure(peer, {})) for _ in range(options.runs)
    ]
    own, other = (statistics.median(each[entrant].seconds for each in rounds) for entrant in range(2))
    print(f"{options.soups} soups on one thread: {own:.2f} s, lifelib {other:.2f} s, {other / own:.1f}×")
    print(compare(search, soups, rounds[0][0].output, rounds[0][1].output))
    for count in options.long:
        result = measure([*search, "--seed", options.seed, "--soups", count], {})
        print(f"{count} soups on all cores: {result.seconds:.1f} s, {result.megabytes} MB at most")


if __name__ == "__main__":
    main()
