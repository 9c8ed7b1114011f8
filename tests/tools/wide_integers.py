#!/usr/bin/env python3
"""Prints a random program that checks _BitInt of many widths against Python's own integers.

Most expressions are checked twice: on operands that are read at run time, and as a static
initializer. The program prints the line of each check that fails. It needs -fwrapv.
Usage: wide_integers.py SEED [x86_64 | aarch64]      By default it is for this machine.
"""
import operator
import platform
import random
import sys
from collections.abc import Callable
from typing import NamedTuple

chooser = random.Random(int(sys.argv[1]))
LONG_DOUBLE_DIGITS = {"x86_64": 64, "aarch64": 113}[sys.argv[2] if sys.argv[2:] else platform.machine()]

SUPPORT = r"""
int printf(const char *, ...);
static int failed;
static void fail(int line) { printf("line %d fails\n", line), failed = 1; }
/* Looks at the bytes, so that no fault of an operator can hide another. */
static void same_bits(int line, const void *object, int width, const char *expected) {
    for (int bit = 0; bit < width; bit++)
        if ((((const char *)object)[bit / 8] ^ expected[bit / 8]) >> bit % 8 & 1)
            return fail(line);
}
#define SAME(object, width, expected) same_bits(__LINE__, &(object), width, expected)
#define HOLDS(test) ((test) ? (void)0 : fail(__LINE__))
#define HAS_TYPE(value, type) _Static_assert(_Generic(value, type: 1, default: 0), #value)
"""


class Integer(NamedTuple):
    width: int
    is_unsigned: bool

    def __str__(self) -> str:
        return f"{'unsigned ' * self.is_unsigned}_BitInt({self.width})"

    def wrap(self, value: int) -> int:
        half = 0 if self.is_unsigned else 1 << self.width - 1
        return (value + half) % (1 << self.width) - half

    def pick(self) -> int:
        """Words near 0 and 2^64 make long carries, and wrong guesses in a division."""
        edges = [0, 1, (1 << 63) - 1, 1 << 63, (1 << 64) - 2, (1 << 64) - 1]
        is_plain = chooser.random() < 0.3
        value = 0
        for _ in range(self.width // 64 + 1):
            value = value << 64 | (chooser.getrandbits(64) if is_plain else chooser.choice(edges))
        if chooser.random() < 0.5:
            value >>= chooser.randrange(self.width)
        return self.wrap(chooser.choice([value, -value]))

    def constant(self, value: int) -> str:
        digits = f"{abs(value)}" if self.width < 900 and value % 3 else f"{abs(value):#x}"
        return f"(({self}){'-' * (value < 0)}({self}){digits}uwb)"

    def check(self, name: str, value: int) -> str:
        data = (value % (1 << self.width)).to_bytes(self.width // 8 + 1, "little")
        text = "".join(f"\\{byte:o}" for byte in data)
        return f'SAME({name}, {self.width}, "{text}");'


def wide_type() -> Integer:
    width = chooser.choice([129, 191, 192, 193, 256, chooser.randint(129, 700)])
    return Integer(chooser.choice([width] * 60 + [4097, 65535]), chooser.random() < 0.5)


def any_type() -> Integer:
    narrow = Integer(chooser.choice([2, 8, 31, 64, 65, 127, 128]), chooser.random() < 0.5)
    return chooser.choice([narrow, wide_type(), wide_type()])


def common_type(a: Integer, b: Integer) -> Integer:
    return max(a, b)


def both_ways(result: Integer, value: int, form: str, *operands: tuple[Integer, int]) -> str:
    constants = [kind.constant(number) for kind, number in operands]
    names = [f"v{i}" for i in range(len(operands))]
    lines = [f"static {chooser.choice(['', 'volatile'])} {kind} {name} = {constant};"
             for (kind, _), name, constant in zip(operands, names, constants)]
    return "\n".join([*lines, f"{result} late = {form.format(*names)};", result.check("late", value),
                      f"static {result} early = {form.format(*constants)};",
                      result.check("early", value)])


def quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)


OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "&": operator.and_,
    "|": operator.or_, "^": operator.xor, "/": quotient, "%": lambda a, b: a - b * quotient(a, b),
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq,
    "!=": operator.ne}


def binary(symbols: str = " ".join(OPERATORS)) -> str:
    left, right = chooser.sample([wide_type(), any_type()], 2)
    a = left.pick()
    b = chooser.choice([right.pick(), right.pick(), right.wrap(a)]) or 1
    kind, symbol = common_type(left, right), chooser.choice(symbols.split())
    value = OPERATORS[symbol](kind.wrap(a), kind.wrap(b))
    return "\n".join([both_ways(kind, value, f"{{}} {symbol} {{}}", (left, a), (right, b)),
                      f"HAS_TYPE(v0 + v1, {kind});"])


def division() -> str:
    return binary("/ %")


def unary() -> str:
    kind, target = chooser.sample([wide_type(), any_type()], 2)
    a, count = chooser.choice([kind.pick()] * 5 + [0]), chooser.randrange(kind.width)
    form, value = chooser.choice([
        ("{}", a), ("-{}", -a), ("~{}", ~a), ("!{}", not a), ("(_Bool){}", bool(a)),
        ("{} << {}", a << count), ("{} >> {}", a >> count), ("{0} ? {0} : 1wb", a or 1)])
    return both_ways(target, kind.wrap(value), form, (kind, a), (Integer(200, False), count))


def bits() -> str:
    kind = wide_type()._replace(is_unsigned=True)
    a = kind.pick()
    form, value = chooser.choice([
        ("clzg({}, -1)", kind.width - a.bit_length() if a else -1), ("popcountg({})", a.bit_count()),
        ("ctzg({}, -1)", (a & -a).bit_length() - 1),
        ("stdc_bit_floor({})", 1 << a.bit_length() >> 1)])
    return both_ways(kind, value, "__builtin_" + form, (kind, a))


def overflow() -> str:
    left, right, target = chooser.sample([wide_type(), any_type(), any_type()], 3)
    a, b = left.pick(), right.pick()
    name, symbol = chooser.choice([("add", "+"), ("sub", "-"), ("mul", "*")])
    exact = OPERATORS[symbol](a, b)
    return f"""{left} a = {left.constant(a)}; {right} b = {right.constant(b)}; {target} result;
        HOLDS(__builtin_{name}_overflow(a, b, &result) == {int(target.wrap(exact) != exact)});
        {target.check("result", exact)}"""


def rounded(value: int, precision: int) -> int:
    unit = 1 << max(abs(value).bit_length() - precision, 0)
    whole, rest = divmod(value, unit)
    return (whole + (2 * rest + whole % 2 > unit)) * unit


def floating() -> str:
    name, suffix, precision, limit = chooser.choice([
        ("_Float16", "f16", 11, 16), ("float", "f", 24, 128), ("double", "", 53, 1024),
        ("long double", "L", LONG_DOUBLE_DIGITS, 16384), ("_Float128", "f128", 113, 16384)])
    kind = wide_type()
    dropped = chooser.randrange(1, max(min(kind.width - 1, limit + 2) - precision, 2))
    tie = (chooser.getrandbits(precision - 1) | 1 << precision - 1) << dropped | 1 << dropped - 1
    a = kind.wrap(chooser.choice([tie, -tie, kind.pick()]) + chooser.randint(-1, 1))
    near = rounded(a, precision)
    is_finite = abs(near).bit_length() <= limit
    expected = f"{near:#x}p0{suffix}" if is_finite else f"{'-' * (a < 0)}__builtin_inf()"
    text = f"""volatile {kind} a = {kind.constant(a)};
        static {name} early = {kind.constant(a)};
        HOLDS(({name})a == {expected});
        HOLDS(early == {expected});"""
    if not is_finite or kind.wrap(near) != near:
        return text
    return f"""{text} {kind} back = *(volatile {name} *)&early; {kind.check("back", near)}
        static {kind} constant = {expected}; {kind.check("constant", near)}"""


def bit_fields() -> str:
    kinds = [any_type() for _ in range(4)]
    fields = [kind._replace(width=chooser.randint(1, kind.width)) for kind in kinds]
    values = [kind.pick() for kind in kinds]
    members = " ".join(f"{kinds[i]} m{i} : {fields[i].width};" for i in range(4))
    constants = ", ".join(kind.constant(value) for kind, value in zip(kinds, values))
    packing = chooser.choice(["", "__attribute__((packed))"])
    lines = [f"{chooser.choice(['', 'static'])} struct {packing} {{ {members} }} s = {{{constants}}};"]
    which, step = chooser.randrange(4), chooser.randint(0, 1)
    values[which] -= step
    lines.append(f"{kinds[which]} given = s.m{which} -= {step}uwb;")
    lines.append(kinds[which].check("given", fields[which].wrap(values[which])))
    for i, kind in enumerate(kinds):
        lines.append(f"{kind} copy{i} = s.m{i}; " + kind.check(f"copy{i}", fields[i].wrap(values[i])))
    return "\n".join(lines)


def switch() -> str:
    kind = wide_type()
    labels = list(dict.fromkeys(kind.pick() for _ in range(5)))
    a = chooser.choice([*labels, kind.pick()])
    cases = " ".join(f"case {kind.constant(label)}: HOLDS({int(label == a)}); break;" for label in labels)
    return f"""volatile {kind} a = {kind.constant(a)};
        switch (a) {{ {cases} default: HOLDS({int(a not in labels)}); }}"""


def main() -> None:
    print(SUPPORT)
    count = 150
    generators: list[Callable[[], str]] = [binary, binary, division, division, unary, unary, bits,
                                           overflow, floating, floating, bit_fields, switch]
    for number in range(count):
        print(f"static void test{number}(void) {{\n{chooser.choice(generators)()}\n}}")
    print("int main(void) {", *(f"test{number}();" for number in range(count)), "return failed; }")


main()
