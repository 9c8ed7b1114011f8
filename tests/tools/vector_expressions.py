"""Computes with GNU C's vectors, of each element type and of one to 128 lanes.

Some functions have only constants to work on, and the others get their operands at run time. No
signed lane overflows, and every floating product is exact, so fusing it with a sum changes nothing.
"""

from collections.abc import Callable
from dataclasses import dataclass

from random_program import Program, integer_literal


@dataclass(frozen=True)
class Element:
    name: str
    spelling: str
    size: int

    @property
    def is_floating(self) -> bool:
        return self.name[0] == "f"

    @property
    def is_signed(self) -> bool:
        return self.name[0] == "s"


SIGNED = {size: Element(f"s{8 * size}", spelling, size) for size, spelling in
          {1: "signed char", 2: "short", 4: "int", 8: "long", 16: "__int128"}.items()}
UNSIGNED = {size: Element(f"u{8 * size}", "unsigned " + each.spelling.removeprefix("signed "), size)
            for size, each in SIGNED.items()}
FLOATS = [Element("f32", "float", 4), Element("f64", "double", 8), Element("f128", "__float128", 16)]
ELEMENTS = [*SIGNED.values(), *UNSIGNED.values(), *FLOATS]
LENGTHS = [1, 2, 4, 8, 16, 32, 64, 128]
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


@dataclass(frozen=True)
class Vector:
    element: Element
    length: int

    def __str__(self) -> str:
        return f"{self.element.name}x{self.length}"

    @property
    def size(self) -> int:
        return self.element.size * self.length

    @property
    def bits(self) -> int:
        return 8 * self.element.size

    @property
    def unsigned(self) -> "Vector":
        return Vector(UNSIGNED[self.element.size], self.length)

    @property
    def signed(self) -> "Vector":
        return Vector(SIGNED[self.element.size], self.length)


VECTORS = [Vector(element, length) for element in ELEMENTS for length in LENGTHS
           if element.size * length <= 512]
TYPEDEFS = "".join(f"typedef {each.element.spelling} {each.element.name};\n"
                   for each in VECTORS if each.length == 1) + "".join(
    f"typedef {each.element.name} {each} __attribute__((vector_size({each.size})));\n"
    for each in VECTORS)


class VectorExpressions(Program):
    SUPPORT = TYPEDEFS + r"""
#define LANES(v) (sizeof(v) / sizeof (v)[0])
#define DIGEST(mixer, v) ({ \
    __typeof__(v) all = v; \
    unsigned long digest = 0; \
    for (unsigned i = 0; i < LANES(all); i++) \
        digest = mixer(digest, all[i]); \
    digest; })
#ifdef __clang__
#define SHUFFLE2(a, b, m) ({ \
    __typeof__(a) first = a, second = b, out; \
    __typeof__(m) mask = m; \
    for (unsigned i = 0, n = LANES(out); i < n; i++) \
        out[i] = (mask[i] & n ? second : first)[(int)(mask[i] & (n - 1))]; \
    out; })
#define SHUFFLE1(a, m) SHUFFLE2(a, a, m)
#define STEP(v, op) (v op##= 1)
#else
#define SHUFFLE2 __builtin_shuffle
#define SHUFFLE1 __builtin_shuffle
#define STEP(v, op) op##op v
#endif
"""
    FUNCTIONS = 6

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.is_constant = False
        self.variables: dict[Vector, list[str]] = {}

    def any_vector(self, suits: Callable[[Vector], bool]) -> Vector:
        """Favours what fits a register."""
        choices = [each for each in VECTORS if suits(each)]
        weights = [(8 if 16 <= each.size <= 64 else 3 if each.size == 8 else 1)
                   * (1 if each.element.size == 16 else 6) for each in choices]
        return self.random.choices(choices, weights)[0]

    # ---- Leaves ----

    def constant(self, element: Element) -> str:
        if element.is_floating:
            return f"({element.name}){self.random.randint(1, 400) / 4 * self.random.choice([1, -1])}"
        top = 1 << 8 * element.size
        value = self.random.choice([self.random.randrange(top)] * 5 + [
            self.random.randrange(9), top - 1, top // 2, top // 2 - 1])
        return f"({element.name}){integer_literal(value)}"

    def hidden(self, of: str, initializer: str) -> str:
        """An object whose value no compiler may know."""
        name = self.name("hidden")
        self.definitions.append(f"{self.pick('', 'static volatile ')}{of} {name} = {initializer};")
        return name

    def scalar(self, element: Element) -> str:
        value = self.constant(element)
        return value if self.is_constant or self.chance(0.4) else self.hidden(element.name, value)

    def listed(self, of: Vector, lanes: list[str]) -> str:
        braces = "{" + ", ".join(lanes) + "}"
        if self.is_constant or self.chance(0.25):
            return f"(({of}){braces})"
        if self.chance(0.8):
            return f"(({of}){self.hidden(str(of), braces)})"
        packed = f"struct __attribute__((packed)) {{ char odd; {of} vector; }}"
        return f"(({of}){self.hidden(packed, f'{{0, {braces}}}')}.vector)"

    def leaf(self, of: Vector) -> str:
        """A floating one has small lanes, and none that is zero."""
        if self.chance(0.15) and of.length <= 16:
            lanes = [self.scalar(of.element) for _ in range(of.length)]
            if not of.element.is_floating:
                lanes = lanes[:self.random.randint(1, of.length)]
            return f"(({of}){{{', '.join(lanes)}}})"
        return self.listed(of, [self.constant(of.element) for _ in range(of.length)])

    # ---- Operators ----

    def operand(self, of: Vector, depth: int) -> str:
        return self.scalar(of.element) if self.chance(0.25) else self.expression(of, depth)

    def shift_count(self, of: Vector, depth: int) -> str:
        count = str(self.random.randrange(of.bits))
        if self.chance(0.5):
            return count if self.is_constant or self.chance(0.6) else self.hidden("int", count)
        if self.chance(0.3):
            return self.listed(of, [str(self.random.randrange(of.bits)) for _ in range(of.length)])
        return f"({self.expression(of, depth)} & {of.bits - 1})"

    def divisor(self, of: Vector, depth: int) -> str:
        """Never 0 or -1."""
        if self.chance(0.5):
            top = 1 << self.random.randrange(1, min(of.bits, 64) - of.element.is_signed)
            value = self.random.choice([1, -2, -5, top, top, *[top + self.random.randrange(top)] * 4])
            return f"({of.element.name}){value:#x}"
        return f"(({self.expression(of, depth)} | 2) & ({of.element.name})~1)"

    def integer_operation(self, of: Vector, depth: int) -> str:
        operator = self.pick("+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>", "~", "negate")
        inner = of.unsigned if operator in ("+", "-", "*", "<<", "negate") else of
        left = self.expression(inner, depth)
        if operator in ("~", "negate"):
            return f"({of}){'~' if operator == '~' else '-'}{left}"
        if operator in ("/", "%"):
            right = self.divisor(inner, depth)
        elif operator in ("<<", ">>"):
            right = self.shift_count(inner, depth)
        else:
            right = self.operand(inner, depth)
            left, right = (right, left) if self.chance(0.3) else (left, right)
        return f"({of})({left} {operator} {right})"

    def floating_operation(self, of: Vector, depth: int) -> str:
        operator = self.pick("+", "-", "*", "/", "negate")
        if operator == "negate":
            return f"-{self.expression(of, depth)}"
        left = self.leaf(of) if operator == "*" else self.expression(of, depth)
        if operator in "+-":
            return f"{self.operand(of, depth)} {operator} {left}"
        return f"{left} {operator} {self.scalar(of.element) if self.chance(0.3) else self.leaf(of)}"

    def comparison(self, of: Vector, depth: int) -> str:
        # clang cannot compare vectors of __float128.
        compared = self.any_vector(
            lambda each: each.unsigned == of.unsigned and each.element.name != "f128")
        left, right = self.expression(compared, depth), self.operand(compared, depth)
        if self.chance(0.5):  # so that some lanes are equal, or unordered
            lanes = [self.constant(compared.element) for _ in range(2)]
            lanes += ["__builtin_nanf(\"\")", "0.0f", "-0.0f"] * compared.element.is_floating
            left, right = (self.listed(compared, self.random.choices(lanes, k=of.length))
                           for _ in range(2))
        return f"({of})({left} {self.pick(*COMPARISONS)} {right})"

    def cast(self, of: Vector, depth: int) -> str:
        source = self.any_vector(lambda each: each.size == of.size)
        value = self.leaf(source) if source.element.is_floating else self.expression(source, depth)
        through = f"({UNSIGNED[of.size].name})" if of.size <= 16 and self.chance(0.3) else ""
        return f"({of}){through}{value}"

    def conversion(self, of: Vector, depth: int) -> str:
        source = self.any_vector(lambda each: each.length == of.length)
        if not source.element.is_floating or of.element.is_floating:
            value = self.expression(source, depth)
        elif of.element.size < 16 and self.chance(0.6):  # most of the integer's range
            value = f"__builtin_convertvector({self.expression(of, depth)}, {source}) * 0.75f"
        else:
            value = self.leaf(source) + ("" if of.element.is_signed else " + 100")
        return f"__builtin_convertvector({value}, {of})"

    # ---- Shuffles ----

    def pattern(self, length: int, choices: int) -> list[int]:
        """The orders that processors have instructions for, and any others."""
        half, step = choices // 2, self.random.randrange(choices)
        group = min(length, self.random.choice([2, 4, 8, 16, length]))
        within = [self.random.randrange(group) for _ in range(group)]
        sides = [self.random.choice([0, half]) for _ in range(length)]
        shapes: list[Callable[[int], int]] = [
            lambda i: i + step,  # a rotation, or one part
            lambda i: i,
            lambda i: step,
            lambda i: length - 1 - i,
            lambda i: i ^ step,
            lambda i: 2 * i + step % 2,
            lambda i: i // 2,
            lambda i: i - i % group + i % group // 2 + step % 2 * (group // 2) + i % 2 * half,
            lambda i: i - i % group + (i + step) % group,
            lambda i: i - i % group + (i + step % group) % group
            + (i % group + step % group >= group) * half,
            lambda i: i - i % group + within[i % group],
            lambda i: i - i % group + within[i % group] + (i % group >= group // 2) * half,
            lambda i: i % group + within[i // group % group] * group,
            lambda i: i + sides[i],  # a blend
            lambda i: step if i == within[0] else i,
            lambda i: self.random.randrange(choices),
            lambda i: self.random.randrange(choices),
        ]
        shape = self.random.choice(shapes)
        return [shape(i) % choices for i in range(length)]

    def shuffle(self, of: Vector, depth: int) -> str:
        count = self.random.randint(1, 2)
        sources = [self.expression(of, depth), self.second_source(of, depth)][:count]
        kind = self.random.choice([of.signed, of.unsigned])
        if self.chance(0.3):
            mask = self.leaf(kind)
        else:
            mask = self.listed(kind, [f"({kind.element.name}){index}"
                                      for index in self.pattern(of.length, count * of.length)])
        return f"SHUFFLE{count}({', '.join(sources)}, {mask})"

    def second_source(self, of: Vector, depth: int) -> str:
        return f"(({of}){{0}})" if self.chance(0.15) else self.expression(of, depth)

    def shufflevector(self, of: Vector, depth: int) -> str:
        source = of if self.chance(0.6) else self.any_vector(lambda each: each.element == of.element)
        indexes = self.pattern(of.length, self.random.randint(1, 2) * source.length)
        return (f"__builtin_shufflevector({self.expression(source, depth)}, "
                f"{self.second_source(source, depth)}, {', '.join(map(str, indexes))})")

    # ---- Expressions and statements ----

    def call(self, of: Vector, depth: int) -> str:
        name = self.name("second")
        self.define(f"{self.specifiers()} {of} {name}({of} a, {of} b)", ["return b;"])
        return f"{name}({self.leaf(of)}, {self.expression(of, depth)})"

    def choice(self, of: Vector, depth: int) -> str:
        return f"{self.pick('yes', 'no')} ? {self.expression(of, depth)} : {self.leaf(of)}"

    def expression(self, of: Vector, depth: int) -> str:
        if depth == 0 or self.chance(0.1):
            known = self.variables.get(of)
            return self.random.choice(known) if known and self.chance(0.6) else self.leaf(of)
        makers = [self.conversion, self.shuffle, self.shufflevector] * 2
        if of.element.is_floating:
            makers += [self.floating_operation] * 5
        else:
            makers += [self.integer_operation] * 8 + [self.comparison] * 2 + [self.cast]
        makers += [] if self.is_constant else [self.call, self.choice]
        return f"({self.random.choice(makers)(of, depth - 1)})"

    def index(self, of: Vector) -> str:
        lane = self.random.randrange(of.length)
        return str(lane) if self.is_constant or self.chance(0.8) else f"{lane} * yes"

    def update(self, name: str, of: Vector) -> str:
        if self.chance(0.4):
            return f"{name}[{self.index(of)}] = {self.expression(of, 1)}[{self.index(of)}];"
        if of.element.is_signed:
            return f"{name} {self.pick('&', '|', '^')}= {self.operand(of, 1)};"
        if self.chance(0.25):
            return f"STEP({name}, {self.pick('+', '-')});"
        operators = "+-" if of.element.is_floating else "+-*&|^"
        return f"{name} {self.pick(*operators)}= {self.operand(of, 1)};"

    def add_function(self) -> str:
        self.is_constant, self.variables = self.chance(0.2), {}
        main, lines = self.any_vector(lambda each: True), []
        for _ in range(5):
            other = self.any_vector(lambda each: each.length == main.length)
            of = main if self.chance(0.7) else other
            name = f"v{self.number()}"
            lines.append(f"{of} {name} = {self.expression(of, self.random.randint(1, 2))};")
            if self.chance(0.3):
                repeat = "for (int i = 0; i < 2 + yes; i++) " * self.chance(0.3)
                lines.append(repeat + self.update(name, of))
            mixer = "mix_real" if of.element.is_floating else "mix_wide"
            lines.append(f"report({self.count}, DIGEST({mixer}, {name}));")
            self.variables.setdefault(of, []).append(name)
        function = self.name("function")
        self.define(f"static NOINLINE void {function}(void)", lines)
        return f"{function}();"
