#!/usr/bin/env python3
"""Times the array loops of loops/loops.c beside gcc -O3, for plain x86-64 and for x86-64-v3.

Each build's results must equal gcc's. For example:

  loops.py --loops blend,mix --compilers 'gcc -O3,gcc -O2,lrcc -O2'
"""

import argparse
import sys
import tempfile
from functools import partial
from pathlib import Path

from builds import Compiler
from markdown import markdown_table, show_table
from options import new_parser, words
from programs import HERE, Failure, call
from report import MEASURES, Ratio, cell, mean_cell
from timing import pinned, processor_seconds, take_turns

# By what they add to the title of a column.
MACHINES: dict[str, list[str]] = {"": [], ", v3": ["-march=x86-64-v3"]}
ENOUGH_SECONDS = 1


def build(options: argparse.Namespace, scratch: Path) -> dict[str, Path]:
    """The programs, by column."""
    programs: dict[str, Path] = {}
    for machine, flags in MACHINES.items():
        for name in options.compilers:
            program = programs[name + machine] = scratch / str(len(programs))
            command = Compiler.named(name, {"lrcc": options.lrcc}).command
            call([*command, *flags, "loops.c", "main.c", "-o", str(program)], HERE / "loops")
    return programs


def run(program: Path, loop: str) -> list[float]:
    return [processor_seconds([program, loop], HERE, output=program.with_suffix(".out"))]


def measure(loop: str, programs: dict[str, Path], rounds: int) -> dict[str, float]:
    jobs = {column: partial(run, program, loop) for column, program in programs.items()}
    seconds = take_turns(jobs, rounds, ENOUGH_SECONDS)
    printed = {column: path.with_suffix(".out").read_text() for column, path in programs.items()}
    if len({*printed.values()}) > 1:
        raise Failure(f"the results of {loop} differ: {printed}")
    return seconds


def table(figures: dict[str, dict[str, float]], compilers: list[str]) -> str:
    ratios = {name + machine: Ratio(compilers[0] + machine, "speed")
              for machine in MACHINES for name in compilers}
    rows = [[f"Array loops, ms (speed, {compilers[0]} = 1)", *ratios]]
    rows += [[loop, *(cell(MEASURES["run"], ratio, row, column)
                      for column, ratio in ratios.items())]
             for loop, row in figures.items()]
    rows += [["Mean speed", *(mean_cell(ratio, [*figures.values()], column)
                              for column, ratio in ratios.items())]]
    return markdown_table(rows)


def main() -> None:
    parser = new_parser(__doc__, rounds=3)
    parser.add_argument("--loops", type=words, help="some functions of loops.c (default: all)")
    parser.add_argument("--compilers", type=words, default="gcc -O3,lrcc -O2",
                        help="commands, of which the first counts as 1 (default: %(default)s)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        programs = build(options, Path(scratch))
        known = call([programs[options.compilers[0]]], HERE).split()
        if unknown := {*(options.loops or [])} - {*known}:
            parser.error(f"unknown: {', '.join(sorted(unknown))}")
        with pinned(options.core):
            figures = {loop: measure(loop, programs, options.rounds)
                       for loop in options.loops or known}
    show_table(table(figures, options.compilers), options.page)


if __name__ == "__main__":
    try:
        main()
    except Failure as failure:
        sys.exit(f"error: {failure}")
