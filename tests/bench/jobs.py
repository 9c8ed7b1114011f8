"""The work that one compiler does on one subject, in each mode that modes.py times."""

import shlex
import shutil
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from builds import Compiler
from programs import call
from subjects import Subject
from timing import Command, processor_seconds

# Running it gives the seconds that each of its commands took.
Job = Callable[[], list[float]]

# It comes last in the unit, where it is the most trouble to lrcc.
ASSEMBLY = 'static __attribute__((used)) void relax_(void) { __asm__ volatile("pause"); }'


def run_all(commands: Iterable[Command], folder: Path, is_noisy: bool = False) -> list[float]:
    return [processor_seconds(command, folder, is_noisy=is_noisy) for command in commands]


class Jobs:
    def __init__(self, subject: Subject, lrcc: Path, scratch: Path) -> None:
        self.subject = subject
        self.lrcc = lrcc
        self.scratch = scratch
        self.output = str(scratch / "output")

    def command(self, name: str) -> list[str]:
        return [*Compiler.named(name, {"lrcc": self.lrcc}).command, *self.subject.flags]

    def job(self, *commands: Command) -> Job:
        return partial(run_all, commands, self.subject.folder)

    def compile(self, name: str) -> Job:
        return self.job(*([*self.command(name), file, "-o", self.output]
                          for file in self.subject.files))

    def view(self, name: str) -> Job:
        """What it prints is thrown away."""
        commands = [[*self.command(name), file] for file in self.subject.files]
        return partial(run_all, commands, self.subject.folder, is_noisy=True)

    def compile_with_assembly(self, name: str) -> Job:
        units = {self.scratch / f"with-asm-{file}": file for file in self.subject.files}
        for unit, file in units.items():
            unit.write_text(f'#include "{self.subject.folder / file}"\n{ASSEMBLY}\n')
        return self.job(*([*self.command(name), "-c", str(unit), "-o", self.output]
                          for unit in units))

    def link_command(self, name: str, inputs: Command) -> Command:
        return [*self.command(name), *inputs, *self.subject.libraries, "-o", self.output]

    def inputs(self) -> Command:
        return [*self.subject.files, *self.subject.main]

    def link(self, name: str) -> Job:
        """All the compilers link the same objects."""
        objects = {self.scratch / f"{Path(file).stem}.o": file for file in self.inputs()}
        for target, file in objects.items():
            call([*self.command("lrcc"), "-c", file, "-o", target], self.subject.folder)
        return self.job(self.link_command(name, list(objects)))

    def compile_and_link(self, name: str) -> Job:
        return self.job(self.link_command(name, self.inputs()))

    def run(self, name: str) -> Job:
        """gcc and clang have no such mode, so they link a program, which is then started."""
        *others, last = self.inputs()
        command = [*self.command(name), *others, *self.subject.libraries]
        arguments = self.subject.arguments
        if name == "lrcc":
            return self.job([*command, "--run", last, "--", *arguments])
        if name == "tcc":
            return self.job([*command, "-run", last, *arguments])
        return self.job(self.link_command(name, self.inputs()), [self.output, *arguments])

    def configure_and_make(self, name: str) -> Job:
        """With the package's own flags, which include -O2."""
        def build() -> list[float]:
            with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
                shutil.copytree(self.subject.folder, folder, dirs_exist_ok=True)
                call(["make", "distclean"], Path(folder))
                compiler = shlex.join(Compiler.named(name, {"lrcc": self.lrcc}).command)
                return run_all([["./configure", f"CC={compiler}"], ["make"]], Path(folder))

        return build

    def parallel_make(self, name: str) -> list[str]:
        """A command that compiles each file and links them, two jobs at a time."""
        objects = {self.scratch / f"{Path(file).stem}.o": file for file in self.subject.files}
        # Before GNU make 4.4, only a recipe that starts with + is offered job slots.
        rules = [f"{self.output}: {' '.join(map(str, objects))}\n\t$(CC) $^ -lm -o $@\n",
                 *(f"{target}: {file}\n\t+$(CC) -c $< -o $@\n" for target, file in objects.items())]
        makefile = self.scratch / "Makefile"
        makefile.write_text("".join(rules))
        return ["make", "-j2", "--always-make", "--no-builtin-rules", f"--file={makefile}",
                f"CC={shlex.join(self.command(name))}"]
