"""The forms in which grids are given, and given back."""

from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from functools import lru_cache
from math import isqrt
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._types import Grids

SIDES = range(4, 65)

# Grids as the native module takes them: their name, a list of strings or an array, their side, and
# whether they are one grid. A class would add a tenth to a call for one puzzle.
Given: TypeAlias = tuple[str, list[Any] | NDArray[Any], int | None, bool]
SIDE: Final = 2
IS_SINGLE: Final = 3


def given(name: str, grids: Grids, size: int | None) -> Given:
    """Takes strings as they are, and anything else as integers."""
    if isinstance(grids, str):
        return name, [grids], size, True
    array = grids if type(grids) is np.ndarray else _as_array(grids)
    if array is None or array.dtype.kind in ("OUT" if array.ndim == 1 else "O"):
        if array is not None:
            items = np.atleast_1d(array).tolist()
        elif isinstance(grids, Iterable) and not isinstance(grids, bytes | Mapping | AbstractSet):
            items = list(grids)
        else:
            kind = type(grids).__name__
            raise TypeError(f"{name} must be a string, strings or integers, not {kind}")
        if all(map(is_missing, items)) or any(isinstance(item, str) for item in items):
            return name, items, size, False
        array = _stacked(name, items)
    dtype, shape = array.dtype, array.shape
    if dtype.kind not in "iu":
        raise TypeError(f"{name} must be strings or integers, not {dtype} shaped {shape}")
    side, is_single = _side(name, shape, size)
    native = dtype if dtype.isnative else dtype.newbyteorder()
    return name, np.ascontiguousarray(array, native), side, is_single


def like(original: Grids, grids: Any) -> Any:
    """Puts grids in an array or in lists, as the original ones were."""
    if isinstance(original, np.ndarray):
        return np.array(grids, dtype=object) if isinstance(grids, list) else grids
    if isinstance(grids, np.ndarray) and isinstance(original, list | tuple):
        return grids if isinstance(original[0], np.ndarray) else grids.tolist()
    return grids


def shaped_like(grids: Given, rows: NDArray[Any]) -> NDArray[Any]:
    """Makes squares of rows of cells, if the grids were given so."""
    _, items, side, is_single = grids
    is_square = side and isinstance(items, np.ndarray) and items.ndim == 3 - is_single
    return rows.reshape(len(rows), side, side) if side and is_square else rows


def _as_array(grids: object) -> NDArray[Any] | None:
    if isinstance(grids, np.ma.MaskedArray):
        return np.asarray(np.ma.filled(grids, 0))
    return np.asarray(grids) if hasattr(grids, "__array__") else None


def is_missing(item: object) -> bool:
    is_nan = isinstance(item, float) and np.isnan(item)
    return item is None or is_nan or type(item).__name__ == "NAType"


def unmasked(item: object) -> object:
    """With a blank for each masked cell, at any depth. NumPy would drop the masks of a list's items."""
    if isinstance(item, np.ma.MaskedArray):
        item = 0 if item is np.ma.masked else np.ma.filled(item, 0)
    # Data frames hold a list of rows as an array of arrays.
    if isinstance(item, np.ndarray) and item.dtype.kind == "O":
        item = item.tolist()
    if isinstance(item, list | tuple) and set(map(type, item)) != {int}:
        return [unmasked(part) for part in item]
    return item


def _stacked(name: str, items: list[Any]) -> NDArray[Any]:
    items = [unmasked(item) for item in items]
    try:
        return np.array(items)
    except ValueError:
        shapes = [np.array(item, dtype=object).shape for item in items]
        usual = max(set(shapes), key=shapes.count)
        for index, shape in enumerate(shapes):
            if shape != usual:
                raise ValueError(
                    f"{name}[{index}] is shaped {shape}, where most are {usual}"
                ) from None
        raise


@lru_cache
def _side(name: str, shape: tuple[int, ...], size: int | None) -> tuple[int, bool]:
    """With whether the array is one grid."""
    last = shape[-1] if shape else 0
    readings = [
        (side, grid == shape)
        for side, grid in [(last, (last, last)), (isqrt(last), (isqrt(last) ** 2,))]
        if side in SIDES and size in (None, side) and grid in (shape, shape[1:])
    ]
    if len(readings) == 2:
        raise ValueError(
            f"{name} shaped {shape} may be one grid or {last} smaller ones: give size={last} or size={isqrt(last)}"
        )
    if not readings:
        side = size or 9
        raise ValueError(
            f"{name} is shaped {shape}, where {side}×{side} grids are (N, {side * side}) or (N, {side}, {side})"
        )
    return readings[0]
