#!/usr/bin/env python3
"""Compares ms_abi calls and ms_struct layouts with gcc's, on random signatures and types."""

import argparse
import random
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from abi import build_with_gcc, mismatches
from abi_programs import INTEGERS, VECTORS, generate
from toolkit import argument_parser, parse_seeds, require

# On Linux, gcc's va_arg forgets which arguments this convention passes by address.
VARIABLE_ARGUMENTS = """\
#define va_list __builtin_ms_va_list
#define va_start __builtin_ms_va_start
#define va_end __builtin_ms_va_end
#ifdef __lrcc__
#define va_arg __builtin_va_arg
#else
#define BY_VALUE(T) _Generic(*(T *)0, vector_Float16_2: 0, vector_float_4: 0, vector_double_8: 0, \\
    default: sizeof(T) == 1 || sizeof(T) == 2 || sizeof(T) == 4 || sizeof(T) == 8)
#define va_arg(list, T) ({ T copy; void *at = (list += 8) - 8; \\
    __builtin_memcpy(&copy, BY_VALUE(T) ? at : *(void **)at, sizeof copy); copy; })
#endif
"""

LAYOUT_PRELUDE = """\
#include <stdio.h>
#include <string.h>
#define SHOW(T) printf("\\n" #T " %zu %zu:", sizeof(T), _Alignof(T));
#define SHOW_BITS(T, member) { T x; memset(&x, 0, sizeof x); x.member = -1; putchar(' '); \\
    for (size_t i = 0; i < sizeof x; i++) printf("%02x", ((unsigned char *)&x)[i]); }
"""


def call_faults(seed: int, folder: Path, options: argparse.Namespace) -> Iterator[str]:
    for half, text in generate(seed, options.count, list(VECTORS)).items():
        text = text.replace("#include <stdarg.h>\n", VARIABLE_ARGUMENTS)
        text = re.sub(r"(?m)^(\w.* )(f\d+\()", r"\1__attribute__((ms_abi)) \2", text)
        (folder / f"{half}.c").write_text(text)
    if not build_with_gcc(folder, options):
        raise SystemExit(f"gcc crashed on seed {seed}")
    yield from mismatches(folder, options)


def random_attributes(dice: random.Random, packed: float, aligned: float) -> str:
    return (" __attribute__((packed))" * (dice.random() < packed) +
            f" __attribute__((aligned({1 << dice.randrange(6)})))" * (dice.random() < aligned))


def random_member(dice: random.Random, name: str) -> str:
    integer = dice.choice(list(INTEGERS))
    width = dice.randint(1, dice.choice([min(4, sum(INTEGERS[integer])), sum(INTEGERS[integer])]))
    forms = [name, f"{name} : {width}", f": {width}", ": 0"]
    declarator = dice.choices(forms, [3, 8, 1, 2])[0]
    return f"{integer} {declarator}{random_attributes(dice, 0.05, 0.05)};"


def layout_program(seed: int, count: int) -> tuple[str, list[str]]:
    """Gives a program that prints a line for each type, and those types' definitions."""
    dice = random.Random(seed)
    types, statements = [], []
    for number in range(count):
        name = f"{dice.choices(['struct', 'union'], [6, 1])[0]} T{number}"
        body = " ".join(random_member(dice, f"m{i}") for i in range(dice.randint(1, 7)))
        layout = dice.choices(["ms_struct", "gcc_struct", ""], [6, 1, 3])[0]
        types.append(f'_Pragma("pack({dice.choices(["", 1, 2, 4, 8], [12, 1, 1, 1, 1])[0]})") '
                     f"{name} {{ {body} }} __attribute__(({layout}))"
                     f"{random_attributes(dice, 0.15, 0.05)};")
        statements.append(f"SHOW({name})")
        statements += [f"SHOW_BITS({name}, {member})" for member in re.findall(r"m\d+", body)]
    return "\n".join([LAYOUT_PRELUDE, *types, "int main(void) {", *statements, "}\n"]), types


def layout_faults(seed: int, folder: Path, options: argparse.Namespace) -> Iterator[str]:
    text, types = layout_program(seed, 3 * options.count)
    (folder / "layout.c").write_text(text)
    outputs = []
    for compiler in (options.cc, ["gcc"]):
        flag = "-mms-bitfields" if seed % 2 else "-mno-ms-bitfields"
        require([*compiler, flag, "-w", "layout.c", "-o", "layout"], folder)
        outputs.append(require([folder / "layout"]).decode().splitlines()[1:])
    for definition, ours, theirs in zip(types, *outputs, strict=True):
        if ours != theirs:
            yield f"{definition}\n  ours:  {ours}\n  gcc's: {theirs}"


def main() -> int:
    kinds = {"calls": call_faults, "layouts": layout_faults}
    parser = argument_parser(__doc__)
    parser.add_argument("--seeds", type=parse_seeds, default="1-20", help="N or FIRST-LAST")
    parser.add_argument("--count", type=int, default=40, help="signatures for each seed")
    parser.add_argument("--levels", type=str.split, default="-O0 -O2")
    parser.add_argument("--flags", type=str.split, default="", help="for both compilers, in calls")
    parser.add_argument("--only", choices=kinds)
    options = parser.parse_args()
    passed = 0
    for seed in options.seeds:
        with tempfile.TemporaryDirectory() as scratch:
            faults = [fault for kind, find in kinds.items() if options.only in (None, kind)
                      for fault in find(seed, Path(scratch), options)]
        for fault in faults:
            print(f"seed {seed}, {fault}", flush=True)
        passed += not faults
    print(f"{passed} of {len(options.seeds)} seeds agree with gcc")
    return int(passed < len(options.seeds))


if __name__ == "__main__":
    sys.exit(main())
