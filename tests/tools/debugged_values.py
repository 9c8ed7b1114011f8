#!/usr/bin/env python3
"""Stops random programs at their lines in gdb, and checks each value shown against the -O0 run's.

Each statement is put on a line of its own, and gdb has a breakpoint on as many lines as gcov's
counts say will fit the number of stops. An optimized build may miss some stops, and a variable may
be optimized out. But each stop that it makes must be one that -O0 makes, in the same order, with
the same values in the innermost three frames. Programs that are named replace the random ones.
"""

import argparse
import json
import random
import re
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from differential import INCLUDE, SHAPES
from toolkit import (Machine, Outcome, Verdict, add_seed_options, argument_parser, keep_program,
                     require, run, summarize)

TOOLS = Path(__file__).resolve().parent
GENERATORS = ["csmith", "tangles", "csmith", "array_loops"]
FLAGS = [INCLUDE, "-ftrivial-auto-var-init=zero", "-ffp-contract=off"]  # so that builds agree
TOKEN = re.compile(r"""^\#.*\n|/\*[\s\S]*?\*/|//.*|"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|\w+|[\s\S]""",
                   re.MULTILINE)

Frame = tuple[str, int, dict[str, str | None]]  # the function, the line and the variables
Stop = list[Frame]


def generate(seed: int, folder: Path) -> str:
    generator = GENERATORS[seed % len(GENERATORS)]
    if generator == "csmith":
        shape = SHAPES[seed // 2 % len(SHAPES)].split()
        command = ["csmith", "--seed", str(seed), "--no-checksum", "--max-funcs", "4", *shape]
        return require(command, folder).decode()
    if generator == "array_loops":
        return require([sys.executable, TOOLS / "array_loops.py", str(seed)]).decode()
    require([sys.executable, TOOLS / "tangles.py", folder, str(seed), str(seed)])
    return next(folder.glob("*.c")).read_text()


def one_statement_a_line(text: str) -> str:
    """Also gives lines of their own to the parts of a loop's heading, and to braces."""
    pieces: list[str] = []
    is_heading: list[bool] = []  # for each open parenthesis
    previous = ""
    for token in TOKEN.findall(text):
        ends_line = token in (";", "{", "}", "else", "do")
        if token == "(":
            is_heading.append(previous in ("if", "while", "for", "switch"))
            ends_line = previous in ("while", "for")
        elif token == ")":
            ends_line = is_heading.pop()
        pieces.append(("\n" if token == "}" else "") + token + ("\n" if ends_line else ""))
        previous = token if token.strip() else previous
    return re.sub(r"\n\s*\n", "\n", "".join(pieces))


def choose_lines(source: Path, most_stops: int) -> list[int]:
    """Random lines that run. There are none if the program takes long."""
    require(["gcc", "--coverage", "-w", INCLUDE, source.name, "-lm", "-o", "program"],
            source.parent)
    if run([source.with_suffix("")], source.parent, seconds=2).status is None:
        return []
    files = json.loads(require(["gcov", "--json-format", "--stdout", source.name], source.parent))
    counts = {line["line_number"]: line["count"] for file in files["files"]
              if file["file"] == source.name for line in file["lines"] if line["count"]}
    lines, left = [], most_stops
    for line in random.Random(len(counts)).sample(sorted(counts), len(counts)):
        if counts[line] <= min(left, most_stops // 6):
            lines.append(line)
            left -= counts[line]
    return lines


def trace(source: Path, compiler: list[str], lines: list[int]) -> list[Stop]:
    program, request, result = (source.with_suffix(end) for end in ("", ".request", ".result"))
    require([*compiler, "-g", "-w", *FLAGS, source, "-lm", "-o",
             program])
    machine = Machine.of(compiler)
    emulator = list(map(str, machine.start(program)[:-1]))
    request.write_text(json.dumps({"source": source.name, "lines": lines, "result": str(result),
                                   "emulator": emulator,
                                   "pointed_to": re.findall(r"&(\w+)", source.read_text())}))
    result.unlink(missing_ok=True)
    gdb = "gdb-multiarch" if emulator else "gdb"
    debugged = run(["env", f"TRACE_REQUEST={request}", gdb, "-nx", "-batch", "-iex",
                    "set debuginfod enabled off", "-x", TOOLS / "gdb_trace.py", program],
                   seconds=100)
    if "Python Exception" in debugged.errors or not result.exists():
        raise SystemExit(f"{debugged.errors[-2000:]}gdb failed: {debugged.summary()}")
    stops: list[Stop] = json.loads(result.read_text())
    return stops


def differences(stop: Stop, reference: Stop) -> list[str]:
    """A tail call leaves no frame, so callers are compared only as far as they are the same.

    In recursion there is no telling which frame is missing.
    """
    wrong, seen = [], set()
    for (function, line, shown), (true_function, true_line, true) in zip(stop, reference):
        if (function, line) != (true_function, true_line) or function in seen:
            break
        seen.add(function)
        wrong += [f"{name} in {function} is {value}, not {true[name]}"
                  for name, value in shown.items()
                  if value is not None and true.get(name) not in (None, value)]
    return wrong


def first_wrong_stop(stops: list[Stop], reference: list[Stop]) -> str | None:
    position = 0
    for stop in stops:
        line = stop[0][1]
        nearest: list[str] = []
        for position in range(position, len(reference)):
            if reference[position][0][1] == line:
                wrong = differences(stop, reference[position])
                if not wrong:
                    break
                nearest = min(nearest or wrong, wrong, key=len)
        else:
            return f"line {line}: {'; '.join(nearest[:3]) or 'the -O0 run does not come here then'}"
        position += 1
    return None


def check(program: int | Path, options: argparse.Namespace) -> tuple[Outcome, Counter[str]]:
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch) / "program.c"
        text = generate(program, source.parent) if isinstance(program, int) else program.read_text()
        source.write_text(text := one_statement_a_line(text))
        lines = choose_lines(source, options.stops)
        reference = trace(source, [*options.cc, "-O0"], lines) if lines else []
        if not reference:
            return Outcome(Verdict.SKIPPED), counts
        lines = sorted({stop[0][1] for stop in reference})
        for level in options.levels:
            stops = trace(source, [*options.cc, level], lines)
            wrong = first_wrong_stop(stops, reference)
            if wrong:
                keep_program(options.keep / f"{Path(str(program)).stem}.c", text,
                             f"at {level}: {wrong}")
                return Outcome(Verdict.WRONG_RESULT), counts
            values = [value for stop in stops for frame in stop for value in frame[2].values()]
            counts.update({f"{level} stops": len(stops), f"{level} values": len(values),
                           f"{level} shown": len(values) - values.count(None),
                           f"{level} reference": len(reference)})
    return Outcome(Verdict.PASSED), counts


def main() -> int:
    parser = argument_parser(__doc__)
    add_seed_options(parser, "-O1 -O2 -O3 -Os -Og", "debugged")
    parser.add_argument("--stops", type=int, default=300, help="in each run (default: 300)")
    parser.add_argument("programs", nargs="*", type=Path, metavar="FILE.c")
    options = parser.parse_args()
    with ThreadPoolExecutor(options.jobs) as pool:
        programs = options.programs or options.seeds
        results = list(pool.map(lambda each: check(each, options), programs))
    counts: Counter[str] = sum((each for _, each in results), Counter())
    for level in options.levels:
        print(f"{level}: {counts[f'{level} stops']} of -O0's {counts[f'{level} reference']} stops; "
              f"{counts[f'{level} shown']} of {counts[f'{level} values']} values shown")
    return 0 if summarize((outcome for outcome, _ in results), "show no wrong value") else 1


if __name__ == "__main__":
    sys.exit(main())
