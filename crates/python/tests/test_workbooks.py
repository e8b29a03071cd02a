"""Workbooks as openpyxl and pandas write them."""

import datetime
import math
import os
import re
import zipfile

import ninefold
import numpy as np
import openpyxl
import pandas as pd
import pytest
from helpers import PUZZLE, SOLUTION, column, dataset, digits, read_with_damage, rows, run
from openpyxl.styles import Border, Side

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


def draw(puzzles, top, left, has_borders):
    """Grids below a title in A1, with an empty row between them."""
    book = openpyxl.Workbook()
    book.active["A1"] = "Sudoku"
    side = math.isqrt(len(puzzles[0]))
    for (grid, row, at), digit in np.ndenumerate(digits(puzzles).reshape(-1, side, side)):
        if digit or has_borders:
            cell = book.active.cell(top + grid * (side + 1) + row, left + at, int(digit) or None)
            cell.border = Border(top=Side("thin") if has_borders else None)
    book.save("p.xlsx")


@pytest.mark.parametrize(("top", "left"), [(2, 1), (2, 2), (3, 2), (5, 4)])
@pytest.mark.parametrize("has_borders", [False, True])
def test_a_grid_anywhere_below_a_title(top, left, has_borders):
    draw([PUZZLE], top, left, has_borders)
    assert ninefold.read("p.xlsx") == [PUZZLE]


def test_borders_show_the_empty_lines_at_a_grids_edge():
    for puzzle in PUZZLE[:72] + "." * 9, "." * 9 + PUZZLE[9:], re.sub("(.{8}).", r"\1.", PUZZLE):
        draw([puzzle], 3, 2, True)
        assert ninefold.read("p.xlsx") == [puzzle]


@pytest.mark.parametrize("size", [4, 6, 9, 16])
def test_stacked_grids_with_borders(size):
    puzzles = ninefold.generate(3, seed=1, size=size, kind="singles")
    draw(puzzles, 3, 2, True)
    assert ninefold.read("p.xlsx", size=size) == puzzles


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
    assert "warning: left out p.xlsx/notes" in run("solve p.xlsx -q").stderr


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
    for read in read_with_damage("p.xlsx", 200):
        assert read == PUZZLES
