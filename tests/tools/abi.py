#!/usr/bin/env python3
"""Calls functions with random signatures from lrcc's code into gcc's, and from gcc's into lrcc's."""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from abi_programs import ARM_VECTORS, VECTORS, generate
from toolkit import Machine, Outcome, Verdict, argument_parser, parse_seeds, require, run, summarize


def build_with_gcc(folder: Path, options: argparse.Namespace) -> bool:
    """Gives False if gcc itself crashes."""
    for half in ("caller", "callee"):
        command = [*Machine.of(options.cc).tool("gcc"), "-O1", "-w", "-Wno-psabi", "-fsigned-char",
                   *options.flags, "-c", f"{half}.c", "-o", f"gcc-{half}.o"]
        result = run(command, folder)
        if "internal compiler error" in result.errors:
            return False
        if result.status != 0:
            raise SystemExit(f"gcc failed on {half}.c: {result.summary()}")
    return True


def mismatches(folder: Path, options: argparse.Namespace) -> Iterator[str]:
    machine = Machine.of(options.cc)
    gcc = machine.tool("gcc")
    for level in options.levels:
        for ours, theirs in (("caller", "callee"), ("callee", "caller")):
            compiler = [*options.cc, level, "-w", "-fsigned-char", *options.flags]
            result = run([*compiler, "-c", f"{ours}.c", "-o", "ours.o"], folder)
            if result.status == 0:
                require([*gcc, "ours.o", f"gcc-{theirs}.o", "-o", "program"], folder)
                result = run(machine.start(folder / "program"), seconds=10)
            if result.status != 0:
                last_words = result.errors.splitlines()[-1:] if result.status != 1 else []
                yield ": ".join([f"as the {ours} at {level}", *last_words, result.summary()])


def check(seed: int, options: argparse.Namespace) -> Outcome:
    with tempfile.TemporaryDirectory() as scratch:
        vectors = list(VECTORS) if Machine.of(options.cc).is_x86 else ARM_VECTORS
        for half, text in generate(seed, options.functions, vectors).items():
            Path(scratch, f"{half}.c").write_text(text)
        if not build_with_gcc(Path(scratch), options):
            return Outcome(Verdict.SKIPPED)
        failures = list(mismatches(Path(scratch), options))
        for failure in failures:
            print(f"seed {seed}, {failure}", flush=True)
        if failures and options.keep:
            shutil.copytree(scratch, options.keep / str(seed), dirs_exist_ok=True)
    return Outcome(Verdict.WRONG_RESULT if failures else Verdict.PASSED)


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--seeds", type=parse_seeds, default="1-20", help="N or FIRST-LAST")
    parser.add_argument("--functions", type=int, default=40, help="signatures for each seed")
    parser.add_argument("--levels", type=str.split, default="-O0 -O2")
    parser.add_argument("--flags", type=str.split, default="",
                        help="for both compilers, as in --flags=-mavx")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="where to save failing programs")
    options = parser.parse_args()
    with ThreadPoolExecutor(options.jobs) as pool:
        outcomes = list(pool.map(lambda seed: check(seed, options), options.seeds))
    return int(not summarize(outcomes, f"seeds of {options.functions} signatures agree with gcc"))


if __name__ == "__main__":
    sys.exit(main())
