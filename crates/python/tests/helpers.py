"""Puzzles, the installed command, and a check of solutions that shares nothing with Ninefold."""

import csv
import io
import random
import subprocess
import sys
from pathlib import Path

import ninefold
import numpy as np

ROOT = Path(__file__).parents[3]
COMMAND = Path(sys.executable).with_name("ninefold")

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
EMPTY = "." * 81
CLASH = "55" + "." * 79


def dataset(name, count=20):
    lines = (ROOT / "datasets" / f"{name}.txt").read_text().splitlines()
    return [line for line in lines if not line.startswith("#")][:count]


def digits(puzzles):
    return np.array([[int(cell.replace(".", "0"), 36) for cell in it] for it in puzzles])


def strings(grids):
    return ["".join(map(str, grid.ravel())).replace("0", ".") for grid in grids]


def solves(solution, puzzle):
    grid, clues = digits([solution, puzzle]).reshape(2, 9, 9)
    boxes = grid.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9)
    is_full = (np.sort(np.vstack([grid, grid.T, boxes])) == np.arange(1, 10)).all()
    return is_full and ((clues == 0) | (clues == grid)).all()


def run(line, code=0):
    """Runs `ninefold LINE`, which must exit with `code`."""
    done = subprocess.run(
        [COMMAND, *line.split()], capture_output=True, text=True, timeout=120, check=False
    )
    assert done.returncode == code, done.stderr
    return done


def rows(line, code=0):
    return list(csv.DictReader(io.StringIO(run(line, code).stdout)))


def column(name, line, code=0):
    return [row[name] for row in rows(line, code)]


def write(name, lines):
    Path(name).write_text("".join(f"{line}\n" for line in lines))


def read_with_damage(name, tries):
    """Changes one byte of a file at a time, and yields its puzzles unless it is refused by name."""
    whole, chance, refused = Path(name).read_bytes(), random.Random(1), 0
    for _ in range(tries):
        damaged = bytearray(whole)
        damaged[chance.randrange(len(whole))] = chance.randrange(256)
        Path(name).write_bytes(damaged)
        try:
            puzzles = ninefold.read(name, threads=1)
        except ValueError as error:
            assert name in str(error)
            refused += 1
        else:
            yield puzzles
    assert refused > 30
