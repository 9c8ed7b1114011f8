#!/usr/bin/env python3
"""Looks for false alarms from the warnings that find bugs, in the packages of the ladder.

Each package is built once, with a compiler that notes its commands. From then on a run only repeats
those with -Wall -Wextra -fsyntax-only. A report fails the run unless true_alarms.txt lists it, so
read the code that it points at: then mend lrcc, or add the line there. For example:

  false_alarms.py            all the packages
  false_alarms.py zlib git
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from ladder import HERE, Package, Tree
from programs import Failure, Sources

WARNINGS = """address array-compare bool-compare dangling-pointer enum-compare format-overflow
    format-truncation free-nonheap-object maybe-uninitialized misleading-indentation nonnull
    return-local-addr sequence-point sizeof-pointer-memaccess stringop-overflow stringop-overread
    tautological-compare type-limits uninitialized use-after-free""".split()
REPORT = re.compile(rf"(?m)^(\S+?):(\d+):\d+: warning: (.*) \[-W({'|'.join(WARNINGS)})\]$")

# The ladder gives each package a home of its own. -O0 only makes the one build quicker.
RECORDER = """#!/bin/sh
printf '%s\\0' "$PWD" "$@" END-OF-COMMAND >>"$HOME/commands"
exec {lrcc} "$@" -O0
"""


@dataclass(frozen=True)
class Compilation:
    folder: Path
    source: str
    flags: tuple[str, ...]


def checking_flags(words: list[str]) -> tuple[str, ...]:
    """Leaves out the inputs, the outputs and the package's own choice of warnings."""
    flags = []
    for previous, word in zip(["", *words], words):
        is_output = previous in ("-o", "-MF", "-MT", "-MQ") or word.startswith(("-o", "-M"))
        is_input = re.fullmatch(r"[^-].*\.(c|o|a|lo|so[.\d]*|[sS])", word)
        is_warning = word.startswith(("-W", "-w", "-pedantic")) and "no-error" not in word
        if not (is_output or is_input or is_warning):
            flags.append(word)
    return tuple(flags)


def recorded_compilations(record: Path) -> list[Compilation]:
    """The last for each source that is still there, as those of configure are not."""
    found = {}
    for command in record.read_text(errors="replace").split("\0END-OF-COMMAND\0")[:-1]:
        folder, *words = command.split("\0")
        for word in words if "-E" not in words else []:
            if word.endswith(".c") and (path := Path(folder, word)).is_file():
                found[path.resolve()] = Compilation(Path(folder), word, checking_flags(words))
    return list(found.values())


def record_of(package: Package, options: argparse.Namespace) -> Path:
    home: Path = options.work.resolve() / "lrcc" / package.name
    if not (home / "built").exists():
        recorder = options.work.resolve() / "bin" / "lrcc"
        recorder.parent.mkdir(parents=True, exist_ok=True)
        recorder.write_text(RECORDER.format(lrcc=shlex.quote(str(options.lrcc.absolute()))))
        recorder.chmod(0o755)
        source = Sources(options.sources.resolve()).unpacked(package.name, package.release)
        building = argparse.Namespace(work=options.work, lrcc=recorder, cflags="-O2", resume=False)
        Tree(package, source, "lrcc", building).build()
        (home / "built").touch()
    return home / "commands"


def reports_of(each: Compilation, lrcc: Path) -> dict[str, str]:
    """The messages, by the form in which true_alarms.txt has them."""
    result = subprocess.run([lrcc, *each.flags, "-Wall", "-Wextra", "-fsyntax-only", each.source],
                            cwd=each.folder, capture_output=True, text=True, errors="replace",
                            check=False)
    if result.returncode != 0:
        return {f"{each.source} does not compile": result.stderr[-300:]}
    return {f"{Path(file).name}:{line} {name}": f"{each.folder / file}:{line}: {text}"
            for file, line, text, name in REPORT.findall(result.stderr)}


def main() -> int:
    tables = tomllib.loads((HERE / "packages.toml").read_text())
    # A package with another's source would only repeat its reports.
    tables = {name: table for name, table in tables.items() if "source" not in table}
    build = HERE.parents[1] / "build"
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("packages", nargs="*", default=list(tables), help=", ".join(tables))
    parser.add_argument("--lrcc", type=Path, default=build / "bin" / "lrcc")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--work", type=Path, default=build / "alarms", help="the folder for builds")
    parser.add_argument("--sources", type=Path, default=build / "real" / "sources")
    options = parser.parse_args()
    if unknown := {*options.packages} - {*tables}:
        parser.error(f"unknown: {', '.join(sorted(unknown))}")

    lines = (HERE / "true_alarms.txt").read_text().splitlines()
    known = {" ".join(line.split()[:3]) for line in lines}
    unlisted = 0
    for name in options.packages:
        compilations = recorded_compilations(record_of(Package(name, **tables[name]), options))
        with ThreadPoolExecutor(options.jobs) as pool:
            results = pool.map(lambda each: reports_of(each, options.lrcc.absolute()), compilations)
            reports = {f"{name} {key}": text for result in results for key, text in result.items()}
        for key in sorted(reports.keys() - known):
            print(f"{key}\n    {reports[key]}")
            unlisted += 1
        print(f"{name}: {len(compilations)} files, {len(reports)} reports", flush=True)
    print(f"{unlisted} reports are not listed as true")
    return int(unlisted > 0)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as error:
        sys.exit(f"error: {error}")
