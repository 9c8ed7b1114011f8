"""Works out each of many expressions in several ways, which must all give the same bits.

The ways are a static initializer, an expression of literals, variables that the optimizer can see
through, volatile variables, and for integers an enumerator and a case label. Operands lie near the
points where rounding changes direction, since rounding twice goes wrong only there.

The generator follows each value exactly, but only so as to avoid undefined behaviour.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from operator import add, and_, eq, ge, gt, le, lt, mul, ne, or_, sub, truediv, xor

from random_program import Program, integer_literal


@dataclass(frozen=True)
class Type:
    name: str
    bits: int  # of an integer, or of a floating type's significand
    is_signed: bool = True
    max_exponent: int = 0  # of a floating type
    suffix: str = ""

    def bounds(self) -> tuple[int, int]:
        low = -(1 << self.bits - 1) if self.is_signed else 0
        return low, low + (1 << self.bits) - 1

    def mixer(self) -> str:
        if not self.max_exponent:
            return "mix_wide"
        return "mix_complex" if self.name.endswith("_Complex") else "mix_real"


BOOL, INT = Type("_Bool", 1, False), Type("int", 32)
WIDE = [Type("long", 64), Type("unsigned long", 64, False), Type("int128", 128),
        Type("uint128", 128, False)]
INTEGERS = [BOOL, Type("signed char", 8), Type("unsigned char", 8, False), Type("short", 16),
            Type("unsigned short", 16, False), INT, Type("unsigned", 32, False), *WIDE, *WIDE]
REALS = [Type("float", 24, True, 127, "f"), Type("double", 53, True, 1023),
         Type("long double", 64, True, 16383, "L"), Type("__float128", 113, True, 16383, "Q")]
RELATIONS = {"<": lt, "<=": le, ">": gt, ">=": ge, "==": eq, "!=": ne}
ARITHMETIC = {"+": add, "-": sub, "*": mul, "/": truediv, "&": and_, "|": or_, "^": xor}


class Undefined(Exception):
    """The expression is undefined, or the generator cannot tell that it is not."""


@dataclass(frozen=True)
class Expression:
    text: str  # with {0}, {1} and so on for its leaves
    type: Type
    value: Fraction | None  # None is an infinity, a NaN, or something that depends on one

    def known(self) -> Fraction:
        if self.value is None:
            raise Undefined
        return self.value


def exponent_of(value: Fraction) -> int:
    estimate = abs(value.numerator).bit_length() - value.denominator.bit_length()
    return estimate - (abs(value) < Fraction(2) ** estimate)


def convert(value: Fraction | None, source: Type, to: Type) -> Fraction | None:
    if value is None:
        if source.max_exponent and not to.max_exponent and to is not BOOL:
            raise Undefined
        return None
    if to is BOOL or value == 0:
        return Fraction(value != 0)
    if to.max_exponent:
        unit = Fraction(2) ** (max(exponent_of(value), 1 - to.max_exponent) - to.bits + 1)
        rounded = round(value / unit) * unit
        return rounded if not rounded or exponent_of(rounded) <= to.max_exponent else None
    low, high = to.bounds()
    if source.max_exponent and not low <= int(value) <= high:
        raise Undefined
    return Fraction((int(value) - low) % (1 << to.bits) + low)


def common_type(*types: Type) -> Type:
    """The usual arithmetic conversions (C17 6.3.1.8)."""
    return max(INT, *types, key=lambda each: (each.max_exponent, each.bits, not each.is_signed))


def complex_of(real: Type) -> Type:
    return replace(real, name=f"{real.name} _Complex")


def integer_result(operator: str, a: int, b: int, of: Type) -> Fraction | None:
    if operator in ("<<", ">>"):
        if not 0 <= b < of.bits or (operator == "<<" and a < 0):
            raise Undefined
        exact = a << b if operator == "<<" else a >> b
    elif operator in ("/", "%"):
        if b == 0 or (a, b) == (of.bounds()[0], -1):
            raise Undefined
        quotient = int(Fraction(a, b))
        exact = quotient if operator == "/" else a - quotient * b
    else:
        exact = ARITHMETIC[operator](a, b)
    wrapped = convert(Fraction(exact), of, of)
    if of.is_signed and wrapped != exact:
        raise Undefined
    return wrapped


def real_result(operator: str, a: Fraction | None, b: Fraction | None, of: Type) -> Fraction | None:
    if a is None or b is None or (operator == "/" and b == 0):
        return None
    return convert(ARITHMETIC[operator](a, b), of, of)


class ConstantExpressions(Program):
    SUPPORT = """
static NOINLINE void agree(int check, long fixed, long folded, long propagated, long computed) {
    report(check, computed);
    require(check, fixed == computed && folded == computed && propagated == computed);
}
"""
    FUNCTIONS = 2
    CHECKS = 10

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.leaves: list[tuple[str, str]] = []  # the type and literal of each
        self.narrower = REALS[0]  # the type whose rounding the current expression aims at

    def significand(self, bits: int) -> int:
        """A number of so many bits, often about halfway between two of the narrower type."""
        value = self.random.getrandbits(bits) | 1 << bits - 1
        dropped = bits - self.narrower.bits
        if dropped > 0 and self.chance(0.7):
            value = (value >> dropped << dropped) + (1 << dropped - 1) + self.random.randint(-1, 1)
        elif self.chance(0.6):
            value = 1 << bits - 1 | 1 << self.random.randrange(bits) | self.random.getrandbits(1)
        elif self.chance(0.5):
            value = (1 << bits) - 1
        return min(value, (1 << bits) - 1)

    def leaf(self, of: Type, literal: str, value: Fraction | None) -> Expression:
        self.leaves.append((of.name, f"(({of.name}){literal})"))
        return Expression(f"{{{len(self.leaves) - 1}}}", of, value)

    def integer(self, of: Type) -> Expression:
        bits = self.random.choice([of.bits, of.bits, of.bits - 1, self.random.randint(1, of.bits)])
        value = self.significand(max(bits, 1)) * (-1 if of.is_signed and self.chance(0.3) else 1)
        if self.chance(0.2):
            value = self.random.choice([*of.bounds(), 0, 1, -1, 2, 10])
        value %= 1 << of.bits
        return self.leaf(of, integer_literal(value), convert(Fraction(value), of, of))

    def real(self, of: Type, exponent: int | None = None) -> Expression:
        sign = self.pick("", "", "-")
        if self.chance(0.06):
            special = self.pick("0.0", "__builtin_inf()", '__builtin_nan("")')
            return self.leaf(of, sign + special, Fraction(0) if special == "0.0" else None)
        if exponent is None:
            edge = self.random.choice([real for real in REALS if real.bits <= of.bits])
            exponent = self.random.choice([
                0, 0, -1, self.random.randint(-70, 130), edge.max_exponent,
                self.random.choice(INTEGERS).bits - self.random.randint(1, 2),
                1 - edge.max_exponent - self.random.randint(0, edge.bits)])
        # A literal with more bits than its type tests how it is read.
        bits = of.bits + self.random.choice([0, 0, 0, 70])
        digits, scale = self.significand(bits), exponent - bits + 1
        literal = f"{digits:#x}p{scale}"
        if -200 < scale < 0 and self.chance(0.3):
            literal = f"{digits * 5 ** -scale}e{scale}"
        value = convert(digits * Fraction(2) ** scale * (-1 if sign else 1), of, of)
        return self.leaf(of, sign + literal + of.suffix, value)

    def operand(self, of: Type, depth: int) -> Expression:
        if depth and self.chance(0.35):
            return self.cast(self.expression(depth - 1), of)
        return self.real(of) if of.max_exponent else self.integer(of)

    @staticmethod
    def cast(operand: Expression, to: Type) -> Expression:
        value = convert(operand.value, operand.type, to)
        return Expression(f"(({to.name}){operand.text})", to, value)

    def any_type(self) -> Type:
        return self.random.choice(REALS if self.chance(0.55) else INTEGERS)

    def binary(self, left: Expression, depth: int) -> Expression:
        other = left.type if self.chance(0.6) else self.any_type()
        of = common_type(left.type, other)
        operator = self.pick(*"+-*/") if of.max_exponent else self.pick(*"+-*/%&|^", "<<", ">>")
        if operator in ("<<", ">>"):
            of = common_type(left.type)
            count = self.random.randrange(of.bits)
            right = self.leaf(INT, str(count), Fraction(count))
        elif other.max_exponent and operator in "+-" and left.value and self.chance(0.6):
            right = self.real(other, exponent_of(left.value) - of.bits)  # about half an ulp
        else:
            right = self.operand(other, depth)
        a, b = self.cast(left, of), self.cast(right, of)
        if of.max_exponent:
            value = real_result(operator, a.value, b.value, of)
        else:
            value = integer_result(operator, int(a.known()), int(b.known()), of)
        return Expression(f"({left.text} {operator} {right.text})", of, value)

    def unary(self, operand: Expression) -> Expression:
        of = common_type(operand.type)
        value = self.cast(operand, of).known()
        if self.chance(0.2):
            return Expression(f"(!{operand.text})", INT, Fraction(not value))
        if of.max_exponent:
            return Expression(f"(-{operand.text})", of, -value)
        if self.chance(0.5):
            return Expression(f"(~{operand.text})", of, convert(-value - 1, of, of))
        return Expression(f"(-{operand.text})", of, integer_result("-", 0, int(value), of))

    def choice(self, left: Expression, depth: int) -> Expression:
        """A comparison or a conditional, often of one value in two types."""
        other = self.any_type()
        right = self.cast(left, other) if self.chance(0.5) else self.operand(other, depth)
        of = common_type(left.type, other)
        a, b = self.cast(left, of).value, self.cast(right, of).value
        if self.chance(0.25):
            value = a if left.known() else b
            return Expression(f"({left.text} ? {left.text} : {right.text})", of, value)
        relation = self.pick(*RELATIONS)
        value = None if a is None or b is None else Fraction(RELATIONS[relation](a, b))
        return Expression(f"({left.text} {relation} {right.text})", INT, value)

    def expression(self, depth: int) -> Expression:
        if self.chance(0.2):
            wider = [each for each in WIDE + REALS if each.bits > self.narrower.bits]
            return self.cast(self.operand(self.random.choice(wider), 0), self.narrower)
        left = self.operand(self.any_type(), depth)
        if self.chance(0.25):
            return self.cast(left, self.any_type())
        if self.chance(0.65):
            return self.binary(left, depth)
        return self.choice(left, depth) if self.chance(0.7) else self.unary(left)

    def complex_leaf(self, parts: list[str] | None = None) -> str:
        real = self.random.choice(REALS[:3])
        parts = parts or [f"{self.significand(real.bits):#x}p-{self.pick('0', '24', '53', '64')}L"
                          for _ in range(2)]
        arguments = ", ".join(f"({real.name}){part}" for part in parts)
        return self.leaf(complex_of(real), f"__builtin_complex({arguments})", None).text

    def complex_expression(self) -> Expression:
        """C does not say how complex products and quotients are rounded, so here they are exact."""
        operator = self.pick(*"++--*/", "==")
        if operator in "*/":
            small = [str(self.random.randint(-99, 99)) for _ in range(4)]
            divisor = self.pick("1 1", "0 2", "4 0", "-2 2").split()
            left = self.complex_leaf(small[:2])
            right = self.complex_leaf(divisor if operator == "/" else small[2:])
        else:
            left = self.pick("", "", "-", "~") + self.complex_leaf()
            integer = self.random.choice(INTEGERS)
            right = self.integer(integer).text if self.chance(0.3) else self.complex_leaf()
        real = self.random.choice(REALS[:3])
        to = complex_of(real) if self.chance(0.7) else real
        return Expression(f"({left} {operator} {right})", to, None)

    def subject(self) -> Expression:
        """An expression, with the type that it is implicitly converted to."""
        while True:
            self.leaves, self.narrower = [], self.random.choice(REALS)
            if self.chance(0.12):
                return self.complex_expression()
            try:
                inner = self.expression(1)
                to = self.any_type() if self.chance(0.3) else inner.type
                return Expression(inner.text, to, convert(inner.value, inner.type, to))
            except Undefined:
                continue

    def check(self) -> str:
        subject, number = self.subject(), self.number()
        t = subject.type.name
        literal = subject.text.format(*(literal for _, literal in self.leaves))
        plain, opaque = (subject.text.replace("{", stem).replace("}", "")
                         for stem in ("plain", "opaque"))
        lines = [f"{name} plain{index} = {value}; static volatile {name} opaque{index} = {value};"
                 for index, (name, value) in enumerate(self.leaves)]
        mixer = subject.type.mixer()
        digests = (f"{mixer}(0, {way})" for way in ("fixed", "folded", "propagated", "computed"))
        lines += [f"static {t} fixed = {literal};",
                  f"{t} folded = {literal}, propagated = {plain}, computed = {opaque};",
                  f"agree({number}, {', '.join(digests)});"]
        # gcc takes no integer constant that comes by way of an infinity.
        if mixer == "mix_wide" and subject.value is not None and self.chance(0.4):
            lines += [f"enum {{ low = (int)({t}){literal} }};",
                      f"switch ((long)computed) {{ case (long)({t}){literal}: "
                      f"require({number}, low == (int)computed); break;",
                      f"default: require({number}, 0); }}"]
        return "\n        ".join(["{", *lines]) + "\n    }"

    def add_function(self) -> str:
        name = self.name("function")
        self.define(f"static void {name}(void)", [self.check() for _ in range(self.CHECKS)])
        return f"{name}();"
