#!/usr/bin/env python3
"""Builds real programs with lrcc and its peers, checks their output, and measures them.

Timings are processor time on one core: the best of several rounds, in which the compilers take
turns. Sources and the peers' builds are kept between runs. For example:

  bench.py --compilers 'gcc -O2,lrcc -O2' --measure run
  bench.py --compilers 'gcc -O2,lrcc -O2,lrcc -O2 --disable-pass=inline' --programs lua,lame
  bench.py --check --programs tuned
  bench.py --programs unseen --more
  bench.py --programs simd --measure run
  bench.py --profile-use
  bench.py --aarch64 --programs tuned --measure size
"""

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import aarch64
from builds import Build, Compiler, newest_peers
from inputs import input_path
from markdown import show_table
from options import new_parser, words
from programs import SIMD_GROUP, Failure, Program, Sources, progress, read_programs
from report import MEASURES, USUAL_COMPILERS, Figures, Measure, Ratio, table
from timing import pinned, take_turns

MORE_COMPILERS = "gcc -Os,lrcc -Os,gcc -O3,lrcc -O3"
CHECKED_COMPILERS = "lrcc -O0 --verify-each,lrcc -O2 --verify-each,lrcc -O0 -S,lrcc -O2 -S"
SIMD_COMPILERS = "gcc -O2,clang -O2,lrcc -O2"
TRAINED_COMPILERS = "lrcc -O2,lrcc -O2 -fprofile-use,gcc -O2,gcc -O2 -fprofile-use"

ENOUGH_SECONDS = 10


class Session:
    """One run of the benchmark. A build that fails is reported, and the others go on."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.work: Path = options.work.resolve()
        self.sources = Sources(self.work / "sources")
        self.peers = newest_peers(self.work / "peers") if options.more else {}
        self.failed: set[Build] = set()
        self.build_count = 0

    @contextmanager
    def trying(self, build: Build) -> Iterator[None]:
        try:
            yield
        except Failure as failure:
            progress(f"error: {build.program.name}, built by {build.compiler.name}: {failure}")
            self.failed.add(build)

    def input_path(self, name: str) -> Path:
        return input_path(name, self.sources, self.work / "inputs")

    def build(self, program: Program, name: str) -> Build:
        build = Build(program, Compiler.named(name, self.peers | {"lrcc": self.options.lrcc}),
                      self.sources.prepared(program), self.work / "builds", self.input_path)
        with self.trying(build):
            build.make()
        return build

    def take(self, measure: Measure, build: Build) -> list[float]:
        if build not in self.failed:
            with self.trying(build):
                return measure.take(build)
        return []

    def measure(self, measure: Measure, builds: list[Build]) -> dict[str, float]:
        jobs = {build.compiler.name: partial(self.take, measure, build) for build in builds}
        enough = aarch64.ENOUGH_SECONDS if self.options.aarch64 else ENOUGH_SECONDS
        with pinned(self.options.core):
            return take_turns(jobs, self.options.rounds if measure.is_timed else 1, enough)

    def check_outputs(self, program: Program, builds: list[Build]) -> None:
        references = ("gcc", aarch64.GCC)
        reference = next((each for each in builds if each.compiler.name.startswith(references)),
                         None)
        if not reference:
            reference = self.build(program, "gcc -O0")
            reference.run_seconds()
        for build in builds:
            with self.trying(build):
                if not self.failed & {build, reference}:
                    build.check_against(reference)

    def check_without_fusing(self, program: Program, builds: list[Build]) -> None:
        """Compilers may fuse different products with sums, so other builds are compared."""
        unfused = [self.build(program, f"{each.compiler.name} -ffp-contract=off")
                   for each in builds]
        for build in unfused:
            self.take(MEASURES["run"], build)
        self.check_outputs(program, unfused)
        self.failed |= {build for build, other in zip(builds, unfused) if other in self.failed}

    def figures(self, program: Program, compilers: list[str]) -> dict[str, dict[str, float]]:
        """By measure, then by compiler."""
        builds = [self.build(program, name) for name in compilers]
        self.build_count += len(builds)
        progress(f"running {program.name}")
        chosen = {name: [build for build in builds if not self.options.aarch64
                         or build.compiler.name in aarch64.COMPILERS[name]]
                  for name in self.options.measure}
        rows = {name: self.measure(MEASURES[name], chosen[name]) for name in chosen}
        if "run" in rows and self.options.aarch64 and program.shows_rounding:
            self.check_without_fusing(program, chosen["run"])
        elif "run" in rows:
            self.check_outputs(program, chosen["run"])
        sound = {build.compiler.name for build in builds if build not in self.failed}
        return {name: {compiler: figure for compiler, figure in row.items() if compiler in sound}
                for name, row in rows.items()}

    def report(self, programs: list[Program], compilers: list[str],
               prefix: str) -> dict[str, Figures]:
        """Measures the programs and shows their tables, whose titles start with the prefix."""
        by_program = {program.name: self.figures(program, compilers) for program in programs}
        results = {}
        for name in self.options.measure:
            figures = {program: rows[name] for program, rows in by_program.items()}
            results[prefix + name] = figures
            if not self.options.check and not self.options.aarch64:
                measure = replace(MEASURES[name], title=prefix + MEASURES[name].title)
                if self.options.profile_use:
                    ratios = [Ratio("lrcc -O2", "speed"), *measure.ratios]
                    measure = replace(measure, title=f"Trained: {measure.title}", ratios=ratios)
                is_brief = bool(self.options.page) and name != "run"
                show_table(table(measure, figures, programs, compilers, is_brief),
                           self.options.page)
        return results


def parse_options(programs: dict[str, Program]) -> argparse.Namespace:
    groups = list(dict.fromkeys(program.group for program in programs.values()))
    parser = new_parser(__doc__, rounds=3)
    parser.add_argument("--programs", type=words, default=groups,
                        help=f"some of {','.join(programs)}, or the groups {','.join(groups)}")
    parser.add_argument("--compilers", type=words,
                        help=f"commands, with any flags (default: {USUAL_COMPILERS}; "
                             f"for {SIMD_GROUP}, {SIMD_COMPILERS})")
    parser.add_argument("--more", action="store_true",
                        help=f"also {MORE_COMPILERS}, and conda-forge's newest gcc and clang")
    parser.add_argument("--measure", type=words, default=list(MEASURES),
                        help=f"some of {','.join(MEASURES)}")
    parser.add_argument("--check", action="store_true",
                        help="only check the output of lrcc's builds, also through -S and gcc")
    parser.add_argument("--profile-use", action="store_true",
                        help=f"what training gains: the run times of {TRAINED_COMPILERS}")
    parser.add_argument("--aarch64", action="store_true",
                        help="compile time beside x86-64's; size and emulated speed beside gcc's")
    parser.add_argument("--json", type=Path, help="a file for the figures, in seconds and bytes")
    options = parser.parse_args()
    unknown = {*options.programs} - {*programs, *groups} | {*options.measure} - {*MEASURES}
    if unknown:
        parser.error(f"unknown: {', '.join(sorted(unknown))}")
    if options.profile_use:
        options.compilers = options.compilers or words(TRAINED_COMPILERS)
        options.measure = ["run"]
        options.programs = [each.name for each in programs.values()
                            if each.training and {each.name, each.group} & {*options.programs}]
    if options.aarch64:
        options.measure = [name for name in options.measure if name in aarch64.COMPILERS]
        options.compilers = [each for name in options.measure for each in aarch64.COMPILERS[name]]
        options.programs = [each.name for each in programs.values() if each.group != SIMD_GROUP
                            and {each.name, each.group} & {*options.programs}]
    if options.check:
        options.compilers = options.compilers or words(CHECKED_COMPILERS)
        options.measure, options.rounds = ["run"], 1
    return options


def main() -> int:
    known = read_programs()
    options = parse_options(known)
    programs = [each for each in known.values() if {each.name, each.group} & {*options.programs}]
    session = Session(options)
    results: dict[str, Figures] = {}
    if plain := [each for each in programs if each.group != SIMD_GROUP]:
        compilers = options.compilers or words(USUAL_COMPILERS)
        if options.more:
            compilers += [*words(MORE_COMPILERS), *(f"{peer} -O2" for peer in session.peers)]
        results |= session.report(plain, list(dict.fromkeys(compilers)), "")
    if simd := [each for each in programs if each.group == SIMD_GROUP]:
        compilers = [name for name in options.compilers or words(SIMD_COMPILERS) if name != "tcc"]
        results |= session.report(simd, compilers, "SIMD: ")

    if options.aarch64:
        show_table(aarch64.table(results, programs), options.page)
    if options.check:
        total = session.build_count
        print(f"{total - len(session.failed)} of {total} builds give the same output as gcc's")
    if options.json:
        options.json.write_text(json.dumps(results, indent=2) + "\n")
    return int(bool(session.failed))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as failure:
        sys.exit(f"error: {failure}")
