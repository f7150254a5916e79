#!/usr/bin/env python3
"""Measures the generator and the difficulty estimate of a release build, on one thread.

cli/bench-generate.py [SIZE,BOXES,DIFFICULTY,COUNT]...   time and lengths of generated levels
cli/bench-generate.py rate HARDER EASIER ORDERED         how well the estimate ranks three files
"""

import json
import os
import subprocess
import sys
from bisect import bisect_left, bisect_right
from statistics import correlation, mean
from typing import Any

SOKOBAN = os.environ.get("SOKOBAN", "target/release/sokoban")
ORDERS = """10x10,4,easy,5000 10x10,4,medium,100 10x10,4,hard,100 10x10,4,expert,100 8x8,3,hard,20
16x16,4,expert,20 12x12,6,expert,10 16x16,8,easy,20 16x16,8,expert,10""".split()
MEASURES = ["difficulty", "trips", "moves"]


def run(*words: str) -> tuple[list[dict[str, Any]], float]:
    """The command's answers, and its CPU seconds."""
    before = sum(os.times()[2:4])
    command = [SOKOBAN, *words, "--threads=1", "--json"]
    lines = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    return [json.loads(line) for line in lines.stdout.splitlines()], sum(os.times()[2:4]) - before


def ranks(values: list[int], among: list[int]) -> list[float]:
    """For each value, how many of `among` are lower. An equal one counts for half."""
    among = sorted(among)
    return [(bisect_left(among, value) + bisect_right(among, value)) / 2 for value in values]


def generate(order: str) -> None:
    size, boxes, grade, count = order.split(",")
    options = [f"--size={size}", f"--boxes={boxes}", f"--difficulty={grade}", f"--count={count}"]
    levels, seconds = run("generate", *options, "--seed=bench")
    rooms = {level["xsb"].translate(str.maketrans("$*.@+", "     ")) for level in levels}
    means = [f"{name} {mean(level[name] for level in levels):.1f}" for name in MEASURES]
    misses = sum(level["grade"] != grade for level in levels)
    time = f"{1000 * seconds / len(levels):.2f} ms"
    print(order, time, *means, f"rooms {len(rooms)}", f"misses {misses}", sep="  ")


def rate(paths: list[str]) -> None:
    files = [run("rate", path) for path in paths]
    print("CPU seconds", *(f"{seconds:.2f}" for _, seconds in files))
    for name in MEASURES:
        harder, easier, ordered = ([level[name] for level in levels] for levels, _ in files)
        above = mean(ranks(harder, easier)) / len(easier)
        order = correlation(ranks(ordered, ordered), range(len(ordered)))
        means = f"means {mean(harder):.1f} {mean(easier):.1f}"
        print(name, means, f"above in {above:.1%} of pairs", f"Spearman {order:.2f}", sep="  ")


if sys.argv[1:2] == ["rate"]:
    rate(sys.argv[2:])
else:
    for wanted in sys.argv[1:] or ORDERS:
        generate(wanted)
