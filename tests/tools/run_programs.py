#!/usr/bin/env python3
"""Compiles and runs every C program in a folder, and sorts the failures by kind.

A program passes if it exits with 0 and prints what NAME.c.expected or NAME.expected holds. With a
reference compiler, only the programs that it passes count, and its output stands in for a missing
.expected file.
"""

import argparse
import shlex
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from toolkit import (Outcome, ReferenceCache, Verdict, argument_parser, build_and_run,
                     parse_command, summarize)


def expected_output(source: Path) -> bytes | None:
    paths = (source.with_suffix(".c.expected"), source.with_suffix(".expected"))
    return next((path.read_bytes() for path in paths if path.exists()), None)


def attempt(compiler: list[str], source: Path, options: argparse.Namespace) -> Outcome:
    """Tries the fallback flags only if the program did not build, so that they hide no fault."""
    with tempfile.TemporaryDirectory() as scratch:
        for extra in [[], *options.fallback]:
            command = [*compiler, *options.flags, *extra]
            outcome = build_and_run(command, source, Path(scratch), options.timeout)
            if outcome.verdict not in (Verdict.REFUSED, Verdict.LINK_ERROR):
                break
    return outcome


def reference_output(source: Path, options: argparse.Namespace) -> bytes | None:
    """What the reference's build prints, or None if it fails."""
    settings = (options.reference, options.flags, options.fallback, options.timeout)
    cache, program = ReferenceCache(options.cache, settings), source.read_bytes()
    outcome = (cache.load(program)
               or cache.store(program, attempt(options.reference, source, options)))
    return outcome.output if outcome.verdict is Verdict.PASSED else None


def judge(source: Path, options: argparse.Namespace) -> Outcome:
    expected = expected_output(source)
    if options.reference:
        reference = reference_output(source, options)
        if reference is None or expected not in (None, reference):
            return Outcome(Verdict.SKIPPED)
        expected = reference
    return attempt(options.cc, source, options).expecting(expected)


def parse_options() -> argparse.Namespace:
    parser = argument_parser(__doc__)
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a folder or a C file")
    parser.add_argument("--flags", type=shlex.split, default=[],
                        help="flags for both compilers, as in --flags='-w -Iinclude'")
    parser.add_argument("--fallback", type=shlex.split, action="append", default=[],
                        metavar="FLAGS", help="flags to add if a program does not build without")
    parser.add_argument("--reference", type=parse_command, metavar="COMMAND",
                        help="the compiler that decides which programs count")
    parser.add_argument("--cache", type=Path, metavar="FOLDER",
                        help="where to remember the reference's results between runs")
    parser.add_argument("--timeout", type=float, default=10, help="seconds for each program to run")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    sources: list[Path] = []
    for path in options.paths:
        sources += sorted(path.glob("*.c")) if path.is_dir() else [path]
    if not sources:
        sys.exit("there are no C files to run")
    with ThreadPoolExecutor(options.jobs) as pool:
        outcomes = list(pool.map(lambda source: judge(source, options), sources))

    counts = Counter(outcome.verdict for outcome in outcomes)
    for verdict in (Verdict.REFUSED, Verdict.CRASHED, Verdict.LINK_ERROR, Verdict.WRONG_RESULT):
        if counts[verdict]:
            print(f"{verdict.value}: {counts[verdict]}")
        for source, outcome in zip(sources, outcomes):
            if outcome.verdict is verdict:
                print(f"  {source.name}: {outcome.detail}")
    return 0 if summarize(outcomes, "passed") else 1


if __name__ == "__main__":
    sys.exit(main())
