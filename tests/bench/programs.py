"""Reads programs.toml, and gets each program's source from Debian."""

import platform
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

HERE = Path(__file__).resolve().parent

# These programs are written with intrinsics, which tcc lacks. They have tables of their own.
SIMD_GROUP = "simd"
TUNED_GROUP, UNSEEN_GROUP = "tuned", "unseen"


@dataclass(frozen=True)
class Step:
    arguments: str = ""
    input: str | None = None
    output: str = "output"
    restores: str | None = None
    ignore: str | None = None
    status: int = 0


@dataclass(frozen=True)
class Program:
    name: str
    group: str
    package: str
    sources: Sequence[str]
    steps: Sequence[Step]
    flags: str = ""
    file_flags: Mapping[str, str] = field(default_factory=dict)
    driver: str | None = None
    prepare: Sequence[str] = ()
    exclude: Sequence[str] = ()
    training: Sequence[Step] = ()
    shows_rounding: bool = False

    def files(self, tree: Path) -> list[str]:
        paths = [path for pattern in self.sources for path in sorted(tree.glob(pattern))]
        names = [str(path.relative_to(tree)) for path in paths]
        names += [str(HERE / "drivers" / self.driver)] if self.driver else []
        return [name for name in names if not any(fnmatch(name, each) for each in self.exclude)]

    def flags_for(self, file: str) -> list[str]:
        added = [flags for pattern, flags in self.file_flags.items() if fnmatch(file, pattern)]
        return shlex.split(" ".join([self.flags, *added]))


class Failure(Exception):
    """A program could not be got or built, or it gave the wrong output."""


def read_programs() -> dict[str, Program]:
    tables = tomllib.loads((HERE / "programs.toml").read_text())
    for table in tables.values():
        for key in ("steps", "training"):
            table[key] = [Step(**step) for step in table.get(key, [])]
    return {name: Program(name, **table) for name, table in tables.items()}


def read_group(group: str) -> dict[str, Program]:
    return {name: each for name, each in read_programs().items() if each.group == group}


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def call(command: Sequence[str | Path], folder: Path) -> str:
    result = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT, text=True, errors="replace", check=False)
    if result.returncode != 0:
        raise Failure(f"{shlex.join(map(str, command))}, in {folder}:\n{result.stdout[-2000:]}")
    return result.stdout


class Repositories:
    """The machine's own repositories, asked for source packages in place of binary ones.

    That needs no root and changes no apt setting. `release` replaces the machine's own.
    """

    def __init__(self, folder: Path, release: str | None) -> None:
        self.folder = folder
        shutil.rmtree(folder / "parts", ignore_errors=True)
        for name in ("parts", "lists/partial"):
            (folder / name).mkdir(parents=True, exist_ok=True)
        settings = Path("/etc/apt")
        for path in [*settings.glob("sources.list"), *settings.glob("sources.list.d/*")]:
            if path.suffix in (".list", ".sources"):
                text = re.sub(r"(?m)^(\s*)deb(?=\s)", r"\1deb-src", path.read_text())
                text = re.sub(r"(?m)^Types:.*", "Types: deb-src", text)
                if release:
                    own = platform.freedesktop_os_release()["VERSION_CODENAME"]
                    text = re.sub(rf"(?<=\s){own}\b", release, text)
                (folder / "parts" / path.name).write_text(text)
        self.apt_get(["update"], folder)

    def apt_get(self, arguments: list[str], folder: Path) -> None:
        settings = {"Dir::Etc::SourceList": self.folder / "parts" / "none",
                    "Dir::Etc::SourceParts": self.folder / "parts",
                    "Dir::State::Lists": self.folder / "lists", "Dir::Cache": self.folder}
        options = [f"-o{key}={path}" for key, path in settings.items()]
        call(["apt-get", *options, *arguments], folder)

    def unpack(self, package: str, tree: Path) -> None:
        """Gets the authors' own archives. One named *.orig-PART.tar.* goes in the folder PART."""
        with tempfile.TemporaryDirectory(dir=tree.parent) as name:
            scratch = Path(name)
            self.apt_get(["source", "--only-source", "--tar-only", package], scratch)
            for archive in sorted(scratch.glob("*.orig*.tar.*")):
                if archive.suffix != ".asc":
                    part = re.search(r"\.orig-?(.*)\.tar\.", archive.name)
                    folder = scratch / "tree" / (part[1] if part else "")
                    folder.mkdir(parents=True, exist_ok=True)
                    call(["tar", "-xf", archive, "--no-same-owner", "--strip-components=1"], folder)
            (scratch / "tree").rename(tree)


class Sources:
    """Unpacked packages, kept in a folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.repositories: dict[str | None, Repositories] = {}

    def unpacked(self, package: str, release: str | None = None) -> Path:
        tree = self.folder / package
        if not tree.exists():
            progress(f"getting the source of {package}")
            if release not in self.repositories:
                lists = self.folder / "apt" / (release or "own")
                self.repositories[release] = Repositories(lists, release)
            self.repositories[release].unpack(package, tree)
        return tree

    def prepared(self, program: Program) -> Path:
        tree = self.unpacked(program.package)
        stamp = tree / ".prepared"
        if not stamp.exists() or stamp.read_text() != repr(program.prepare):
            for command in program.prepare:
                call(["env", "CC=gcc", "CFLAGS=-O0", *shlex.split(command)], tree)
            stamp.write_text(repr(program.prepare))
        return tree
