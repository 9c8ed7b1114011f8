#!/usr/bin/env python3
"""Measures how much of its variables' scopes an optimized build gives a location for, beside gcc.

The figure is llvm-dwarfdump's: the bytes of code in which a parameter or local variable has a
location, as a share of the bytes in its scope. It also checks that -g has changed no code.
"""

import json
import statistics
import sys
from pathlib import Path

from builds import Build, Compiler
from markdown import markdown_table, show_table
from options import new_parser, words
from programs import TUNED_GROUP, Failure, Sources, call, read_programs

SCOPE = "sum_all_variables(#bytes in parent scope)"
COVERED = "sum_all_variables(#bytes in parent scope covered by DW_AT_location)"


def covered_share(build: Build) -> float:
    printed = call(["llvm-dwarfdump", "--statistics", build.executable], build.folder)
    figures = json.loads(printed[printed.index("{"):])
    return float(figures[COVERED] / figures[SCOPE])


def loaded_contents(path: Path) -> str:
    """An object's code and data, with their relocations."""
    call(["objcopy", "--strip-debug", path, "stripped.o"], path.parent)
    return call(["objdump", "--full-contents", "--reloc", "stripped.o"], path.parent)


def main() -> int:
    known = read_programs()
    parser = new_parser(__doc__, rounds=1)
    parser.add_argument("--programs", type=words, default=[TUNED_GROUP], help="names or groups")
    parser.add_argument("--level", default="-O2", help="as in --level=-Og")
    options = parser.parse_args()
    sources = Sources(options.work / "sources")
    names = [f"gcc {options.level} -g", f"lrcc {options.level} -g", f"lrcc {options.level}"]
    rows, ratios = [], []
    for program in known.values():
        if not {program.name, program.group} & {*options.programs}:
            continue
        builds = [Build(program, Compiler.named(name, {"lrcc": options.lrcc}),
                        sources.prepared(program), options.work, Path) for name in names]
        for build in builds:
            build.make()
        peer, ours, plain = builds
        call(["llvm-dwarfdump", "--verify", "--quiet", ours.executable], ours.folder)
        for file, path in ours.objects.items():
            if loaded_contents(path) != loaded_contents(plain.objects[file]):
                raise Failure(f"-g changes the code of {file}, in {program.name}")
        shares = covered_share(peer), covered_share(ours)
        ratios.append(shares[1] / shares[0])
        rows.append([program.name, *(f"{share:.0%}" for share in shares), f"{ratios[-1]:.2f}"])
    mean = ["Mean", "", "", f"{statistics.geometric_mean(ratios):.2f}"]
    heading = ["Scope bytes covered", *(f"`{name}`" for name in names[:2]), "lrcc / gcc"]
    show_table(markdown_table([heading, *rows, mean]), options.page)
    return 0


if __name__ == "__main__":
    sys.exit(main())
