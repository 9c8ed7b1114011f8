"""C files as large as code generators make them, each large in one way only.

Each function here writes a program of size n that exits with 0 if it was compiled right.
"""

from collections.abc import Callable

Shape = Callable[[int], str]

CALLED = "int g(int x) { return x & 3; }\nint (*volatile p)(int) = g;"


def each(n: int, line: Callable[[int], str]) -> str:
    return "".join(f"{line(i)}\n" for i in range(n))


def noise(i: int) -> int:
    return (i * 2654435761 >> 7) % 251


def checking(text: str, condition: str) -> str:
    return f"{text}\nint main(void) {{ return !({condition}); }}\n"


def function(body: str, argument: int, result: int, before: str = "") -> str:
    return checking(f"{before}\nint f(int x) {{\n{body}}}", f"f({argument}) == {result}")


def array(n: int) -> str:
    return checking(f"const int a[] = {{{each(n, lambda i: f'{noise(i)},')}}};",
                    f"sizeof a == 4 * {n} && a[{n - 1}] == {noise(n - 1)}")


def sparse_array(n: int) -> str:
    return checking(f"char a[{n}] = {{1, [{n - 1}] = 3}};", f"a[0] + a[{n // 2}] + a[{n - 1}] == 4")


def string(n: int) -> str:
    return checking(f'const char s[] = "{"ab" * (n // 2)}";', f"s[{n - 1}] == 'b'")


def joined_strings(n: int) -> str:
    piece = f'"{"ab" * 40}"'
    return checking(f"const char s[] = {each(n // 80, lambda _: piece)};", f"sizeof s == {n + 1}")


def doubling_macro(n: int) -> str:
    levels = n.bit_length() - 1
    macros = each(levels, lambda i: f"#define A{i + 1} A{i} A{i}")
    return checking(f"#define A0 1,\n{macros}char a[] = {{A{levels}}};", f"sizeof a == 1L << {levels}")


def macros(n: int) -> str:
    return checking(each(n, lambda i: f"#define M{i}(x) (x + {i})"), f"M{n - 1}(1) == {n}")


def functions(n: int) -> str:
    return checking(each(n, lambda i: f"int f{i}(int x) {{ return x + {i}; }}"), f"f{n - 1}(1) == {n}")


def call_chain(n: int) -> str:
    links = each(n, lambda i: f"static int f{i + 1}(int x) {{ return f{i}(x) + 1; }}")
    return function(f"return f{n}(x);", 1, n + 1, f"static int f0(int x) {{ return x; }}\n{links}")


def named_strings(n: int) -> str:
    return checking(each(n, lambda i: f'const char *s{i} = "{i}";'), "*s7 == '7'")


def members(n: int) -> str:
    return function(f"{each(n, lambda i: f's.m{i} = x;')} return s.m7;", 3, 3,
                    f"struct {{ {each(n, lambda i: f'int m{i};')} }} s;")


def enumerators(n: int) -> str:
    return checking(f"enum {{ {each(n, lambda i: f'E{i},')} }} e;", f"E{n - 1} == {n - 1}")


def switch(n: int) -> str:
    cases = each(n, lambda i: f"case {i}: return {noise(i)};")
    return function(f"switch (x) {{ {cases} }} return -1;", n - 1, noise(n - 1))


def stacked_labels(n: int) -> str:
    return function(f"switch (x) {{ {each(n, lambda i: f'case {2 * i}:')} return 1; }} return 0;", 2, 1)


def else_if(n: int) -> str:
    arms = each(n, lambda i: f"if (x == {i}) r = {noise(i)}; else")
    return function(f"int r; {arms} r = -1; return r;", n - 1, noise(n - 1))


def loops(n: int) -> str:
    return function(f"{each(n, lambda _: 'for (int i = 0; i < x; i++) v[i]++;')} return v[1];", 2, n,
                    "int v[2];")


def gotos(n: int) -> str:
    steps = each(n, lambda i: f"l{i}: if (++s == x) return {i}; if (v) goto l{i * 7919 % n};")
    return function(f"int s = 0; {steps} return -1;", n, n - 1, "volatile int v;")


def long_sum(n: int) -> str:
    return function(f"return {each(n, lambda i: f'v[{i % 64}] +')} x;", 0, (n + 63) // 64,
                    "int v[64] = {1};")


def long_condition(n: int) -> str:
    return function(f"return {each(n, lambda i: f'v[{i}] != x &&')} 1;", 1, 1, f"int v[{n}];")


def statements(n: int) -> str:
    values = [0] * 64
    for i in range(n):
        values[i % 64] = (values[(i * 7 + 3) % 64] * 3 + i) % 2**32
    body = each(n, lambda i: f"v[{i % 64}] = v[{(i * 7 + 3) % 64}] * 3 + {i};")
    return function(f"{body} return v[x] / 2;", 5, values[5] // 2, "unsigned v[64];")


def live_locals(n: int) -> str:
    body = each(n, lambda i: f"int l{i} = p({i});") + each(n, lambda i: f"x += l{i};")
    return function(f"{body} return x;", 0, sum(i & 3 for i in range(n)), CALLED)


def live_to_one_exit(n: int) -> str:
    """Each step may fail and go to one label, which undoes the steps that came before."""
    body = (each(n, lambda i: f"int l{i} = 0;") +
            each(n, lambda i: f"if (!(l{i} = p({4 * i} + (x != {i})))) goto fail;") +
            "return 0; fail: x = 0;" + each(n, lambda i: f"if (l{i}) x += p(l{i});"))
    return function(f"{body} return x;", n - 1, n - 1, CALLED)


def live_across_branches(n: int) -> str:
    body = (each(n, lambda i: f"int l{i} = p({i}); if (l{i} > 3) return p(x);") +
            each(n, lambda i: f"x += l{i};"))
    return function(f"{body} return x;", 0, sum(i & 3 for i in range(n)), CALLED)


def live_around_loop(n: int) -> str:
    body = (each(n, lambda i: f"int l{i} = 0;") + "for (int i = 0; i < x; i++) {" +
            each(n, lambda i: f"if (p({i})) l{i}++;") + "}" + each(n, lambda i: f"x += l{i};"))
    return function(f"{body} return x;", 2, 2 + 2 * sum(i & 3 > 0 for i in range(n)), CALLED)


def live_pairs(n: int) -> str:
    """Small structs that calls pass, which only the back end puts in registers."""
    callees = ("typedef struct { long a, b; } P;\n"
               "__attribute__((noipa)) P pair(int i) { return (P){i, i & 3}; }\n"
               "__attribute__((noipa)) int second(P pair) { return pair.b; }\n")
    body = (each(n, lambda i: f"P l{i} = pair({i}); if (l{i}.a < 0) return p(x);") +
            each(n, lambda i: f"if (l{i}.a) x += second(l{i});"))
    return function(f"{body} return x;", 0, sum(i & 3 for i in range(n)), CALLED + callees)


def aligned_locals(n: int) -> str:
    """The back end works out each address on entry, and it lives until its use."""
    callee = "__attribute__((noipa)) int low(int *at) { return *at & 3; }"
    body = each(n, lambda i: f"_Alignas(32) int l{i} = {i}; if (low(&l{i})) x += low(&l{i});")
    return function(f"{body} return x;", 0, sum(i & 3 for i in range(n)), callee)


def falling_cases(n: int) -> str:
    """Each case gets a copy of the return, and the return gets the notes of them all."""
    body = each(n, lambda i: f"case {i}: x = {i};")
    return function(f"switch (x) {{\n{body}}} return x;", n // 2, n - 1)


def setjmps(n: int) -> str:
    body = each(n, lambda i: f"int v{i} = 1; v{i} = p(x); if (setjmp(place)) return 0;")
    return function(f"{body} return x;", 3, 3, f"#include <setjmp.h>\njmp_buf place;\n{CALLED}")


def derived_values(n: int) -> str:
    """A debugger computes each variable from x, which enters and leaves a register at each call."""
    body = each(n, lambda i: f"int v{i} = x + {i};") + each(n, lambda _: "p(x);")
    return function(f"x = p(x);\n{body} return x;", 7, 3, CALLED)


def call_tree(n: int, heading: str, leaf: str, step: str) -> str:
    """Functions that each call the one before twice. Only the fourth of them is run."""
    levels = each(n, lambda i: f"{heading.format(i + 1)} {{ {step.format(i)} }}")
    return checking(f"typedef struct {{ int a, b; }} P;\n{heading.format(0)} {{ {leaf} }}\n{levels}"
                    f"P top(P x) {{ return f{n}(x); }}", "f3((P){1, 2}).b == 2")


def tree_of_blank_asm(n: int) -> str:
    return call_tree(n, "P f{}(P x)", '__asm__ volatile(""); return x;', "f{0}(x); f{0}(x); return x;")


def tree_of_dead_slots(n: int) -> str:
    return call_tree(n, "static inline P f{}(P x)", "return x;", "return f{0}(f{0}(x));")


def tree_of_endless_loops(n: int) -> str:
    return call_tree(n, "static inline P f{}(P x)", "if (x.b > 2) for (;;); return x;",
                     "return f{0}(f{0}(x));")


def parentheses(n: int) -> str:
    return function(f"return {'(' * n}x{')' * n};", 3, 3)


def blocks(n: int) -> str:
    return function(f"{'{' * n} x++; {'}' * n} return x;", 3, 4)


def include_loop(_: int) -> str:
    return "#include __FILE__\n"


ACCEPTED: dict[Shape, int] = {
    array: 10**6, sparse_array: 2**28, string: 10**7, joined_strings: 10**7, doubling_macro: 2**20,
    macros: 10**5, functions: 10**5, call_chain: 10**4, named_strings: 10**5, members: 10**5,
    enumerators: 10**5, switch: 10**5, stacked_labels: 20000, else_if: 10**4, loops: 10**4,
    gotos: 10**4, long_sum: 10**5, long_condition: 10**4, statements: 10**5, live_locals: 10**4,
    live_to_one_exit: 10**4, live_across_branches: 10**4, live_around_loop: 10**4,
    live_pairs: 10**4, aligned_locals: 10**4,
    tree_of_blank_asm: 1000, tree_of_dead_slots: 1000, tree_of_endless_loops: 1000,
    parentheses: 10**4, blocks: 10**4}

REFUSED: dict[Shape, int] = {
    include_loop: 1, doubling_macro: 2**40, parentheses: 5 * 10**6, blocks: 5 * 10**6}
