#!/usr/bin/env python3
"""Runs Csmith's random programs under lrcc, at each level, and compares their output with gcc's.

A program that gcc's build cannot finish in time does not count. A failing one is saved, and with
--reduce, C-Vise then shrinks it for as long as it fails in the same way and stays well defined.
"""

import argparse
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from toolkit import (Machine, Outcome, Verdict, add_seed_options, argument_parser, build_and_run,
                     keep_program, require, summarize)

INCLUDE = "-I/usr/include/csmith"
REFERENCE_SECONDS = 1
OUR_SECONDS = 10

# Seeds take turns with these. Without volatiles and globals, the optimizer has more to do.
SHAPES = [
    "",
    "--max-funcs 4",
    "--max-funcs 5 --no-volatiles --inline-function",
    "--max-funcs 3 --max-block-depth 4 --no-volatiles --no-global-variables",
]

# Reduction readily makes a program undefined. These catch most ways: what the warnings miss, the
# sanitizers stop, and an uninitialized variable makes the two fillings give different output.
WARNINGS = ("uninitialized return-type implicit int-conversion format pointer-to-int-cast "
            "int-to-pointer-cast return-local-addr builtin-declaration-mismatch strict-prototypes "
            "old-style-definition").split()
GUARDS = [
    ["gcc", "-O0", "-w", "-ftrivial-auto-var-init=pattern", "-fsanitize=address,undefined",
     "-fno-sanitize=alignment", "-fno-sanitize-recover=all"],
    ["gcc", "-O2", "-ftrivial-auto-var-init=zero", *(f"-Werror={name}" for name in WARNINGS),
     "-Wno-maybe-uninitialized"],
]


def reference(compiler: list[str], source: Path, folder: Path) -> bytes | None:
    outcome = build_and_run([*compiler, INCLUDE], source, folder, REFERENCE_SECONDS)
    return outcome.output if outcome.verdict is Verdict.PASSED else None


def ours(compiler: list[str], level: str, source: Path, folder: Path) -> Outcome:
    return build_and_run([*compiler, level, "--verify-each", "-w", INCLUDE], source, folder,
                         OUR_SECONDS)


def symptom(outcome: Outcome) -> str:
    """What must stay the same during reduction: the message, without names and numbers."""
    message = re.sub(r"'[^']*'|\d+", "", outcome.detail.rpartition("error: ")[2])
    return f"{outcome.verdict.value}: {message}"


def still_fails(options: argparse.Namespace) -> bool:
    """C-Vise's test of the candidate in the current folder."""
    source, folder = Path("reduced.c").resolve(), Path.cwd()
    outcome = ours(options.cc, options.levels[0], source, folder)
    if outcome.verdict is not Verdict.PASSED and symptom(outcome) != options.still_fails:
        return False
    expected = reference(GUARDS[1], source, folder)
    return (expected is not None and symptom(outcome.expecting(expected)) == options.still_fails
            and reference(GUARDS[0], source, folder) == expected)


def reduce(folder: Path, level: str, outcome: Outcome, options: argparse.Namespace) -> None:
    test = [sys.executable, str(Path(__file__).resolve()), f"--cc={shlex.join(options.cc)}",
            f"--levels={level}", f"--still-fails={symptom(outcome)}"]
    script = folder / "still-fails.sh"
    script.write_text(f"#!/bin/sh\nexec {shlex.join(test)}\n")
    script.chmod(0o755)
    shutil.copy(folder / "program.c", folder / "reduced.c")
    command = ["cvise", "--tidy", "--skip-key-off", "--n", str(options.jobs),
               f"./{script.name}", "reduced.c"]
    if subprocess.run(command, cwd=folder, check=False).returncode == 0:
        print(f"reduced to {folder / 'reduced.c'}")


def check(seed: int, options: argparse.Namespace) -> tuple[str, Outcome]:
    """Gives the first level that fails, or else the last, with its outcome."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        source = folder / "program.c"
        shape = SHAPES[seed % len(SHAPES)].split()
        source.write_bytes(require(["csmith", "--seed", str(seed), *shape], folder))
        expected = reference([*Machine.of(options.cc).tool("gcc"), "-w"], source, folder)
        if expected is None:
            return "", Outcome(Verdict.SKIPPED)
        for level in options.levels:
            outcome = ours(options.cc, level, source, folder).expecting(expected)
            if outcome.verdict is not Verdict.PASSED:
                keep_program(options.keep / str(seed) / source.name, source.read_text(),
                             f"at {level}: {outcome}")
                break
        return level, outcome


def main() -> int:
    parser = argument_parser(__doc__)
    add_seed_options(parser, "-O0 -O1 -O2 -O3 -Os -Og", "differential")
    parser.add_argument("--reduce", action="store_true", help="shrink each failure with C-Vise")
    parser.add_argument("--still-fails", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.still_fails:
        return 0 if still_fails(options) else 1

    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(lambda seed: check(seed, options), options.seeds))
    agreed = summarize((outcome for _, outcome in results), "programs agree with gcc")
    for seed, (level, outcome) in zip(options.seeds, results):
        if options.reduce and outcome.verdict not in (Verdict.PASSED, Verdict.SKIPPED):
            reduce(options.keep / str(seed), level, outcome, options)
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())
