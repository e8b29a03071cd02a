"""What a type checker sees."""

import re
import subprocess
import sys
from pathlib import Path

PRELUDE = """
import numpy as np, numpy.typing as npt, ninefold as nf
one: str
many: list[str]
array: npt.NDArray[np.uint8]
lists: list[list[int]]
flag: bool
"""
ARRAY = "ndarray[tuple[int, ...], dtype[{}]]".format
BYTES = ARRAY("unsignedinteger[_8Bit]")
EXPECTED = {
    "nf.solve(one).solution": "str | None",
    "nf.solve(one).guesses": "int",
    "nf.solve(many).solution": "list[str | None]",
    "nf.solve(iter(many))[0].status": "str",
    "nf.solve(array).solution": BYTES,
    "nf.solve([array])[1:].solution": BYTES,
    "nf.check(one, one).verdict": "str",
    "nf.rate(one).minimal": "bool | None",
    "nf.rate(array)[0].effort": "float",
    "nf.explain(one)[0].digit": "int",
    "nf.shuffle(one)": "str",
    "nf.shuffle(one, copies=2)": "list[str]",
    "nf.shuffle(array, array)": f"tuple[{BYTES}, {BYTES}]",
    "nf.canonical(many)": "list[str]",
    "nf.generate(1)": "list[str]",
    "nf.generate(1, solutions=True, as_array=True)": f"tuple[{BYTES}, {BYTES}]",
    "nf.read(many, as_array=True)": BYTES,
}
OTHERS = [
    f"nf.{call.format(form)}"
    for form in ["one", "many", "array", "lists"]
    for call in [
        "solve({})",
        "check({}, many)",
        "rate({})",
        "explain({})",
        "explain({}, candidates=True).grid",
        "candidates({})",
        "shuffle({}, many, 3)",
        "canonical({})",
    ]
] + ["nf.generate(1, solutions=flag)", "nf.read(one, as_array=flag)", "next(iter(nf.solve(many)))"]


def test_no_function_returns_any():
    calls = [*EXPECTED, *OTHERS]
    Path("use.py").write_text(PRELUDE + "".join(f"reveal_type({call})\n" for call in calls))
    # Reading all of pandas would take most of the time.
    Path("mypy.ini").write_text("[mypy]\nstrict = True\n[mypy-pandas.*]\nfollow_imports = skip\n")
    command = [sys.executable, "-m", "mypy", "use.py"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout
    revealed = re.findall('Revealed type is "(.*)"', re.sub(r"(\w+\.)+(?=\w)", "", done.stdout))
    types = dict(zip(calls, revealed, strict=True))
    assert {call: types[call] for call in EXPECTED} == EXPECTED
    assert [call for call in calls if "Any" in types[call]] == []
