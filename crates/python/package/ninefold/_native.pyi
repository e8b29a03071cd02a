from typing import Any

from ._forms import Given

VERSION: str

def solve(
    puzzles: Given,
    rules: str | None,
    threads: int | None,
    solver: str,
    limit: int | None,
    timeout: float | None,
    max_guesses: int | None,
) -> tuple[Any, ...]: ...
def check(
    puzzles: Given, answers: Given, rules: str | None, threads: int | None
) -> tuple[Any, ...]: ...
def rate(
    puzzles: Given,
    rules: str | None,
    threads: int | None,
    wanted: tuple[bool, bool, bool],
    timeout: float | None,
    max_guesses: int | None,
) -> tuple[Any, ...]: ...
def explain(puzzles: Given, asked: dict[str, Any]) -> tuple[Any, ...]: ...
def candidates(puzzles: Given, rules: str | None, threads: int | None) -> tuple[Any, ...]: ...
def shuffle(
    puzzles: Given,
    solutions: Given | None,
    rules: str | None,
    threads: int | None,
    seed: int,
    copies: int,
) -> tuple[Any, ...]: ...
def canonical(puzzles: Given, rules: str | None, threads: int | None) -> tuple[Any, ...]: ...
def generate(recipe: dict[str, Any]) -> tuple[Any, ...]: ...
def read(reading: dict[str, Any]) -> tuple[Any, ...]: ...
def arrow_stream(columns: list[tuple[str, str, int, tuple[int, ...], Any]]) -> object: ...
def main(program: str, arguments: list[str]) -> int: ...
