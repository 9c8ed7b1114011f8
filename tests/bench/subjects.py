"""What modes.py compiles: two small files, one very large one, and two whole programs."""

import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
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


def whole(program: Program, sources: Sources) -> Subject:
    tree = sources.prepared(program)
    return Subject(program.name, tree, program.files(tree), shlex.split(program.flags),
                   is_large=True)


def sample(name: str, _: Sources) -> Subject:
    return Subject(name, SAMPLES, [name])


def sqlite(name: str, sources: Sources) -> Subject:
    return replace(whole(read_programs()["sqlite"], sources), name=name, files=[name],
                   main=[SAMPLES / "ten_lines.c"])


def mawk(_: str, sources: Sources) -> Subject:
    return replace(whole(MAWK, sources), libraries=["-lm"], arguments=["BEGIN {}"],
                   has_configure=True)


def byacc(_: str, sources: Sources) -> Subject:
    return replace(whole(BYACC, sources), arguments=["-V"], has_configure=True)


# Each is given its name, and gets its source only then.
SUBJECTS: dict[str, Callable[[str, Sources], Subject]] = {
    "ten_lines.c": sample, "headers.c": sample, "sqlite3.c": sqlite, "mawk": mawk, "byacc": byacc}
