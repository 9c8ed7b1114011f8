"""What the test tools share: running commands, building C programs, and judging the results."""

import argparse
import enum
import hashlib
import os
import platform
import re
import shlex
import signal
import subprocess
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LRCC = ROOT / "build" / "bin" / "lrcc"

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Run:
    """How a process ended. The status is None after a timeout, and negative after a signal."""

    status: int | None
    output: bytes
    errors: str

    def summary(self) -> str:
        """The line that best says what went wrong."""
        if self.status is None:
            return "out of time"
        lines = self.errors.splitlines()
        telling = [line for line in lines if "error" in line.lower() or "undefined" in line]
        ending = signal.strsignal(-self.status) if self.status < 0 else None
        return (telling or [ending or f"exit status {self.status}"])[0][:300]


def run(command: Command, folder: Path | None = None, seconds: float = 300) -> Run:
    """Runs a command with no input. Past the time limit, its children are killed with it."""
    with subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE, start_new_session=True) as process:
        try:
            output, errors = process.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            return Run(None, b"", "")
        finally:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
        return Run(process.returncode, output, errors.decode(errors="replace"))


def require(command: Command, folder: Path | None = None) -> bytes:
    """Runs a command that has to succeed, and gives its output."""
    result = run(command, folder)
    if result.status != 0:
        words = shlex.join(map(str, command))
        raise SystemExit(f"{result.errors[-4000:]}failed: {words}: {result.summary()}")
    return result.output


def parse_command(text: str) -> list[str]:
    """Splits a command into words, such that it can be started from any folder."""
    program, *arguments = shlex.split(text)
    return [os.path.abspath(program) if "/" in program else program, *arguments]


def parse_seeds(text: str) -> range:
    """Reads "7" or "1-100"."""
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    """A parser with the options that every tool takes."""
    parser = argparse.ArgumentParser(description=description,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cc", type=parse_command, default=[str(LRCC)], metavar="COMMAND",
                        help="the compiler under test, with any flags (default: build/bin/lrcc)")
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)),
                        help="how many programs to handle at once")
    return parser


@dataclass(frozen=True)
class Machine:
    """What a compiler makes code for. The triple is empty for the machine that runs the tests."""

    triple: str

    @staticmethod
    def of(compiler: Command) -> "Machine":
        found = re.search(r"(?:^| --target=)(\w+-linux-gnu)\b", " ".join(map(str, compiler)))
        return Machine(found[1] if found and found[1] != f"{platform.machine()}-linux-gnu" else "")

    @property
    def is_x86(self) -> bool:
        return (self.triple or platform.machine()).startswith("x86_64")

    def tool(self, name: str) -> list[str]:
        """gcc, clang or one of binutils. Only x86 has __float128, but elsewhere long double is that."""
        command = [name]
        if self.triple:
            command = [name, f"--target={self.triple}"] if name == "clang" else [f"{self.triple}-{name}"]
        return command + ["-D__float128=long double"] * (name in ("gcc", "clang") and not self.is_x86)

    def start(self, program: Path) -> Command:
        emulator = [f"qemu-{self.triple.partition('-')[0]}", "-L", f"/usr/{self.triple}"]
        return [*emulator, program] if self.triple else [program]


class Verdict(enum.Enum):
    PASSED = "passed"
    REFUSED = "refused"
    CRASHED = "crashed"  # said of the compiler; a program that crashes has a wrong result
    LINK_ERROR = "link error"
    WRONG_RESULT = "wrong result"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    detail: str = ""
    output: bytes = b""

    def __str__(self) -> str:
        return f"{self.verdict.value}: {self.detail}"

    def expecting(self, output: bytes | None) -> "Outcome":
        """This outcome, unless the program passed with some other output."""
        if self.verdict is Verdict.PASSED and output not in (None, self.output):
            return Outcome(Verdict.WRONG_RESULT, "the output differs", self.output)
        return self


def build_and_run(compiler: Command, source: Path, folder: Path, seconds: float,
                  link_with: Command = ("-lm",)) -> Outcome:
    """Compiles, links and runs one program in a scratch folder. It passes by exiting with 0."""
    compiled = run([*compiler, "-c", source, "-o", folder / "program.o"], seconds=60)
    if compiled.status != 0:
        verdict = Verdict.REFUSED if compiled.status == 1 else Verdict.CRASHED
        return Outcome(verdict, compiled.summary())
    linked = run([*compiler, folder / "program.o", *link_with, "-o", folder / "program"])
    if linked.status != 0:
        return Outcome(Verdict.LINK_ERROR, linked.summary())
    ran = run(Machine.of(compiler).start(folder / "program"), folder, seconds)
    if ran.status != 0:
        return Outcome(Verdict.WRONG_RESULT, ran.summary(), ran.output)
    return Outcome(Verdict.PASSED, output=ran.output)


@dataclass(frozen=True)
class ReferenceCache:
    """Remembers how programs fared under a reference compiler. Without a folder, it forgets."""

    folder: Path | None
    settings: object  # whatever decides the outcome, besides the program

    def entry(self, program: bytes) -> Path | None:
        key = hashlib.sha256(repr(self.settings).encode() + program).hexdigest()
        return self.folder / key if self.folder else None

    def load(self, program: bytes) -> Outcome | None:
        entry = self.entry(program)
        if not entry or not entry.exists():
            return None
        record = entry.read_bytes()
        if record.startswith(b"+"):
            return Outcome(Verdict.PASSED, output=record[1:])
        return Outcome(Verdict.SKIPPED, "it failed in an earlier run")

    def store(self, program: bytes, outcome: Outcome) -> Outcome:
        if entry := self.entry(program):
            entry.parent.mkdir(parents=True, exist_ok=True)
            entry.write_bytes(b"+" + outcome.output if outcome.verdict is Verdict.PASSED else b"-")
        return outcome


def add_seed_options(parser: argparse.ArgumentParser, levels: str, keep: str) -> None:
    """Adds the options of the tools that compare random programs with a reference."""
    parser.add_argument("--seeds", type=parse_seeds, default="1-100", help="N or FIRST-LAST")
    parser.add_argument("--levels", type=str.split, default=levels)
    parser.add_argument("--keep", type=Path, default=ROOT / "build" / keep, metavar="FOLDER",
                        help="where to save failing programs")


def keep_program(path: Path, text: str, remark: str) -> None:
    """Saves a program that needs a look, and says why."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    print(f"{path} {remark}", flush=True)


def summarize(outcomes: Iterable[Outcome], claim: str) -> bool:
    """Prints of how many programs the claim holds, and tells whether that is all that count."""
    counts = Counter(outcome.verdict for outcome in outcomes)
    counted = counts.total() - counts[Verdict.SKIPPED]
    print(f"{counts[Verdict.PASSED]} of {counted} {claim}, {counts[Verdict.SKIPPED]} skipped",
          flush=True)
    return 0 < counted == counts[Verdict.PASSED]
