"""The public functions."""

import os
from secrets import randbits
from typing import Any

from . import _native
from ._forms import SIDE, Grids, given, like
from ._results import Checked, Rated, Solved


def solve(
    puzzles: Grids,
    *,
    solver: str = "auto",
    limit: int | None = None,
    timeout: float | None = 10.0,
    max_guesses: int | None = None,
    size: int | None = None,
    rules: str | None = None,
    threads: int | None = None,
) -> Solved:
    """Solves each puzzle, and checks the solution with code that no solver shares.

    `solver` is a name that `ninefold solvers` lists, or "auto" for the fastest. The search stops at
    `limit` solutions: 2, the default, settles uniqueness. It gives up on a puzzle after `timeout`
    seconds or `max_guesses` guesses. A malformed puzzle raises an error that names its index.
    """
    grids = given("puzzles", puzzles, size)
    result = Solved(*_native.solve(grids, rules, threads, solver, limit, timeout, max_guesses))
    result.solution = like(puzzles, result.solution)
    return result


def check(
    puzzles: Grids,
    answers: Grids,
    *,
    size: int | None = None,
    rules: str | None = None,
    threads: int | None = None,
) -> Checked:
    """Scores an answer to each puzzle. Any of a puzzle's solutions is correct.

    A string may be a model's whole reply, whose last whole grid is its answer; with none, its verdict
    is "malformed". `blanks_correct / blanks` makes a reward with partial credit.
    """
    grids = given("puzzles", puzzles, size)
    return Checked(*_native.check(grids, given("answers", answers, grids[SIDE]), rules, threads))


def rate(
    puzzles: Grids, *, effort: bool = True, timeout: float | None = 10.0, threads: int | None = None
) -> Rated:
    """Gives each classic puzzle its difficulty class, its hardest technique and its effort figure.

    The last takes most of the time, and `effort=False` leaves it out.
    """
    return Rated(*_native.rate(given("puzzles", puzzles, None), threads, effort, timeout))


def shuffle(
    puzzles: Grids,
    solutions: Grids | None = None,
    copies: int = 1,
    seed: int | None = None,
    *,
    size: int | None = None,
    rules: str | None = None,
    threads: int | None = None,
) -> Any:
    """Makes `copies` random equivalents of each puzzle, which stand together in the puzzles' order.

    It returns the new puzzles, or with `solutions` a pair of puzzles and solutions that still match.
    A seed gives the same puzzles as `ninefold shuffle` does; without one, every call differs.
    """
    grids = given("puzzles", puzzles, size)
    others = None if solutions is None else given("solutions", solutions, grids[SIDE])
    made = _native.shuffle(
        grids, others, rules, threads, randbits(64) if seed is None else seed, copies
    )
    made = tuple(like(puzzles, column) for column in made)
    return made[0] if solutions is None else made


def canonical(
    puzzles: Grids, *, size: int | None = None, rules: str | None = None, threads: int | None = None
) -> Any:
    """For each puzzle, the one that stands for all its equivalents: a key for splits with no leak.

    For pencil marks and for large grids it sees through renamed digits only, and warns of that.
    """
    grids = given("puzzles", puzzles, size)
    return like(puzzles, _native.canonical(grids, rules, threads)[0])


def generate(
    n: int,
    seed: int | None = None,
    *,
    kind: str | None = None,
    difficulty: str | None = None,
    symmetry: str = "none",
    clues: int | None = None,
    skip: int = 0,
    size: int | None = None,
    rules: str | None = None,
    solutions: bool = False,
    as_array: bool = False,
    threads: int | None = None,
) -> Any:
    """Makes `n` puzzles: the same as `ninefold generate` does with this seed and these options.

    It returns a list of strings, or with `as_array` integers shaped (n, cells). With `solutions` it
    returns a pair, of puzzles and solutions. Without a seed, every call differs.
    """
    seed = randbits(64) if seed is None else seed
    made = _native.generate(locals())
    return made if solutions else made[0]


def read(
    path: str | os.PathLike[str],
    *,
    column: str | int | None = None,
    input_format: str | None = None,
    symbols: str | None = None,
    blanks: str | None = None,
    size: int | None = None,
    rules: str | None = None,
    skip_malformed: bool = False,
    as_array: bool = False,
    threads: int | None = None,
) -> Any:
    """Reads the puzzles of a file in any layout that the command reads, with its input options.

    It returns a list of strings, which carry their rules, or with `as_array` integers shaped
    (N, cells). `column` is a name, or a number from 1; it may name a column of solutions. A malformed
    record raises an error with its line, or with `skip_malformed` is left out with a warning.
    """
    os.stat(path)  # For the errors that Python has of its own.
    column = None if column is None else str(column)
    return _native.read(locals())[0]
