#!/usr/bin/env python3
"""Checks the vectorizer on random loops over arrays.

Each loop is compiled twice, once with optimize("O0"). Both run on the same data, for many counts,
with arrays that overlap or that touch an unmapped page. They must leave the same memory, the same
result and the same floating-point flags. One seed is one loop.
"""

import random
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from toolkit import Machine, add_seed_options, argument_parser, keep_program, run

DRIVER = Path(__file__).resolve().with_name("vector_loops.h")
LOOPS_IN_FILE = 100


@dataclass(frozen=True)
class Type:
    name: str
    bits: int
    is_signed: bool = True
    is_float: bool = False

    @property
    def low(self) -> int:
        return -(1 << self.bits - 1) if self.is_signed else 0

    @property
    def high(self) -> int:
        return (1 << self.bits - self.is_signed) - 1


INTEGERS = [Type(f"{'' if signed else 'u'}int{bits}_t", bits, signed) for bits in (8, 16, 32, 64) for signed in (True, False)]
INT, UNSIGNED, LONG, UNSIGNED_LONG = INTEGERS[4:]
FLOATS = [Type("float", 32, is_float=True), Type("double", 64, is_float=True)]


@dataclass(frozen=True)
class Value:
    """An expression, with its promoted type and its bounds, by which overflow is avoided."""
    text: str
    type: Type
    low: int = 0
    high: int = 0


def any_of(text: str, kind: Type) -> Value:
    return Value(text, INT if kind.bits < 32 else kind, kind.low, kind.high)


def common_type(a: Value, b: Value) -> Type:
    return max(a.type, b.type, key=lambda kind: (kind.is_float, kind.bits, not kind.is_signed))


def bounded(text: str, kind: Type, *bounds: int) -> Value:
    fits = kind.low <= min(bounds) and max(bounds) <= kind.high
    return Value(text, kind, min(bounds), max(bounds)) if fits else any_of(text, kind)


def constant(number: int) -> Value:
    return Value(f"({number})", INT, number, number)


def arithmetic(a: Value, operator: str, b: Value) -> Value:
    kind = common_type(a, b)
    corners = [x + y if operator == "+" else x - y if operator == "-" else x * y
               for x in (a.low, a.high) for y in (b.low, b.high)]
    if kind.is_float or not kind.is_signed or kind.low <= min(corners) <= max(corners) <= kind.high:
        return bounded(f"({a.text} {operator} {b.text})", kind, *corners, *[-1] * (min(a.low, b.low) < 0))
    return any_of(f"({kind.name})((u{kind.name}){a.text} {operator} {b.text})", kind)


def choice(test: str, a: Value, b: Value) -> Value:
    return bounded(f"({test} ? {a.text} : {b.text})", common_type(a, b), a.low, a.high, b.low, b.high)


class Loop:
    """Four arrays, of which the first two may be written. `i` counts elements."""

    PLURAL, REMARK = "loops", "loop vectorized"

    def __init__(self, seed: int, reorders_floats: bool) -> None:
        self.random = random.Random(seed)
        pick = self.random.choice
        self.reorders_floats = reorders_floats
        palette = pick([INTEGERS[:4], INTEGERS[:6], INTEGERS, INTEGERS[:6] + FLOATS, FLOATS, [pick(INTEGERS + FLOATS)]])
        self.types = [pick(palette) for _ in range(4)]
        self.strides = [pick([1] * 12 + [2, 2, 3, 4, 5]) for _ in range(4)]
        self.reaches = [pick([0, 0, 0, 1, 2, 4, 8, 17]) for _ in range(4)]  # beyond the last element
        self.is_reversed = [self.random.random() < 0.08 for _ in range(4)]
        self.preloads = self.chance(0.6)  # what is loaded ahead of any test may be loaded in every lane
        self.has_variable_stride = self.chance(0.3)
        self.locals: list[Value] = []
        self.totals: list[tuple[str, Type]] = []

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def element(self, array: int, member: int | None = None) -> str:
        stride = self.strides[array]
        offset = self.random.randrange(stride) if member is None else member
        offset += self.random.choice([0, 0, self.reaches[array], self.reaches[array] // 2]) * (member is None)
        if self.has_variable_stride and stride == 2 and not offset:
            return f"p{array}[i * one_or_two]"
        return f"p{array}[{stride} * {'(n - 1 - i)' if self.is_reversed[array] else 'i'} + {offset}]"

    def leaf(self) -> Value:
        array = self.random.randrange(4)
        kind = self.random.choices(["element", "local", "constant", "k", "i", "first"], [3 if self.preloads else 12, 12 * bool(self.locals), 3, 2, 1, 0.5])[0]
        if kind == "local":
            return self.random.choice(self.locals)
        if kind == "constant":
            return constant(self.random.choice([0, 1, 1, 2, 3, 7, 77, 127, 128, 255, 256, 32767, 65535, -1, -128, 100003]))
        if kind in ("k", "i"):
            return any_of(f"({self.types[array].name})k", self.types[array]) if kind == "k" else Value("(int)i", INT, 0, 1000)
        return any_of(self.element(array) if kind == "element" else f"p{array}[0]", self.types[array])

    def test(self, depth: int) -> str:
        a, b = self.value(depth), self.value(depth - 1)
        if self.chance(0.15):
            return f"({self.test(depth - 1)} {self.random.choice(['&&', '||', '&', '|'])} {self.test(depth - 1)})"
        if self.chance(0.1):
            return self.random.choice([f"({a.text} >= 97 && {a.text} <= 122)", f"({a.text} == 0 || {a.text} == 2 || {a.text} == 127)"])
        return f"({a.text} {self.random.choice(['<', '<=', '>', '>=', '==', '!='])} {b.text})"

    def converted(self, value: Value, kind: Type) -> Value:
        """A float is first brought within an integer's range."""
        if value.type.is_float and not kind.is_float:
            within = f"({value.text} < 100 ? {value.text} : 100)"
            return any_of(f"({kind.name})(int)({within} > -100 ? {within} : -100)", kind)
        return any_of(f"({kind.name}){value.text}", kind)

    def idiom(self, a: Value, b: Value) -> Value:
        pick = self.random.choice
        order = pick(["<", "<=", ">", ">="])
        if a.type.is_float or b.type.is_float or self.chance(0.25):
            return choice(f"{a.text} {order} {b.text}", *pick([(a, b), (b, a)]))
        narrow = pick(INTEGERS[:4])
        low, high = constant(narrow.low + pick([0, 0, 0, 1])), constant(narrow.high - pick([0, 0, 0, 1]))
        x = arithmetic(a, pick("+-*"), b)
        return pick([
            choice(f"{x.text} < {low.text}", low, choice(f"{x.text} > {high.text}", high, x)),
            choice(f"{x.text} {pick(['>', '>='])} {high.text}", high, choice(f"{x.text} < {low.text}", low, x)),
            choice(f"{x.text} > {high.text}", high, x), choice(f"{x.text} > {low.text}", x, low),
            choice(f"{x.text} {order} 0", arithmetic(constant(0), "-", x), x),
            choice(f"{a.text} {order} {b.text}", arithmetic(a, "-", b), arithmetic(b, "-", a)),
            self.shifted(arithmetic(arithmetic(a, "+", b), "+", constant(1)), 1),
            self.shifted(arithmetic(a, "*", b), pick([15, 16, 17]))])

    @staticmethod
    def shifted(a: Value, count: int) -> Value:
        return Value(f"({a.text} >> {count})", a.type, a.low >> count, a.high >> count)

    def on_bits(self, a: Value, b: Value) -> Value:
        pick = self.random.choice
        unsigned = UNSIGNED_LONG if a.type.bits == 64 else UNSIGNED
        count, divisor = self.random.randrange(1, a.type.bits), pick([2, 3, 7, 10, 255, 1000])
        return pick([
            any_of(f"({a.text} {pick('&|^')} {b.text})", common_type(a, b)), any_of(f"~{a.text}", a.type),
            self.shifted(a, count), self.shifted(a, count % 9), any_of(f"(({unsigned.name}){a.text} << {count})", unsigned),
            any_of(f"({a.text} >> ({pick([b.text, 'k'])} & 15))", a.type), any_of(f"(({unsigned.name}){a.text} << ({b.text} & 7))", unsigned),
            bounded(f"({a.text} {pick('/%')} {divisor})", a.type, min(a.low, 0), a.high),
            any_of(f"__builtin_bswap32({a.text})", UNSIGNED), any_of(f"((uint32_t){a.text} << 5 | (uint32_t){a.text} >> 27)", UNSIGNED)])

    def value(self, depth: int) -> Value:
        if depth <= 0 or self.chance(0.2):
            return self.leaf()
        a, b = self.value(depth - 1), self.value(depth - 1)
        kind = self.random.choices(["arithmetic", "idiom", "bits", "cast", "choice", "test"], [6, 4, 4, 3, 1.5, 1])[0]
        if kind == "idiom":
            return self.idiom(a, b)
        if kind == "cast":
            return self.converted(a, self.random.choice(self.types + INTEGERS[:4]))
        if kind in ("choice", "test"):
            return choice(self.test(depth - 1), a, b) if kind == "choice" else Value(self.test(depth - 1), INT, 0, 1)
        if kind == "arithmetic" or common_type(a, b).is_float:
            if common_type(a, b).is_float and kind == "bits" and not self.reorders_floats:
                return Value(self.random.choice([f"({a.text} / {b.text})", f"-({a.text} + {b.text})", f"__builtin_fabs({a.text})"]), FLOATS[1])
            return arithmetic(a, self.random.choice("+-*"), b)
        return self.on_bits(a, b)

    def reduction(self) -> str:
        """Floats that are reordered hold small whole numbers, so that any order gives the same."""
        kind = self.random.choice(INTEGERS + [INT, UNSIGNED] * 3 + FLOATS * 2 * self.reorders_floats)
        name = f"total{len(self.totals)}"
        self.totals.append((name, kind))
        term = self.value(2)
        term = self.converted(term, INTEGERS[0]) if kind.is_float or term.type.is_float else term
        operator = self.random.choice("++-<>" + "+*&|^=" * (not kind.is_float))
        if operator in "<>":
            return f"{{ {kind.name} x = {term.text}; if (x {operator} {name}) {name} = x; }}"
        if operator == "=":
            return f"if {self.test(1)} {name} = 1;"
        is_safe = kind.is_float or operator in "&|^" or (operator != "*" and max(-term.low, term.high) < 1 << 20)
        return f"{name} {operator}= {term.text};" if is_safe else f"{name} = (uint{max(kind.bits, 32)}_t){name} {operator} (uint{max(kind.bits, 32)}_t){term.text};"

    def store(self, array: int, target: str) -> str:
        return f"{target} = {self.converted(self.value(self.random.randint(1, 3)), self.types[array]).text};"

    def statement(self, depth: int) -> str:
        array = self.random.randrange(2)
        kind = self.random.choices(["store", "group", "reduction", "if", "both", "local"], [4, 3, 3, depth, 1.5, 2 * (depth == 2)])[0]
        if kind == "group":
            members = self.random.sample(range(self.strides[array]), self.strides[array])
            return " ".join(self.store(array, self.element(array, member)) for member in members)
        if kind == "if":
            return f"if {self.test(1)} {{ {self.statement(depth - 1)} }}" + f" else {{ {self.statement(depth - 1)} }}" * self.chance(0.5)
        if kind == "both":
            target = self.element(array)
            return f"if {self.test(1)} {self.store(array, target)} else {self.store(array, target)}"
        if kind == "local":
            value = self.value(2)
            self.locals.append(Value(f"x{len(self.locals)}", value.type, value.low, value.high))
            return f"{value.type.name} {self.locals[-1].text} = {value.text};"
        return self.reduction() if kind == "reduction" else self.store(array, self.element(array))

    def text(self, name: str) -> str:
        pick = self.random.choice
        if self.preloads:
            self.locals = [any_of(f"x{array}", kind) for array, kind in enumerate(self.types)]
        lines = [f"{kind.name} x{array} = {self.element(array)};" for array, kind in enumerate(self.types[:len(self.locals)])]
        lines += [self.statement(2) for _ in range(self.random.randint(1, 3))]
        if self.chance(0.1):
            lines.append(f"last = {self.converted(self.leaf(), INT).text};")
        counter = pick(["int", "int", "unsigned", "size_t", "long"])
        fixed = pick([0] * 6 + [4, 8, 16, 24, 32, 37, 64])
        head = pick(["i = 0; i < n; i++"] * 5 + ["i = 0; i != n; i++", "i = 1; i < n; i++", "i = 0; i + 1 <= n; i++", "i = n; i-- > 0;", "i = 0; i < n; i += 2", "i = 0; i < n; i += one_or_two"]
                    + ["i = n - 1; i >= 0; i--", "i = 0; i <= n - 1; i++"] * (counter in ("int", "long")))
        pointers = " ".join(f"{kind.name} *p{array} = arrays[{array}];" for array, kind in enumerate(self.types))
        totals = " ".join(f"{kind.name} {total} = k % 50;" for total, kind in self.totals)
        result = "".join(f" * 31 + (uint64_t){'(long)' * kind.is_float}{total})" for total, kind in self.totals)
        body = "\n        ".join(lines)
        function = f"""(void **arrays, int count, int k) {{
    {pointers}
    {counter} i, n = {fixed or 'count'}, one_or_two = 1 + (k % 4 == 0); int last = 0; {totals}
    for ({head}) {{
        {body}
    }}
    return {'(' * len(self.totals)}((uint64_t)i + (uint64_t)last){result};
}}
"""
        return self.case(name, function, fixed)

    def case(self, name: str, function: str, fixed: int) -> str:
        shapes = ", ".join(f"{{{kind.bits // 8}, {int(kind.is_float)}, {stride}, {reach}}}"
                           for kind, stride, reach in zip(self.types, self.strides, self.reaches))
        return (f"uint64_t {name}{function}__attribute__((optimize(\"O0\"))) uint64_t plain_{name}{function}"
                f"CASE({name}, {fixed}, {shapes})\n")


def write_loops(kind: type[Loop], compiler: list[str], seeds: range) -> str:
    reorders_floats = "-ffast-math" in compiler
    loops = "".join(kind(seed, reorders_floats).text(f"seed_{seed}") for seed in seeds)
    return f'#define REORDERS_FLOATS {int(reorders_floats)}\n#include "{DRIVER}"\n{loops}'


def check(kind: type[Loop], compiler: list[str], seeds: range, keep: Path) -> tuple[int, int]:
    """How many loops are wrong, and how many were vectorized. A file that fails is halved."""
    text = write_loops(kind, compiler, seeds)
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "loops.c"), Path(folder, "loops")
        source.write_text(text)
        built = run([*compiler, "-w", "-ffp-contract=off", "-fopt-info-vec", source, "-lm", "-o", program])
        ran = run(Machine.of(compiler).start(program)) if built.status == 0 else built
    if ran.status == 0:
        return 0, built.errors.count(kind.REMARK)
    if len(seeds) == 1:
        keep_program(keep / f"{seeds[0]}.c", text, ran.output.decode().strip() or ran.summary())
        return 1, 0
    first, second = check(kind, compiler, seeds[:len(seeds) // 2], keep), check(kind, compiler, seeds[len(seeds) // 2:], keep)
    return first[0] + second[0], first[1] + second[1]


def main(kind: type[Loop], description: str) -> int:
    parser = argument_parser(description)
    add_seed_options(parser, "-O2", f"vector-{kind.PLURAL}")
    options = parser.parse_args()
    jobs = [([*options.cc, level], options.seeds[start:start + LOOPS_IN_FILE], options.keep)
            for level in options.levels for start in range(0, len(options.seeds), LOOPS_IN_FILE)]
    with ThreadPoolExecutor(options.jobs) as pool:
        wrong, vectorized = map(sum, zip(*pool.map(lambda job: check(kind, *job), jobs)))
    print(f"{len(options.seeds) * len(options.levels)} {kind.PLURAL}, {vectorized} vectorized, {wrong} wrong")
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main(Loop, __doc__))
