"""Answers that do not make one array or one list of strings, because some are no grids."""

from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from math import isqrt

import numpy as np

from ._forms import SIDES, is_missing, unmasked


def each_answer(answers: object, is_single: bool) -> list[object] | None:
    """None if the fault is not that of any one answer, as with an array of the wrong shape."""
    if isinstance(answers, str):
        return [answers]
    if is_single:
        # A list is the one answer's cells, unless it holds that answer or some strings.
        if isinstance(answers, list) and (len(answers) == 1 or str in map(type, answers)):
            return answers
        return [answers]
    if hasattr(answers, "__array__"):
        array = np.asanyarray(answers)
        return list(array) if array.ndim and array.dtype.kind in "OUT" else None
    if isinstance(answers, bytes | Mapping | AbstractSet) or not isinstance(answers, Iterable):
        return None
    return list(answers)


def as_strings(answers: list[object]) -> tuple[list[str | None], dict[int, str]]:
    """With None for each that is no grid, and by their indices why they are not."""
    strings: list[str | None] = [None] * len(answers)
    flaws = {}
    for index, answer in enumerate(answers):
        try:
            strings[index] = _as_string(answer)
        except (TypeError, ValueError) as flaw:
            flaws[index] = f"the answer: {flaw}"
    return strings, flaws


def _as_string(answer: object) -> str | None:
    if is_missing(answer):
        return None
    if isinstance(answer, str):
        try:
            answer.encode()
        except UnicodeEncodeError as error:
            raise ValueError(f"character {error.start + 1} is a lone surrogate") from None
        return answer
    grid = np.array(unmasked(answer), object)
    if not grid.ndim:
        raise TypeError(f"it is {type(answer).__name__}, and no grid")
    side, cells = isqrt(grid.size), grid.ravel().tolist()
    if any(isinstance(cell, list | np.ndarray) for cell in cells):
        raise ValueError("its rows differ in length")
    if side not in SIDES or grid.shape not in [(side * side,), (side, side)]:
        raise ValueError(f"cells shaped {grid.shape} make no grid")
    for at, cell in enumerate(cells):
        if isinstance(cell, bool) or not isinstance(cell, int | np.integer):
            raise TypeError("not all its cells are integers")
        if not 0 <= cell <= side:
            raise ValueError(f"r{at // side + 1}c{at % side + 1} is not from 0 to {side}")
    return " ".join(map(str, cells))
