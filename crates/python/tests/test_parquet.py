"""Parquet files as pandas, polars and pyarrow write and read them."""

import datetime
import decimal
import json
import os
import subprocess
from pathlib import Path

import ninefold
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import (
    COMMAND,
    EMPTY,
    PUZZLE,
    ROOT,
    SOLUTION,
    column,
    dataset,
    digits,
    read_with_damage,
    run,
    solves,
    write,
)

PUZZLES = dataset("minimal", 300)
ARRAY = digits(PUZZLES)
CELLS = {
    "strings": pa.array(PUZZLES),
    "zeros": pa.array([it.replace(".", "0") for it in PUZZLES], pa.large_string()),
    "bytes": pa.array(PUZZLES, pa.binary(81)),
    "categories": pa.array(PUZZLES).dictionary_encode(),
    "lists": pa.array(ARRAY.tolist()),
    "fixed lists": pa.array(ARRAY.tolist(), pa.list_(pa.uint8(), 81)),
    "rows": pa.array(ARRAY.reshape(-1, 9, 9).tolist(), pa.list_(pa.list_(pa.int8()))),
}


def save(name, columns, **options):
    pq.write_table(pa.table(columns), name, **options)


def others(count):
    """Columns of the types that data frames have."""
    values = {
        "int8": (-3, pa.int8()),
        "uint64": (2**64 - 1, pa.uint64()),
        "float32": (0.1, pa.float32()),
        "flag": (True, pa.bool_()),
        "text": ('=é,"\n', pa.string()),
        "image": (b"\xff\x00", pa.binary()),
        "day": (datetime.date(2020, 2, 29), pa.date32()),
        "time": (1_600_000_000_123_456_789, pa.timestamp("ns", "Europe/Paris")),
        "price": (decimal.Decimal("1.50"), pa.decimal128(20, 2)),
        "tags": (["a", None], pa.list_(pa.string())),
        "source": ({"site": "x", "votes": [[1], []]}, None),
    }
    return {
        name: pa.array([None if at % 3 == 2 else value for at in range(count)], kind)
        for name, (value, kind) in values.items()
    }


@pytest.mark.parametrize("cells", CELLS)
def test_each_type_of_column_from_each_library(cells):
    table = pa.table({"rating": range(300), "question": CELLS[cells]})
    pq.write_table(table, "arrow.parquet", row_group_size=70)
    table.to_pandas().to_parquet("pandas.parquet")
    pl.from_arrow(table).write_parquet("polars.parquet")
    for library in "arrow", "pandas", "polars":
        assert ninefold.read(f"{library}.parquet") == PUZZLES, library


def test_a_column_for_each_cell():
    pd.DataFrame(ARRAY).add_prefix("cell").to_parquet("p.parquet")
    assert ninefold.read("p.parquet") == PUZZLES
    run("shuffle p.parquet --seed 1 -o out.parquet")
    assert ninefold.read("out.parquet") == run("shuffle p.parquet --seed 1 --lines").stdout.split()
    assert pd.read_parquet("out.parquet").dtypes.equals(pd.read_parquet("p.parquet").dtypes)


@pytest.mark.parametrize("compression", ["none", "snappy", "gzip", "lz4", "zstd"])
@pytest.mark.parametrize("version", ["1.0", "2.0"])
def test_each_compression(compression, version):
    save("p.data", {"puzzle": PUZZLES}, compression=compression, data_page_version=version)
    assert ninefold.read("p.data") == PUZZLES


def test_a_bad_row_is_named_and_its_neighbours_are_read():
    save("p.parquet", {"id": list("abcd"), "puzzle": [PUZZLE, None, PUZZLE[1:], EMPTY]})
    run("solve p.parquet -o out.parquet", 1)
    out = pq.read_table("out.parquet").to_pydict()
    assert out["status"] == ["unique", "malformed", "malformed", "multiple"]
    assert (out["line"], out["id"]) == ([1, 2, 3, 4], list("abcd"))
    assert out["error"][1:3] == ["the puzzle is null", "80 cells where a grid has 81"]


def test_every_command_that_reads_puzzles():
    save("p.parquet", {"puzzle": [PUZZLE], "prediction": [SOLUTION]})
    assert column("verdict", "check p.parquet") == ["correct"]
    assert column("difficulty", "rate p.parquet") == ["easy"]
    run("compare p.parquet -s dlx --budget 10ms -j 1 -o study")
    assert ",unique," in Path("study/results.csv").read_text()


def test_kept_columns_are_text():
    save("p.parquet", {"puzzle": [PUZZLE], **others(1)})
    row = json.loads(run("solve p.parquet --keep-columns --format jsonl").stdout)
    kept = [row[name] for name in ["int8", "uint64", "float32", "text", "day", "source.site"]]
    assert kept == ["-3", str(2**64 - 1), "0.1", '=é,"\n', "2020-02-29", "x"]


@pytest.mark.parametrize("command", ["solve p.csv -s dlx", "rate p.csv", "check p.csv"])
def test_results_have_the_values_of_the_csv_with_types(command):
    write("p.csv", ["id,puzzle,answer", f"007,{PUZZLE},{SOLUTION}", f"b,{EMPTY},", "c,1,2"])
    for name in "out.csv", "out.parquet":
        run(f"{command} -o {name}", 1)
    table = pq.read_table("out.parquet")
    assert table["line"].type == pa.int64() and table["id"][0].as_py() == "007"
    types = {it.name: it.type.to_pandas_dtype() for it in table.schema}
    types = {name: object if kind is np.object_ else float for name, kind in types.items()}
    frames = pd.read_csv("out.csv", dtype=types), table.to_pandas().astype(types)
    plain, typed = (it.drop(columns="time_ns", errors="ignore").fillna(-1) for it in frames)
    assert typed.to_dict() == plain.to_dict()


def test_text_is_not_guarded_against_spreadsheets():
    write("p.csv", ["id,puzzle", f"=1+1,{PUZZLE}", f"'=1,{PUZZLE}"])
    run("solve p.csv -o out.parquet")
    assert pl.read_parquet("out.parquet")["id"].to_list() == ["=1+1", "'=1"]


@pytest.mark.parametrize("command", ["clean", "dedupe"])
@pytest.mark.parametrize("cells", ["strings", "rows"])
def test_cleaning_keeps_columns_and_types(command, cells):
    table = pa.table({"puzzle": CELLS[cells], **others(300)})
    pq.write_table(table.take([0, 0, *range(300)]), "p.parquet", row_group_size=70)
    run(f"{command} p.parquet -o out.parquet --dropped dropped.parquet")
    assert pq.read_table("out.parquet").equals(table)
    assert pq.read_table("dropped.parquet")["line"].to_pylist() == [2, 3]


@pytest.mark.parametrize("cells", CELLS)
def test_shuffling_keeps_columns_and_types(cells):
    solutions = ninefold.solve(PUZZLES).solution
    save("p.parquet", {"puzzle": CELLS[cells], "solution": solutions, **others(300)})
    run("shuffle p.parquet --copies 2 --seed 1 -o out.parquet")
    old, new = pq.read_table("p.parquet"), pq.read_table("out.parquet")
    assert new.schema.equals(old.schema)
    assert new.select(list(others(1))) == old.select(list(others(1))).take(np.arange(600) // 2)
    assert ninefold.read("out.parquet") == ninefold.shuffle(PUZZLES, copies=2, seed=1)
    assert all(map(solves, new["solution"].to_pylist(), ninefold.read("out.parquet")))


def test_a_mask_of_truths_moves_with_its_puzzle():
    save("p.parquet", {"puzzle": PUZZLES, "is_clue": list(ARRAY > 0), "flags": [[True]] * 300})
    run("shuffle p.parquet --seed 1 -o out.parquet")
    new = pq.read_table("out.parquet").to_pydict()
    assert new["is_clue"] == (digits(new["puzzle"]) > 0).tolist() and new["flags"] == [[True]] * 300


@pytest.mark.parametrize("command", ["clean", "dedupe", "shuffle --seed 1"])
def test_every_layout_becomes_parquet_or_points_to_lines(command):
    documents = {"games.opensudoku", "python-lists.py", "string-arrays.json"}
    for path in (ROOT / "crates/formats/tests/fixtures/ordinary").iterdir():
        Path("in").write_bytes(path.read_bytes())
        if path.name in documents and "shuffle" not in command:
            assert "--lines" in run(f"{command} in -o out.parquet", 2).stderr
            continue
        run(f"{command} in -o out.parquet")
        assert ninefold.read("out.parquet") == run(f"{command} in --lines").stdout.split(), path


def test_unlike_inputs_make_no_table():
    save("a.parquet", {"puzzle": PUZZLES})
    save("b.parquet", {"quizzes": PUZZLES})
    write("a.txt", PUZZLES)
    write("b.txt", dataset("shapes/6x6"))
    for kind, output in ("parquet", "parquet"), ("parquet", "csv"), ("txt", "parquet"):
        assert "differ" in run(f"clean a.{kind} b.{kind} -o out.{output}", 2).stderr


def test_a_data_frame_survives_cleaning():
    frame = pd.DataFrame({"puzzle": PUZZLES[:2], "level": pd.Categorical(["easy", "hard"])})
    frame.index = pd.Index([5, 9], name="number")
    frame.to_parquet("p.parquet")
    run("clean p.parquet -o out.parquet")
    pd.testing.assert_frame_equal(pd.read_parquet("out.parquet"), frame)
    frame["level"] = pd.Categorical(["easy", "hard"], ["hard", "medium", "easy"], ordered=True)
    frame.to_parquet("p.parquet")
    run("clean p.parquet -o out.parquet")
    pd.testing.assert_frame_equal(pd.read_parquet("out.parquet"), frame)


def test_generate_writes_a_table_with_both_grids():
    run("generate -n 5 --seed 1 --solutions -o out.parquet")
    table = pq.read_table("out.parquet").to_pydict()
    assert (table["puzzle"], table["solution"]) == ninefold.generate(5, seed=1, solutions=True)


def test_report_reads_results():
    write("p.txt", PUZZLES)
    run("solve p.txt -s dlx -j 1 -o results.parquet")
    pd.read_parquet("results.parquet").to_csv("same.csv", index=False)
    for name in "results.parquet", "same.csv":
        run(f"report {name} -o {name}.report")
    summaries = [pd.read_csv(it) for it in Path().glob("*.report/summary.csv")]
    # The others are by the wall clock, which only the manifest has.
    typed, plain = (it.filter(regex="_ns$|guesses|^puzzles$") for it in summaries)
    assert typed.puzzles[0] == 300
    pd.testing.assert_frame_equal(typed, plain)


def test_an_output_is_whole_or_absent():
    write("p.txt", PUZZLES)
    run("solve p.txt -o out.parquet")
    before = Path("out.parquet").read_bytes()
    assert "Parquet" in run("solve p.txt -o out.parquet --resume", 2).stderr
    with subprocess.Popen(
        [COMMAND, "solve", "-", "-o", "out.parquet"], stdin=subprocess.PIPE
    ) as it:
        # It is more than a pipe holds, so the run has begun.
        it.stdin.write(f"{PUZZLE}\n".encode() * 50_000)
        it.kill()
    assert Path("out.parquet").read_bytes() == before


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({"puzzle": [PUZZLE], "note": ["x" * 2**21]}, {}, "limit of 1 MiB"),
        ({"puzzle": [[0] * 10**6]}, {}, "limit of 1 MiB"),
        ({f"c{at}": [1] for at in range(10_001)}, {}, "limit of 10,000 columns"),
        ({"puzzle": [PUZZLE]}, {"compression": "brotli"}, "Brotli"),
        ({"name": ["no grid"]}, {}, "the columns are"),
    ],
)
def test_what_cannot_be_read_is_refused(columns, options, message):
    save("p.parquet", columns, **options)
    errors = run("solve p.parquet", 2).stderr
    assert "p.parquet" in errors and message in errors


def test_a_cut_off_file_is_refused():
    save("p.parquet", {"puzzle": PUZZLES})
    os.truncate("p.parquet", 5000)
    assert "p.parquet: the data is cut off or damaged" in run("solve p.parquet", 2).stderr


def test_a_dictionary_with_a_damaged_count_is_refused():
    save("p.parquet", {"puzzle": [PUZZLE]}, compression="zstd")
    whole, one_word = Path("p.parquet").read_bytes(), b"\x4c\x15\x02"
    Path("p.parquet").write_bytes(whole.replace(one_word, b"\x4c\x15\xfe\xff\xff\xff\x0f", 1))
    assert "dictionary is shorter" in run("solve p.parquet", 2).stderr


def test_damage_gives_an_error_or_what_pyarrow_reads(capfd):
    save("p.parquet", {"puzzle": CELLS["lists"][:5], **others(5)}, write_page_checksum=True)
    for read in read_with_damage("p.parquet", 300):
        # No checksum covers a page's header.
        if read != PUZZLES[:5]:
            assert digits(read).tolist() == pq.read_table("p.parquet")[0].to_pylist()
    assert capfd.readouterr().err == ""


def test_npy_points_to_the_package():
    np.save("p.npy", ARRAY)
    assert "ninefold.solve(numpy.load(" in run("solve p.npy", 2).stderr
