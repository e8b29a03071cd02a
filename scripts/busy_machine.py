#!/usr/bin/env python3
"""Measures how far a busy machine moves the figures of `ninefold compare`.

It runs one race on the idle machine and beside two busy loops for each core, several times in
turn, and prints each busy figure as a multiple of the idle one before it. Keep the machine free
of other work meanwhile.
"""

from __future__ import annotations

import argparse
import csv
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from statistics import median

from measuring import ROOT, table

RACE = "-s mrv,dlx,band,lanes -j 1 --sample 5000 --budget none --repeats 3"

Figures = dict[str, float]


@contextmanager
def busy_loops(count: int) -> Iterator[None]:
    loops = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(count)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


def race(ninefold: Path, options: list[str]) -> tuple[Figures, list[str]]:
    """The figures of one race by their names, and each solver with its rank."""
    with tempfile.TemporaryDirectory() as folder:
        command = [str(ninefold), "compare", str(ROOT / "datasets/minimal.txt"), "-o", folder]
        run = subprocess.run([*command, *options], check=True, capture_output=True, text=True)
        summary, speedups = (
            list(csv.DictReader(Path(folder, name).read_text().splitlines()))
            for name in ("summary.csv", "speedups.csv")
        )
    figures = {}
    for row in summary:
        figures[f"Throughput of {row['solver']}"] = float(row["puzzles_per_second"])
    for row in speedups:
        figures[f"{row['solver']} against {row['against']}"] = float(row["speedup"])
        figures[f"{row['against']} against {row['solver']}"] = 1 / float(row["speedup"])
    for row in summary:
        figures[f"Longest time of {row['solver']}"] = float(row["max_ns"])
    solvers = {row["solver"] for row in summary}
    lines = (line.split()[:2] for line in run.stdout.splitlines() if line.startswith("  "))
    return figures, [" ".join(words) for words in lines if words[-1] in solvers]


def multiples(pairs: list[tuple[Figures, Figures]], name: str) -> str:
    """The median, the least and the greatest of a figure in the second run over the first."""
    ratios = [second[name] / first[name] for first, second in pairs]
    return f"{median(ratios):.2f} ({min(ratios):.2f}–{max(ratios):.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ninefold", type=Path, default=ROOT / "target/release/ninefold")
    parser.add_argument("--pairs", type=int, default=9, help="the number of idle and busy runs")
    parser.add_argument("--race", default=RACE, help="the options of compare")
    arguments = parser.parse_args()

    idle, busy = [], []
    for _ in range(max(arguments.pairs, 2)):
        idle.append(race(arguments.ninefold, arguments.race.split()))
        with busy_loops(2 * (os.cpu_count() or 1)):
            busy.append(race(arguments.ninefold, arguments.race.split()))

    order = [ranked.split()[1] for ranked in idle[0][1]]
    backwards = {f"{b} against {a}" for place, a in enumerate(order) for b in order[place:]}
    loaded = [(before[0], after[0]) for before, after in zip(idle, busy)]
    repeated = [(before[0], after[0]) for before, after in pairwise(idle)]
    table(
        "As a multiple of the idle run before: the median, and the range",
        ["Figure", "Busy", "Idle again"],
        (
            [name, multiples(loaded, name), multiples(repeated, name)]
            for name in idle[0][0]
            if name not in backwards
        ),
    )
    same = sum(before[1] == after[1] for before, after in zip(idle, busy))
    print(f"\nThe ranks were the same in {same} of {len(idle)} pairs.")


if __name__ == "__main__":
    main()
