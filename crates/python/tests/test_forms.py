"""The forms in which grids are given and come back."""

import re

import ninefold
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from helpers import CLASH, PUZZLE, SOLUTION, dataset, digits, solves

PUZZLES = dataset("minimal", 6)
ARRAY = digits(PUZZLES)


@pytest.fixture(scope="module")
def solved():
    solutions = ninefold.solve(PUZZLES).solution
    assert all(map(solves, solutions, PUZZLES))
    return solutions


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i2", ">u8"])
@pytest.mark.parametrize("shape", [(6, 81), (6, 9, 9)])
def test_any_integer_type_and_layout(solved, dtype, shape):
    array = ARRAY.astype(dtype).reshape(shape)
    unaligned = np.frombuffer(b"\0" + array.tobytes(), dtype, offset=1).reshape(shape)
    strided = np.repeat(array, 2, axis=-1)[..., ::2]
    for given in array, np.asfortranarray(array), strided, array[::-1].copy()[::-1], unaligned:
        solution = ninefold.solve(given).solution
        assert solution.dtype.name == array.dtype.name
        assert np.array_equal(solution, digits(solved).reshape(shape))
        assert np.array_equal(given.reshape(6, 81), ARRAY)


@pytest.mark.parametrize("shape", [(81,), (9, 9), (1, 81), (1, 9, 9)])
def test_one_grid_keeps_its_shape(shape):
    puzzle, solution = digits([PUZZLE, SOLUTION]).reshape(2, *shape)
    assert np.array_equal(ninefold.solve(puzzle).solution, solution)
    assert ninefold.solve(puzzle.tolist()).solution == solution.tolist()


@pytest.mark.parametrize("form", [list, tuple, iter, np.array, pd.Series, pl.Series, pa.array])
def test_any_sequence_of_strings(solved, form):
    assert list(ninefold.solve(form(PUZZLES)).solution) == solved


@pytest.mark.parametrize("form", [list, pd.DataFrame, lambda rows: pd.Series(list(rows))])
def test_any_sequence_of_rows(solved, form):
    assert np.array_equal(ninefold.solve(form(ARRAY)).solution, digits(solved))


def test_integers_that_data_frames_hold_as_objects(solved):
    cubes = pa.array(ARRAY.reshape(6, 9, 9).tolist()).to_pandas()
    for given in pd.DataFrame(ARRAY).astype("Int64"), ARRAY.astype(object), cubes:
        assert np.array_equal(ninefold.solve(given).solution.reshape(6, 81), digits(solved))


def test_a_masked_cell_is_a_blank(solved):
    masked = np.ma.array(digits(solved), mask=ARRAY == 0)
    rows = [list(grid) for grid in masked.reshape(6, 9, 9)]
    cells = [list(grid) for grid in masked]
    for answers in masked, list(masked), iter(masked), pd.Series(list(masked)), rows, cells:
        assert set(ninefold.check(ARRAY, answers).verdict) == {"incomplete"}
    assert ninefold.check(ARRAY[:2], [masked[0], None]).verdict[0] == "incomplete"


CELLS = digits([SOLUTION])[0].tolist()


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (f"\ud83d {SOLUTION}", "character 1 is a lone surrogate"),
        (CELLS[:80], "shaped (80,)"),
        (np.array([*CELLS, 0]), "shaped (82,)"),
        ([], "shaped (0,)"),
        ([0] * 16, "no whole grid"),
        ([2**70, *CELLS[1:]], "r1c1 is not from 0 to 9"),
        ([None, *CELLS[1:]], "integers"),
        ([5.5, *CELLS[1:]], "integers"),
        ([CELLS[:9], CELLS[:8]], "differ in length"),
        (5, "it is int"),
        ({"grid": SOLUTION}, "it is dict"),
        (None, ""),
    ],
    ids=range(12),
)
def test_one_bad_answer_is_only_that_row(answer, words):
    for good in SOLUTION, CELLS, np.array(CELLS).reshape(9, 9):
        for puzzles in [PUZZLE] * 3, digits([PUZZLE] * 3):
            result = ninefold.check(puzzles, [good, answer, good])
            assert list(result.verdict) == ["correct", "malformed", "correct"]
            assert words in result.error[1] and list(result.blanks_correct) == [51, 0, 51]
    for alone in ninefold.check(PUZZLE, answer), ninefold.check([PUZZLE], [answer])[0]:
        assert (alone.verdict, alone.blanks) == ("malformed", 51)


def test_a_fault_of_all_answers_is_an_error():
    with pytest.raises(TypeError, match="float64"):
        ninefold.check(ARRAY, ARRAY + 0.5)
    with pytest.raises(ValueError, match=re.escape("shaped (6, 80)")):
        ninefold.check(ARRAY, ARRAY[:, :80])
    with pytest.raises(ValueError, match="answers must have one grid"):
        ninefold.check(PUZZLE, [SOLUTION, SOLUTION])


@pytest.mark.parametrize("dtype", [None, object, "string"])
def test_a_missing_answer_in_a_frame(dtype):
    answers = pd.Series([SOLUTION, None], dtype=dtype, index=[7, 3])
    verdicts = ninefold.check([PUZZLE] * 2, answers).to_pandas(answers.index).verdict
    assert verdicts.to_dict() == {7: "correct", 3: "malformed"}


def test_strings_as_people_type_them():
    rows = [PUZZLE[at : at + 9] for at in range(0, 81, 9)]
    typed = [PUZZLE.replace(".", "0"), f" {PUZZLE}\n", "\n".join(rows), ",".join(PUZZLE)]
    assert ninefold.solve(typed).solution == [SOLUTION] * 4


def test_a_missing_solution():
    assert ninefold.solve([CLASH, PUZZLE]).solution == [None, SOLUTION]
    assert not ninefold.solve(digits([CLASH])).solution.any()


def test_no_puzzles():
    assert ninefold.solve([]).solution == []
    assert ninefold.solve(ARRAY[:0].reshape(0, 9, 9)).solution.shape == (0, 9, 9)


@pytest.mark.parametrize(
    ("dtype", "value"),
    [("u1", 10), ("i1", -1), ("i2", 257), ("i4", -255), ("i8", 2**32 + 1), ("u8", 2**64 - 1)],
)
def test_a_digit_out_of_range_is_named(dtype, value):
    array = np.asfortranarray(ARRAY.astype(dtype).reshape(6, 9, 9))
    array[4, 2, 7] = value
    with pytest.raises(ValueError, match=re.escape(f"puzzles[4, 2, 7] is {value}, but")):
        ninefold.solve(array)
    with pytest.raises(ValueError, match=re.escape(f"solutions[4, 2, 7] is {value}, but")):
        ninefold.shuffle(ARRAY, array)
    for answers in array, array.tolist():
        result = ninefold.check(ARRAY, answers)
        assert list(result.verdict) == ["incomplete"] * 4 + ["malformed", "incomplete"]
        assert result.error[4] == "the answer: r3c8 is not from 0 to 9"


@pytest.mark.parametrize(
    ("given", "error", "message"),
    [
        (ARRAY[:, :80], ValueError, "shaped (6, 80)"),
        (ARRAY.reshape(2, 3, 81), ValueError, "shaped (2, 3, 81)"),
        (ARRAY.ravel(), ValueError, "shaped (486,)"),
        ([[0] * 81, [0] * 80, [0] * 81], ValueError, "puzzles[1] is shaped (80,)"),
        ([PUZZLE, PUZZLE[1:]], ValueError, "puzzles[1]: 80 cells"),
        ([PUZZLE, PUZZLE + PUZZLE], ValueError, "puzzles[1]"),
        ([PUZZLE, None], ValueError, "puzzles[1]"),
        ([PUZZLE, 5], TypeError, "puzzles[1] is int"),
        (ARRAY + 0.5, TypeError, "float64"),
        (ARRAY > 0, TypeError, "bool"),
        (5, TypeError, "not int"),
    ],
)
def test_what_is_no_puzzle_is_refused(given, error, message):
    with pytest.raises(error, match=re.escape(message)):
        ninefold.solve(given)


@pytest.mark.parametrize("name", ["6x6", "16x16", "x", "jigsaw"])
def test_other_shapes_as_strings(name):
    puzzles = dataset(f"shapes/{name}", 3)
    result = ninefold.solve(puzzles)
    assert set(result.status) == {"unique"}
    copies, solutions = ninefold.shuffle(puzzles, result.solution, copies=2, seed=1)
    assert set(ninefold.check(copies, solutions).verdict) == {"correct"}


@pytest.mark.parametrize("options", [{"size": 4}, {"size": 6}, {"size": 12}, {"rules": "x"}])
def test_other_shapes_as_arrays(options):
    puzzles, solutions = ninefold.generate(3, 1, solutions=True, as_array=True, **options)
    assert np.array_equal(ninefold.solve(puzzles, rules=options.get("rules")).solution, solutions)


def test_shapes_may_be_mixed():
    puzzles = [PUZZLE, *dataset("shapes/6x6", 1), *dataset("shapes/jigsaw", 1)]
    assert ninefold.solve(puzzles).solution == [ninefold.solve(it).solution for it in puzzles]
    assert ninefold.canonical(puzzles) == [ninefold.canonical(it) for it in puzzles]
    assert ninefold.shuffle(puzzles, seed=1)[0] == ninefold.shuffle(PUZZLE, seed=1)
    assert list(ninefold.rate(puzzles)) == [next(iter(ninefold.rate(it))) for it in puzzles]
    for function in ninefold.explain, ninefold.candidates:
        with pytest.raises(ValueError, match=re.escape("puzzles[1] is 6×6")):
            function(puzzles)


def test_an_ambiguous_array_needs_its_size():
    array = np.zeros((16, 16), int)
    with pytest.raises(ValueError, match="give size=16 or size=4"):
        ninefold.solve(array)
    assert [len(ninefold.solve(array, size=size)) for size in (16, 4)] == [1, 16]
