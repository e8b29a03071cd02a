"""Results as tables."""

import pickle

import ninefold
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from helpers import CLASH, EMPTY, PUZZLE, SOLUTION, dataset, digits

MIXED = [PUZZLE, EMPTY, CLASH, *dataset("unsolvable", 1)]
CALLS = [
    ninefold.solve,
    ninefold.rate,
    lambda puzzles: ninefold.check(puzzles, puzzles),
    lambda puzzles: ninefold.explain(puzzles, steps=2),
    lambda puzzles: ninefold.explain(puzzles, steps=2, candidates=True, text=False),
]


def as_plain(value):
    return None if isinstance(value, float) and np.isnan(value) else np.array(value).tolist()


@pytest.mark.parametrize("puzzles", [PUZZLE, MIXED, digits(MIXED), digits(MIXED)[0], []])
@pytest.mark.parametrize("call", CALLS)
def test_results_go_into_pandas_and_pickles(call, puzzles):
    result = call(puzzles)
    frame = result.to_pandas()
    optional = {"grid", "candidates", "rating", "er", "ep", "ed"}
    asked = [name for name, it in vars(result).items() if it is not None or name not in optional]
    assert list(frame) == asked and len(frame) == len(result)
    pd.testing.assert_frame_equal(pickle.loads(pickle.dumps(result)).to_pandas(), frame)
    if len(result):
        pd.testing.assert_frame_equal(pd.DataFrame(result).astype(frame.dtypes), frame)


@pytest.mark.parametrize("form", [list, digits, lambda it: digits(it).tolist(), np.array])
@pytest.mark.parametrize("call", CALLS)
def test_results_can_be_indexed(call, form):
    result = call(form(MIXED))
    frame = result.to_pandas()
    for key in slice(1, 3), slice(None, None, -1), [3, 0, 0], np.arange(len(result)) % 2 == 0, []:
        expected = frame.iloc[key].reset_index(drop=True)
        assert type(result[key]) is type(result)
        pd.testing.assert_frame_equal(
            result[key].to_pandas(), expected, check_dtype=bool(len(expected))
        )
    for key in 0, np.int64(2), -1:
        expected = frame.iloc[[key]].reset_index(drop=True)
        for row in result[key], result[key][0], result[key][:1]:
            pd.testing.assert_frame_equal(row.to_pandas(), expected)
    for key in len(result), [len(result)], (0, 1), 1.5:
        with pytest.raises(IndexError):
            result[key]


@pytest.mark.parametrize(
    "form", [list, digits, lambda it: digits(it).astype("u1").reshape(-1, 9, 9)]
)
@pytest.mark.parametrize("call", CALLS)
def test_column_types_do_not_depend_on_the_rows(call, form):
    late = call(form([PUZZLE] * 101 + MIXED))
    schemas = set()
    for result in late, late[:0], late[0], late[-1], call(form([CLASH])), call(form([SOLUTION])):
        table, frame = pa.table(result), pl.DataFrame(result)
        table.validate(full=True)
        schemas.add((table.schema, str(frame.schema), str(result.to_pandas().dtypes)))
        plain = [{key: as_plain(it) for key, it in row.items()} for row in result]
        assert table.to_pylist() == frame.to_dicts() == plain
    assert len(schemas) == 1


def test_the_types_in_arrow():
    types = [str(it) for it in pa.table(ninefold.rate([])).schema.types]
    text = "large_string"
    assert types == [text, "int64", text, text, "double", "bool", text]
    assert pa.table(ninefold.solve(digits(MIXED).astype("i2")))["solution"].type == pa.list_(
        pa.int16(), 81
    )


def test_a_row_is_like_the_result_for_one_puzzle():
    assert repr(ninefold.rate(MIXED)[0]) == repr(ninefold.rate(PUZZLE))
    assert repr(ninefold.rate(MIXED)[1]) == repr(ninefold.rate(EMPTY))
    result = ninefold.solve(MIXED)
    assert result[0].solution == result[0]["solution"] == result["solution"][0] == SOLUTION
    rated = ninefold.rate([*MIXED, *dataset("minimal", 2)])
    assert (len(rated[rated.minimal]), len(rated[~rated.minimal])) == (2, 1)


def test_a_repr_is_short():
    text = repr(ninefold.solve([PUZZLE] * 2000 + [CLASH]))
    assert text.startswith("<Solved, 2,001 rows: 2,000 unique, 1 conflict; columns status, ")
    large = ninefold.generate(1, 1, size=25, clues=600)[0]
    for call in CALLS:
        assert all(len(repr(it)) < 1200 for it in (call(MIXED * 50), call([]), call(large)[0]))
