"""Judges what two builds wrote for one command: the same, different as allowed, or different."""

from __future__ import annotations

import difflib
import json
import re
from dataclasses import dataclass, field
from itertools import islice

REWORDED = "an error is worded differently"
RECUT = "damage is cut into other malformed rows"
NEWLY_READ = "a file that the release refused is read"
NEW_COLUMNS = "a report's summary has new columns at its end"
OTHER_FILES = "a report has new files, or leaves out a figure with nothing to show"
SUMMARY = "study/summary.csv"
MAY_BE_EMPTY = re.compile(r"study/figures/.*-(clues|guesses)\.svg")

# Commands name their outputs to suit these two. The first holds reports on times just measured.
# The second depends on how many records precede a record, or on where a bad one ends.
TIMED_OUTPUT = re.compile(r"study/(?!results\.csv|summary\.csv)|stdout of .*-o study")
CUT_DEPENDENT_OUTPUT = re.compile(r"shard-|shuffled|kept|study/")

TIMED_COLUMN = re.compile(r".*_ns|.*per_second.*")
VARIABLE_FIELD = re.compile(
    r"program_version|started|elapsed_ns|(machine|resumed_on)\..*"
    r"|comparison\.(paused_share|throughput\.(puzzles|elapsed_ns))"
)
TIME_TEXT = re.compile(r'(?<="time_ns":)\d+|(?:(?<=, )|(?<=, in ))[\d.]+ [nµm]?s(?=[).]+$)')
ERROR_TEXT = re.compile(
    r'(?<="error":")(?:[^"\\]|\\.)+|(?<=malformed: ).+|(?<=Not a puzzle: ).+'
    r"|(?<=: the explanation reached ).+"
)
# The vector solvers may search in another order, and so find other solutions first.
VECTOR_SOLVER = re.compile(r"(band|lanes)\b")
MAY_HAVE_SEVERAL = ("multiple", "solved")
SEVERAL_SOLUTIONS = re.compile(r"(?m)^(?:\d{81}\n){2,}")
# `explain` takes two lines for a malformed record.
LINE = re.compile(r"(?:.*\n(?=Not a puzzle: ))?(?:.*\n|.+)")
CSV_FIELD = re.compile(r'("(?:[^"]|"")*"|[^,\n]*)(,|\n|\Z)')


@dataclass(frozen=True)
class Outcome:
    """The exit code of each step of a command, and each standard output and file by name."""

    exit_codes: list[int]
    outputs: dict[str, str]


@dataclass(frozen=True)
class Row:
    """A row as it was written, less its times, the words of its error, and the order of a search."""

    text: str
    error: str = field(default="", compare=False)
    puzzle: str = ""
    is_malformed: bool = False


@dataclass
class Verdict:
    allowed: set[str] = field(default_factory=set)
    differences: list[str] = field(default_factory=list)


def follows_search(column: str, row: dict[str, str]) -> bool:
    is_one_of_several = column == "solution" and row.get("status") in MAY_HAVE_SEVERAL
    is_vector_solver = VECTOR_SOLVER.match(row.get("solver", "")) is not None
    return is_vector_solver and ("guess" in column or is_one_of_several)


def csv_rows(text: str) -> list[Row]:
    """Splits by pattern, since the csv module would hide a change of quoting or line ends."""
    rows: list[Row] = []
    header: list[str] = []
    fields: list[str] = []
    for value, end in CSV_FIELD.findall(text):
        fields.append(value)
        if end == ",":
            continue
        named = dict(zip(header, fields))
        for at, name in enumerate(header[: len(fields)]):
            is_free = name == "error" or TIMED_COLUMN.fullmatch(name) or follows_search(name, named)
            if fields[at] and is_free:
                fields[at] = "*"
        status = named.get("status") or named.get("verdict") or named.get("reason")
        puzzle = named.get("puzzle", "")
        is_malformed = status == "malformed" and not puzzle
        rows.append(Row(",".join(fields) + end, named.get("error", ""), puzzle, is_malformed))
        header, fields = header or fields, []
    return [row for row in rows if row.text]


def line_row(line: str) -> Row:
    line = TIME_TEXT.sub("*", line)
    words = dict(re.findall(r'"(solver|status)":"(\w+)', line))
    for key in ("guesses", "solution"):
        if follows_search(key, words):
            line = re.sub(rf'(?<="{key}":)"?\d+"?', "*", line, count=1)
    puzzle = re.search(r'"puzzle":"([\d.]{81})"', line)
    is_malformed = not puzzle and re.search(r"\bmalformed\b|Not a puzzle: ", line) is not None
    error = "".join(ERROR_TEXT.findall(line))
    return Row(ERROR_TEXT.sub("*", line), error, puzzle[1] if puzzle else "", is_malformed)


def rows_of(name: str, text: str) -> list[Row]:
    if TIMED_OUTPUT.match(name):
        return []
    if name.startswith("stdout of solutions"):
        text = SEVERAL_SOLUTIONS.sub(lambda grids: "*\n" * grids[0].count("\n"), text)
    is_table = text.startswith("dataset,line,") or name == SUMMARY
    rows = csv_rows(text) if is_table else list(map(line_row, LINE.findall(text)))
    # A comparison writes its rows in the order of the solvers' turns.
    return sorted(rows, key=lambda row: row.text) if name.startswith("study/") else rows


def short_diff(name: str, old: list[Row], new: list[Row]) -> str:
    pairs = enumerate(zip(old, new))
    start = next((at for at, (a, b) in pairs if a != b), min(len(old), len(new)))
    old_lines, new_lines = ([repr(row.text) for row in it[start:][:50]] for it in (old, new))
    lines = difflib.unified_diff(old_lines, new_lines, n=0, lineterm="")
    changes = islice((line[:400] for line in lines if line[1] in "'\""), 8)
    return "\n".join([f"{name} differs:", *changes])


def judge_manifest(old: object, new: object, path: str, is_recut: bool, verdict: Verdict) -> None:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            inner = f"{path}.{key}".lstrip(".")
            if key not in old:
                verdict.allowed.add(f"manifests have the new field {inner}")
            elif key not in new:
                verdict.differences.append(f"the manifest lacks {inner}")
            else:
                judge_manifest(old[key], new[key], inner, is_recut, verdict)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for old_item, new_item in zip(old, new):
            judge_manifest(old_item, new_item, path, is_recut, verdict)
    elif VARIABLE_FIELD.fullmatch(path) or (is_recut and path in ("rows", "inputs.records")):
        return
    elif repr(old) != repr(new):  # Unlike the values, these tell 1 from 1.0 and True.
        verdict.differences.append(f"the manifest's {path} was {old!r}, and is {new!r}")


def intact(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row.text.strip() and not row.is_malformed]


def fault_of_recut(old: list[Row], new: list[Row], recoverable: frozenset[str]) -> str:
    """Why `new` is not just `old` with its damage cut another way, or nothing if it is."""
    if any(row.is_malformed for row in old) and not any(row.is_malformed for row in new):
        return "damage is silent"
    due, matched = intact(old), 0
    for row in intact(new):
        if matched < len(due) and row == due[matched]:
            matched += 1
        # A row that does not show its puzzle passes if the file has any to recover.
        elif not (row.puzzle in recoverable if row.puzzle else recoverable):
            return "a row is changed, or is no true record"
    return "an intact record is lost" if matched < len(due) else ""


def as_wide_as(old: str, new: str) -> str:
    """`new` without the columns at its end that `old` lacks. None of them may hold a comma."""
    added = new.partition("\n")[0].count(",") - old.partition("\n")[0].count(",")
    return re.sub(rf"(?m)(,[^,\n]*){{{added}}}$", "", new) if added > 0 else new


def judge(old: Outcome, new: Outcome, recoverable: frozenset[str] | None = None) -> Verdict:
    """Demands the same outputs, unless damage may be recut to yield the puzzles `recoverable`."""
    verdict = Verdict()
    if old.exit_codes != new.exit_codes:
        verdict.differences.append(f"exit codes were {old.exit_codes}, and are {new.exit_codes}")
    for name in old.outputs | new.outputs:
        if recoverable is not None and CUT_DEPENDENT_OUTPUT.match(name):
            continue
        if name not in old.outputs or name not in new.outputs:
            if (MAY_BE_EMPTY if name in old.outputs else TIMED_OUTPUT).match(name):
                verdict.allowed.add(OTHER_FILES)
            else:
                verdict.differences.append(f"{name} is {'missing' if name in old.outputs else 'new'}")
        elif name.endswith(".manifest.json"):
            try:
                manifests = [json.loads(it.outputs[name]) for it in (old, new)]
            except ValueError as error:
                verdict.differences.append(f"{name} is no JSON: {error}")
                continue
            judge_manifest(manifests[0], manifests[1], "", recoverable is not None, verdict)
        elif old.outputs[name] != new.outputs[name]:
            text = new.outputs[name]
            if name == SUMMARY and (text := as_wide_as(old.outputs[name], text)) != new.outputs[name]:
                verdict.allowed.add(NEW_COLUMNS)
            before, after = rows_of(name, old.outputs[name]), rows_of(name, text)
            if before == after:
                if any(a.error != b.error for a, b in zip(before, after)):
                    verdict.allowed.add(REWORDED)
            elif recoverable is None:
                verdict.differences.append(short_diff(name, before, after))
            elif fault := fault_of_recut(before, after, recoverable):
                verdict.differences.append(f"{fault}; {short_diff(name, before, after)}")
            else:
                verdict.allowed.add(RECUT)
    return verdict


def all_rows(outcome: Outcome) -> list[Row]:
    return [row for name, text in outcome.outputs.items() for row in rows_of(name, text)]


def judge_reading(old: Outcome, new: Outcome, true_puzzles: frozenset[str]) -> Verdict:
    """Judges one `solve` to standard output, which shows how each build reads a file."""
    before = all_rows(old)
    if old.exit_codes == [2] and new.exit_codes in ([0], [1]):
        after = set(all_rows(new))
        read_before_fault = [row for row in before if row.puzzle]
        # A fault that follows whole records is damage, which must neither lose them nor be silent.
        if not read_before_fault or (new.exit_codes == [1] and after.issuperset(read_before_fault)):
            return Verdict({NEWLY_READ})
    unread = true_puzzles - {row.puzzle for row in before}
    return judge(old, new, unread if any(row.is_malformed for row in before) else None)
