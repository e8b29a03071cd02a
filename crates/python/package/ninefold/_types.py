"""The types of what the functions take and return."""

from collections.abc import Iterable, Iterator, Sequence, ValuesView
from typing import TYPE_CHECKING, Protocol, TypeAlias, TypedDict, TypeVar

import numpy as np
from numpy.typing import ArrayLike

Scalar = TypeVar("Scalar", bound=np.generic)

# NumPy's own alias has `Any` for the shape.
Array: TypeAlias = np.ndarray[tuple[int, ...], np.dtype[Scalar]]
Words: TypeAlias = Array[np.object_]
Counts: TypeAlias = Array[np.int64]
Digits: TypeAlias = Array[np.uint8]
Masks: TypeAlias = Array[np.uint8 | np.uint16 | np.uint32 | np.uint64]
if TYPE_CHECKING:
    Flags: TypeAlias = np.ma.MaskedArray[tuple[int, ...], np.dtype[np.bool_]]
else:
    # Older releases of NumPy cannot subscript it.
    Flags = np.ma.MaskedArray


class Series(Protocol):
    """Of pandas or polars."""

    def to_list(self) -> object: ...


class ArrowArray(Protocol):
    def to_pylist(self) -> object: ...


# No array is any other of these forms. If two overloads took one, type checkers would infer `Any`.
Strings: TypeAlias = (
    Sequence[str | None] | Iterator[str | None] | ValuesView[str | None] | Series | ArrowArray
)
Arrays: TypeAlias = Array[Scalar] | Sequence[Array[Scalar]]
Lists: TypeAlias = Sequence[int] | Sequence[Sequence[int]] | Sequence[Sequence[Sequence[int]]]
Listed: TypeAlias = list[int] | list[list[int]] | list[list[list[int]]]
Several: TypeAlias = Strings | Arrays[np.generic] | Lists
Grids: TypeAlias = Several | Iterable[object] | ArrayLike


class Usual(TypedDict, total=False):
    """The options that every function has."""

    size: int | None
    rules: str | None
    threads: int | None


class Budgeted(Usual, total=False):
    timeout: float | None
    max_guesses: int | None
