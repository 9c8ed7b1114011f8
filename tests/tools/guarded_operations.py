"""Puts operations that would trap, or raise a floating-point flag, behind guards.

Each function runs with its guards shut and harmful operands, then with them open and harmless
ones. Where the harm is only a flag, it also runs with them open and harmful ones, since the flag
must then be raised. Every result is used, so no compiler may drop an operation that does run.

A few functions turn FENV_ACCESS on, and change the rounding mode and the flags between operations.
"""

from dataclasses import dataclass

from random_program import Program

SUPPORT = r"""
int feclearexcept(int), fetestexcept(int), fesetround(int);
int __sigsetjmp(void *, int) __attribute__((returns_twice));
void siglongjmp(void *, int), (*signal(int, void (*)(int)))(int);
enum { SIGFPE = 8, SIGSEGV = 11, LEFT = 100 };
enum { FE_INEXACT = 0x20, FE_ALL_EXCEPT = 0x3d };
enum { FE_TONEAREST = 0, FE_DOWNWARD = 0x400, FE_UPWARD = 0x800, FE_TOWARDZERO = 0xc00 };
extern int absent __attribute__((weak));
int absent_const(int) __attribute__((weak, const)), absent_pure(int) __attribute__((weak, pure));
int absent_id(void) __attribute__((weak, const)), absent_state(void) __attribute__((weak, pure));
static int table[4] = {3, 1, 4, 1};
static const int read_only[4] = {2, 7, 1, 8};
static long escape[32];
static volatile int ending;
static unsigned long result;
static void leave(int why) { ending = why; siglongjmp(escape, 1); }
static NOINLINE void leave_unless(int stay) { if (!stay) leave(LEFT); }
static NOINLINE void observe(int check, void (*volatile function)(int), int run) {
    signal(SIGFPE, leave);
    signal(SIGSEGV, leave);
    ending = result = 0;
    feclearexcept(FE_ALL_EXCEPT);
    if (!__sigsetjmp(escape, 1))
        function(run);
    /* Whether a conversion to an integer raises "inexact" is unspecified (C17 F.4). */
    int flags = fetestexcept(run ? FE_ALL_EXCEPT & ~FE_INEXACT : FE_ALL_EXCEPT);
    printf("%d: run %d, flags %x, ending %d, %lx\n", check, run, flags, ending, result);
    broken |= ending && ending != LEFT;
}
"""


@dataclass(frozen=True)
class Hazard:
    """An operation on {a} and {b}."""

    operation: str
    type: str  # of the operands
    result: str
    harmful: tuple[str, str]
    harmless: tuple[str, str] = ("7", "2")
    test: str = ""  # true of the harmless operands only, and raising no flag
    only_flags: bool = False  # it is well defined on the harmful operands too
    impossible: bool = False  # no operands are harmless, and the test is always false


# A huge and a tiny value of each type
REALS = {"float": ("0x1p120f", "0x1.8p-120f"), "double": ("0x1p1000", "0x1.8p-1000"),
         "long double": ("0x1p16000L", "0x1.8p-16000L"),
         "__float128": ("0x1p16000Q", "0x1.8p-16000Q")}
INTEGERS = ["int", "long", "unsigned", "unsigned long", "int128", "uint128"]
MINIMA = {"int": "-0x7fffffff - 1", "long": "-0x7fffffffffffffff - 1"}
NAN, INFINITY = '__builtin_nan("")', "__builtin_inf()"

MEMORY_HAZARDS = [
    Hazard("*{a}", "int *", "int", ("0", "0"), ("table", "0"), "{a}"),
    Hazard("({a}[1] + {b}[2])", "int *", "int", ("table", "0"), ("table", "table"), "{b}"),
    Hazard("*(char *){a}", "int *", "int", ("0", "0"), ("table", "0"), "{a} != 0"),
    Hazard("(*{a} = 3)", "int *", "int", ("(int *)read_only", "0"), ("table", "0"), "{a} == table"),
    Hazard("table[{a}]", "long", "int", ("1L << 50", "0"), ("2", "0"), "{a} < 4"),
    Hazard("read_only[{a}]", "long", "int", ("-(1L << 50)", "0"), ("2", "0"), "{a} >= 0"),
    Hazard("table[1L << 50]", "int", "int", ("1", "0"), test="{b} > {a}", impossible=True),
]
WEAK_USES = ["absent", "absent_const({a})", "absent_const(1)", "absent_pure({a})", "absent_id()",
             "absent_id()", "absent_state()"]

# Each adds {value} to {sum} only if {guard} holds.
GUARDS = [
    "if ({guard}) {sum} += {value};",
    "if ({guard}) {sum} += {value}; else {sum} += 1;",
    "{sum} += {guard} ? {value} : 1;",
    "{sum} = !({guard}) ? {sum} : {sum} + {value};",
    "{sum} += ({guard}) && {value} != 0;",
    "{sum} += !({guard}) || {value} == 0;",
    "if (({guard}) && {value} != 1) {sum} += 2;",
    "{{ __typeof__({sum}) term = 1; if ({guard}) term = {value}; {sum} += term; }}",
    "switch (!({guard})) {{ case 0: {sum} += {value}; break; default: {sum} += 2; }}",
    "for (int j = 0; j < (({guard}) ? count : 0); j++) {sum} += {value};",
    "for (int j = 0; j < count; j++) {{ if (!({guard})) break; {sum} += {value}; }}",
    "for (int j = 0; j < count; j++) {{ {sum} += 1; if (!({guard})) continue; {sum} += {value}; }}",
    "{{ int j = 0; while (({guard}) && j++ < count) {sum} += {value}; }}",
    "{{ if (({guard}) && i == 1) {sum} += {value}; {sum} += 1; if ({guard}) {sum} += {value}; }}",
]
# These leave the function instead. What it has summed is lost, so nothing comes before them.
EXITS = [
    "{{ leave_unless(!!({guard})); {sum} += {value}; }}",
    "{{ if (!({guard})) return; {sum} += {value}; }}",
]
LOOPS = [
    "for (int i = 0; i < count; i++) {{ {} }}",
    "for (int i = 0; i < 3; i++) {{ {} }}",
    "{{ int i = 0; do {{ {} }} while (++i < count); }}",
    "for (int k = 0; k < count; k++) for (int i = k; i < count; i++) {{ {} }}",
    "{{ int i = count - 2; {} }}",
]


class GuardedOperations(Program):
    SUPPORT = SUPPORT
    FUNCTIONS = 7

    def division(self) -> Hazard:
        t = self.pick(*INTEGERS)
        operator = self.pick("/", "%")
        if t in MINIMA and self.chance(0.5):
            divisor = self.pick("{b}", "{b}", "-1", "({b} | 1)")
            return Hazard(f"({{a}} {operator} {divisor})", t, t, (MINIMA[t], "-1"), test="{a} > 0")
        return Hazard(f"({self.pick('{a}', '100')} {operator} {{b}})", t, t, ("7", "0"), test="{b}")

    def arithmetic(self) -> Hazard:
        t = self.pick(*REALS)
        huge, tiny = REALS[t]
        suffix = {"float": "f", "double": ""}.get(t, "l")
        choices = [
            ("{a} * {b}", huge, huge), ("{a} * {b}", tiny, tiny), ("{a} * {b}", INFINITY, "0"),
            ("{a} / {b}", "1", "0"), ("{a} / {b}", "0", "0"), ("{a} / {b}", "1", "3"),
            ("{a} - {b}", INFINITY, INFINITY), ("{a} + {b}", huge, "1"), ("{a} * {a}", huge, "0"),
            (f"{{a}} * {huge}", huge, "0"), ("1 / {a}", "0", "0"), ("{a} - {a}", INFINITY, "0"),
            ("{a} * 0", INFINITY, "0"), (f"{{a}} / {huge}", tiny, "0"),
        ]
        if t != "__float128":
            choices.append((f"__builtin_sqrt{suffix}({{a}})", "-1", "0"))
        operation, a, b = self.random.choice(choices)
        return Hazard(f"({operation})", t, t, (a, b), test="{a} == 7", only_flags=True)

    def truncation(self) -> Hazard:
        t = self.pick(*REALS)
        integer = self.pick("short", *INTEGERS)
        harmful = self.pick(NAN, INFINITY, f"-{REALS[t][0]} * 200")
        return Hazard(f"({integer}){{a}}", t, integer, (harmful, "0"), test="{a} == 7")

    def rounding(self) -> Hazard:
        t = self.pick(*REALS)
        if t != "float" and self.chance(0.6):
            narrower = "float" if t == "double" else self.pick("float", "double")
            return Hazard(f"({narrower}){{a}}", t, narrower, (self.pick(*REALS[t]), "0"),
                          test="{a} == 7", only_flags=True)
        source, real = self.pick("long", "unsigned long", "int128"), self.pick("float", "double")
        return Hazard(f"({real}){{a}}", source, real, ("0x7fffffffffffffff", "0"), test="{a} < 9",
                      only_flags=True)

    def comparison(self) -> Hazard:
        t, relation = self.pick(*REALS), self.pick("<", "<=", ">", ">=")
        choices = [(f"({{a}} {relation} {{b}})", "int"), (f"!({{a}} {relation} 1)", "int"),
                   (f"({{a}} {relation} {{b}} ? {{a}} : {{b}})", t),
                   (f"({{a}} {self.pick('==', '!=')} {{b}})", "int"),
                   ("({a} < {b} || {a} > {b})", "int"),
                   (f"({{a}} == {{a}} && {{a}} {relation} {{b}})", "int")]
        if t != "__float128":  # clang's quiet comparisons of it signal
            quiet = self.pick("less", "lessequal", "greater", "greaterequal", "unordered")
            choices += [(f"__builtin_is{quiet}({{a}}, {{b}})", "int"),
                        (f"(__builtin_is{quiet}({{a}}, {{b}}) ? {{a}} : {{b}})", t)]
        operation, result = self.random.choice(choices)
        return Hazard(operation, t, result, (NAN, "1"), test="{a} == {a}", only_flags=True)

    def memory(self) -> Hazard:
        return self.random.choice(MEMORY_HAZARDS)

    def weak_symbol(self) -> Hazard:
        use = self.pick(*WEAK_USES)
        test = f"&{use.partition('(')[0]}{self.pick('', ' != 0')}"
        return Hazard(use, "int", "int", ("1", "0"), test=test, impossible=True)

    def in_function(self, hazard: Hazard) -> str:
        """The operation as a call. "const" and "pure" do not promise that a call is harmless."""
        name, specifiers = self.name("operation"), self.specifiers()
        if " = " not in hazard.operation and self.chance(0.6):
            reads_memory = hazard in MEMORY_HAZARDS or hazard.operation in WEAK_USES
            specifiers += f" __attribute__(({'pure' if reads_memory else 'const'}))"
        self.define(f"{specifiers} {hazard.result} {name}({hazard.type} a, {hazard.type} b)",
                    [f"return {hazard.operation.format(a='a', b='b')};"])
        return f"{name}({{a}}, {{b}})"

    def guarded(self, hazard: Hazard, index: int, shapes: list[str]) -> tuple[list[str], str]:
        """The declarations of the operands and the sum, and the guarded statement."""
        names = {"a": f"a{index}", "b": f"b{index}"}
        last = hazard.harmful if hazard.only_flags else hazard.harmless
        declarations = [
            f"static {hazard.type} volatile {name}_in[] = {{{', '.join(values)}}}; "
            f"{hazard.type} {name} = {name}_in[run];"
            for name, *values in zip(names.values(), hazard.harmful, hazard.harmless, last)]
        # Integers are summed unsigned, so that they cannot overflow.
        total = hazard.result if hazard.result in REALS else "unsigned long"
        declarations.append(f"{total} sum{index} = 0;")
        guard = self.pick(hazard.test, "run", "i >= first", "run & i + 1 || run > 1")
        operation = self.in_function(hazard) if self.chance(0.25) else hazard.operation
        return declarations, self.pick(*shapes).format(
            guard=(hazard.test if hazard.impossible else guard).format(**names), sum=f"sum{index}",
            value=operation.format(**names))

    def with_environment(self) -> list[str]:
        """A body whose operation may be neither folded, merged with its twin, moved nor dropped."""
        hazard = self.arithmetic() if self.chance(0.7) else self.rounding()
        a, b = (value + self.pick("", " * yes") for value in hazard.harmful)
        operation = hazard.operation.format(a="a", b="b")
        steps = [f"x = {operation}; digest = mix_real(digest, x);",
                 f"x = {operation}; fesetround(FE_TONEAREST); digest = mix_real(digest, x);",
                 f"feclearexcept(FE_ALL_EXCEPT); x = {operation}; "
                 "digest = mix(digest, fetestexcept(FE_ALL_EXCEPT));"]
        modes = self.random.sample(["FE_DOWNWARD", "FE_UPWARD", "FE_TOWARDZERO"], 2)
        body = " ".join(f"fesetround({mode}); {self.pick(*steps)}" for mode in modes)
        return ["#pragma STDC FENV_ACCESS ON",
                f"{hazard.type} a = {a}, b = {b}; {hazard.result} x;",
                "int count = 3 + no; unsigned long digest = 0;", self.pick(*LOOPS).format(body),
                "fesetround(FE_TONEAREST); feclearexcept(FE_ALL_EXCEPT); result = digest;"]

    def with_guards(self) -> list[str]:
        kinds = [self.division, self.arithmetic, self.arithmetic, self.truncation, self.rounding,
                 self.comparison, self.memory, self.weak_symbol]
        exits = self.chance(0.15)
        hazards = [kind() for kind in self.random.sample(kinds, 1 if exits else 2)]
        lines, statements, digest = ["int count = 3 + no, first = run ? 1 : 100 + no;"], [], "0"
        for index, hazard in enumerate(hazards):
            declarations, statement = self.guarded(hazard, index, EXITS if exits else GUARDS)
            lines += declarations
            statements.append(statement)
            digest = f"{'mix_real' if hazard.result in REALS else 'mix'}({digest}, sum{index})"
        return [*lines, self.pick(*LOOPS).format(" ".join(statements)), f"result = {digest};"]

    def add_function(self) -> str:
        name = self.name("function")
        body = self.with_environment() if self.chance(0.1) else self.with_guards()
        self.define(f"static void {name}(int run)", body)
        return f"for (int run = 0; run < 3; run++) observe({self.number()}, {name}, run);"
