"""Checks that each IR instruction has the place of its own expression, in random nests of them.

An expression is written from a pattern, where `@` marks the token that names it and `$` an operand.
The pattern also says which instructions it makes. Those, and no others, must have that token's place.
"""

import json
import random
import re
import subprocess
from collections import defaultdict

HEADING = """struct S { long m; struct S *next; long bits : 5; } s; long f(long), g; _Thread_local long own;
long test(long *a, long *p, struct S *q, long v, long w, double d, int n) {
"""

# A pattern; then what it must make, and what it may make besides.
PATTERNS = [
    ("a@[$]", "<< + load", ""), ("@*p", "load", ""), ("q->@m", "load", ""), ("s.@m", "load", ""),
    ("q->@bits + 0L", "load << >> extend", ""), ("@g", "load", ""), ("@own", "thread_address load", ""),
    ("$ @+ $", "+", ""), ("$ @- $", "-", ""), ("$ @* $", "*", ""), ("$ @/ $", "/", ""),
    ("$ @| $", "|", ""), ("@-$", "-", ""), ("@~$", "~", ""), ("@f($)", "call", ""),
    ("@(long)d", "float_to_int", ""), ("@(long)n", "extend", ""), ("g @= $", "store", "copy"),
    ("p[1] @= $", "store", "copy"), ("q->m @+= $", "load + store", ""), ("(*p)@++", "load + store", ""),
    ("@--g", "load + store", ""), ("w @= $", "set", "copy"),
    ("$ @< $ ? v : w", "< if", ""), ("v < w @? $ : $", "set goto", ""),
]
STATEMENTS = ["return $;", "if (v < w) return $; else return 0;", "while (v < w) v = $; return v;"]
PLAIN_MARKS = {"<": "< if", "?": "set goto", "=": "set", "return": "return", "while": "goto"}

Marks = dict[int, tuple[set[str], set[str]]]


def write(pattern: str, makes: tuple[str, str], depth: int, text: list[str], marks: Marks) -> None:
    for piece in re.findall(r"return|while|->|\+=|.", pattern):
        column = len("".join(text)) + 1
        if piece == "@":
            marks[column] = (set(makes[0].split()), set(makes[1].split()))
        elif piece == "$":
            inner, must, may = random.choice([row for row in PATTERNS if depth or "$" not in row[0]])
            write(f"({inner})", (must, may), depth - 1, text, marks)
        else:
            if piece in PLAIN_MARKS:
                marks.setdefault(column, (set(PLAIN_MARKS[piece].split()), set()))
            text.append(piece)


def operation(instruction: str) -> str:
    """`t3 = a + b` gives "+", and `t4 = load.i64 [t3]` gives "load"."""
    target, _, value = instruction.partition(" = ")
    if not value:
        return re.split(r"[ .]", target)[0]
    if not re.fullmatch(r"t\d+", target):
        return "set"
    words = value.split()
    if len(words) > 2 and re.fullmatch(r"[-+*/|<>]+\w?", words[1]):
        return words[1].rstrip("su")
    return words[0][0] if words[0][0] in "-~" else "copy" if len(words) == 1 else words[0].split(".")[0]


def places(source: str, stage: str) -> list[tuple[str, int | None, int | None]]:
    output = subprocess.run(["lrcc", "-w", f"--emit={stage}", "--format=json", "-xc", "-"],
                            input=source, text=True, capture_output=True, check=True).stdout
    return [(each["text"], each.get("line"), each.get("column"))
            for block in json.loads(output)["functions"][0]["blocks"] for each in block["instructions"]]


for seed in range(150):
    random.seed(seed)
    pieces: list[str] = []
    expected: Marks = {}
    write(random.choice(STATEMENTS), ("", ""), 3, pieces, expected)
    program = HEADING + "".join(pieces) + "\n}\n"
    found = defaultdict(set)
    for instruction_text, line, place in places(program, "ir"):
        if line != 2:
            assert line == 3 and place in expected, (program, instruction_text, line, place)
            found[place].add(operation(instruction_text))
    for place, (needed, allowed) in expected.items():
        assert needed <= found[place] <= needed | allowed, (program, place, found[place])
    assert not [each for each in places(program, "ssa") if "phi" in each[0] and each[1]], program
