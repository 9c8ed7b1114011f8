#!/usr/bin/env python3
"""Checks that lrcc's output does not depend on the machine that it runs on.

An x86-64 lrcc, and each AArch64 one under QEMU, compile lrcc's own sources for both machines. They
get the same options and headers, and their objects must be the same byte for byte.
"""

import argparse
import itertools
import json
import os
import shlex
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path += [str(Path(__file__).resolve().parents[1] / name) for name in ("tools", "bench")]

from programs import Sources, read_programs
from toolkit import ROOT, Command, Machine, require, run

ARM64 = Machine("aarch64-linux-gnu")

# Sources that one command compiles, since QEMU takes long to start lrcc: its flags, and its files.
Batch = tuple[tuple[str, ...], list[Path]]


def own_sources(build: Path, folder: Path) -> list[Batch]:
    batches: dict[tuple[Path, tuple[str, ...]], list[Path]] = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        path = Path(entry["file"])
        flags = tuple(word for word in shlex.split(entry["command"]) if word[:2] in ("-D", "-I"))
        is_test = path.is_relative_to(ROOT / "tests")
        if path.is_relative_to(folder) and path.exists() and not is_test:
            batches[path.parent, flags].append(path)
    return [(flags, paths) for (_, flags), paths in batches.items()]


def sqlite(folder: Path) -> Batch:
    program = next(each for each in read_programs().values() if each.package == "sqlite3")
    return (), [Sources(folder).prepared(program) / "sqlite3.c"]


def machine_flags(lrcc: Path, triple: str) -> list[str]:
    """The target, and the folders of headers that the x86-64 lrcc has for it."""
    with TemporaryDirectory() as folder:
        shown = run([lrcc, f"--target={triple}", "-###", "-c", "any.c"], Path(folder)).errors
    folders = shown.partition("<...> search starts here:\n")[2].partition("End of")[0].splitlines()
    return [f"--target={triple}", "-nostdinc", *(f"-isystem{each.strip()}" for each in folders),
            f"-B/usr/bin/{triple}-"]


def objects(compiler: Command, flags: Command, batch: Batch) -> dict[str, bytes]:
    with TemporaryDirectory() as folder:
        require([*compiler, *flags, *batch[0], f"-ffile-prefix-map={folder}=.", "-w", "-c", *batch[1]],
                Path(folder))
        return {path.stem: path.read_bytes() for path in Path(folder).iterdir()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder of the x86-64 build")
    parser.add_argument("others", type=Path, nargs="+", help="the folders of the AArch64 builds")
    parser.add_argument("--levels", default="-O0 -g,-O2,-O2 -g", help="sets of options, between commas")
    parser.add_argument("--only", type=Path, default="/", metavar="FOLDER", help="take the sources under it")
    parser.add_argument("--sqlite", action="store_true", help="also take sqlite3.c, from the benchmark")
    options = parser.parse_args()
    lrcc = options.build.resolve() / "bin" / "lrcc"
    batches = own_sources(options.others[0], options.only.resolve())
    if options.sqlite:
        batches.insert(0, sqlite(ROOT / "build" / "bench" / "sources"))
    settings = [[*machine_flags(lrcc, triple), *level.split()]
                for triple in ("x86_64-linux-gnu", ARM64.triple) for level in options.levels.split(",")]

    def compare(flags: list[str], batch: Batch) -> list[bool]:
        expected = objects([lrcc], flags, batch)
        results = []
        for other in options.others:
            made = objects(ARM64.start(other.resolve() / "bin" / "lrcc"), flags, batch)
            for path in batch[1]:
                results.append(made[path.stem] == expected[path.stem])
                if not results[-1]:
                    print(f"{other} differs on {path}, with {shlex.join(flags)}", flush=True)
        return results

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        jobs = [pool.submit(compare, *job) for job in itertools.product(settings, batches)]
        results = [same for job in jobs for same in job.result()]
    print(f"{sum(results)} of {len(results)} objects are the same as the x86-64 lrcc's")
    return int(not (results and all(results)))


if __name__ == "__main__":
    sys.exit(main())
