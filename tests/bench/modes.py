#!/usr/bin/env python3
"""Times each way of calling lrcc beside tcc, gcc and clang, and prints tables in Markdown.

The parts are:

  modes      from -E to `./configure && make`, for each subject
  intrinsics one intrinsic, after #include <immintrin.h>
  views      --emit and --explore, beside clang's nearest dump
  grammar    lrcc-grammar, beside Bison's report
  overheads  what -g and -Wall add, over the programs of bench.py that use no intrinsics
  threads    two cores against one, and `make -j2` with and without threads

For example: modes.py --parts modes,views --subjects ten_lines.c,mawk
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from jobs import Job, Jobs, run_all
from markdown import amount, markdown_table, show_table
from options import new_parser, words
from programs import HERE, TUNED_GROUP, Failure, Program, Sources, progress, read_group
from subjects import SUBJECTS, Subject, sample, whole
from timing import Key, clock_seconds, pinned, take_turns


@dataclass(frozen=True)
class Mode:
    """On a large subject gcc and clang take long. They are then credited with their time in the
    mode `stand_in`, which is less work, so that lrcc's lead is if anything understated."""

    title: str
    flags: str = ""
    stand_in: str | None = None
    job: Callable[[Jobs, str], Job] = Jobs.compile
    in_tcc: bool = True


def flags_mode(flags: str, stand_in: str | None = None, in_tcc: bool = True) -> Mode:
    return Mode(f"`{flags}`", flags, stand_in and f"`{stand_in}`", in_tcc=in_tcc)


MODES = [
    flags_mode("-E"),
    flags_mode("-M", in_tcc=False),
    flags_mode("-fsyntax-only", in_tcc=False),
    flags_mode("-S", in_tcc=False),
    flags_mode("-c"),
    flags_mode("-c -g"),
    flags_mode("-c -Wall", "-c"),
    flags_mode("-c -fPIC", "-c"),
    flags_mode("-c -Og", "-c"),
    flags_mode("-c -O1"),
    flags_mode("-c -Os", "-c -O1"),
    flags_mode("-c -O2", "-c -O1"),
    flags_mode("-c -O2 -g", "-c -O1"),
    flags_mode("-c -O2 -Wall", "-c -O1"),
    flags_mode("-c -O2 -fPIC", "-c -O1"),
    flags_mode("-c -O3", "-c -O1"),
    Mode("`-c`, with inline assembly", job=Jobs.compile_with_assembly),
    Mode("Link objects", job=Jobs.link),
    Mode("Compile and link", job=Jobs.compile_and_link),
    Mode("`--run`", stand_in="Compile and link", job=Jobs.run),
    Mode("`./configure && make`", job=Jobs.configure_and_make),
]

TOKENS = "-fsyntax-only -Xclang -dump-tokens"
TREE = "-fsyntax-only -Xclang -ast-dump"
IR = "-S -emit-llvm -o -"

# Each of lrcc's views, and clang's options for the nearest thing to it.
VIEWS = {"--emit=tokens": TOKENS, "--emit=trace": TREE, "--emit=parse-tree": TREE,
         "--emit=ast": TREE, "--emit=scopes": TREE, "--emit=typed-ast": TREE, "--emit=ir": IR,
         "--emit=ssa": IR, "--emit=opt": IR, "--emit=intervals": "-S -o -", "--explore": TREE}

GRAMMAR = str(HERE.parents[1] / "grammar" / "c.y")


def milliseconds(seconds: float) -> str:
    return amount(seconds * 1e3)


def percent_more(ratio: float) -> str:
    return f"{ratio - 1:+z.0%}".replace("-", "−")


class Session:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options = options
        self.scratch = scratch
        self.lrcc: Path = options.lrcc.resolve()
        self.sources = Sources(options.work.resolve() / "sources")
        self.subjects = [SUBJECTS[name](name, self.sources) for name in options.subjects]

    def jobs(self, subject: Subject) -> Jobs:
        return Jobs(subject, self.lrcc, self.scratch)

    def on_one_core(self, jobs: Mapping[Key, Job], enough_seconds: float = 0.5) -> dict[Key, float]:
        with pinned(self.options.core):
            return take_turns(jobs, self.options.rounds, enough_seconds)

    def mode_row(self, subject: Subject, mode: Mode,
                 earlier: dict[str, dict[str, float]]) -> list[str]:
        stand_in = earlier[mode.stand_in] if subject.is_large and mode.stand_in else {}
        names = ["lrcc", *["tcc"] * mode.in_tcc, *([] if stand_in else ["gcc", "clang"])]
        times = self.on_one_core({name: mode.job(self.jobs(subject), f"{name} {mode.flags}".strip())
                                  for name in names})
        earlier[mode.title] = times
        peers = [(stand_in or times)[name] for name in ("gcc", "clang")]
        sign = "> " if stand_in else ""
        return [mode.title, milliseconds(times["lrcc"]),
                milliseconds(times["tcc"]) if mode.in_tcc else "",
                *(sign + milliseconds(seconds) for seconds in peers),
                f"{sign}{min(peers) / times['lrcc']:.1f}",
                f"{times['lrcc'] / times['tcc']:.2f}" if mode.in_tcc else ""]

    def modes(self) -> Iterator[str]:
        for subject in self.subjects:
            earlier: dict[str, dict[str, float]] = {}
            yield markdown_table([
                [f"{subject.name}, ms", "lrcc", "tcc", "gcc", "clang", "Lead", "Time, tcc = 1"],
                *(self.mode_row(subject, mode, earlier) for mode in MODES
                  if subject.has_configure or mode.job != Jobs.configure_and_make)])

    def intrinsics(self) -> Iterator[str]:
        subject = sample("intrinsic.c", self.sources)
        names = ["lrcc", "gcc", "clang"]
        rows = [[f"{subject.name}, ms", *names, "Lead over gcc"]]
        for flags in ("-c", "-c -O2", "-c -O2 -march=x86-64-v4"):
            times = self.on_one_core({name: self.jobs(subject).compile(f"{name} {flags}")
                                      for name in names}, 2)
            rows.append([f"`{flags}`", *(milliseconds(times[name]) for name in names),
                         f"{times['gcc'] / times['lrcc']:.0f}"])
        yield markdown_table(rows)

    def view_column(self, subject: Subject) -> list[str]:
        names = [*(f"lrcc {view}" for view in VIEWS), *(f"clang {dump}" for dump in VIEWS.values())]
        times = self.on_one_core({name: self.jobs(subject).view(name) for name in names}, 0.3)
        pairs = [(times[f"lrcc {view}"], times[f"clang {dump}"]) for view, dump in VIEWS.items()]
        return [subject.name,
                *(f"{milliseconds(ours)} ({theirs / ours:.1f})" for ours, theirs in pairs)]

    def views(self) -> Iterator[str]:
        dumps = [dump.removeprefix("-fsyntax-only -Xclang ").removesuffix(" -o -")
                 for dump in VIEWS.values()]
        columns = [["View, ms (lead over clang)", *(f"`{view}`" for view in VIEWS)],
                   ["clang's", *(f"`{dump}`" for dump in dumps)],
                   *map(self.view_column, self.subjects)]
        yield markdown_table(list(zip(*columns)), text_columns=2)

    def grammar(self) -> Iterator[str]:
        """Bison reports on both grammars that `diff` compares."""
        tool = str(self.lrcc.with_name("lrcc-grammar"))
        report = ["bison", "--report=solved,itemset,lookahead", GRAMMAR]
        commands = {name: [tool, name, GRAMMAR]
                    for name in ("sets", "states", "table", "conflicts")}
        commands |= {"parse": [tool, "parse", GRAMMAR, "int NAME VARIABLE ;"],
                     "page": [tool, "page", GRAMMAR, "-o", "page.html"],
                     "diff": [tool, "diff", GRAMMAR, GRAMMAR], "bison": report}
        times = self.on_one_core({name: partial(run_all, [command], self.scratch)
                                  for name, command in commands.items()})
        bison = times.pop("bison")
        peers = {name: bison * (2 if name == "diff" else 1) for name in times}
        yield markdown_table([
            ["c.y, ms", "lrcc-grammar", "bison --report", "Lead"],
            *([f"`{name}`", milliseconds(seconds), milliseconds(peers[name]),
               f"{peers[name] / seconds:.1f}"] for name, seconds in times.items())])

    def overhead_row(self, program: Program) -> dict[str, float]:
        jobs = self.jobs(whole(program, self.sources))
        row: dict[str, float] = {}
        for level in ("-O0", "-O2"):
            times = self.on_one_core({flag: jobs.compile(f"lrcc -c {level} {flag}")
                                      for flag in ("", "-g", "-Wall")}, 1.5)
            row |= {f"`{level} {flag}`": times[flag] / times[""] for flag in ("-g", "-Wall")}
        return row

    def overheads(self) -> Iterator[str]:
        rows = {name: self.overhead_row(each) for name, each in read_group(TUNED_GROUP).items()}
        columns = next(iter(rows.values()))
        rows["Mean"] = {key: geometric_mean(row[key] for row in rows.values()) for key in columns}
        yield markdown_table([["Time added", *columns],
                              *([name, *map(percent_more, row.values())]
                                for name, row in rows.items())])

    def two_cores(self) -> list[int]:
        others = os.sched_getaffinity(0) - {self.options.core}
        if not others:
            raise Failure("the part on threads needs two cores")
        return [self.options.core, max(others)]

    def by_the_clock(self, folder: Path,
                     runs: list[tuple[list[str], list[int]]]) -> tuple[float, float]:
        """Two commands, each with its cores."""
        def run(command: list[str], cores: list[int]) -> list[float]:
            with pinned(*cores):
                return [clock_seconds(command, folder)]

        times = take_turns({index: partial(run, *each) for index, each in enumerate(runs)},
                           self.options.rounds, 2)
        return times[0], times[1]

    def cores_row(self, level: str) -> list[str]:
        jobs = self.jobs(SUBJECTS["sqlite3.c"]("sqlite3.c", self.sources))
        command = [*jobs.command(f"lrcc -c {level}"), "sqlite3.c", "-o", jobs.output]
        cores = self.two_cores()
        one, two = self.by_the_clock(jobs.subject.folder, [(command, cores[:1]), (command, cores)])
        return [f"`{level}`", milliseconds(one), milliseconds(two), f"{one / two:.2f}"]

    def make_times(self, program: Program) -> tuple[float, float]:
        jobs = self.jobs(whole(program, self.sources))
        return self.by_the_clock(jobs.subject.folder, [
            (jobs.parallel_make(name), self.two_cores())
            for name in ("lrcc -O2 -fthreads=1", "lrcc -O2")])

    def threads(self) -> Iterator[str]:
        yield markdown_table([["sqlite3.c, ms by the clock", "One core", "Two cores", "Speed-up"],
                              *map(self.cores_row, ("-O0", "-O2"))])
        times = {name: self.make_times(each) for name, each in read_group(TUNED_GROUP).items()}
        mean = geometric_mean(one / many for one, many in times.values())
        yield markdown_table([
            ["`make -j2` at `-O2`, ms by the clock", "`-fthreads=1`", "Default", "Speed-up"],
            *([name, milliseconds(one), milliseconds(many), f"{one / many:.2f}"]
              for name, (one, many) in times.items()), ["Mean", "", "", f"{mean:.2f}"]])


PARTS = {part.__name__: part for part in (Session.modes, Session.intrinsics, Session.views,
                                          Session.grammar, Session.overheads, Session.threads)}


def main() -> None:
    parser = new_parser(__doc__, rounds=7)
    parser.add_argument("--parts", type=words, default=list(PARTS),
                        help=f"some of {','.join(PARTS)}")
    parser.add_argument("--subjects", type=words, default=list(SUBJECTS),
                        help=f"some of {','.join(SUBJECTS)}")
    options = parser.parse_args()
    if unknown := {*options.parts} - {*PARTS} | {*options.subjects} - {*SUBJECTS}:
        parser.error(f"unknown: {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as scratch:
        session = Session(options, Path(scratch))
        for name in options.parts:
            progress(f"timing the {name}")
            for table in PARTS[name](session):
                show_table(table, options.page)


if __name__ == "__main__":
    try:
        main()
    except Failure as failure:
        sys.exit(f"error: {failure}")
