#!/usr/bin/env python3
"""Draws the NFA or the DFA of a scanner, from what `flex -T` prints. The output is Graphviz's DOT.

Usage: automata.py nfa|dfa < DUMP
"""

import json
import re
import sys
from collections import defaultdict
from itertools import groupby

EPSILON = 257  # Flex's code for a move that reads nothing

Edges = list[tuple[int, str, int]]
Accepting = dict[int, str]  # from a state to its rule


def show_byte(byte: int) -> str:
    return "␣" if byte == ord(" ") else repr(bytes([byte % 256]))[2:-1]


def show_bytes(codes: set[int]) -> str:
    if len(codes) > 128:
        return "other"
    ranges = []
    for _, run in groupby(enumerate(sorted(codes)), lambda pair: pair[1] - pair[0]):
        shown = [show_byte(code) for _, code in run]
        ranges.append(f"{shown[0]}-{shown[-1]}" if len(shown) > 2 else " ".join(shown))
    return " ".join(ranges)


def classes_in_patterns(dump: str) -> list[str]:
    """The dump starts with the rules. Flex numbers their bracket expressions as it meets them."""
    patterns = " ".join(re.findall(r"^\d+\t(.*)$", dump.partition("*****")[0], re.MULTILINE))
    atoms = re.findall(r'"(?:\\.|[^"])*"|\\.|(\[\^?\]?(?:\[:\w+:\]|\\.|[^]])*\]|\.)', patterns)
    return [atom.replace(r"\011", r"\t").replace(r"\012", r"\n") for atom in dict.fromkeys(atoms) if atom]


def read_nfa(dump: str) -> tuple[int, Edges, Accepting]:
    """Each line has a state, what it reads, two next states or zeros, and any rule it accepts."""
    lines = re.findall(r"^state # +(\d+)\t *(-?\d+): +(\d+), +(\d+)(?: +\[(\d+)\])?", dump, re.MULTILINE)
    class_numbers = sorted({int(line[1]) for line in lines if int(line[1]) < 0}, reverse=True)
    labels = {EPSILON: "ε"} | dict(zip(class_numbers, classes_in_patterns(dump)))
    edges: Edges = []
    for state, symbol, *targets, _ in lines:
        code = int(symbol)
        label = labels.get(code) or (show_byte(code) if code >= 0 else "any")
        edges += [(int(state), label, int(target)) for target in targets if int(target)]
    start = int(re.findall(r"start state (\d+)", dump)[0])
    return start, edges, {int(line[0]): line[4] for line in lines if line[4]}


def read_columns(dump: str) -> dict[int, set[int]]:
    """Bytes that no rule tells apart share a column of the DFA. Their table reads downwards."""
    table = dump.partition("\nEquivalence Classes:\n\n")[2].partition("\n\n")[0].splitlines()
    columns: dict[int, set[int]] = defaultdict(set)
    for row, line in enumerate(table):
        for place, column in enumerate(re.findall(r" = -?(\d+)", line)):
            columns[int(column)].add(place * len(table) + row)
    return columns or {byte: {byte} for byte in range(257)}


def read_dfa(dump: str) -> tuple[int, Edges, Accepting]:
    columns = read_columns(dump)
    read: dict[tuple[int, int], set[int]] = defaultdict(set)
    for state, moves in re.findall(r"^state # (\d+):\n((?:\t\d+\t\d+\n)*)", dump, re.MULTILINE):
        for column, target in re.findall(r"(\d+)\t(\d+)", moves):
            read[int(state), int(target)] |= columns[int(column)]
    accepting = re.findall(r"^state # (\d+) accepts: \[(\d+)\]", dump, re.MULTILINE)
    edges = [(state, show_bytes(codes), target) for (state, target), codes in read.items()]
    return 1, edges, {int(state): rule for state, rule in accepting}


def print_graph(start: int, edges: Edges, accepting: Accepting) -> None:
    print("digraph {\n  rankdir=LR; nodesep=0.15; ranksep=0.3; node [shape=circle margin=0]")
    print(f"  start [shape=plain]; start -> {start}")
    reached = [start]
    for state in reached:
        if state in accepting:
            print(f'  {state} [shape=doublecircle label="{state}\\nrule {accepting[state]}"]')
        for _, label, target in (edge for edge in edges if edge[0] == state):
            print(f"  {state} -> {target} [label={json.dumps(label, ensure_ascii=False)}]")
            if target not in reached:
                reached.append(target)
    print("}")


def main() -> None:
    if sys.argv[1:] not in (["nfa"], ["dfa"]):
        sys.exit(__doc__)
    dump = sys.stdin.buffer.read().decode("latin-1")
    if "DFA Dump" not in dump:
        sys.exit("automata.py: the input is not what `flex -T` prints")
    print_graph(*(read_nfa if sys.argv[1] == "nfa" else read_dfa)(dump))


if __name__ == "__main__":
    main()
