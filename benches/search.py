#!/usr/bin/env python3
"""Races `vivarium search` against lifelib on one thread, compares their counts, and runs a long search on all cores."""

import argparse
import json
import statistics
import sys

from race import lifelib_driver, measure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="a release build of vivarium")
    parser.add_argument("--seed", default="vivarium")
    parser.add_argument("--soups", default="2000")
    parser.add_argument("--long", default="1e6", help="how many soups the long search has")
    options = parser.parse_args()
    search = [options.binary, "search", "--seed", options.seed, "--json", "--soups"]
    peer = [lifelib_driver("lifelib_search"), options.seed, options.soups]
    rounds = [(measure([*search, options.soups, "--threads", "1"], {}), measure(peer, {})) for _ in range(3)]

    ours = {f"{each['apgcode']} {each['count']}" for each in json.loads(rounds[0][0].output)["objects"]}
    theirs = set(rounds[0][1].output.splitlines())
    if ours != theirs:
        sys.exit(f"only Vivarium counts {sorted(ours - theirs)}, and only lifelib {sorted(theirs - ours)}")
    own, other = (statistics.median(each[entrant].seconds for each in rounds) for entrant in range(2))
    print(f"{options.soups} soups on one thread: {own:.2f} s, lifelib {other:.2f} s, {other / own:.1f}×; same counts")
    for soups in ["1e5", options.long]:
        result = measure([*search, soups], {})
        print(f"{soups} soups on all cores: {result.seconds:.1f} s, {result.megabytes} MB at most")


if __name__ == "__main__":
    main()
