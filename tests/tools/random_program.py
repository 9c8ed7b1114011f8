"""What the generators of generated.py share: a program under construction, and its C support.

A program is a series of numbered checks, each of which prints a line. Its names at file scope end
in its seed, so that many programs can share a file: starting gcc, clang and ld costs more than
compiling one. For the same reason they include no headers.
"""

import random
from collections.abc import Sequence

SUPPORT = r"""
int printf(const char *, ...);
void *memcpy(void *, const void *, unsigned long);
#define NOINLINE __attribute__((noinline))
#define ALWAYS_INLINE inline __attribute__((always_inline))
typedef __int128 int128;
typedef unsigned __int128 uint128;
static int broken;
static volatile int yes = 1, no = 0;
static NOINLINE void report(int check, unsigned long value) { printf("%d: %lx\n", check, value); }
/* For what must hold whatever any compiler prints. */
static NOINLINE void require(int check, int holds) {
    printf("%d: %s\n", check, holds ? "holds" : "broken");
    broken |= !holds;
}
static NOINLINE unsigned long mix(unsigned long digest, unsigned long value) {
    digest = (digest ^ value) * 0x9e3779b97f4a7c15;
    return digest ^ digest >> 29;
}
static NOINLINE unsigned long mix_wide(unsigned long digest, uint128 value) {
    return mix(mix(digest, value >> 64), value);
}
/* The sign and payload of a computed NaN are unspecified. */
static NOINLINE unsigned long mix_real(unsigned long digest, __float128 value) {
    uint128 bits = 1;
    if (value == value)
        memcpy(&bits, &value, sizeof bits);
    return mix_wide(digest, bits);
}
/* So is the sign of a zero part, where real and complex operands meet. */
static NOINLINE unsigned long mix_complex(unsigned long digest, long double _Complex value) {
    return mix_real(mix_real(digest, __real__ value + 0.0L), __imag__ value + 0.0L);
}
"""

HEADING = "program"


class Program:
    """A generator is a subclass, which adds functions until the program is long enough."""

    SUPPORT = ""  # C that all of this generator's programs use
    FUNCTIONS = 1

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = random.Random(seed)
        self.definitions: list[str] = []
        self.count = 0

    def add_function(self) -> str:
        """Defines a function of checks, and gives the statements that run it."""
        raise NotImplementedError

    def text(self) -> str:
        calls = [self.add_function() for _ in range(self.FUNCTIONS)]
        self.define(f"static NOINLINE void run_{self.seed}(void)", calls)
        return "\n".join(self.definitions) + "\n"

    def define(self, head: str, statements: Sequence[str]) -> None:
        self.definitions.append("\n    ".join([head + " {", *statements]) + "\n}")

    def number(self) -> int:
        self.count += 1
        return self.count

    def name(self, stem: str) -> str:
        return f"{stem}{self.number()}_{self.seed}"

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, *choices: str) -> str:
        return self.random.choice(choices)

    def specifiers(self) -> str:
        """For a function that may or may not be inlined."""
        return self.pick("static", "static inline", "static NOINLINE", "static ALWAYS_INLINE")


def source_file(generator: type[Program], texts: dict[int, str]) -> str:
    """Joins programs, given by seed, into a file that runs each under a heading."""
    calls = "".join(f'    printf("{HEADING} {seed}\\n");\n    run_{seed}();\n' for seed in texts)
    main = f"int main(void) {{\n{calls}    return broken;\n}}\n"
    return "\n".join([SUPPORT.lstrip(), generator.SUPPORT.lstrip(), *texts.values(), main])


def integer_literal(value: int) -> str:
    """An unsigned constant of up to 128 bits."""
    high, low = divmod(value, 1 << 64)
    return f"((uint128){high:#x}u << 64 | {low:#x}u)" if high else f"{low:#x}u"
