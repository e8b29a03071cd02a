"""Workbooks as openpyxl and pandas write them."""

import datetime
import os
import random
import zipfile
from pathlib import Path

import ninefold
import openpyxl
import pandas as pd
import pytest
from helpers import PUZZLE, SOLUTION, column, dataset, digits, rows, run

PUZZLES = dataset("minimal", 3)
ZEROS = [it.replace(".", "0") for it in PUZZLES]
GRIDS = [
    [[int(it) or None for it in row] for row in grid] for grid in digits(PUZZLES).reshape(3, 9, 9)
]
SHEETS = {
    "a column": [[it] for it in PUZZLES],
    "a table": [["ID", "Quizzes"], *enumerate(ZEROS)],
    "a title and gaps": [["My puzzles"], [], [None, "Puzzle"], *([None, it] for it in ZEROS), []],
    "dashes": [[it.replace(".", "-")] for it in PUZZLES],
    "a column for each cell": digits(PUZZLES).tolist(),
    "grids of zeros": [[it or 0 for it in row] for grid in GRIDS for row in [*grid, []]],
    "grids with empty cells": [row for grid in GRIDS for row in [["Grid"], *grid]],
}


def save(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in cells:
            sheet.append(row)
    book.save("p.xlsx")


@pytest.mark.parametrize("layout", SHEETS)
def test_each_layout(layout):
    save(Sheet=SHEETS[layout])
    assert ninefold.read("p.xlsx") == PUZZLES


def test_a_data_frame_keeps_its_other_columns():
    day = datetime.date(2020, 2, 29)
    frame = pd.DataFrame({"puzzle": [PUZZLE], "day": [day], "rating": [2.5], "note": ['a,"b"']})
    frame.to_excel("p.xlsx")
    [row] = rows("solve p.xlsx --keep-columns")
    kept = [row[name] for name in ["line", "id", "solution", "day", "rating", "note"]]
    assert kept == ["2", "0", SOLUTION, "2020-02-29", "2.5", 'a,"b"']
    assert column("note", "clean p.xlsx") == ['a,"b"']


def test_each_visible_sheet_with_puzzles_is_an_input():
    save(notes=[["Read me"]], easy=[[PUZZLE]], hidden=[[PUZZLE]], hard=SHEETS["a table"])
    assert [name[-4:] for name in column("dataset", "solve p.xlsx")] == ["easy"] + ["hard"] * 3


def test_a_grid_that_became_a_number_is_named():
    save(Sheet=[["puzzle"], [PUZZLE], [float(PUZZLE.replace(".", "0"))]])
    row = rows("solve p.xlsx", 1)[1]
    assert (row["line"], row["status"]) == ("3", "malformed") and "spreadsheet" in row["error"]


def test_a_cut_off_workbook_is_refused():
    save(Sheet=SHEETS["a table"])
    os.truncate("p.xlsx", 3000)
    errors = run("solve p.xlsx", 2).stderr
    assert "p.xlsx" in errors and "cut off" in errors


def test_a_workbook_that_unpacks_to_too_much_is_refused():
    save(Sheet=SHEETS["a table"])
    with zipfile.ZipFile("p.xlsx", "a", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/worksheets/sheet2.xml", b" " * (60 << 20))
    assert "too large" in run("solve p.xlsx", 2).stderr


def test_damage_gives_an_error_or_the_same_puzzles():
    save(Sheet=SHEETS["a table"])
    whole, chance, refused = Path("p.xlsx").read_bytes(), random.Random(1), 0
    for _ in range(200):
        damaged = bytearray(whole)
        damaged[chance.randrange(len(whole))] = chance.randrange(256)
        Path("p.xlsx").write_bytes(damaged)
        try:
            assert ninefold.read("p.xlsx", threads=1) == PUZZLES
        except ValueError as error:
            assert "p.xlsx" in str(error)
            refused += 1
    assert refused > 30
