"""Threads, signals, forks, and the command that the package installs."""

import multiprocessing
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import ninefold
import pytest
from helpers import COMMAND, EMPTY, PUZZLE, ROOT, SOLUTION, dataset, rows, run, write

ENDLESS = [
    f"ninefold.solve('{EMPTY}', limit=10**15, timeout=None)",
    f"ninefold.solve(['{EMPTY}'] * 500, limit=10**15, timeout=None)",
    "ninefold.generate(10**6, kind='hard')",
    "ninefold.generate(30, kind='hard', threads=1)",
    "ninefold.explain(ninefold.generate(1, 1, size=16), solver='naive', max_guesses=10**15)",
]


def test_other_threads_run_meanwhile():
    options = {"limit": 10**15, "timeout": 0.5}
    worker = threading.Thread(target=ninefold.solve, args=[EMPTY], kwargs=options)
    turns = 0
    worker.start()
    while worker.is_alive():
        time.sleep(0.001)
        turns += 1
    assert turns > 10


def interrupted(command, stream):
    """Sends Ctrl-C once the process has written a line."""
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background would pass on that it ignores the signal.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as process:
        try:
            getattr(process, stream).readline()
            time.sleep(0.3)
            process.send_signal(signal.SIGINT)
            return *process.communicate(timeout=60), process.returncode
        finally:
            process.kill()


@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c_stops_a_call_and_the_next_one_works(call):
    script = f"""
import ninefold
ninefold.solve("{PUZZLE}")
try:
    print(flush=True)
    {call}
except KeyboardInterrupt:
    print(*set(ninefold.solve(["{PUZZLE}"] * 500).solution))
"""
    assert interrupted([sys.executable, "-c", script], "stdout") == (f"{SOLUTION}\n", "", 0)


def test_ctrl_c_stops_the_command():
    _, errors, code = interrupted([COMMAND, "generate", "-n", "1000000000"], "stdout")
    assert code == -signal.SIGINT and "Traceback" not in errors


def test_forked_workers():
    puzzles = dataset("minimal", 500)
    solutions = ninefold.solve(puzzles).solution
    with multiprocessing.get_context("fork").Pool(2) as pool:
        results = pool.map_async(ninefold.solve, [puzzles] * 4).get(timeout=60)
    assert [result.solution for result in results] == [solutions] * 4


def test_the_command_has_the_version_and_the_exit_codes():
    assert run("--version").stdout == f"ninefold {ninefold.__version__}\n"
    write("p.txt", [PUZZLE, PUZZLE[1:]])
    assert [row["status"] for row in rows("solve p.txt", 1)] == ["unique", "malformed"]
    assert "Usage: ninefold solve" in run("solve --no-such-flag", 2).stderr


@pytest.mark.parametrize("command", [[COMMAND], [sys.executable, "-m", "ninefold"]])
def test_a_plug_in_races(command):
    source = ROOT / "crates/cli/tests/fixtures/plugin.c"
    subprocess.run(["cc", "-shared", "-fPIC", source, "-o", "mine.so"], check=True)
    write("p.txt", dataset("easy", 5))
    race = "compare p.txt -s dlx --plugin mine=./mine.so:honest --budget 50ms -j 1 -o study"
    subprocess.run([*command, *race.split(), "--startup", "1min"], check=True)
    results = Path("study/results.csv").read_text().splitlines()
    assert {line.split(",")[5] for line in results if ",mine," in line} == {"unique"}
