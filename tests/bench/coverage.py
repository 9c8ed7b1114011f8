#!/usr/bin/env python3
"""Runs Lua's workload in --coverage builds by gcc and lrcc, and compares what gcov reports.

Lua's hashing and sorting are given fixed seeds, so that both builds do the same work.
"""

import json
import shutil
import sys
from dataclasses import replace
from pathlib import Path

from builds import Build, Compiler
from markdown import markdown_table, show_table
from options import new_parser
from programs import Failure, Sources, call, read_programs

FIXED_SEEDS = " '-Dluai_makeseed(L)=0' '-Dl_randomizePivot()=0'"

# By file, and by line or function.
Counts = dict[tuple[str, int | str], int]


def report_of(build: Build) -> dict[str, Counts]:
    build.make()
    for path in build.folder.glob("*.gcda"):
        path.unlink()
    # The length of its own name changes when Lua collects garbage.
    build.executable = Path(shutil.copy(build.executable, build.folder.parent / "counted"))
    build.run_seconds()
    lines: Counts = {}
    functions: Counts = {}
    for path in build.folder.glob("*.gcda"):
        report = json.loads(call(["gcov", "--json-format", "--stdout", path], build.folder))
        for file in report["files"]:
            lines |= {(file["file"], each["line_number"]): each["count"] for each in file["lines"]}
            functions |= {(file["file"], each["name"]): each["execution_count"]
                          for each in file["functions"]}
    return {"Lines": lines, "Functions": functions}


def row(title: str, theirs: Counts, ours: Counts) -> list[str]:
    shared = theirs.keys() & ours.keys()
    run = [key for key in shared if theirs[key] or ours[key]]
    return [title, *(f"{len(keys):,}" for keys in (theirs, ours, shared)),
            *(f"{sum(theirs[key] == ours[key] for key in keys) / len(keys):.2%}"
              for keys in (shared, run))]


def main() -> int:
    parser = new_parser(__doc__, rounds=1)
    parser.add_argument("--list", action="store_true", help="also list each line that differs")
    options = parser.parse_args()
    work: Path = options.work.resolve()
    lua = read_programs()["lua"]
    lua = replace(lua, flags=lua.flags + FIXED_SEEDS)
    tree = Sources(work / "sources").prepared(lua)
    theirs, ours = (report_of(Build(lua, Compiler.named(name, {"lrcc": options.lrcc}), tree,
                                    work / "builds", Path))
                    for name in ("gcc --coverage", "lrcc --coverage"))
    for file, line in sorted(theirs["Lines"].keys() | ours["Lines"].keys()) if options.list else []:
        counts = [report["Lines"].get((file, line), "-") for report in (theirs, ours)]
        if counts[0] != counts[1]:
            print(f"{file}:{line}: gcc {counts[0]}, lrcc {counts[1]}")
    heading = ["Counted in Lua", "By gcc", "By lrcc", "By both", "Equal", "Equal, of those run"]
    show_table(markdown_table([heading, *(row(kind, theirs[kind], ours[kind]) for kind in ours)]),
               options.page)
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as failure:
        sys.exit(f"error: {failure}")
