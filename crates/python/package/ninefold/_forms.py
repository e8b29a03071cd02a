"""The forms in which grids are given, and given back."""

from collections.abc import Iterable, Mapping, Set
from math import isqrt
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Grids: TypeAlias = str | Iterable[str | None] | ArrayLike

SIDES = range(4, 65)


class Given(NamedTuple):
    """Grids as the native module takes them."""

    name: str
    items: list[Any] | NDArray[np.uint8]
    """Strings, or the bytes of the array."""
    array: NDArray[Any] | None
    side: int | None
    is_single: bool
    original: Grids

    def like(self, grids: Any, copies: int = 1) -> Any:
        """Gives strings, or rows of digits, the form that these grids had."""
        array, original = self.array, self.original
        if array is None:
            return np.array(grids, dtype=object) if isinstance(original, np.ndarray) else grids
        grid = array.shape if self.is_single else array.shape[1:]
        grids = grids.reshape(grid if self.is_single and copies == 1 else (len(grids), *grid))
        if isinstance(original, list | tuple) and not hasattr(original[0], "__array__"):
            return grids.tolist()
        return grids.astype(array.dtype, copy=False)


def given(name: str, grids: Grids, size: int | None) -> Given:
    """Takes strings as they are, and anything else as integers."""
    if isinstance(grids, str):
        return Given(name, [grids], None, size, True, grids)
    array = np.asarray(grids) if hasattr(grids, "__array__") else None
    if array is None or (array.dtype.kind in "OUT" and array.ndim == 1):
        if array is not None:
            items = array.tolist()
        elif isinstance(grids, Iterable) and not isinstance(grids, bytes | Mapping | Set):
            items = list(grids)
        else:
            raise TypeError(f"{name} must be a string, strings or integers, not {type(grids).__name__}")
        if all(_is_missing(item) for item in items) or any(isinstance(item, str) for item in items):
            return Given(name, items, None, size, False, grids)
        array = _stacked(name, items)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be strings or integers, not {array.dtype} shaped {array.shape}")
    side, is_single = _side(name, array.shape, size)
    array = np.ascontiguousarray(array, None if array.dtype.isnative else array.dtype.newbyteorder())
    return Given(name, array.view(np.uint8), array, side, is_single, grids)


def _is_missing(item: object) -> bool:
    return item is None or isinstance(item, float) and np.isnan(item)


def _stacked(name: str, items: list[Any]) -> NDArray[Any]:
    try:
        return np.array(items)
    except ValueError:
        shapes = [np.array(item, dtype=object).shape for item in items]
        usual = max(set(shapes), key=shapes.count)
        for index, shape in enumerate(shapes):
            if shape != usual:
                raise ValueError(f"{name}[{index}] is shaped {shape}, where most are {usual}") from None
        raise


def _side(name: str, shape: tuple[int, ...], size: int | None) -> tuple[int, bool]:
    """With whether the array is one grid."""
    if size is None and shape[-1:] == (81,) and len(shape) < 3:
        return 9, len(shape) == 1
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
