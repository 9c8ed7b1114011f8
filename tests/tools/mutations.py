#!/usr/bin/env python3
"""Damages one token of a right C file at a time, and compares what compilers say about it.

Each copy has one token outside directives deleted, or replaced by another token of the same file.
The tool fails if the compiler under test crashes or hangs, or if it accepts or rejects as the first
peer does in less than --agreement percent of the copies that the peer rejects or passes silently.
"""

import hashlib
import json
import random
import re
import shlex
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

from toolkit import Command, argument_parser, parse_command, parse_seeds, run

TOKEN = re.compile(r"""
    (?P<skipped> /\*.*?\*/ | //[^\n]* | ^[ \t]*\#(?:/\*.*?\*/|\\\n|[^\n])* )
  | [LuU8]*"(?:\\.|[^"\\\n])*" | [LuU8]*'(?:\\.|[^'\\\n])*'
  | \.?\d(?:[eEpP][-+]|[\w.])* | \w+
  | \.\.\. | -> | \+\+ | -- | && | \|\| | (?:<<|>>|[-+*/%&|^<>=!])=? | \S
""", re.VERBOSE | re.DOTALL | re.MULTILINE)
ERROR = re.compile(r"^(.*?):(\d+):(?:\d+:)? (?:fatal )?error:", re.MULTILINE)


@dataclass(frozen=True)
class Report:
    """What one compiler said of one copy."""

    status: int | None
    text: str
    error_count: int
    starts_on_damage: bool


@dataclass(frozen=True)
class Trial:
    change: str
    reports: list[Report]


def check(compiler: Command, flags: Command, source: Path, copy: Path, line: int) -> Report:
    result = run([*compiler, *flags, "-fsyntax-only", "-I", source.parent, copy], seconds=60)
    errors = ERROR.findall(result.errors)
    return Report(result.status, result.errors, len(errors), errors[:1] == [(str(copy), str(line))])


def check_peer(compiler: Command, flags: Command, source: Path, copy: Path, line: int) -> Report:
    """The peers take most of the time, so a second run in one folder reuses their answers."""
    key = hashlib.sha256(repr([compiler, flags, source]).encode() + copy.read_bytes()).hexdigest()
    saved = copy.with_suffix(f".{key[:16]}.json")
    if not saved.exists():
        saved.write_text(json.dumps(asdict(check(compiler, flags, source, copy, line))))
    return Report(**json.loads(saved.read_text()))


def try_seed(seed: int, sources: Sequence[Path], compilers: Sequence[Command], flags: Command,
             folder: Path) -> Trial:
    choices = random.Random(seed)
    source = choices.choices(sources, [source.stat().st_size for source in sources])[0]
    text = source.read_text(encoding="latin-1")
    tokens = [token for token in TOKEN.finditer(text) if not token["skipped"]]
    victim = choices.choice(tokens)
    others = [token[0] for token in tokens if token[0] != victim[0]]
    new = choices.choice(others) if choices.random() < 0.5 else ""
    # Spaces keep the neighbours from joining, but must not change the line's indentation.
    lead = "" if victim.start() == 0 or text[victim.start() - 1].isspace() else " "
    rest = text[victim.end():].lstrip(" \t")
    copy = folder / f"{seed}-{source.name}"
    copy.write_text(text[:victim.start()] + lead + (new and new + " ") + rest, encoding="latin-1")
    line = text.count("\n", 0, victim.start()) + 1
    reports = [(check_peer if index else check)(compiler, flags, source, copy, line)
               for index, compiler in enumerate(compilers)]
    return Trial(f"{copy}:{line}: {victim[0]!r} became {new!r}", reports)


def percent(count: int, total: int) -> str:
    return f"{100 * count / max(total, 1):.1f}%"


def print_table(names: Sequence[str], trials: Sequence[Trial]) -> None:
    rejected = [trial for trial in trials if all(report.status for report in trial.reports)]
    print(f"Of the {len(rejected)} copies that every compiler rejects:\n")
    print("| Compiler | First error on the damaged line | Only one error | Both | Errors per copy |")
    print("|---|---|---|---|---|")
    for index, name in enumerate(names):
        reports = [trial.reports[index] for trial in rejected]
        counts = [sum(report.starts_on_damage for report in reports),
                  sum(report.error_count == 1 for report in reports),
                  sum(report.starts_on_damage and report.error_count == 1 for report in reports)]
        mean = sum(report.error_count for report in reports) / max(len(reports), 1)
        print("|", " | ".join([name, *(percent(n, len(reports)) for n in counts)]), f"| {mean:.2f} |")


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("folders", type=Path, nargs="+", metavar="FOLDER",
                        help="where the C files are; those that lrcc refuses are left out")
    parser.add_argument("--seeds", type=parse_seeds, default=range(1, 2001), help="one copy each")
    parser.add_argument("--peers", default="gcc,clang", help="commands, with commas between")
    parser.add_argument("--flags", type=shlex.split, default=[], help="for every compiler")
    parser.add_argument("--largest", type=int, default=30000, metavar="BYTES")
    parser.add_argument("--agreement", type=float, default=99, metavar="PERCENT")
    parser.add_argument("--keep", type=Path, metavar="FOLDER",
                        help="save the copies, and list those whose error is misplaced or not alone")
    options = parser.parse_args()
    compilers = [options.cc, *map(parse_command, options.peers.split(","))]

    def is_usable(path: Path) -> bool:
        is_small = path.stat().st_size <= options.largest
        return is_small and check(options.cc, options.flags, path, path, 0).status == 0

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.jobs) as pool:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        found = [path for each in options.folders for path in sorted(each.glob("*.c"))]
        sources = [path for path, usable in zip(found, pool.map(is_usable, found)) if usable]
        if not sources:
            raise SystemExit("found no C file that the compiler accepts")
        trials = list(pool.map(
            lambda seed: try_seed(seed, sources, compilers, options.flags, folder), options.seeds))

    crashes = [trial for trial in trials if trial.reports[0].status not in (0, 1)]
    clear = [trial for trial in trials if trial.reports[1].status or not trial.reports[1].text]
    differing = [trial for trial in clear if trial.reports[0].status != trial.reports[1].status]
    for trial in trials:
        own = trial.reports[0]
        if trial in crashes or trial in differing:
            print(f"{trial.change}: status {own.status}, against {trial.reports[1].status}")
        elif options.keep and own.status and not (own.starts_on_damage and own.error_count == 1):
            print(f"{trial.change}: {own.error_count} errors")
    print(f"{len(trials)} copies of {len(sources)} files: {len(crashes)} crashes or hangs")
    agreeing = len(clear) - len(differing)
    names = [Path(compiler[0]).name for compiler in compilers]
    print(f"Same verdict as {names[1]}: {agreeing} of {len(clear)} ({percent(agreeing, len(clear))})")
    print_table(names, trials)
    return int(bool(crashes) or 100 * agreeing < options.agreement * len(clear))


if __name__ == "__main__":
    raise SystemExit(main())
