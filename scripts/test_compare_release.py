"""Shows that the comparison with a release can fail, and that its inputs follow from the seed."""

from __future__ import annotations

import json
import unittest

from random_layouts import random_sample
from release_differences import NEWLY_READ, RECUT, REWORDED, Outcome, Verdict, judge, judge_reading

A, B, C, FALSE = (digit + "." * 80 for digit in "1234")
TRUE_PUZZLES = frozenset([A, B, C])
MANIFEST = {"started": "today", "rows": 3, "task": {"limit": 2}, "inputs": [{"records": 3}]}


def good(line, puzzle, time=5, name="a"):
    return f"in.txt,{line},{name},unique,{time},{puzzle},\n"


def bad(line, error="80 cells"):
    return f"in.txt,{line},,malformed,,,{error}\n"


def solved(exit_code, *rows):
    header = "dataset,line,id,status,time_ns,puzzle,error\n"
    return Outcome([exit_code], {"stdout": header + "".join(rows)})


def with_manifest(**changes):
    return Outcome([0], {"rows.csv.manifest.json": json.dumps(MANIFEST | changes)})


CLEAN = solved(0, good(1, A), good(2, B))
DAMAGED = solved(1, good(1, A), bad(2), bad(3), good(4, C))


class Judgement(unittest.TestCase):
    def assert_allowed(self, old, new, *kinds):
        self.assertEqual(judge_reading(old, new, TRUE_PUZZLES), Verdict(set(kinds)))

    def assert_differs(self, old, new, reason):
        self.assertIn(reason, "".join(judge_reading(old, new, TRUE_PUZZLES).differences))

    def test_times_are_masked(self):
        self.assert_allowed(CLEAN, solved(0, good(1, A, time=77), good(2, B)))

    def test_a_clean_file_must_give_the_same_bytes(self):
        for last in [good(2, C), good(3, B), good(2, B, name='"a"'), good(2, B) + good(3, C), ""]:
            self.assert_differs(CLEAN, solved(0, good(1, A), last), "stdout differs")

    def test_only_the_vector_solvers_may_search_in_another_order(self):
        def differs(solver, status, *changed):
            rows = [{"solver": solver, "status": status, "guesses": 1, "solution": "1" * 81}]
            rows.append(rows[0] | dict(changed))
            header = "dataset,line,solver,status,guesses,solution\n"
            tables = [header + "in,1," + ",".join(map(str, row.values())) + "\n" for row in rows]
            objects = [json.dumps(row, separators=(",", ":")) for row in rows]
            return [
                bool(judge(*(Outcome([0], {"stdout": text}) for text in pair)).differences)
                for pair in (tables, objects)
            ]

        guesses, solution = ("guesses", 2), ("solution", "2" * 81)
        self.assertEqual(differs("lanes", "multiple", guesses, solution), [False, False])
        self.assertEqual(differs("lanes", "unique", solution), [True, True])
        self.assertEqual(differs("dlx", "multiple", guesses), [True, True])

    def test_a_changed_exit_code_fails(self):
        self.assert_differs(CLEAN, Outcome([1], CLEAN.outputs), "exit codes")
        self.assert_differs(DAMAGED, Outcome([0], DAMAGED.outputs), "exit codes")

    def test_a_missing_output_fails(self):
        self.assert_differs(CLEAN, Outcome([0], {}), "stdout is missing")

    def test_a_report_may_grow_but_not_change(self):
        def differences(summary, *files):
            old = {"study/summary.csv": "solver,wrong\na,0\n", "study/report.html": ""}
            new = {"study/summary.csv": summary} | dict.fromkeys(files, "")
            return len(judge(Outcome([0], old), Outcome([0], new)).differences)

        page = "study/report.html"
        self.assertEqual(differences("solver,wrong,more\na,0,7\n", page, "study/plan.toml"), 0)
        self.assertEqual(differences("solver,wrong,more\na,1,7\n", page), 1)
        self.assertEqual(differences("solver,more,wrong\na,7,0\n", page), 1)
        self.assertEqual(differences("solver,wrong\na,0\n"), 1)

    def test_damage_may_be_reworded_recut_or_partly_recovered(self):
        for middle, kind in [
            (bad(2, '"short, by one"') + bad(3), REWORDED),
            (bad(2), RECUT),
            (bad(2) + good(3, B), RECUT),
        ]:
            self.assert_allowed(DAMAGED, solved(1, good(1, A), middle, good(4, C)), kind)

    def test_an_explanation_may_word_its_stop_differently_but_not_stop_elsewhere(self):
        def stopped(steps, limit):
            text = f"Stopped after {steps} steps with 1 guess: the explanation reached {limit}.\n"
            return Outcome([1], {"stdout": text})

        old = stopped(7, "--max-guesses")
        self.assert_allowed(old, stopped(7, "its limit of guesses"), REWORDED)
        self.assert_differs(old, stopped(8, "its limit of guesses"), "stdout differs")

    def test_intact_records_must_stay(self):
        self.assert_differs(DAMAGED, solved(1, good(1, A), bad(2)), "intact record is lost")
        self.assert_differs(DAMAGED, solved(1, good(1, A), bad(2), good(5, C)), "row is changed")

    def test_silenced_damage_fails(self):
        self.assert_differs(DAMAGED, solved(1, good(1, A), good(4, C)), "damage is silent")

    def test_a_false_or_doubled_puzzle_fails(self):
        for puzzle in [FALSE, A]:
            new = solved(1, good(1, A), bad(2), good(3, puzzle), good(4, C))
            self.assert_differs(DAMAGED, new, "no true record")

    def test_other_commands_may_not_recut_what_solve_cuts_alike(self):
        self.assertTrue(judge(DAMAGED, solved(1, good(1, A), bad(2), good(4, C))).differences)

    def test_a_refused_file_may_be_read_but_a_cut_off_one_not_silently(self):
        self.assert_allowed(Outcome([2], {"stdout": ""}), CLEAN, NEWLY_READ)
        self.assert_allowed(solved(2, good(1, A)), solved(1, good(1, A), bad(2)), NEWLY_READ)
        self.assert_differs(solved(2, good(1, A)), solved(0, good(1, A)), "exit codes")

    def test_a_manifest_may_only_gain_fields(self):
        old, grown = with_manifest(), with_manifest(started="later", task={"limit": 2, "shape": 9})
        self.assert_allowed(old, grown, "manifests have the new field task.shape")
        self.assert_differs(old, with_manifest(task={"limit": 1}), "task.limit was 2")
        self.assert_differs(old, with_manifest(task={}), "lacks task.limit")
        self.assert_differs(old, with_manifest(rows=4), "rows was 3")
        self.assert_differs(old, with_manifest(inputs=[]), "inputs was")


class Layouts(unittest.TestCase):
    def test_the_seed_decides_the_files(self):
        first, again, other = (
            [random_sample(seed, number).content for number in range(60)] for seed in (1, 1, 2)
        )
        self.assertEqual(first, again)
        self.assertEqual(len({*first, *other}), 120)


if __name__ == "__main__":
    unittest.main()
