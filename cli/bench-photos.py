#!/usr/bin/env python3
"""bench-photos.py SOKOBAN PHOTOGRAPH FOLDER SEED...

Puts each screenshot of FOLDER through PHOTOGRAPH, the corpus's `tools/photograph.py`, once for each
seed. Prints how many of the photos SOKOBAN reads exactly: by itself, and within placed corners.
FOLDER has an `expected.json` with the `xsb` of each screenshot.
"""

import json
import random
import resource
import runpy
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

# How far from the true corner a finger lands, in pixels of the photo.
SLIP = 8

Point = tuple[float, float]


def inside(xsb: str) -> set[tuple[int, int, str]]:
    """The squares that the player can enter, from the player's own."""
    squares = {(y, x): it for y, row in enumerate(xsb.split("\n")) for x, it in enumerate(row)}
    reached = [place for place, it in squares.items() if it in "@+"]
    for y, x in reached:
        sides = [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]
        reached += [it for it in sides if squares.get(it, "#") != "#" and it not in reached]
    return {(y - reached[0][0], x - reached[0][1], squares[y, x]) for y, x in reached}


def seen(corners: list[Point], across: float, down: float) -> Point:
    """Where a point of the unit square lies, when its corners lie at `corners`."""
    a, b, c, d = (complex(*corner) for corner in corners)

    def cross(first: complex, second: complex) -> float:
        return (first.conjugate() * second).imag

    skew, area = b - a - c + d, cross(b - c, d - c)
    wide, tall = cross(d - c, skew) / area, cross(skew, b - c) / area
    shift = (b - a) * (1 + wide) * across + (d - a) * (1 + tall) * down
    point = a + shift / (1 + wide * across + tall * down)
    return point.real, point.imag


def read(sokoban: str, *arguments: str) -> tuple[dict[str, Any], float]:
    """The command's row, which is empty for a refusal, and its CPU seconds."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    run = subprocess.run([sokoban, "list", "--json", *arguments], capture_output=True, check=False)
    spent = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return json.loads(run.stdout or "{}"), spent


def outcome(row: dict[str, Any], truth: str) -> str:
    if not row:
        return "refused"
    doubt = "in doubt" if row.get("doubtful") or "error" in row else "without doubt"
    return f"{'exact' if inside(row.get('xsb', '')) == inside(truth) else 'misread'} {doubt}"


def main(sokoban: str, photograph: str, folder: str, *seeds: str) -> None:
    ways = ("screenshots", "photos", "photos with corners")
    tallies = {way: Counter[str]() for way in ways}
    times: dict[str, list[float]] = {way: [] for way in ways}

    def note(way: str, truth: str, *arguments: str) -> dict[str, Any]:
        row, spent = read(sokoban, *arguments)
        tallies[way][outcome(row, truth)] += 1
        times[way].append(spent)
        return row

    expected = json.loads(Path(folder, "expected.json").read_text())
    for name, board in expected.items():
        path, truth = str(Path(folder, name)), board["xsb"]
        outline = note(ways[0], truth, path).get("corners")
        size = subprocess.check_output(["identify", "-format", "%w %h", f"{path}[0]"])
        width, height = map(int, size.split())
        for seed in seeds:
            with tempfile.NamedTemporaryFile(suffix=".jpg") as photo:
                sys.argv = [photograph, path, photo.name, seed + name]
                pairs = runpy.run_path(photograph)["corners"]
                note(ways[1], truth, photo.name)
                if not outline:
                    tallies[ways[2]]["refused"] += 1
                    continue
                corners = [tuple(map(float, pair.split()[1].split(","))) for pair in pairs]
                frame = [(x, y) for x, y in corners]
                slips = random.Random(seed + name)
                points = (seen(frame, x / width, y / height) for x, y in outline)
                places = (at + slips.uniform(-SLIP, SLIP) for point in points for at in point)
                note(ways[2], truth, photo.name, "--corners", ",".join(map(str, places)))
    for way in ways:
        spent = sorted(times[way])
        print(f"{way}: {dict(sorted(tallies[way].items()))}")
        print(f"  CPU seconds: median {spent[len(spent) // 2]:.2f}, most {spent[-1]:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
