#!/usr/bin/env python3
"""Plain recursive backtracking, as an example of a solver for `ninefold compare`.

    ninefold compare datasets/easy.txt -o study --external 'python=python3 scripts/example_solver.py'

It reads a puzzle from each line and answers in one line. docs/your-solver.md has the protocol.
"""

import os
import sys
import time


def are_peers(a: int, b: int) -> bool:
    """Whether two different cells share a row, a column or a box."""
    same_box = a // 27 == b // 27 and a % 9 // 3 == b % 9 // 3
    return a != b and (a // 9 == b // 9 or a % 9 == b % 9 or same_box)


PEERS = [[b for b in range(81) if are_peers(a, b)] for a in range(81)]


class Search:
    """Finds up to `limit` solutions of a puzzle."""

    def __init__(self, puzzle: str, limit: int) -> None:
        self.cells = list(puzzle)
        self.limit = limit
        self.solution = "none"
        self.count = 0
        self.guesses = 0

    def run(self) -> None:
        clues = [cell for cell in range(81) if self.cells[cell] != "."]
        if all(self.cells[cell] in self.candidates(cell) for cell in clues):
            self.fill()

    def candidates(self, cell: int) -> list[str]:
        taken = {self.cells[peer] for peer in PEERS[cell]}
        return [digit for digit in "123456789" if digit not in taken]

    def fill(self) -> None:
        """Tries each candidate of the first blank cell."""
        if "." not in self.cells:
            self.solution = "".join(self.cells)
            self.count += 1
            return
        cell = self.cells.index(".")
        for digit in self.candidates(cell):
            self.guesses += 1
            self.cells[cell] = digit
            self.fill()
            self.cells[cell] = "."
            if self.count == self.limit:
                return


def main() -> None:
    limit = int(os.environ.get("NINEFOLD_LIMIT", "2"))
    for line in sys.stdin:
        start = time.perf_counter_ns()
        search = Search(line.strip(), limit)
        search.run()
        time_ns = time.perf_counter_ns() - start
        facts = f"count={search.count} guesses={search.guesses} time_ns={time_ns}"
        # Without the flush, the answer would wait in a buffer while Ninefold waits for it.
        print(search.solution, facts, flush=True)


if __name__ == "__main__":
    main()
