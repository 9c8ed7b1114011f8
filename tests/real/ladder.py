#!/usr/bin/env python3
"""Builds real packages with their own build systems and CC=lrcc, and runs their own checks.

packages.toml describes them. Each is built in a fresh copy of Debian's source, without Debian's
patches or any of ours. A check that fails is tried again in a build by gcc, and does not count if
it fails there too. A build must also have the SIMD paths that gcc's has. For example:

  ladder.py                  all the packages
  ladder.py quick            the ones that CI builds
  ladder.py --resume perl    go on from the command that failed
  ladder.py --gcc flac       check the description itself, by building with gcc
  ladder.py --target=aarch64-linux-gnu      cross-build, and run the checks under QEMU
"""

import argparse
import os
import platform
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
import tomllib
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "bench"))

from programs import Failure, Sources, call, progress

COMMAND_SECONDS = 3600

HOST = f"{platform.machine()}-linux-gnu"
X86_64, AARCH64 = "x86_64-linux-gnu", "aarch64-linux-gnu"

# Runs a command as an ordinary user, in a network with only loopback. Its servers end when it does.
ISOLATED = ["unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child", "sh",
            "-c", 'ip link set lo up && unshare --map-user=1000 --map-group=1000 "$@"; exit', "sh"]


@dataclass(frozen=True)
class Package:
    name: str
    build: Sequence[str]
    checks: Sequence[str]
    expects: Mapping[str, Sequence[str]] = field(default_factory=dict)
    folder: str = "."
    isolated: bool = False
    source: str | None = None
    release: str | None = None
    failed_test: str = r"^(?:FAIL|ERROR|XPASS): (\S+)"
    quick: bool = False
    aarch64: Mapping[str, Any] | None = None
    needs: Mapping[str, Sequence[str]] = field(default_factory=dict)
    target: str = HOST

    def for_target(self, target: str) -> "Package | None":
        """None if there is no description for that machine."""
        if target == X86_64:
            return self
        return None if self.aarch64 is None else replace(self, target=target, **self.aarch64)

    def tool(self, name: str) -> str:
        return name if self.target == HOST else f"{self.target}-{name}"


class Tree:
    """A package's source, as one compiler builds it. Beside it are a log and what has passed."""

    def __init__(self, package: Package, source: Path, compiler: str,
                 options: argparse.Namespace) -> None:
        self.package = package
        self.compiler = package.tool(compiler)
        self.options = options
        home: Path = options.work.resolve() / self.compiler / package.name
        self.folder = home / "source"
        self.prefix = home / "prefix"
        self.log = home / "log"
        self.passed = home / "passed"
        if not (options.resume and self.passed.exists()):
            shutil.rmtree(home, ignore_errors=True)
            # Times are kept, or make would remake configure scripts and manuals.
            shutil.copytree(source, self.folder, symlinks=True)
            for name in package.needs:
                shutil.copytree(source.with_name(name), self.folder / "needs" / name, symlinks=True)
            self.passed.touch()

    def environment(self) -> dict[str, str]:
        """None of the caller's variables, such as LDFLAGS, reaches the build."""
        return {"PATH": f"{self.options.lrcc.absolute().parent}:/usr/local/bin:/usr/bin:/bin",
                "HOME": str(self.folder.parent), "LANG": "C.UTF-8", "TERM": "dumb",
                "CC": self.compiler, "CFLAGS": self.options.cflags}

    def words(self, command: str) -> list[str]:
        return [word.format(cc=self.compiler, cflags=self.options.cflags, tests=HERE.parent,
                            host=HOST, target=self.package.target, prefix=self.prefix)
                for word in shlex.split(command)]

    def run(self, command: str) -> str | None:
        """What the command printed, if it failed."""
        if command in self.passed.read_text().splitlines():
            return None
        words = self.words(command)
        if self.package.isolated and command in self.package.checks:
            words = [*ISOLATED, *words]
        if self.package.target != HOST and command in self.package.checks:
            words = [str(HERE.parent / "arm64" / "emulated.sh"), *words]
        with self.log.open("ab+", buffering=0) as log:
            log.write(f"==== {shlex.join(words)}\n".encode())
            start = log.tell()
            status = subprocess.call(["timeout", "--foreground", str(COMMAND_SECONDS), *words],
                                     cwd=self.folder / self.package.folder, env=self.environment(),
                                     stdin=subprocess.DEVNULL, stdout=log, stderr=log)
            if status == -signal.SIGINT:
                raise KeyboardInterrupt
            if status != 0:
                log.seek(start)
                return log.read().decode(errors="replace")
        with self.passed.open("a") as passed:
            print(command, file=passed)
        return None

    def failure(self, command: str, output: str) -> Failure:
        ending = "\n".join(output.splitlines()[-15:])
        return Failure(f"'{shlex.join(self.words(command))}' failed; see {self.log}\n{ending}")

    def build(self) -> None:
        first = [f"env -C needs/{name} {command}"
                 for name, commands in self.package.needs.items() for command in commands]
        for command in [*first, *self.package.build]:
            if (output := self.run(command)) is not None:
                raise self.failure(command, output)

    def check_expectations(self) -> None:
        """A package whose probes fail takes its portable code, and would pass all the same."""
        for name, patterns in self.package.expects.items():
            path = self.folder / self.package.folder / name
            if not path.exists():
                raise Failure(f"{path} was not built")
            contents = path.read_bytes()
            is_code = contents.startswith((b"\x7fELF", b"!<arch>"))
            objdump = [self.package.tool("objdump"), "--disassemble", "--no-show-raw-insn"]
            text = (call([*objdump, path], self.folder) if is_code
                    else contents.decode(errors="replace"))
            if missing := [each for each in patterns if not re.search(each, text, re.MULTILINE)]:
                raise Failure(f"{path} lacks {', '.join(map(repr, missing))}")

    def refuse_objects_from_gcc(self) -> None:
        """A makefile that ignored CC would pass without trying lrcc. C++ is left to g++."""
        for path in self.folder.rglob("*.o"):
            contents = path.read_bytes() if path.is_file() else b""
            if b"\0GCC: (" in contents and b".cpp\0" not in contents:
                raise Failure(f"gcc compiled {path}")


def excused_checks(package: Package, source: Path, options: argparse.Namespace) -> list[str]:
    """Builds and checks a package. Gives the checks that fail, but no worse than under gcc."""
    def failed_tests(output: str) -> set[str]:
        return set(re.findall(package.failed_test, output, re.MULTILINE))

    ours = Tree(package, source, "gcc" if options.gcc else "lrcc", options)
    ours.build()
    failed = {check: output for check in package.checks if (output := ours.run(check)) is not None}
    ours.check_expectations()
    if options.gcc:
        return list(failed)
    ours.refuse_objects_from_gcc()
    if failed:
        progress(f"{package.name}: a check failed, so building with gcc")
        reference = Tree(package, source, "gcc", options)
        reference.build()
        for check, output in failed.items():
            theirs = reference.run(check)
            if theirs is None or not failed_tests(output) <= failed_tests(theirs):
                raise ours.failure(check, output)
            if failed_tests(theirs) and not failed_tests(output):  # it stopped before the tests
                raise ours.failure(check, output)
    return list(failed)


def climb(package: Package, source: Path, options: argparse.Namespace) -> bool:
    start = time.monotonic()
    try:
        excused = excused_checks(package, source, options)
    except Failure as failure:
        print(f"{package.name}: FAILED: {failure}", flush=True)
        return False
    notes = "".join(f"; '{check}' fails under gcc too" for check in excused)
    print(f"{package.name}: passed, in {time.monotonic() - start:.0f} s{notes}", flush=True)
    return True


def main() -> int:
    tables = tomllib.loads((HERE / "packages.toml").read_text())
    build = HERE.parents[1] / "build"
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("packages", nargs="*", default=["all"], help=", ".join(["all", "quick", *tables]))
    parser.add_argument("--target", choices=sorted({HOST, AARCH64}), default=HOST)
    parser.add_argument("--lrcc", type=Path, default=build / "bin" / "lrcc")
    parser.add_argument("--cflags", default="-O2", help="as in --cflags='-O0 -g' (default: -O2)")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)),
                        help="how many packages to build at once")
    parser.add_argument("--gcc", action="store_true", help="build with gcc in place of lrcc")
    parser.add_argument("--resume", action="store_true", help="skip the commands that have passed")
    parser.add_argument("--work", type=Path, default=build / "real", help="the folder for builds")
    parser.add_argument("--sources", type=Path, default=build / "real" / "sources")
    options = parser.parse_args()
    known = [package for name, table in tables.items()
             if (package := Package(name, **table).for_target(options.target))]
    groups = {"all": known, "quick": [each for each in known if each.quick]}
    groups |= {each.name: [each] for each in known}
    if unknown := {*options.packages} - {*groups}:
        parser.error(f"unknown for {options.target}: {', '.join(sorted(unknown))}")
    if options.lrcc.name != "lrcc" or not options.lrcc.is_file():
        parser.error(f"{options.lrcc} is not a program called lrcc")

    chosen = {each.name: each for name in options.packages for each in groups[name]}
    sources = Sources(options.sources.resolve())
    trees = {name: sources.unpacked(each.source or name, each.release)
             for name, each in chosen.items()}
    for needed in {name for each in chosen.values() for name in each.needs}:
        sources.unpacked(needed)
    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(lambda name: climb(chosen[name], trees[name], options), chosen))
    print(f"{sum(results)} of {len(results)} packages pass")
    return int(not all(results))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as error:
        sys.exit(f"error: {error}")
