#!/usr/bin/env python3
"""Races `vivarium search` against lifelib on one thread, compares their counts, and runs a long search on all cores."""

import argparse
import json
import statistics
import sys
from collections import Counter

from race import lifelib_driver, measure


def compare(own_output: str, peer_output: str) -> str:
    """The soups that settle must give the same counts. Of one that grows, lifelib also counts the engine's output."""
    report = json.loads(own_output)
    ours = Counter({each["apgcode"]: each["count"] for each in report["objects"]})
    theirs: dict[str, Counter[str]] = {"settled": Counter(), "growing": Counter()}
    for fate, code, count in map(str.split, peer_output.splitlines()):
        theirs[fate][code] = int(count)
    settled, growing = theirs["settled"], theirs["growing"]
    unsettled = report["growing"] + report["cut_off"]
    if unsettled != growing["soup"]:
        sys.exit(f"{unsettled} soups do not settle, and in lifelib {growing['soup']}")
    objects = [code for code in ours | settled if code.startswith("x")]
    if wrong := [code for code in objects if not 0 <= ours[code] - settled[code] <= growing[code]]:
        sys.exit(
            "\n".join(f"{code}: {ours[code]}, but {settled[code]} and up to {growing[code]} more" for code in wrong)
        )
    codes = ", ".join(f"{count} {code}" for code, count in ours.items() if not code.startswith("x"))
    return f"the counts agree; {report['growing']} soups grow ({codes}), and {report['cut_off']} are cut off"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="a release build of vivarium")
    parser.add_argument("--rule", default="B3/S23")
    parser.add_argument("--seed", default="vivarium")
    parser.add_argument("--soups", default="2000")
    parser.add_argument("--runs", type=int, default=3, help="the median of this many is reported")
    parser.add_argument("--long", nargs="*", default=["1e5", "1e6"], help="how many soups the long searches have")
    options = parser.parse_args()
    search = [options.binary, "search", "--rule", options.rule, "--seed", options.seed, "--json", "--soups"]
    rule = options.rule.lower().replace("/", "")
    peer = [lifelib_driver("lifelib_search", rule), options.seed, options.soups, rule]
    rounds = [(measure([*search, options.soups, "--threads", "1"], {}), measure(peer, {})) for _ in range(options.runs)]
    own, other = (statistics.median(each[entrant].seconds for each in rounds) for entrant in range(2))
    print(f"{options.soups} soups on one thread: {own:.2f} s, lifelib {other:.2f} s, {other / own:.1f}×")
    print(compare(rounds[0][0].output, rounds[0][1].output))
    for soups in options.long:
        result = measure([*search, soups], {})
        print(f"{soups} soups on all cores: {result.seconds:.1f} s, {result.megabytes} MB at most")


if __name__ == "__main__":
    main()
