"""Part of intrinsics.py: what it must know of a machine. Each has a subclass of Rules."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from toolkit import Machine, require


@dataclass(frozen=True)
class Intrinsic:
    name: str
    result: str
    parameters: tuple[str, ...]
    options: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.result} {self.name}({', '.join(self.parameters)})"


@dataclass(frozen=True)
class Case:
    """One call, with a constant for each argument that must be one; or else any statements."""

    intrinsic: Intrinsic
    constants: tuple[int | None, ...]
    body: str = ""

    def __str__(self) -> str:
        arguments = ("_" if constant is None else str(constant) for constant in self.constants)
        return f"{self.intrinsic.name}({', '.join(arguments)})"


Constants = Sequence[tuple[int | None, ...]]


def split_parameters(text: str) -> tuple[str, ...]:
    return () if text == "void" else tuple(text.split(", "))


def range_of(parameter: str) -> range | None:
    """For a constant that is listed as 0..7 or the like."""
    found = re.fullmatch(r"(\d+)\.\.(\d+)", parameter)
    return range(int(found[1]), int(found[2]) + 1) if found else None


class Rules(ABC):
    includes: str  # the lines that include every header
    gcc_options: tuple[str, ...] = ()
    other_instructions: re.Pattern[str]  # the names that need not become gcc's instructions

    def __init__(self, machine: Machine) -> None:
        self.machine = machine

    def reference_intrinsics(self, folder: Path) -> dict[str, tuple[str, Intrinsic]]:
        """gcc's prototypes by name, each with the header that has it."""
        (folder / "all.c").write_text(self.includes)
        require([*self.machine.tool("gcc"), "-O2", "-fsyntax-only", "-aux-info", "all.txt", "all.c"], folder)
        pattern = r"/(\w+(?=intrin\.h)|arm_\w+)\w*\.h:\d+:NF \*/ \w+ (.*?)(\w+) \((.*?)\);"
        return {name: (header, Intrinsic(name, self.plain_type(result), tuple(
                    self.plain_type(re.sub(r"\w+$", "", each)) for each in split_parameters(parameters))))
                for header, result, name, parameters in re.findall(pattern, (folder / "all.txt").read_text())}

    def chains(self, intrinsics: list[Intrinsic], count: int) -> list[Case]:
        """Random cases that combine several."""
        return []

    @abstractmethod
    def plain_type(self, text: str) -> str:
        """A type of gcc's in lrcc's spelling."""

    @abstractmethod
    def check_names(self, intrinsics: list[Intrinsic], folder: Path) -> tuple[list[Intrinsic], list[str]]:
        """Gives those that gcc has too, and the faults in names and prototypes."""

    @abstractmethod
    def constants_for(self, intrinsic: Intrinsic) -> Constants:
        """For each of its cases."""

    @abstractmethod
    def target_of(self, intrinsic: Intrinsic) -> str:
        """For the attribute of the function that calls it."""

    @abstractmethod
    def kind_of(self, intrinsic: Intrinsic, index: int) -> str:
        """What the driver fills an argument with."""

    @abstractmethod
    def nan_kind(self, intrinsic: Intrinsic) -> str:
        """The kind of the result, if any NaN will do there. Otherwise it is empty."""

    @abstractmethod
    def stored_type(self, intrinsic: Intrinsic) -> str:
        """A narrow integer is widened, to show whether its high bits are right."""

    @abstractmethod
    def result_size(self, intrinsic: Intrinsic) -> int:
        """How much of what is stored is defined."""

    @abstractmethod
    def memory_offset(self, intrinsic: Intrinsic, index: int) -> int:
        """Where an argument points."""

    @abstractmethod
    def runnable_here(self, intrinsics: list[Intrinsic], folder: Path) -> set[Intrinsic]:
        """Those that this machine can run, with the same result each time."""

    @abstractmethod
    def instructions_in(self, listing: str) -> set[str]:
        """What matters in objdump's listing of a case."""
