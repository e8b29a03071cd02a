"""The manual's examples run, and do what it says."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import ninefold
import numpy as np
import pandas as pd
from helpers import CLASH, ROOT, column, dataset, run, solves


def blocks(page):
    return re.findall("```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def names_after(page):
    names = {}
    exec("".join(it for it in blocks(page) if "dask" not in it), names)  # noqa: S102
    return names


def test_the_examples_run():
    assert doctest.testmod(ninefold) == (0, 4)
    Path("datasets").symlink_to(ROOT / "datasets")
    assert np.all(names_after("README.md")["result"].status == "unique")
    names = names_after("docs/python.md")
    assert np.all(names["result"].status == "unique") and names["allowed"].shape[1:] == (81, 9)
    assert not names["boards"][np.arange(len(names["targets"])), names["targets"]].any()


def test_the_walk_through():
    totals = names_after("docs/walk-through.md")["totals"]
    assert totals["correct"]["easy"] > 0 == totals["correct"].drop("easy").sum()
    test, augmented = (pd.read_parquet(f"{name}.parquet") for name in ["test", "augmented"])
    assert test["difficulty"].value_counts().tolist() == [40] * 5 and set(test["clues"]) == {28}
    assert len(set(augmented["puzzle"])) == 6400
    sample = augmented[::101]
    assert all(map(solves, sample["solution"], sample["puzzle"]))
    assert list(ninefold.rate(sample["puzzle"]).difficulty) == list(sample["difficulty"])
    kept = column("puzzle", "clean test.parquet --against augmented.parquet")
    assert kept == list(test["puzzle"])
    run("rate test.parquet -o again.parquet")
    pd.testing.assert_series_equal(
        pd.read_parquet("again.parquet")["minimal"], test["minimal"].astype(bool), check_index=False
    )


def test_the_walk_through_keeps_relatives_on_one_side():
    puzzles = ninefold.generate(100, 1) + ninefold.generate(100, 1, kind="easy")
    puzzles += ninefold.shuffle(puzzles[:50], seed=1)
    made = {"puzzle": puzzles, "solution": ninefold.solve(puzzles).solution}
    pd.DataFrame(made).to_parquet("puzzles.parquet")
    rate_and_split = "".join(blocks("docs/walk-through.md")[1:3])
    exec(rate_and_split, {"ninefold": ninefold, "pandas": pd})  # noqa: S102
    test, train = (pd.read_parquet(f"{name}.parquet")["solution"] for name in ["test", "train"])
    assert len(test) + len(train) == 200 and len(test) > 30 and not set(test) & set(train)


def test_the_recipe_for_dask():
    # Only one part has an error, and only one lacks a solution.
    parts = [dataset("minimal", 150), [*dataset("easy", 150), CLASH], [CLASH], []]
    Path("parts").mkdir()
    for number, puzzles in enumerate(parts):
        part = pd.DataFrame({"puzzle": puzzles, "status": "new"}, dtype="string")
        part.to_parquet(f"parts/{number}.parquet")
    [recipe] = [it for it in blocks("docs/python.md") if "dask" in it]
    Path("recipe.py").write_text(recipe)
    subprocess.run([sys.executable, "recipe.py"], check=True, timeout=300)
    solved, puzzles = pd.read_parquet("solved"), [it for part in parts for it in part]
    assert list(solved["puzzle"]) == puzzles and set(solved["status_given"]) == {"new"}
    assert list(solved["status"]) == ["unique"] * 300 + ["conflict"] * 2
    assert list(solved["solution"][:300]) == ninefold.solve(puzzles[:300]).solution
