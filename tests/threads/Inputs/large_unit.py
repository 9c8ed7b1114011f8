"""Prints a program that is large enough to be compiled on several threads.

Its functions call each other in layers and in cycles, and use jump tables, constants and static
data. Some symbols change after their first use, which a thread must not see half way.
Usage: large_unit.py SEED
"""
import random
import sys

COUNT = 300
KINDS = ["", "static ", "static ", "static inline ", "__attribute__((cold)) "]


def statement(chooser: random.Random, number: int) -> str:
    earlier = chooser.randrange(max(number, 1))
    anywhere = chooser.randrange(COUNT)
    value = chooser.randrange(1, 1000)
    return chooser.choice([
        f"if (x % 7 == 0 && fuel-- > 0) x ^= f{earlier}(x + {value});",
        f"if (x % 31 == 0 && fuel-- > 0) x += f{anywhere}(x >> 1);",
        f"for (unsigned i = 0; i < x % 5; i++) table[(x + i) % 16] += i * {value};",
        f"x += (unsigned)((x & 255) * {value}.5);",
        f"x ^= \"text {value}\"[x % 6] + late{anywhere}++;",
        "switch (x % 6) { case 0: x += 3; break; case 1: x *= 5; break; case 2: x >>= 1; break;"
        f" case 3: x -= {value}; break; case 4: x = ~x; }}",
        f"{{ unsigned (*volatile pointer)(unsigned) = f{anywhere}; x += pointer == f{earlier}; }}",
    ])


def main() -> None:
    chooser = random.Random(int(sys.argv[1]))
    kinds = [chooser.choice(KINDS) for _ in range(COUNT)]
    print("int printf(const char *, ...);\nstatic unsigned table[16];\nstatic int fuel;")
    for number, kind in enumerate(kinds):
        storage = "_Thread_local " if number % 3 == 0 else ""
        print(f"{kind}unsigned f{number}(unsigned);\nextern {storage}unsigned late{number};")
    for number, kind in enumerate(kinds):
        body = [statement(chooser, number) for _ in range(chooser.choice([1, 2, 8, 40]))]
        print(f"{kind}unsigned f{number}(unsigned x) {{", *body, "return x; }", sep="\n")
        storage = "_Thread_local " if number % 3 == 0 else ""
        print(f"{storage}unsigned late{number} = {number};")
    print("int main(void) { unsigned sum = 0;")
    for number in range(0, COUNT, 3):
        print(f"fuel = 50; sum = sum * 31 + f{number}(sum);")
    print('printf("%u %u\\n", sum, table[3]); }')


main()
