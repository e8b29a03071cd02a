"""The forms in which grids are given, and given back."""

from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from functools import lru_cache
from math import isqrt
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Grids: TypeAlias = str | Iterable[str | None] | ArrayLike

SIDES = range(4, 65)

# Grids as the native module takes them: their name, a list of strings or an array, their side, and
# whether they are one grid. A class would add a tenth to a call for one puzzle.
Given: TypeAlias = tuple[str, list[Any] | NDArray[Any], int | None, bool]
SIDE: Final = 2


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
        if all(map(_is_missing, items)) or any(isinstance(item, str) for item in items):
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


def _as_array(grids: object) -> NDArray[Any] | None:
    if isinstance(grids, np.ma.MaskedArray):
        return np.asarray(np.ma.filled(grids, 0))
    return np.asarray(grids) if hasattr(grids, "__array__") else None


def _is_missing(item: object) -> bool:
    is_nan = isinstance(item, float) and np.isnan(item)
    return item is None or is_nan or type(item).__name__ == "NAType"


def _stacked(name: str, items: list[Any]) -> NDArray[Any]:
    try:
        array = np.array(items)
        # Data frames hold a list of rows as an array of arrays.
        is_nested = array.size and isinstance(array.flat[0], np.ndarray)
        return np.array(array.tolist()) if is_nested else array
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
