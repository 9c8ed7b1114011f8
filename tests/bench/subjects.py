"""What modes.py compiles: two small files, one very large one, and two whole programs."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from programs import HERE, Program, Sources, read_programs

SAMPLES = HERE / "samples"

# Neither is among the programs that lrcc's speed is usually measured on.
MAWK = Program("mawk", "modes", "mawk", ["*.c"], [], "-I. -DHAVE_CONFIG_H -DLOCAL_REGEXP",
               prepare=["./configure", "make scancode.c"],
               exclude=["fpe_check.c", "makescan.c", "regexp_system.c", "rexp.c", "rexp0.c",
                        "rexp1.c", "rexp2.c", "rexp3.c", "rexp4.c", "rexpdb.c", "trace.c"])
BYACC = Program("byacc", "modes", "byacc", ["*.c"], [], "-I. -DHAVE_CONFIG_H -DYYPATCH=0",
                prepare=["./configure"], exclude=["yaccpar.c"])


@dataclass(frozen=True)
class Subject:
    name: str
    folder: Path
    files: Sequence[str]
    flags: Sequence[str] = ()
    main: Sequence[Path] = ()  # what a link needs besides the files
    libraries: Sequence[str] = ()
    arguments: Sequence[str] = ()  # with which the program ends at once
    has_configure: bool = False
    is_large: bool = False  # so that the peers are timed in only some of the modes


def read_subjects(sources: Sources) -> dict[str, Subject]:
    def whole(program: Program, argument: str, *libraries: str) -> Subject:
        tree = sources.prepared(program)
        return Subject(program.name, tree, program.files(tree), shlex.split(program.flags),
                       libraries=libraries, arguments=[argument],
                       has_configure=True, is_large=True)

    sqlite = read_programs()["sqlite"]
    subjects = [Subject("ten_lines.c", SAMPLES, ["ten_lines.c"]),
                Subject("headers.c", SAMPLES, ["headers.c"]),
                Subject("sqlite3.c", sources.prepared(sqlite), ["sqlite3.c"],
                        shlex.split(sqlite.flags), [SAMPLES / "ten_lines.c"], is_large=True),
                whole(MAWK, "BEGIN {}", "-lm"), whole(BYACC, "-V")]
    return {subject.name: subject for subject in subjects}
