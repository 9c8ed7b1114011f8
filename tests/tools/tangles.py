#!/usr/bin/env python3
"""Writes random programs with what Csmith's lack, for run_programs.py to compare with gcc.

They have switches, computed gotos, cycles with several entries, doubles, unions, small arrays,
structs by value and recursion. Arithmetic is unsigned or bounded, and every loop burns fuel, so each
program is well defined and ends.

Usage: tangles.py FOLDER FIRST_SEED LAST_SEED
"""

import random
import sys
from pathlib import Path

PRELUDE = """#include <stdio.h>
#include <string.h>
typedef struct { unsigned a; unsigned short b; unsigned char c[2]; double d; } Record;
typedef union { unsigned long whole; unsigned half[2]; unsigned char byte[8]; } Word;
static unsigned hidden; unsigned shown; unsigned char heap[64]; Record record;
__attribute__((noinline)) static unsigned opaque(unsigned x) { shown += x; return x * 7 + 1; }
static double tame(double x) { return x > 1e6 ? 1e6 : x < -1e6 ? -1e6 : x; }
"""
LOCALS = """    unsigned v0 = x, v1 = 1, v2 = x * 3, v3 = 7, list[4] = {x, 2}, *q = x & 1 ? &shown : &record.a;
    unsigned long w0 = x, w1 = 5; unsigned char c0 = x; signed char c1 = -3; short s0 = 9;
    double d0 = 0.5, d1 = x & 15; float d2 = 2; int fuel = 25; Word word = {x}; Record copy = r;
"""
PLACES = """v0 v1 v2 v3 v0 v1 w0 w1 c0 c1 s0 hidden shown *q r.a r.b r.c[1] copy.a copy.b record.a
            list[0] list[3] word.half[1] word.byte[2] word.whole p[0] p[1]""".split()
DOUBLES = "d0 d1 d2 r.d copy.d".split()
LABEL_COUNT = 4


class Function:
    def __init__(self, chance: random.Random, number: int) -> None:
        self.chance = chance
        self.number = number

    def constant(self) -> str:
        return str(self.chance.choice([0, 1, 2, 3, 5, 8, 24, 127, 128, 255, 256, 65535, 2**31, 2**32 - 1])) + "u"

    def value(self, depth: int = 2) -> str:
        if depth == 0 or self.chance.random() < 0.2:
            return self.constant() if self.chance.random() < 0.3 else f"(0u + {self.chance.choice(PLACES)})"
        a, b = self.value(depth - 1), self.value(depth - 1)
        return "(" + self.chance.choice([
            f"{a} {self.chance.choice('+-*&|^')} {b}",
            f"{a} {self.chance.choice('+-')} {self.constant()}",
            f"{a} {self.chance.choice(['<<', '>>'])} ({b} & 31)",
            f"{a} {self.chance.choice('/%')} ({b} | 1)",
            f"(unsigned)((int){a} {self.chance.choice(['/', '%', '>>'])} {self.chance.choice([2, 3, 8, 10])})",
            f"{self.test(depth - 1)} ? {a} : {b}",
            f"0u + {self.test(depth - 1)}",
            f"0ul + ({self.chance.choice(['signed char', 'unsigned char', 'short', 'int'])}){a}",
            f"0u + {self.chance.choice(['list', 'p', 'word.byte'])}[{a} & 3]",
            "p[0] | p[1] << 8 | p[2] << 16 | (unsigned)p[3] << 24",
            f"(unsigned)(int)tame({self.real()})",
        ]) + ")"

    def real(self) -> str:
        a, b = self.chance.choice(DOUBLES), self.chance.choice([*DOUBLES, "0.25", "0.1", "v0", "c1", "w0"])
        return self.chance.choice([f"{a} {self.chance.choice('+-*')} {b}", f"{a} < {b} ? {a} : {b}", f"-{a} / 4"])

    def test(self, depth: int = 1) -> str:
        subject, relation = self.chance.choice(PLACES[:7]), self.chance.choice(["<", "<=", "==", "!=", ">"])
        low = self.chance.randrange(-2, 9)
        return "(" + self.chance.choice([
            f"{self.value(depth)} {relation} {self.value(0)}",
            f"(int){subject} {relation} {low}",
            f"(int){subject} >= {low} && (int){subject} < {low + self.chance.randrange(4)}",
            f"{subject} == {low + 2} || {subject} {relation} {low + 3}",
            f"!({subject} & {self.constant()})",
            f"{self.chance.choice(DOUBLES)} {relation} {self.chance.choice(DOUBLES)}",
        ]) + ")"

    def switch(self, depth: int) -> str:
        step = self.chance.choice([1, 1, 2, 100])
        cases = self.chance.sample(range(-2, 14), self.chance.randrange(1, 10))
        labels = [f"case {case * step}:" for case in cases] + ["default:"]
        arms = (f"{label} {self.block(depth) if self.chance.random() < 0.6 else ';'} {self.chance.choice(['break;', ''])}" for label in labels)
        return f"switch ((int)({self.value(1)} % 14 - 2) * {step}) {{ {' '.join(arms)} }}"

    def statement(self, depth: int) -> str:
        place, kind = self.chance.choice(PLACES), self.chance.randrange(20 if depth else 13)
        if kind < 13:
            callee = f"f{self.chance.randrange(self.number)}" if self.number else "f0"
            return self.chance.choice([
                *[f"{place} = {self.value()};", f"{place} ^= {self.value(1)};"] * 3,
                f"{place} = {self.constant()};",
                f"{self.chance.choice(DOUBLES)} = tame({self.real()});",
                f"{self.chance.choice(['list', 'p'])}[{self.value(1)} & 3] = {self.value(1)};",
                f"{{ unsigned t = opaque({self.value(1)}); {place} = t; }}",
                f"if (level > 0 && fuel-- > 20) copy = {callee}(level - 1, {self.value(1)}, r, p + 1);",
                self.chance.choice(["r = copy;", "record = r;", "memcpy(&word, p, 8);", "v0 = v1, v1 = v2, v2 = v0;"]),
                f"if ({self.test()} && fuel-- > 0) goto L{self.chance.randrange(LABEL_COUNT)};",
            ])
        if kind < 17:
            return f"if {self.test()} {self.block(depth - 1)}" + f" else {self.block(depth - 1)}" * (kind % 2)
        if kind == 17:
            return self.switch(0)
        if kind == 18:
            return f"for (int i = 0; i < {self.chance.randrange(1, 5)}; i++) {{ list[i] += {self.value(1)}; }}"
        return f"while (fuel-- > 0 && {self.test()}) {self.block(depth - 1)}"

    def block(self, depth: int) -> str:
        return "{ " + " ".join(self.statement(depth) for _ in range(self.chance.randrange(1, 4))) + " }"

    def text(self) -> str:
        body = "".join(f"L{label}: {self.block(self.chance.randrange(3))}\n" for label in range(LABEL_COUNT))
        if self.chance.random() < 0.3:
            targets = ", ".join(f"&&L{label}" for label in range(LABEL_COUNT))
            body += f"static void *const next[] = {{{targets}}}; if (fuel-- > 0) goto *next[{self.value()} % {LABEL_COUNT}];\n"
        results = " + ".join(f"{2 * i + 1}u * {place}" for i, place in enumerate(self.chance.sample(PLACES, 12)))
        return (f"static Record f{self.number}(int level, unsigned x, Record r, unsigned char *p) {{\n{LOCALS}{body}"
                f"    r.a = {results}; r.d = tame(r.d + d0 - d1 + d2);\n    return r;\n}}\n")


def program(seed: int) -> str:
    chance = random.Random(seed)
    functions = "".join(Function(chance, number).text() for number in range(6))
    calls = "".join(f"Record r{number} = f{number}(2, x * x, record, heap + x); "
                    f'printf("%u %u %a\\n", r{number}.a, hidden + shown, r{number}.d);\n' for number in range(6))
    return f"{PRELUDE}{functions}int main(void) {{ for (unsigned x = 0; x < 20; x++) {{\n{calls}}} }}\n"


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for seed in range(int(sys.argv[2]), int(sys.argv[3]) + 1):
        (folder / f"{seed}.c").write_text(program(seed))


if __name__ == "__main__":
    main()
