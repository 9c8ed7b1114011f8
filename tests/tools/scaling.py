#!/usr/bin/env python3
"""Checks that huge source files take time and memory in proportion to their size.

Each program of large_programs.py is compiled at its full size and at a tenth of it, and then run.
The table gives the processor time and peak memory of `-c` at full size, and how many times those
of the tenth they are. The tool fails if a program runs wrong, passes 5 s or 1 GiB, or grows too
fast; or if a file past lrcc's limits is not refused, with a located error, within the same bounds.

Times are noisy, and a larger file also misses the processor's caches more often. --instructions
adds the growth in the number of instructions, which valgrind counts, and judges by that instead.
"""

import argparse
import re
import resource
import tempfile
from dataclasses import dataclass
from pathlib import Path

from large_programs import ACCEPTED, REFUSED
from toolkit import Command, Run, argument_parser, require, run

MOST_SECONDS, MOST_MEBIBYTES = 5, 1024
MOST_GROWTH = 1.3  # over that of the size; for times, twice this
NOISE_SECONDS = 0.005


@dataclass(frozen=True)
class Cost:
    result: Run
    seconds: float
    mebibytes: float


def processor_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(compiler: Command, source: Path, scratch: Path) -> Cost:
    """A child of Python would start with Python's own peak memory, so GNU time measures that."""
    start = processor_time()
    result = run(["time", "--quiet", "--format=%M", f"--output={scratch / 'memory'}",
                  *compiler, "-c", source, "-o", scratch / "program.o"], seconds=120)
    return Cost(result, processor_time() - start, int((scratch / "memory").read_text() or 0) / 1024)


def count_instructions(compiler: Command, source: Path, scratch: Path) -> int:
    counts = scratch / "counts"
    require(["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={counts}",
             *compiler, "-c", source, "-o", scratch / "program.o"])
    return int(counts.read_text().split()[-1])


def judge(compiler: Command, full: Path, tenth: Path, scratch: Path,
          options: argparse.Namespace) -> tuple[str, str]:
    """One cell of the table, and what is wrong with it, if anything."""
    def best(source: Path) -> Cost:
        return min((measure(compiler, source, scratch) for _ in range(options.rounds)),
                   key=lambda cost: cost.seconds)

    small = best(tenth) if full.name.startswith("ok_") else None
    large = best(full)
    cell = f"{large.seconds:.2f} s, {large.mebibytes:.0f} MiB"
    if large.seconds > MOST_SECONDS or large.mebibytes > MOST_MEBIBYTES:
        return cell, "too costly"
    if not small:
        is_located = re.search(r":\d+:\d+: (fatal )?error", large.result.errors)
        return cell, "" if large.result.status == 1 and is_located else "not refused"
    if large.result.status != 0:
        return cell, large.result.summary()
    require([*compiler, scratch / "program.o", "-o", scratch / "program"])
    if run([scratch / "program"]).status != 0:
        return cell, "wrong result"
    memory = large.mebibytes / small.mebibytes
    cell += f"; ×{large.seconds / small.seconds:.1f}, ×{memory:.1f}"
    work = large.seconds / (small.seconds + NOISE_SECONDS) / 2
    if options.instructions:
        work = count_instructions(compiler, full, scratch) / count_instructions(compiler, tenth, scratch)
        cell += f", ×{work:.1f}"
    size = 16 if "doubling" in full.name else 10  # a macro that doubles has only powers of two
    return cell, "grows too fast" if max(work, memory) > MOST_GROWTH * size else ""


def write_programs(folder: Path, divisor: int, only: str) -> Path:
    folder.mkdir()
    for prefix, shapes in ("ok", ACCEPTED), ("refuse", REFUSED):
        for shape, size in shapes.items():
            if re.search(only, name := f"{prefix}_{shape.__name__}.c"):
                (folder / name).write_text(shape(size // divisor))
    return folder


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--flags", default="-O0,-O2,-O0 -g,-O2 -g", help="with commas between")
    parser.add_argument("--only", default="", metavar="PATTERN", help="the files to take, by name")
    parser.add_argument("--rounds", type=int, default=2, help="the best time of these counts")
    parser.add_argument("--instructions", action="store_true")
    parser.add_argument("--folders", type=Path, nargs=2, metavar=("FULL", "TENTH"),
                        help="take the files ok_*.c and refuse_*.c from these instead")
    options = parser.parse_args()
    columns = options.flags.split(",")
    has_failed = False
    print("| File |", " | ".join(f"`{flags}`" for flags in columns), "|")
    print("|---" * (1 + len(columns)) + "|")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        full, tenth = options.folders or [
            write_programs(scratch / str(divisor), divisor, options.only) for divisor in (1, 10)]
        for source in sorted(path for path in full.glob("*.c") if re.search(options.only, path.name)):
            cells = [judge([*options.cc, *flags.split()], source, tenth / source.name, scratch,
                           options) for flags in columns]
            has_failed |= any(fault for _, fault in cells)
            print(f"| {source.stem} |",
                  " | ".join(cell + (fault and f" **{fault}**") for cell, fault in cells), "|", flush=True)
    return int(has_failed)


if __name__ == "__main__":
    raise SystemExit(main())
