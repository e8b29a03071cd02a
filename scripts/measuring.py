"""What the parts of reproduce.py share."""

from __future__ import annotations

import json
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles

ROOT = Path(__file__).resolve().parent.parent

# Microseconds a puzzle in each round, by dataset and solver.
Times = dict[str, dict[str, list[float]]]


@dataclass
class Bench:
    """The program, its inputs and a folder to work in."""

    ninefold: Path
    sets: Path
    plugins: list[str]
    externals: list[str]
    scratch: Path

    def run(self, *arguments: object) -> float:
        """Runs a command that may write `out`, and returns its wall time in seconds."""
        (self.scratch / "out").unlink(missing_ok=True)
        command = [str(word) for word in (self.ninefold, *arguments, "--quiet")]
        start = time.perf_counter()
        run = subprocess.run(command, cwd=self.scratch, check=False, stdout=subprocess.DEVNULL)
        check(run.returncode, command)
        return time.perf_counter() - start

    def time_and_memory(self, *arguments: object) -> list[str]:
        """A command's wall time and peak memory, as cells of a table."""
        command = ["/usr/bin/time", "-f", "%e %M", str(self.ninefold), *map(str, arguments), "-q"]
        run = subprocess.run(command, cwd=self.scratch, check=False, capture_output=True, text=True)
        check(run.returncode, command)
        seconds, kibibytes = run.stderr.split()[-2:]
        return [f"{seconds} s", f"{int(kibibytes) / 1024:.0f} MB"]

    def race(
        self, files: Iterable[Path], solvers: str, *options: object, peers: bool = True
    ) -> Times:
        """The throughput passes of a comparison on one thread."""
        plugins = [f"--plugin={plugin}" for plugin in self.plugins if peers]
        self.run("compare", *files, "-o", "study", "-j", 1, "-s", solvers, *plugins, *options)
        manifest = json.loads((self.scratch / "study/results.csv.manifest.json").read_text())
        times: Times = defaultdict(lambda: defaultdict(list))
        for one in manifest["comparison"]["throughput"]:
            times[Path(one["dataset"]).stem][one["solver"]].append(
                one["elapsed_ns"] / one["puzzles"] / 1e3
            )
        return times

    def faster_peer(self, times: dict[str, list[float]]) -> str:
        return min(
            (plugin.split("=")[0] for plugin in self.plugins), key=lambda peer: median(times[peer])
        )

    def equivalents(self, source: Path, count: int) -> Path:
        """A file of so many random equivalents of the source's puzzles."""
        self.run(
            "shuffle", source, "--seed", 1, "--copies", -(-count // puzzles_in(source)), "-o", "out"
        )
        path = self.scratch / f"{source.stem}-{count}.txt"
        (self.scratch / "out").rename(path)
        with path.open("r+b") as file:
            file.truncate(82 * count)
        return path


def check(status: int, command: list[str]) -> None:
    """A job that was given a time-out may end with 1, since time-outs are a result too."""
    if status != 0 and not (status == 1 and any(word.startswith("--timeout") for word in command)):
        raise subprocess.CalledProcessError(status, command)


def puzzles_in(path: Path) -> int:
    with path.open("rb") as file:
        return sum(not line.startswith(b"#") and len(line) > 81 for line in file)


def ratio(slow: list[float], fast: list[float], decimals: int = 1) -> str:
    """The median and the quartiles of the rounds' ratios."""
    low, middle, high = quantiles(a / b for a, b in zip(slow, fast))
    return f"{middle:.2f}× ({low:.{decimals}f}–{high:.{decimals}f})"


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}"


def table(title: str, header: list[str], rows: Iterable[list[str]]) -> None:
    print(f"\n## {title}\n")
    for cells in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(cells)} |", flush=True)
