"""Writes random functions with more live values than registers, and a main that prints their results.

Early returns leave holes in the intervals. Usage: crowded.py SEED FUNCTION_COUNT
"""

import random
import sys

chance = random.Random(int(sys.argv[1]))
function_count = int(sys.argv[2])


def early_return(variable):
    count = chance.randint(2, 9)
    loads = "".join(f"Word t{i} = ((volatile Word *)m)[{i}] ^ {variable()}; " for i in range(count))
    uses = "".join(f"m[{chance.randrange(64)}] += t{chance.randrange(count)} * t{i}; " for i in range(count))
    result = " ^ ".join(variable() for _ in range(chance.randint(1, 8)))
    return f"if (({variable()} & 7) == 3) {{ {loads}{uses}return {result}; }}"


def statement(variable, depth):
    a, b, c, d = (variable() for _ in range(4))

    def block():
        return "\n".join(statement(variable, depth + 1) for _ in range(chance.randint(1, 5)))

    kind = chance.random()
    if depth < 3 and kind < 0.16:
        return f"if ({a} & {1 << chance.randrange(6)}) {{\n{block()}\n}} else {{\n{block()}\n}}"
    if depth < 3 and kind < 0.21:
        return f"for (int i = {a} & 3; i < 5; i++) {{ {b} += m[i];\n{block()}\n}}"
    if depth > 0 and kind < 0.27:
        return early_return(variable)
    if kind < 0.30:
        return f"{a} = opaque({b});"
    if kind < 0.33:
        return f"{a} = ((unsigned __int128)({b} >> 9) << 64 | {c}) {chance.choice('/%')} ({d} | 1);"
    if kind < 0.68:
        return chance.choice([
            f"m[{a} & 63] = {b};",
            f"{a} = m[{b} & 63] + 1;",
            f"{a} = {b} << ({c} & 7);",
            f"{{ Word low = {a} + {b}; {c} += {d} + (low < {a}); {b} = low; }}",
            f"{{ Word low = {a} - {b}; {c} = {c} - {d} - ({a} < {b}); {a} = low; }}",
        ])
    return f"{a} = {b} {chance.choice('+-^*')} {c};"


def write_function(number):
    names = [f"v{i}" for i in range(chance.randint(10, 22))]
    print(f"__attribute__((noinline)) Word f{number}(Word seed) {{")
    for i, name in enumerate(names):
        print(f"Word {name} = m[{i}] + seed;")
    for _ in range(chance.randint(3, 14)):
        print(statement(lambda: chance.choice(names), 0))
    terms = [f"{name} * {2 * i + 1}" for i, name in enumerate(names) if not i or chance.random() < 0.7]
    print(f"return {' + '.join(terms)};\n}}")


print("""#include <stdio.h>
typedef unsigned long Word;
Word m[64];
__attribute__((noinline)) Word opaque(Word x) { return x * 3 + 1; }

static void try(int number, Word (*function)(Word)) {
    Word state = 1, hash = 0;
    for (int seed = 0; seed < 100; seed++) {
        for (int i = 0; i < 64; i++)
            state = state * 6364136223846793005 + 1, m[i] = state ^ state >> 31;
        hash = hash * 31 + function(seed);
        for (int i = 0; i < 64; i++)
            hash = hash * 7 + m[i];
    }
    printf("f%d %lx\\n", number, hash);
}""")
for number in range(function_count):
    write_function(number)
print("int main(void) {", *(f"try({number}, f{number});" for number in range(function_count)), "}")
