"""What the functions return."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from importlib import import_module
from typing import Any, TypeAlias

import numpy as np

# Each is one value or an array, as the puzzles were one or several. A union would fail every use of it
# in a type checker.
Word: TypeAlias = Any
Count: TypeAlias = Any
Figure: TypeAlias = Any
Grid: TypeAlias = Any


@dataclass(eq=False)
class Rows:
    """Each field has a value for one puzzle, and an array for several.

    Iterating gives a dict for each puzzle, so `pandas.DataFrame(result)` works; `to_pandas` is quicker.
    """

    def _columns(self) -> dict[str, Any]:
        columns = {field.name: getattr(self, field.name) for field in fields(self)}
        if not isinstance(columns["error"], np.ndarray):
            return {name: [value] for name, value in columns.items()}
        return {
            name: list(it) if getattr(it, "ndim", 1) > 1 else it for name, it in columns.items()
        }

    def __len__(self) -> int:
        return int(np.size(vars(self)["error"]))

    def __iter__(self) -> Iterator[dict[str, Any]]:
        columns = self._columns()
        values = (it.tolist() if isinstance(it, np.ndarray) else it for it in columns.values())
        return (dict(zip(columns, row, strict=True)) for row in zip(*values, strict=True))

    def to_pandas(self, index: Any = None) -> Any:
        """A `pandas.DataFrame` with a row for each puzzle. To join a frame, give its `index`."""
        return import_module("pandas").DataFrame(self._columns(), index=index)


@dataclass(eq=False)
class Solved(Rows):
    """The result of `solve`."""

    status: Word
    """unique, multiple, unsolvable, conflict (two clues clash), timeout, or solved if the limit is 1."""
    solutions: Count
    """How many were found, up to the limit."""
    guesses: Count
    time_ns: Count
    timing: Word
    """measured, or amortised where the time is a share of a batch's."""
    solution: Grid
    """The first solution. A missing one is None among strings, and all zeros among integers."""
    error: Word
    """Why there is no solution or no verdict, or None."""


@dataclass(eq=False)
class Checked(Rows):
    """The result of `check`."""

    verdict: Word
    """correct, clue_changed, rule_broken, incomplete or malformed."""
    cell: Word
    """The first offending cell, such as r1c2, or None."""
    blanks: Count
    """The puzzle's blanks."""
    blanks_correct: Count
    """How many of them the answer fills as a solution does."""
    error: Word
    """What is wrong, or None."""


@dataclass(eq=False)
class Rated(Rows):
    """The result of `rate`. Only a puzzle with one solution has a rating."""

    status: Word
    """As for `solve`."""
    clues: Count
    difficulty: Word
    """The class, or None."""
    hardest_technique: Word
    effort: Figure
    """The search that the puzzle takes, or NaN."""
    error: Word
