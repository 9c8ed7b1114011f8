"""Small integer functions in the shapes that one machine instruction can cover.

They hold bit-fields, extensions, carries, overflows and chains of comparisons, with constants and
operands at the edges of what an instruction can hold; and loops that step through neighbouring
words. All arithmetic wraps or is defined.
"""

from random_program import Program

SUPPORT = r"""
typedef unsigned char u8; typedef unsigned short u16;
typedef unsigned u32; typedef unsigned long u64;
typedef signed char s8; typedef short s16; typedef int s32; typedef long s64;
static const u64 edges[] = {
    0, 1, 2, 31, 255, 4096, 0x8000, 0x7fffffff, 0x80000000, 0xffffffff, 0x123456789abcdef1,
    0xfedcba98f6543210, 0x7fffffffffffffff, 0x8000000000000000, -4097, -2, -1};
enum { EDGES = sizeof edges / sizeof *edges };
static struct { u32 words[8]; u64 longs[8]; u8 gap[40000]; u32 far[8]; u64 farther[8]; } memory;
typedef u64 Function(u64, u64, u64, typeof(memory) *);
static NOINLINE void try(int check, Function *volatile function) {
    u64 digest = 0;
    for (int i = 0; i < 8; i++)
        memory.words[i] = memory.far[7 - i] = memory.longs[i] = memory.farther[7 - i] =
            edges[2 * i];
    for (int i = 0; i < EDGES * EDGES; i++)
        digest = mix(digest, function(edges[i / EDGES], edges[i % EDGES], edges[i * 7 / 3 % EDGES],
                                      &memory));
    for (int i = 0; i < 8; i++)
        digest = mix(mix(digest, memory.words[i] ^ memory.farther[i]),
                     memory.longs[i] ^ memory.far[i]);
    report(check, digest);
}
"""

SIZES = (8, 16, 32, 64)
RELATIONS = ("==", "!=", "<", "<=", ">", ">=")
ARRAYS = {32: ("words", "far"), 64: ("longs", "farther")}


class InstructionPatterns(Program):
    SUPPORT = SUPPORT
    FUNCTIONS = 40

    def run_of_ones(self, bits: int) -> tuple[int, int]:
        """A mask, and its lowest bit."""
        lowest = self.random.choice([0, self.random.randrange(bits)])
        length = self.random.choice([bits - lowest, self.random.randint(1, bits - lowest)])
        return (1 << length) - 1 << lowest, lowest

    def constant(self, bits: int) -> str:
        edge = self.random.choice([0, 1, 3, 24, 31, 255, 4096, 0xfff000, 1 << 24, 1 << 31, 1 << 32])
        number = self.random.choice([edge + self.random.randint(-1, 1), -edge, -edge - 1,
                                     self.run_of_ones(bits)[0], self.random.getrandbits(bits)])
        return f"(u{bits}){number % (1 << bits):#x}u"

    def place(self, bits: int) -> str:
        index = self.pick(*"012345", "(u32)a % 8", "(s32)(b & 7)")
        return f"{self.pick('m->', 'memory.')}{self.pick(*ARRAYS[bits])}[{index}]"

    def test(self, depth: int) -> str:
        bits = self.random.choice(SIZES[2:])
        if depth and self.chance(0.4):
            joint = self.pick("&&", "||", "&", "|")
            return f"({self.pick('', '!')}{self.test(depth - 1)} {joint} {self.test(depth - 1)})"
        cast = f"({self.pick('u', 's')}{bits})"
        right = self.pick(self.value(bits, 0), self.constant(bits), "0")
        return f"({cast}{self.value(bits, depth // 2)} {self.pick(*RELATIONS)} {cast}{right})"

    def value(self, bits: int, depth: int) -> str:
        """An expression of the unsigned type with so many bits."""
        word = f"u{bits}"
        if not depth:
            return self.pick(*(f"({word}){name}" for name in "abc"), self.place(bits))
        a, b = (self.value(bits, self.random.randrange(depth)) for _ in range(2))
        other = self.value(self.random.choice(SIZES[2:]), depth - 1)
        count = self.random.randint(1, bits - 1)
        mask, lowest = self.run_of_ones(bits)
        half = f"({word})({self.pick('u', 's')}32)"
        shapes = [
            f"{a} {self.pick(*'+-*&|^')} {self.pick(b, self.constant(bits), f'~{b}')}",
            f"{a} {self.pick('<<', '>>')} {self.pick(str(count), f'({b} & {bits - 1})')}",
            f"(s{bits}){a} >> {count}",
            f"({self.pick('u', 's')}{self.random.choice(SIZES)}){other}",
            f"{a} & {mask:#x}u",
            f"{a} << {lowest} & {mask:#x}u",
            f"({a} & ~({word}){mask:#x}u) | ({b} & {mask >> lowest:#x}u) << {lowest}",
            f"{a} << {count} | {b} >> {bits - count}",
            f"{a} {self.pick(*'+-')} {half}{b} * {half}{self.pick(other, self.constant(32))}",
            f"{a} {self.pick(*'+-')} {b} {self.pick(*'+-')} {self.test(depth - 1)}",
            f"{self.pick('', '-')}{self.test(depth)}",
            f"{self.test(depth - 1)} ? {a} : "
            f"{self.pick(b, f'{b} + 1', f'~{b}', f'-{b}', '0', '1')}",
            f"__builtin_bswap16({a})",
        ]
        return f"({word})({self.pick(*shapes)})"

    def statement(self) -> str:
        bits = self.random.choice(SIZES[2:])
        word = f"u{bits}"
        a, b, c = (self.value(bits, self.random.randrange(4)) for _ in range(3))
        kind = self.pick("u", "s") + str(self.random.choice([bits, bits, *SIZES]))
        other = self.pick(kind, kind, f"s{bits}", word)
        sign = self.pick(*"+-&")
        flag = self.pick("r < x", "r < y", "x > r", "x < y", "x <= r", "r == 0", f"(s{bits})r < 0")
        use = self.pick("c += FLAG;", "c = c - a - (FLAG);", "c = c + b + (FLAG);",
                        "c = FLAG ? a : b;", "if (FLAG) return mix(c, r);")
        step = self.pick("*p++", "*++p", "*p--", "*--p", "p[1] + *p")
        return self.pick(
            *(f"{name} = {a};" for name in "abc"),
            f"{self.place(bits)} = {a}; {self.place(bits)} = {b};",
            f"if {self.test(2)} return mix({a}, {self.number()});",
            f"if {self.test(1)} b = mix(a, {b}); else c = {c};",
            f"{{ {word} x = {a}, y = {b}, r = x {sign} y; {use.replace('FLAG', flag)} a ^= r; }}",
            f"{{ {kind} r; int over = __builtin_{self.pick('add', 'sub', 'mul')}_overflow("
            f"({kind}){a}, ({other}){b}, &r); {use.replace('FLAG', 'over')} a ^= r; }}",
            f"{{ {word} *p = m->{self.pick(*ARRAYS[bits])} + 4; "
            f"for (u32 n = b & 3; n; n--) {{ {word} x = {step}; c += x ^ {a}; }} *p = c; }}")

    def add_function(self) -> str:
        name = self.name("pattern")
        statements = [self.statement() for _ in range(self.random.randint(1, 5))]
        self.define(f"static u64 {name}(u64 a, u64 b, u64 c, typeof(memory) *m)",
                    [*statements, "return a + 3 * b + 7 * c;"])
        return f"try({self.number()}, {name});"
