#!/usr/bin/env python3
"""Finds calls in lrcc's source in which two arguments each add instructions to the program.

C leaves the order of arguments open, so lrcc's output would depend on the compiler that built it.

Usage: evaluation_order.py [ROOT]
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from toolkit import ROOT

# Every instruction comes into being through one of these.
EMITTERS = {"ir_insert", "ir_emit", "add_inst", "new_register"}

NOT_CODE = re.compile(r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""", re.DOTALL)
FUNCTION = re.compile(r"^\w[^;{}()=]*?\b(\w+)\([^;{}]*\) \{$(.*?)^\}", re.DOTALL | re.MULTILINE)
CALL = re.compile(r"(?<![.>\w])(\w+)\(")

Function = tuple[Path, str]


def arguments_at(code: str, start: int) -> Iterator[str]:
    depth = 0
    for mark in re.compile(r"[][(){},]").finditer(code, start):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if depth < 0 or (depth == 0 and mark[0] == ","):
            yield code[start : mark.start()]
            start = mark.end()
        if depth < 0:
            return


class Sources:
    def __init__(self, root: Path) -> None:
        self.code = {path: NOT_CODE.sub(lambda text: "\n" * text[0].count("\n"), path.read_text())
                     for path in sorted(root.glob("src/**/*.[ch]"))}
        self.bodies: dict[Function, str] = {}
        self.shared: dict[str, list[Function]] = {}
        for path, code in self.code.items():
            for found in FUNCTION.finditer(code):
                self.bodies[path, found[1]] = found[2]
                if path.suffix == ".h" or not found[0].startswith("static"):
                    self.shared.setdefault(found[1], []).append((path, found[1]))
        self.emitters = {function for function in self.bodies if function[1] in EMITTERS}
        while more := {function for function, body in self.bodies.items()
                       if function not in self.emitters and self.emits(function[0], body)}:
            self.emitters |= more

    def callees(self, path: Path, name: str) -> list[Function]:
        if (path, name) in self.bodies:
            return [(path, name)]
        functions = self.shared.get(name, [])
        return [each for each in functions if each[0].parent == path.parent] or functions

    def emits(self, path: Path, code: str) -> bool:
        return any(self.emitters.intersection(self.callees(path, name)) for name in CALL.findall(code))


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT
    sources, count = Sources(root), 0
    for path, code in sources.code.items():
        for call in CALL.finditer(code):
            if sum(sources.emits(path, argument) for argument in arguments_at(code, call.end())) > 1:
                line = code.count("\n", 0, call.start()) + 1
                print(f"{path.relative_to(root)}:{line}: two arguments of {call[1]} add instructions")
                count += 1
    return int(count > 0)


if __name__ == "__main__":
    sys.exit(main())
