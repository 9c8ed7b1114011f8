#!/usr/bin/env python3
"""Prints a random program of loops over arrays, and of small structs that are passed by value.

The program has no undefined behaviour: indexes stay far inside the arrays, and sums of elements are
unsigned. It prints one checksum for each function. Usage: array_loops.py SEED
"""
import random
import sys

chooser = random.Random(int(sys.argv[1]))
pick = chooser.choice
ELEMENTS = ["unsigned char", "unsigned short", "unsigned", "unsigned long"]
MEMBERS = ["unsigned", "unsigned long", "float", "double", "unsigned short",
           "union { unsigned narrow; unsigned long wide; }"]


def index(depth: int = 2) -> str:
    if depth == 0 or chooser.random() < 0.25:
        return pick(["i", "i", "i", "k", "m", str(chooser.randint(-3, 9))])
    left, right = index(depth - 1), index(depth - 1)
    return pick([f"({left} + {right})", f"({left} - {right})", f"({left} + {right})",
                 f"({left} * {pick(['m', 'k', '2', '3', '-1'])})"])


def loop_head() -> str:
    kind = pick(["int", "int", "long"])
    step = pick([1, 1, 1, 2, 3, 4])
    return pick([f"for ({kind} i = k; i < n; i += {step})",
                 f"for ({kind} i = k; i < n; i++)",
                 f"for ({kind} i = 0; i <= n; i += {step})",
                 f"for ({kind} i = n; i >= k; i -= {step})",
                 f"for ({kind} i = n; i-- > 0;)",
                 f"for ({kind} i = -n; i != n; i++)",
                 f"for ({kind} i = 0; i < n; i += m)",
                 f"for ({kind} i = 0; i < {chooser.randint(1, 5)}; i++)"])


def loop_statement() -> str:
    values = chooser.choices(range(-9, 81), k=chooser.randint(2, 9))
    return pick([
        f"a[i + {pick(['0', 'k', '-m'])}] = {pick(['0', '-1', 'k', '0x101'])};",
        f"a[i] = {pick('ab')}[i + {pick(['1', '-1', 'k', '-20', '0'])}];",
        "*a++ = *b++;", "*a++ = 0;", "a[i] = b[i];", "*total += a[i];",
        f"a[{index()}] += b[{index()}];",
        f"sum = sum * 3 + a[{index()}];",
        f"if (a[{index()}] & 1) sum += b[{index()}] + i;",
        f"if (b[{index()}] % 61 == 0) break;",
        f"a[i] = a[i - {pick([1, 1, -1, 2])}] * 3 + {pick('ab')}[i - {pick([2, 2, -2, 4])}] + k;",
        "{ int c = b[i] % 90 - 9; if (" + pick([" || ".join(f"c == {value}" for value in values),
                                                " && ".join(f"c != {value}" for value in values)])
        + ") sum = sum * 5 + 1; }",
        "sum += (sum + b[i]) < sum;",
        f"sum += !memcmp(a + i, b + i, {chooser.randint(1, 17)});"])


def loop_function(number: int) -> str:
    element = pick(ELEMENTS)
    body = " ".join(loop_statement() for _ in range(pick([1, 1, 1, 2, 4])))
    outer = pick(["", "", "for (; k < 6; k++)"])
    print(f"""static {element} array{number}[20000];
__attribute__((noinline)) unsigned long f{number}({element} *a, {element} *b, unsigned long *total,
                                                 int n, int k, int m) {{
    unsigned long sum = 0;
    {outer} {loop_head()} {{ {body} }}
    return sum + (a - b);
}}""")
    return f"""for (int n = 0; n < 60; n += 7) {{
    for (int i = 0; i < 20000; i++) array{number}[i] = i * 2654435761u >> n % 20 * 3 / 2;
    unsigned long total = 0;
    hash = hash * 31 + f{number}(array{number} + 10000, array{number} + 10000 + (n - 28) * {pick([0, 1, 30])},
                                &total, n, n % 4, 1 + n % 3) + total;
    for (int i = 5000; i < 15000; i++) hash = hash * 31 + array{number}[i];
}}"""


def struct_function(number: int) -> str:
    members = [pick(MEMBERS) for _ in range(pick([1, 2, 2, 2, 3, 4]))]
    name = f"struct S{number}"
    fields = [f"m{i}{pick(['.narrow', '.wide']) if 'union' in kind else ''}"
              for i, kind in enumerate(members)]

    def changes() -> str:
        def change() -> str:
            one, other = pick("st"), pick("st")
            return pick([f"{one}.{pick(fields)} = (unsigned){other}.{pick(fields)} % 999 + n;",
                         f"if (n & 2) {one} = {other};", f"if (n == 3) {one} = ({name}){{0}};",
                         f"kept{number} = {one};", f"if (n & 1) {one} = kept{number};",
                         f"if (n > 0) {one} = f{number}({padding}{other}, n - 1, {one});"])
        return " ".join(change() for _ in range(chooser.randint(1, 5)))

    extra = pick([0, 0, 3, 5])
    padding = "0, " * extra
    parameters = "".join(f"long unused{i}, " for i in range(extra))
    print(f"{name} {{ {' '.join(f'{kind} m{i};' for i, kind in enumerate(members))} }} kept{number};")
    print(f"__attribute__((noinline)) {name} f{number}({parameters}{name} s, int n, {name} t) {{"
          f" {changes()} return {pick('st')}; }}")
    sums = " ".join(f"hash = hash * 31 + (unsigned long)s.{field};" for field in fields)
    return (f"{{ {name} s = kept{number}, t = s; for (int n = 0; n < 5; n++) {{ {changes()}"
            f" s = f{number}({padding}t, n, s); {sums} }} }}")


def main() -> None:
    print("int printf(const char *, ...), memcmp(const void *, const void *, unsigned long);")
    for number in range(60):
        test = (loop_function if number % 3 else struct_function)(number)
        print(f'static void test{number}(void) {{ unsigned long hash = 0; {test}\n'
              f'printf("{number} %lu\\n", hash); }}')
    print("int main(void) {", *(f"test{number}();" for number in range(60)), "}")


main()
