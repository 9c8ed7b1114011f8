"""Runs inside gdb, for debugged_values.py: stops at lines, and saves what the variables show.

The file that $TRACE_REQUEST names holds the source's name, the lines, the names whose addresses are
taken, the command of an emulator if one is needed, and the path of the result.
"""

import json
import os
import subprocess
import time
from itertools import islice
from typing import Any, Iterator

import gdb  # type: ignore  # there is no such module outside gdb

MOST_FRAMES = 3
MOST_ELEMENTS = 6
MOST_SCALARS = 16


def pointer_text(value: Any) -> str:
    """What two builds can agree on: null, a place in a named object, or just some address."""
    if int(value) == 0:
        return "null"
    if value.type.strip_typedefs().target().strip_typedefs().code == gdb.TYPE_CODE_VOID:
        return "address"
    text = value.cast(gdb.lookup_type("void").pointer()).format_string()
    return str(text.partition(" ")[2] or "address")


def scalars(path: str, value: Any) -> Iterator[tuple[str, str | None]]:
    """The scalars in a value, by name. One that is optimized out is None."""
    kind = value.type.strip_typedefs()
    if kind.code == gdb.TYPE_CODE_ARRAY:
        for index in range(min(kind.range()[1] + 1, MOST_ELEMENTS)):
            yield from scalars(f"{path}[{index}]", value[index])
    elif kind.code in (gdb.TYPE_CODE_STRUCT, gdb.TYPE_CODE_UNION):
        for field in kind.fields()[:1 if kind.code == gdb.TYPE_CODE_UNION else None]:
            yield from scalars(f"{path}.{field.name}", value[field])
    else:
        try:
            value.fetch_lazy()
            if value.is_optimized_out:
                yield path, None
            else:
                is_pointer = kind.code == gdb.TYPE_CODE_PTR
                yield path, pointer_text(value) if is_pointer else value.format_string()
        except gdb.MemoryError:
            yield path, "unreadable"


def variables(frame: Any, pointed_to: set[str] | None) -> dict[str, str | None]:
    """The parameters, and the automatic variables whose declarations are behind.

    A callee may put off its stores through a pointer. So in a frame that waits for one, arrays and
    the variables in `pointed_to` are left out.
    """
    found: dict[str, str | None] = {}
    line, block = frame.find_sal().line, frame.block()
    while True:
        for symbol in block:
            is_automatic = symbol.is_variable and symbol.addr_class != gdb.SYMBOL_LOC_STATIC
            if pointed_to is not None and (symbol.name in pointed_to or
                                           symbol.type.code == gdb.TYPE_CODE_ARRAY):
                continue
            if symbol.is_argument or (is_automatic and symbol.line < line):
                for path, text in islice(scalars(symbol.name, symbol.value(frame)), MOST_SCALARS):
                    found.setdefault(path, text)
        if block.function:
            return found
        block = block.superblock


class Stop(gdb.Breakpoint):  # type: ignore
    """Notes the innermost frames each time that its line is reached, and goes on."""

    def __init__(self, request: dict[str, Any], line: int, stops: list[Any]) -> None:
        super().__init__(f"{request['source']}:{line}", internal=True)
        self.line, self.stops, self.pointed_to = line, stops, set(request["pointed_to"])
        # gdb moves it if no statement begins on the line.
        self.enabled = all(place.source[1] == line for place in self.locations)

    def stop(self) -> bool:
        frame = gdb.newest_frame()
        if frame.find_sal().line == self.line:  # and not an inlined call's, at the same address
            frames: list[Any] = []
            pointed_to = None
            while frame and frame.find_sal().line and len(frames) < MOST_FRAMES:
                frames.append((frame.name(), frame.find_sal().line, variables(frame, pointed_to)))
                if frame.type() != gdb.INLINE_FRAME:
                    pointed_to = self.pointed_to
                frame = frame.older()
            self.stops.append(frames)
        return False


def run_emulated(emulator: list[str], socket: str) -> None:
    with subprocess.Popen([*emulator, "-g", socket, gdb.current_progspace().filename]) as process:
        while not os.path.exists(socket) and process.poll() is None:
            time.sleep(0.01)
        gdb.execute(f"target remote {socket}")
        gdb.execute("continue")


def main() -> None:
    with open(os.environ["TRACE_REQUEST"], encoding="utf-8") as file:
        request = json.load(file)
    gdb.execute("set breakpoint always-inserted on")
    gdb.execute("set startup-with-shell off")
    gdb.execute("set displaced-stepping off")  # gdb 13 misplaces the operands of some AVX code
    gdb.execute("set auto-solib-add off")
    table = gdb.lookup_global_symbol("main").symtab.linetable()
    stops: list[Any] = []
    for line in request["lines"]:
        if table.has_line(line):
            Stop(request, line, stops)
    if request["emulator"]:
        run_emulated(request["emulator"], request["result"] + ".socket")
    else:
        gdb.execute("run")
    with open(request["result"], "w", encoding="utf-8") as file:
        json.dump(stops, file)


main()
