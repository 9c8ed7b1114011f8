#!/usr/bin/env python3
"""Checks straight-line vectorization and store merging on random groups of like statements.

A group is one random statement, written again for each of some neighbouring elements, with small
differences. The functions are checked as vector_loops.py checks loops. One seed is one function.
"""

import random
import sys
from collections.abc import Callable
from typing import TypeVar

from vector_loops import INT, INTEGERS, UNSIGNED_LONG, Loop, Value, any_of, arithmetic, constant, main

Made = TypeVar("Made")
REACH = 80  # elements of each array, beyond the last that `i` counts


class Statements(Loop):
    """`self.random` gives each lane the same numbers, and `self.lane_random` different ones."""

    PLURAL, REMARK = "functions", "statements vectorized"

    def __init__(self, seed: int, reorders_floats: bool) -> None:
        super().__init__(seed, reorders_floats)
        self.lane_random = random.Random(-seed)
        self.lanes, self.lane = self.random.choice([2, 2, 3, 4, 4, 4, 4, 5, 8, 8, 8, 16, 32]), 0
        self.step = self.random.choice([0, 0, 0, 1, self.lanes])
        self.strides, self.reaches = [self.step] * 4, [REACH] * 4
        self.index = self.random.choice(["i + "] + [""] * (not self.step))
        self.kept: list[list[Value]] = []  # locals, by lane
        self.preloads = False
        if self.chance(0.4):
            self.types = [self.types[0]] * 4

    def for_lanes(self, make: Callable[[], Made]) -> list[Made]:
        state, made = self.random.getstate(), []
        for self.lane in range(self.lanes):
            self.random.setstate(state)
            made.append(make())
        return made

    def element(self, array: int, member: int | None = None) -> str:
        lane = self.lane
        if member is None:
            member = self.random.choice([lane] * 16 + [lane ^ 1, lane & ~1, self.lanes - 1 - lane, lane % 2, 0, 2 * lane])
        return f"p{array}[{self.index}{member + self.random.choice([0, 0, 0, 1, 4, 8])}]"

    def leaf(self) -> Value:
        if self.kept and self.chance(0.5):
            return self.random.choice(self.kept)[self.lane]
        if self.chance(0.5):
            array = self.random.randrange(4)
            return any_of(self.element(array), self.types[array])
        if self.chance(0.25):
            return constant(self.lane_random.choice([0, 1, 2, 3, 4, 8, 127, 255, 256, -1, 40000]))
        return super().leaf()

    def value(self, depth: int) -> Value:
        if depth <= 0 or self.chance(0.25):
            return super().value(depth)
        a, b = self.value(depth - 1), self.value(depth - 1)
        operator = self.lane_random.choice(self.random.choice(["+", "-", "*", "+-", "n", "s"]))
        if operator == "n":
            negated = Value(f"(- {a.text})", a.type) if a.type.is_float else arithmetic(constant(0), "-", a)
            return self.lane_random.choice([a, negated])
        if operator == "s":
            return a if a.type.is_float else self.shifted(a, self.lane_random.randrange(3))
        return arithmetic(b, operator, a) if operator != "-" and self.lane_random.random() < 0.3 else arithmetic(a, operator, b)

    def keep(self, make: Callable[[], Value]) -> list[str]:
        values = self.for_lanes(make)
        self.kept.append([Value(f"x{len(self.kept)}_{lane}", value.type, value.low, value.high) for lane, value in enumerate(values)])
        return [f"{value.type.name} {local.text} = {value.text};" for local, value in zip(self.kept[-1], values)]

    def group(self) -> list[str]:
        """What is computed ahead of all the stores may be vectorized even if the arrays overlap."""
        array = self.random.randrange(2)
        if self.chance(0.25):
            return self.for_lanes(lambda: self.store(array, self.element(array, self.lane)))
        lines = self.keep(lambda: self.converted(self.value(self.random.randint(0, 3)), self.types[array]))
        stores = self.for_lanes(lambda: f"{self.element(array, self.lane)} = {self.kept[-1][self.lane].text};")
        return lines + (self.random.sample(stores, len(stores)) if self.chance(0.3) else stores)

    def small_stores(self) -> list[str]:
        """Pieces of a constant, of a value or of another array. Only integers are taken apart."""
        pick = self.random.choice
        arrays = [array for array, kind in enumerate(self.types) if not kind.is_float]
        if not arrays:
            return self.for_lanes(lambda: f"{self.element(0, self.lane)} = {self.lane_random.choice([0, 0, 1.5])};")
        target, source = (f"(char *)&{self.element(pick(arrays), 0)}" for _ in range(2))
        whole = self.converted(self.value(1), pick(INTEGERS))
        name = f"whole{self.random.getrandbits(32)}"
        kind, sizes = pick(["zero", "constant", "value", "value", "copy"]), pick([[1], [1], [2], [1, 2, 4], [4, 8]])
        total, first, direction = pick([2, 3, 4, 4, 8, 8, 16, 19]), pick([0, 0, 0, 1, 2, 5]), pick([1, 1, -1])
        loads, stores, offset = [f"{whole.type.name} {name} = {whole.text};"], [], 0
        while offset < total:
            size = pick(sizes)
            byte = first + (offset if direction > 0 else max(total - size - offset, 0))
            piece = str(self.random.getrandbits(8 * size) * (kind != "zero"))
            if kind == "value":
                piece = f"{pick(['', '', '(int64_t)'])}{name} >> {8 * byte % whole.type.bits}{pick(['', '', ' & 255', ' & 0x7fff'])}"
            elif kind == "copy":
                piece = f"{name}_{offset}"
                loads.append(f"uint{8 * size}_t {piece} = *(Any{size} *)({source} + {byte});")
            stores.append(f"*(Any{size} *)({target} + {offset}) = {piece};")
            offset += size
        if kind == "copy" and self.chance(0.3):
            return [line for pair in zip(loads[1:], stores) for line in pair]
        return loads + (self.random.sample(stores, len(stores)) if self.chance(0.3) else stores)

    def disturbance(self) -> str:
        self.lane = self.random.randrange(self.lanes)
        array = self.random.randrange(4)
        element = any_of(self.element(array), self.types[array])
        return self.random.choice([f"{element.text} = {self.random.randrange(100)};", '__asm__ volatile("");',
                                   f"last = last * 31 + {self.converted(element, INT).text};"])

    def text(self, name: str) -> str:
        pick = self.random.choice
        lines = []
        for _ in range(pick([0, 0, 1, 2])):
            lines += self.keep(lambda: self.value(self.random.randint(0, 2)))
        for _ in range(self.random.randint(1, 3)):
            lines += self.small_stores() if self.chance(0.25) else self.group()
        result = self.converted(pick(pick(self.kept)), UNSIGNED_LONG).text if self.kept and self.chance(0.2) else "0"
        self.kept = []
        for _ in range(pick([0, 0, 1, 2])):
            lines.insert(self.random.randrange(len(lines)), self.disturbance())
        pointers = " ".join(f"{kind.name} *p{array} = arrays[{array}];" for array, kind in enumerate(self.types))
        head = f"for (i = 0; i < count * {self.step}; i += {self.step}) " * bool(self.step)
        body = "\n        ".join(lines)
        function = f"""(void **arrays, int count, int k) {{
    typedef uint8_t Any1; {' '.join(f'typedef uint{8 * size}_t __attribute__((may_alias, aligned(1))) Any{size};' for size in (2, 4, 8))}
    {pointers}
    {pick(['int', 'int', 'unsigned', 'size_t'])} i = k % 3; uint64_t last = 0;
    {head}{{
        {body}
        last += {result};
    }}
    return last;
}}
"""
        return self.case(name, function, 5)


if __name__ == "__main__":
    sys.exit(main(Statements, __doc__))
