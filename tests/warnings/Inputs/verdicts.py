"""Compiles each program of a table with -pedantic-errors, in four editions of C.

A line is four verdicts, x for refused and . for accepted, then a program with \\n for each newline.
"""

import subprocess
import sys
from pathlib import Path


def verdict(program: str, edition: str) -> str:
    command = ["lrcc", f"-std={edition}", "-pedantic-errors", "-fsyntax-only", "-xc", "-"]
    status = subprocess.run(command, input=program.encode(), capture_output=True, check=False)
    return {0: ".", 1: "x"}.get(status.returncode, "?")


lines = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
for line in lines:
    expected, text = line.split(" ", 1)
    source = text.replace("\\n", "\n") + "\n"
    found = "".join(verdict(source, edition) for edition in ("c89", "c99", "c11", "c23"))
    if found != expected:
        print(f"wrong: {found} for {line}")
print(f"{len(lines)} programs")
