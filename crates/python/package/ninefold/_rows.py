"""What all results share: they are tables, whose columns have the same types whatever the rows hold."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, cast, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._types import Array

if TYPE_CHECKING:
    from pandas import DataFrame  # type: ignore[import-not-found, import-untyped, unused-ignore]
    from typing_extensions import Self

One_co = TypeVar("One_co", covariant=True)

LONGEST_SHOWN = 200
MOST_COUNTED = 5


def flags(numbers: Any) -> Any:
    """Of 1, 0, and -1 for a missing one."""
    if isinstance(numbers, int):
        return None if numbers < 0 else numbers > 0
    return np.ma.array(numbers > 0, mask=numbers < 0, fill_value=False)


@dataclass(eq=False, repr=False)
class Rows(Generic[One_co]):
    """Each field has a value for one row, and an array for several.

    An index gives one row, a name its column, and a slice, a mask or a list of indices those rows.
    Iterating gives a dict for each row. For a data frame, call `to_pandas()`, `polars.DataFrame(result)`
    or `pyarrow.table(result)`.
    """

    # The column of words that sums it up, those that are true, false or missing, and those that are None
    # unless they were asked for.
    _summary: ClassVar[str]
    _flags: ClassVar[tuple[str, ...]] = ()
    _optional: ClassVar[tuple[str, ...]] = ()

    def _is_single(self) -> bool:
        return not isinstance(getattr(self, self._summary), np.ndarray)

    def _columns(self) -> dict[str, NDArray[Any]]:
        """An array for each field that was asked for, also of a single row."""
        columns, is_single = {}, self._is_single()
        for name, values in vars(self).items():
            if values is None and name in self._optional:
                continue
            if is_single and name in self._flags:
                values = flags(np.array([-1 if values is None else int(values)]))
            elif is_single or isinstance(values, list):
                values = [values] if is_single else values
                is_text = not values or isinstance(values[0], str | None)
                values = np.array(values, object if is_text else None)
            columns[name] = values
        return columns

    def __len__(self) -> int:
        return 1 if self._is_single() else len(getattr(self, self._summary))

    def __iter__(self) -> Iterator[dict[str, object]]:
        columns = self._columns()
        values = (it.tolist() if it.ndim == 1 else it for it in columns.values())
        return (dict(zip(columns, row, strict=True)) for row in zip(*values, strict=True))

    @overload
    def __getitem__(self, key: int | np.integer[Any]) -> One_co: ...
    @overload
    def __getitem__(self, key: str) -> object: ...
    @overload
    def __getitem__(self, key: slice | list[int] | list[bool] | Array[np.generic]) -> Self: ...
    def __getitem__(self, key: Any) -> object:
        if isinstance(key, str):
            return vars(self)[key]
        columns = vars(self)
        if self._is_single():
            columns = {**columns, **self._columns()}
        if isinstance(key, int | np.integer):
            if not -len(self) <= key < len(self):
                raise IndexError(f"there is no row {key} among {len(self)}")
            if self._is_single():
                return self
            return type(self)(*(_value(values, int(key)) for values in columns.values()))
        if not isinstance(key, slice):
            # What is not known to be true, as in `result[result.minimal]`, is not chosen.
            key = np.arange(len(self))[np.ma.filled(key, False) if np.ma.isMA(key) else key]
            if key.ndim != 1:
                raise IndexError("rows are chosen by a slice, a mask or a list of indices")
        return type(self)(*(_chosen(values, key) for values in columns.values()))

    def __repr__(self) -> str:
        name = type(self).__name__
        if self._is_single():
            values = (f"{key}={_shown(value)}" for key, value in vars(self).items())
            return f"{name}({', '.join(values)})"
        words = Counter(getattr(self, self._summary)).most_common()
        counts = [f"{count:,} {word or 'unrated'}" for word, count in words[:MOST_COUNTED]]
        counts += ["..."] * (len(words) > MOST_COUNTED)
        rows = f"{len(self):,} row{'s' * (len(self) != 1)}{': ' * bool(words)}{', '.join(counts)}"
        names = ", ".join(key for key, values in vars(self).items() if values is not None)
        return f"<{name}, {rows}; columns {names}>"

    def to_pandas(self, index: object = None) -> DataFrame:
        """A `pandas.DataFrame` of the rows. To join another frame, give its `index`."""
        pandas = import_module("pandas")
        # Before pandas 3, "str" turns None into a word.
        text = "str" if int(pandas.__version__.split(".")[0]) >= 3 else "string"

        def typed(values: NDArray[Any]) -> object:
            if values.ndim > 1:
                return np.fromiter(values, object, len(values))
            if isinstance(values, np.ma.MaskedArray):
                return pandas.arrays.BooleanArray(values.data, np.ma.getmaskarray(values))
            return pandas.array(values, text) if values.dtype.kind == "O" else values

        columns = {name: typed(values) for name, values in self._columns().items()}
        return cast("DataFrame", pandas.DataFrame(columns, index=index))

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """The rows by Arrow's PyCapsule interface. Their types are fixed, so a request has no effect."""
        columns: list[tuple[str, str, int, tuple[int, ...], object]] = []
        for name, values in self._columns().items():
            kind = values.dtype.kind
            data = values.tolist() if kind in "Ob" else values.tobytes()
            columns.append((name, kind, values.itemsize, values.shape, data))
        return _native.arrow_stream(columns)


def _shown(value: object) -> str:
    if isinstance(value, np.ndarray):
        return " ".join(np.array2string(value, threshold=16).split())
    text = repr(value)
    return text if len(text) <= LONGEST_SHOWN else f"{text[:LONGEST_SHOWN]}..."


def _value(values: Sequence[object] | NDArray[Any] | None, index: int) -> object:
    value = None if values is None else values[index]
    if value is np.ma.masked:
        return None
    return value.item() if isinstance(value, np.generic) else value


def _chosen(values: Any, rows: slice | NDArray[Any]) -> object:
    if isinstance(values, list) and not isinstance(rows, slice):
        return [values[row] for row in rows]
    return None if values is None else values[rows]
