"""Reads programs.toml, and gets each program's source from Debian."""

import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
WITHOUT_DEBIAN_PATCHES = "-oDpkg::Source-Options=--no-check --skip-patches --extract"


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
    prepare: Sequence[str] = ()
    exclude: Sequence[str] = ()

    def files(self, tree: Path) -> list[str]:
        paths = [path for pattern in self.sources for path in sorted(tree.glob(pattern))]
        names = [str(path.relative_to(tree)) for path in paths]
        return [name for name in names if name not in self.exclude]


class Failure(Exception):
    """A program could not be got or built, or it gave the wrong output."""


def read_programs() -> dict[str, Program]:
    tables = tomllib.loads((HERE / "programs.toml").read_text())
    return {name: Program(name, **table | {"steps": [Step(**step) for step in table["steps"]]})
            for name, table in tables.items()}


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def call(command: Sequence[str | Path], folder: Path) -> str:
    result = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT, text=True, errors="replace", check=False)
    if result.returncode != 0:
        raise Failure(f"{shlex.join(map(str, command))}, in {folder}:\n{result.stdout[-2000:]}")
    return result.stdout


class Sources:
    """Unpacked packages, kept in a folder. Getting them needs no root and changes no apt setting."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.apt = folder / "apt"
        self.has_lists = False

    def apt_get(self, arguments: list[str], folder: Path) -> None:
        settings = {"Dir::Etc::SourceList": self.apt / "parts" / "none",
                    "Dir::Etc::SourceParts": self.apt / "parts",
                    "Dir::State::Lists": self.apt / "lists", "Dir::Cache": self.apt}
        call(["apt-get", *(f"-o{key}={path}" for key, path in settings.items()), *arguments], folder)

    def update_lists(self) -> None:
        """Asks the machine's own repositories for source packages in place of binary ones."""
        shutil.rmtree(self.apt / "parts", ignore_errors=True)
        for name in ("parts", "lists/partial"):
            (self.apt / name).mkdir(parents=True, exist_ok=True)
        settings = Path("/etc/apt")
        for path in [*settings.glob("sources.list"), *settings.glob("sources.list.d/*")]:
            if path.suffix in (".list", ".sources"):
                text = re.sub(r"(?m)^(\s*)deb(?=\s)", r"\1deb-src", path.read_text())
                text = re.sub(r"(?m)^Types:.*", "Types: deb-src", text)
                (self.apt / "parts" / path.name).write_text(text)
        self.apt_get(["update"], self.apt)
        self.has_lists = True

    def unpacked(self, package: str) -> Path:
        tree = self.folder / package
        if not tree.exists():
            progress(f"getting the source of {package}")
            if not self.has_lists:
                self.update_lists()
            with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
                self.apt_get([WITHOUT_DEBIAN_PATCHES, "source", "--only-source", package],
                             Path(scratch))
                next(path for path in Path(scratch).iterdir() if path.is_dir()).rename(tree)
        return tree

    def prepared(self, program: Program) -> Path:
        tree = self.unpacked(program.package)
        stamp = tree / ".prepared"
        if not stamp.exists() or stamp.read_text() != repr(program.prepare):
            for command in program.prepare:
                call(["env", "CC=gcc", "CFLAGS=-O0", *shlex.split(command)], tree)
            stamp.write_text(repr(program.prepare))
        return tree
