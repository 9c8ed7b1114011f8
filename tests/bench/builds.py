"""One program built by one compiler, and the measurements that can be taken of it."""

import copy
import hashlib
import os
import re
import shlex
import shutil
import tempfile
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from programs import HERE, Failure, Program, Step, call, progress
from timing import NOWHERE, processor_seconds

AARCH64 = "aarch64-linux-gnu"
EMULATOR = ["qemu-aarch64", "-L", f"/usr/{AARCH64}"]


@dataclass(frozen=True)
class Compiler:
    """With -S among its flags, a compiler only writes assembler text, and gcc does the rest.

    With -fprofile-use, a program is first built with -fprofile-generate, and run on its training.
    """

    name: str
    command: list[str]

    @staticmethod
    def named(name: str, known: Mapping[str, Path]) -> "Compiler":
        """A program that is not among the known ones is looked for on PATH."""
        program, *flags = shlex.split(name)
        program = str(known.get(program, program))
        path = shutil.which(program)
        if not path:
            raise Failure(f"there is no {program}")
        return Compiler(name, [os.path.abspath(path), *flags])

    @property
    def writes_text(self) -> bool:
        return "-S" in self.command

    @property
    def is_trained(self) -> bool:
        return "-fprofile-use" in self.command

    @property
    def runner(self) -> list[str]:
        """What comes before the name of one of its programs, in a command that runs that."""
        return EMULATOR if AARCH64 in self.name else []


def newest_peers(folder: Path) -> dict[str, Path]:
    """conda-forge's gcc and clang, under names such as gcc-16. They are installed on first use."""
    paths = [folder / "bin" / name for name in ("gcc", "clang")]
    if not all(path.exists() for path in paths):
        if not shutil.which("micromamba"):
            raise Failure("the newest gcc and clang come by micromamba, which is not on PATH")
        progress("installing the newest gcc and clang")
        call(["micromamba", "create", "--yes", "--prefix", folder, "--channel", "conda-forge",
              "gcc", "clang"], HERE)
    return {f"{path.name}-{call([path, '-dumpversion'], HERE).split('.')[0].strip()}": path
            for path in paths}


class Build:
    def __init__(self, program: Program, compiler: Compiler, tree: Path, work: Path,
                 input_path: Callable[[str], Path]) -> None:
        self.program = program
        self.compiler = compiler
        self.tree = tree
        self.input_path = input_path
        self.folder = work / program.name / re.sub(r"[^\w=-]+", "_", compiler.name)
        self.executable = self.folder / program.name
        self.objects = {file: (self.folder / "-".join(Path(file).parts[-3:])).with_suffix(".o")
                        for file in program.files(tree)}
        self.printed: list[str] = []  # a digest for each step of the latest run

    def writes_text(self, file: str) -> bool:
        return self.compiler.writes_text and file.endswith(".c")

    def compile_command(self, file: str, output: Path) -> list[str | Path]:
        command = [word for word in self.compiler.command if word != "-S"]
        stage = "-S" if self.writes_text(file) else "-c"
        return [*command, "-w", *self.program.flags_for(file), stage, file, "-o", output]

    def compile(self, file: str) -> None:
        target = self.objects[file]
        output = target.with_suffix(".s") if self.writes_text(file) else target
        # A child of Python would start with Python's own peak, so GNU time measures it.
        gauge = ["time", "--format=%M", f"--output={target.with_suffix('.memory')}"]
        call([*gauge, *self.compile_command(file, output)], self.tree)
        if self.writes_text(file):
            call(["gcc", "-c", output, "-o", target], self.tree)

    def make(self) -> None:
        """A peer's build is kept until the peer or the recipe changes."""
        stamp = self.folder / "stamp"
        recipe = repr((self.compiler.command, os.stat(self.compiler.command[0]).st_mtime,
                       self.program.flags, self.program.prepare, list(self.objects)))
        if self.program.file_flags:
            recipe += repr(self.program.file_flags)
        if self.compiler.is_trained:
            recipe += repr(self.program.training)
        if self.program.driver:
            recipe += "".join(path.read_text() for path in sorted((HERE / "drivers").iterdir()))
        if not self.compiler.name.startswith("lrcc") and stamp.exists():
            if stamp.read_text() == recipe:
                return
        progress(f"building {self.program.name} with {self.compiler.name}")
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        if self.compiler.is_trained:
            self.train()
        self.compile_and_link()
        stamp.write_text(recipe)

    def train(self) -> None:
        if not self.program.training:
            raise Failure("it has no training steps")
        counting = copy.copy(self)
        counting.compiler = replace(self.compiler, command=[
            word.replace("-fprofile-use", "-fprofile-generate") for word in self.compiler.command])
        counting.compile_and_link()
        counting.run_seconds(self.program.training)

    def compile_and_link(self) -> None:
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            list(pool.map(self.compile, self.objects))
        linker = ["gcc"] if self.compiler.writes_text else self.compiler.command
        call([*linker, *self.objects.values(), "-lm", "-o", self.executable], self.folder)

    def compile_seconds(self) -> list[float]:
        with tempfile.TemporaryDirectory() as scratch:
            # A profile is looked for beside the object.
            outputs = (self.objects if self.compiler.is_trained
                       else dict.fromkeys(self.objects, Path(scratch, "out.o")))
            return [processor_seconds(self.compile_command(file, output), self.tree)
                    for file, output in outputs.items()]

    def peak_bytes(self) -> list[float]:
        paths = [path.with_suffix(".memory") for path in self.objects.values()]
        return [max(1024 * int(path.read_text()) for path in paths)]

    def code_bytes(self) -> list[float]:
        listing = call(["size", "-A", *self.objects.values()], self.folder)
        return [int(size) for size in re.findall(r"(?m)^\.text\S* +(\d+)", listing)]

    def run_step(self, step: Step, scratch: Path) -> float:
        def find(name: str) -> Path:
            return scratch / name if (scratch / name).exists() else self.input_path(name)

        arguments = [word.replace("{bench}", str(HERE)) for word in shlex.split(step.arguments)]
        source = find(step.input) if step.input else NOWHERE
        seconds = processor_seconds([*self.compiler.runner, self.executable, *arguments], scratch,
                                    source, scratch / step.output, step.status)
        printed = (scratch / step.output).read_bytes()
        if step.restores and printed != find(step.restores).read_bytes():
            raise Failure(f"'{step.arguments}' did not restore {step.restores}")
        if step.ignore:
            printed = re.sub(rb" *" + step.ignore.encode(), b"", printed)
        self.printed.append("" if step.restores else hashlib.sha256(printed).hexdigest())
        return seconds

    def run_seconds(self, steps: Sequence[Step] = ()) -> list[float]:
        self.printed = []
        with tempfile.TemporaryDirectory() as scratch:
            return [self.run_step(step, Path(scratch)) for step in steps or self.program.steps]

    def check_against(self, reference: "Build") -> None:
        for step, ours, theirs in zip(self.program.steps, self.printed, reference.printed):
            if ours != theirs:
                raise Failure(f"the output of '{step.arguments}' on {step.input or 'no input'} "
                              f"differs from that of {reference.compiler.name}'s build")
