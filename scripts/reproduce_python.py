"""The parts of reproduce.py that need the Python package, pandas, pyarrow and openpyxl."""

from __future__ import annotations

import subprocess
import sys
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from statistics import median
from typing import NamedTuple

from measuring import ROOT, Bench, figure, ratio, table

ROUNDS = 15
MILLION = 1_000_000
SINGLES = 10_000


class Job(NamedTuple):
    """A row of the table of formats: a file of so many puzzles, and the extension of the results."""

    name: str
    file: str
    puzzles: int
    output: str = "csv"


def seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    _kept_until_the_clock_has_stopped = call()
    return time.perf_counter() - start


def package(bench: Bench) -> None:
    ninefold = import_module("ninefold")
    path = bench.equivalents(bench.sets / "17-clue.txt", MILLION)
    array = ninefold.read(path, as_array=True)
    forms = {"`uint8`": array, "`int64`": array.astype("int64"), "strings": ninefold.read(path)}
    in_rust = ["cargo", "bench", "--quiet", "--bench", "in_memory", "--", str(path)]
    times: dict[tuple[str, int], list[float]] = defaultdict(list)
    for _ in range(ROUNDS):
        printed = subprocess.check_output(in_rust, cwd=ROOT).split()
        for key, word in zip([("solver", 1), ("job", 1), ("job", 2)], printed):
            times[key].append(float(word))
        for form, puzzles in forms.items():
            for threads in (1, 2):
                solve = partial(ninefold.solve, puzzles, threads=threads)
                times[form, threads].append(seconds(solve))
            singles = map(ninefold.solve, list(puzzles[:: MILLION // SINGLES]))
            times[form, 0].append(seconds(partial(deque, singles, 0)) * MILLION / SINGLES)
    header = ["Puzzles", "One thread µs", "Two threads µs", "To the Rust call", "On two threads"]
    rows = (
        [
            form,
            *(figure(median(times[form, threads])) for threads in (1, 2)),
            *(ratio(times[form, threads], times["job", threads], 2) for threads in (1, 2)),
            ratio(times[form, 1], times["solver", 1], 2),
            figure(median(times[form, 0])),
        ]
        for form in forms
    )
    table("From Python", [*header, "To the solver alone", "One a call, µs"], rows)


def small_calls(_: Bench) -> None:
    ninefold = import_module("ninefold")
    rows = []
    for name, shape in ("9×9", {}), ("6×6", {"size": 6}):
        puzzles, solutions = ninefold.generate(1000, 1, solutions=True, **shape)
        for function in "solve", "check", "shuffle", "canonical", "rate", "explain", "generate":
            call = getattr(ninefold, function)
            lists = [puzzles, solutions] if function == "check" else [puzzles]
            together = partial(call, *lists, threads=1)
            if function == "generate":
                call, lists = partial(call, 1, **shape), [range(len(puzzles))]
                together = partial(ninefold.generate, len(puzzles), 1, threads=1, **shape)
            alone = [seconds(partial(deque, map(call, *lists), 0)) for _ in range(5)]
            times = alone, [seconds(together) for _ in range(5)]
            rows.append([f"`{function}`", name, *(figure(median(it) * 1e3) for it in times)])
    table("Small calls", ["Function", "Puzzle", "One a call, µs", "In a batch, µs"], rows)


def write_formats(bench: Bench) -> list[Job]:
    """Writes the same 17-clue equivalents in each format."""
    lines = bench.equivalents(bench.sets / "17-clue.txt", MILLION)
    ninefold, pandas = import_module("ninefold"), import_module("pandas")
    puzzles, cells = ninefold.read(lines), ninefold.read(lines, as_array=True)
    strings, folder, few = pandas.DataFrame({"puzzle": puzzles}), bench.scratch, MILLION // 5
    solved = strings.assign(solution=ninefold.solve(puzzles).solution)
    solved.to_csv(folder / "solved.csv", index=False)
    pandas.DataFrame(cells[:few]).add_prefix("cell").to_csv(folder / "cells.csv", index=False)
    strings.to_json(folder / "strings.jsonl", orient="records", lines=True)
    nested = pandas.DataFrame({"puzzle": cells[:few].reshape(-1, 9, 9).tolist()})
    nested.to_json(folder / "rows.jsonl", orient="records", lines=True)
    with (folder / "drawn.txt").open("w") as file:
        for number, puzzle in enumerate(puzzles[:few]):
            grid = (puzzle[at : at + 9].replace(".", "0") for at in range(0, 81, 9))
            print(f"Grid {number}", *grid, sep="\n", file=file)
    strings.to_parquet(folder / "strings.parquet")
    lists = pandas.DataFrame({"puzzle": list(cells[:few].astype("int64"))})
    lists.to_parquet(folder / "lists.parquet")
    strings[:few].to_excel(folder / "strings.xlsx", index=False)
    pandas.concat([strings] * 5, ignore_index=True).to_parquet(folder / "large.parquet")
    return [
        Job("Lines", lines.name, MILLION),
        Job("CSV with solutions", "solved.csv", MILLION),
        Job("CSV with a column for each cell", "cells.csv", few),
        Job("JSON Lines with strings", "strings.jsonl", MILLION),
        Job("JSON Lines with lists of rows", "rows.jsonl", few),
        Job("Drawn grids", "drawn.txt", few),
        Job("Parquet with strings", "strings.parquet", MILLION),
        Job("Parquet with lists of `int64`", "lists.parquet", few),
        Job(
            "Parquet with strings, and the results to Parquet",
            "strings.parquet",
            MILLION,
            "parquet",
        ),
        Job("`.xlsx`", "strings.xlsx", few),
    ]


def write_shapes(bench: Bench) -> Iterator[Job]:
    """Writes equivalents of a set of each shape, as lines that carry their rules."""
    public = bench.sets / "shapes"
    for name, source, rules, count in [
        ("6×6", ROOT / "datasets/shapes/6x6.txt", [], 200_000),
        ("X", public / "x.txt", ["--rules=x"], 100_000),
        ("Pencil-mark", public / "pencil-86.txt", [], 20_000),
        ("Jigsaw", public / "jigsaw.txt", ["--rules=jigsaw"], 50_000),
        ("16×16", public / "16x16-easy.txt", [], 40_000),
    ]:
        if not source.exists():
            print(f"{name} lines: left out, as it needs {source}", file=sys.stderr)
            continue
        copies = -(-count // lines_in(source))
        bench.run("shuffle", source, *rules, "--lines", "--seed=1", "--copies", copies, "-o", "out")
        path = (bench.scratch / "out").rename(bench.scratch / source.name)
        yield Job(f"{name} lines", path.name, lines_in(path))


def lines_in(path: Path) -> int:
    with path.open("rb") as file:
        return sum(bool(line.strip()) and not line.startswith(b"#") for line in file)


def formats(bench: Bench) -> None:
    jobs = [*write_formats(bench), *write_shapes(bench)]
    times: dict[Job, list[float]] = defaultdict(list)
    for _ in range(5):
        for job in jobs:
            output = bench.scratch / f"timings.{job.output}"
            times[job].append(
                bench.run("solve", job.file, "-j", 1, "-o", output) * 1e6 / job.puzzles
            )
            output.unlink()
    rows = ([job.name, figure(median(times[job]))] for job in jobs)
    table("Formats and shapes", ["Input", "µs a puzzle"], rows)
    rows = (
        [output, *bench.time_and_memory("solve", "large.parquet", "-j", 2, "-o", output)]
        for output in ("large-timings.csv", "large-timings.parquet")
    )
    table("Five million rows of Parquet, on two threads", ["To", "Time", "Peak memory"], rows)
