"""What the functions return. Each field is a plain value for one row, and an array for several."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeAlias, TypeVar

import numpy as np

from ._rows import Rows
from ._types import Array, Counts, Flags, Masks, Words

if TYPE_CHECKING:
    # With these defaults a bare `Solved` is that of a list of strings. Python has them only from 3.13.
    from typing_extensions import TypeVar as WithDefault

    Word = WithDefault("Word", default=Words)
    Note = WithDefault("Note", default=Words)
    Count = WithDefault("Count", default=Counts)
    Figure = WithDefault("Figure", default=Array[np.float64])
    Flag = WithDefault("Flag", default=Flags)
    Truth = WithDefault("Truth", default=Array[np.bool_])
    Grid = WithDefault("Grid", default=list[str | None])
    OneGrid = WithDefault("OneGrid", default=str | None)
    Board = WithDefault("Board", default=Masks | None)
else:
    Word, Note, Count, Figure, Flag, Truth, Grid, OneGrid, Board = map(
        TypeVar, ["Word", "Note", "Count", "Figure", "Flag", "Truth", "Grid", "OneGrid", "Board"]
    )


@dataclass(eq=False, repr=False)
class Solved(
    Rows["Solved[OneGrid, OneGrid, str, str | None, int]"],
    Generic[Grid, OneGrid, Word, Note, Count],
):
    """The result of `solve`."""

    _summary = "status"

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
    error: Note
    """Why there is no solution or no verdict, or None."""


@dataclass(eq=False, repr=False)
class Checked(Rows["Checked[str, str | None, int]"], Generic[Word, Note, Count]):
    """The result of `check`."""

    _summary = "verdict"

    verdict: Word
    """correct, clue_changed, rule_broken, incomplete or malformed."""
    cell: Note
    """The first offending cell, such as r1c2, or None."""
    blanks: Count
    """The puzzle's blanks."""
    blanks_correct: Count
    """How many of them the answer fills as a solution does."""
    error: Note
    """What is wrong, or None."""


@dataclass(eq=False, repr=False)
class Rated(
    Rows["Rated[str, str | None, int, float, bool | None]"],
    Generic[Word, Note, Count, Figure, Flag],
):
    """The result of `rate`. Only a puzzle with one solution has a rating."""

    _summary = "difficulty"
    _flags = ("minimal",)
    _optional = ("er", "ep", "ed")

    status: Word
    """As for `solve`."""
    clues: Count
    difficulty: Note
    """The class, or None."""
    hardest_technique: Note
    effort: Figure
    """The search that the puzzle takes, or NaN."""
    minimal: Flag
    """Whether it has no clue to spare. Where that is unknown it is None, or masked in an array."""
    er: Figure
    """With `se=True`, Sudoku Explainer's rating, or NaN. With the status timeout it is a lower bound."""
    ep: Figure
    """The same, up to the first digit that is placed."""
    ed: Figure
    """The same, of the first step."""
    error: Note


@dataclass(eq=False, repr=False)
class Explained(
    Rows["Explained[Board, str, str | None, int, bool, float]"],
    Generic[Board, Word, Note, Count, Truth, Figure],
):
    """The result of `explain`, with a row for each step. In a mask, digit d is bit d - 1."""

    _summary = "technique"
    _optional = ("grid", "candidates", "rating")

    puzzle_index: Count
    """The puzzle's place among those given, from 0."""
    status: Word
    """The puzzle's, as for `solve`."""
    step: Count
    """Its number within the puzzle, from 1."""
    depth: Count
    """The guesses that are open after it."""
    technique: Word
    """A technique, guess, contradiction, backtrack, restart or forced."""
    row: Count
    """Where it places a digit, from 1. It is 0 if it places none, as are `column` and `digit`."""
    column: Count
    digit: Count
    undoes: Count
    """For a backtrack or a restart, the step before which the board returns, and else 0."""
    eliminations: Masks
    """For each cell that stays open, a mask of the candidates that it removes."""
    text: Note
    """Its sentence, or None with `text=False`."""
    grid: Board
    """With `candidates=True`, the digits of the board that it acts on."""
    candidates: Board
    """With `candidates=True`, the masks of that board. A filled cell has 0."""
    rating: Figure
    """With `se=True`, the step's rating."""
    finished: Truth
    """Whether the puzzle's steps came to their end, and not to `steps` or a budget."""


SolvedOne: TypeAlias = Solved[str | None, str | None, str, str | None, int]
CheckedOne: TypeAlias = Checked[str, str | None, int]
RatedOne: TypeAlias = Rated[str, str | None, int, float, bool | None]
