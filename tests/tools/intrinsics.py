#!/usr/bin/env python3
"""Checks lrcc's intrinsics against gcc's.

Each one that `lrcc --help=intrinsics` lists must have gcc's prototype, become gcc's instructions,
and be encoded as GNU as encodes it. If this processor can run it, it must also give gcc's results
on random and extreme operands, at -O2 and at -O0. And lrcc must have all that gcc has in the
instruction sets that it claims. intrinsic_exceptions.py has the exceptions, with their reasons.
"""

import hashlib
import random
import re
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import compare_objects
import intrinsic_exceptions as exceptions
from toolkit import ROOT, argument_parser, require, run

HERE = Path(__file__).resolve().parent
INTRINSICS_PER_FILE = 800
IMMEDIATES = {**{f"imm{bits}": range(1 << bits) for bits in (1, 2, 3, 4, 5, 8)},
              "imm": range(256), "scale": (1, 2, 4, 8), "rounding": (4, 8, 9, 10, 11), "sae": (4, 8)}


@dataclass(frozen=True)
class Intrinsic:
    name: str
    result: str
    parameters: tuple[str, ...]
    options: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.result} {self.name}({', '.join(self.parameters)})"


@dataclass(frozen=True)
class Case:
    """One call, with a constant for each argument that must be one."""

    intrinsic: Intrinsic
    constants: tuple[int | None, ...]

    def __str__(self) -> str:
        arguments = ("_" if constant is None else str(constant) for constant in self.constants)
        return f"{self.intrinsic.name}({', '.join(arguments)})"


# ---- Names and prototypes ----

def split_parameters(text: str) -> tuple[str, ...]:
    return () if text == "void" else tuple(text.split(", "))


def list_intrinsics(compiler: list[str]) -> list[Intrinsic]:
    listing = require([*compiler, "--help=intrinsics"]).decode()
    return [Intrinsic(name, result, split_parameters(parameters), tuple(options.split()))
            for result, name, parameters, options
            in re.findall(r"^(.*?) (\w+)\((.*?)\)\t.*?\t(.*?)\t", listing, re.MULTILINE)]


def plain_type(text: str) -> str:
    """A type in lrcc's spelling, without typedefs for masks and without a const that means nothing."""
    for old, new in [("long long unsigned int", "unsigned long long"), ("long long int", "long long"),
                     ("short unsigned int", "unsigned short"), ("short int", "short"),
                     ("__mmask8", "unsigned char"), ("__mmask16", "unsigned short"),
                     ("__mmask32", "unsigned int"), ("__mmask64", "unsigned long long"), ("_u ", " ")]:
        text = text.replace(old, new)
    return text.strip() if "*" in text else text.replace("const ", "").strip()


def reference_intrinsics(folder: Path) -> dict[str, tuple[str, Intrinsic]]:
    """gcc's prototypes by name, each with the header that has it."""
    (folder / "all.c").write_text("#include <x86intrin.h>\n")
    require(["gcc", "-O2", "-fsyntax-only", "-aux-info", "all.txt", "all.c"], folder)
    pattern = r"/(\w+)intrin\.h:\d+:NF \*/ \w+ (.*?)(\w+) \((.*?)\);"
    return {name: (header, Intrinsic(name, plain_type(result), tuple(
                plain_type(re.sub(r"\w+$", "", each)) for each in split_parameters(parameters))))
            for header, result, name, parameters in re.findall(pattern, (folder / "all.txt").read_text())}


def reference_macros(names: list[str], folder: Path) -> set[str]:
    """Those of the names that gcc has as macros or builtins."""
    tests = "".join(f"#if defined {name} || __has_builtin({name})\nint has{name}();\n#endif\n" for name in names)
    (folder / "macros.c").write_text("#include <x86intrin.h>\n" + tests)
    require(["gcc", "-O2", "-march=icelake-server", "-fsyntax-only", "-aux-info", "macros.txt", "macros.c"], folder)
    return set(re.findall(r"\bhas(_\w+) ", (folder / "macros.txt").read_text()))


def has_same_prototype(ours: Intrinsic, theirs: Intrinsic) -> bool:
    """A constant or a shift count may be an int, an unsigned int or an enum."""
    def agree(mine: str, other: str) -> bool:
        is_count = mine in IMMEDIATES or (mine == "int" and exceptions.COUNTS.search(ours.name))
        return mine == other or bool(is_count and re.match("(unsigned )?int$|enum |_MM_", other))
    return (ours.result == theirs.result and len(ours.parameters) == len(theirs.parameters)
            and all(map(agree, ours.parameters, theirs.parameters)))


def check_names(intrinsics: list[Intrinsic], folder: Path) -> tuple[list[Intrinsic], list[str]]:
    """Gives those that gcc has too, and the faults."""
    reference = reference_intrinsics(folder)
    names = {each.name for each in intrinsics}
    known = reference.keys() | reference_macros(sorted(names - reference.keys()), folder)
    faults = [f"{name} is missing" for name, (header, _) in reference.items()
              if name not in names and not exceptions.OTHER_HEADERS.fullmatch(header)
              and not exceptions.MISSING.fullmatch(name)]
    for each in intrinsics:
        if each.name not in known and not exceptions.NEWER.fullmatch(each.name):
            faults.append(f"{each.name} is unknown to gcc")
        elif (each.name in reference and not has_same_prototype(each, reference[each.name][1])
              and not exceptions.OTHER_PROTOTYPE.fullmatch(each.name)):
            faults.append(f"{each} is in gcc {reference[each.name][1]}")
    return [each for each in intrinsics if each.name in known], faults


# ---- Cases ----

def cases_of(intrinsic: Intrinsic) -> list[Case]:
    chance = random.Random(intrinsic.name)
    drawn = [tuple(chance.choice(IMMEDIATES[each]) if each in IMMEDIATES else None
                   for each in intrinsic.parameters) for _ in range(3)]
    if exceptions.COUNTS.search(intrinsic.name) and "imm" not in intrinsic.parameters[-1]:
        drawn[1] = (*drawn[0][:-1], chance.randrange(1, 16))
        drawn.append((*drawn[0][:-1], chance.choice([16, 32, 64, 255, 256])))
    if re.search("alignr_e?pi8|s[lr]li_(si[12]|epi128)|kshift", intrinsic.name):
        drawn[1] = (*drawn[1][:-1], chance.randrange(1, 8))
    if re.search("(extract|insert)i_si64", intrinsic.name):  # the field must fit
        drawn = [(*drawn[0][:-2], 13, 40), (*drawn[0][:-2], 0, 0)]
    if intrinsic.name == "_mm_prefetch":
        drawn = [(None, hint) for hint in range(4)]
    return [Case(intrinsic, constants) for constants in dict.fromkeys(drawn)]


def kind_of(intrinsic: Intrinsic, index: int) -> str:
    """What the driver fills an argument with."""
    parameters = intrinsic.parameters
    if found := re.search(r"i(32|64)(gather|scatter)", intrinsic.name):
        pointer = next(i for i, each in enumerate(parameters) if "*" in each)
        if found[2] == "scatter":
            is_index = index == len(parameters) - 3
        else:
            is_index = index == pointer + (-1 if "void" in parameters[pointer] else 1)
        if is_index:
            return "x" if found[1] == "32" else "X"
    if re.search("_bs[fr]|bit_scan", intrinsic.name):
        return "n"
    return float_kind(parameters[index]) or "i"


def float_kind(type_name: str) -> str:
    return ("f" if re.fullmatch(r"__m\d\d\d|float", type_name)
            else "d" if re.fullmatch(r"__m\d+d|double", type_name) else "")


def stored_type(intrinsic: Intrinsic) -> str:
    """A narrow integer is widened, to show whether its high bits are right."""
    return "long long" if re.search("char|short|int", intrinsic.result) else intrinsic.result


def result_size(intrinsic: Intrinsic) -> int:
    if found := re.fullmatch(r"__m(\d+).?|__v(\d+)([qs])i", intrinsic.result):
        size = int(found[1]) // 8 if found[1] else int(found[2]) * (1 if found[3] == "q" else 4)
        return exceptions.defined_bytes(intrinsic.name) or size
    return {"void": 0, "float": 4}.get(intrinsic.result, 8)


def function_text(number: int, case: Case) -> str:
    intrinsic = case.intrinsic
    offset = 256 if re.search("gather|scatter", intrinsic.name) else 0
    arguments = [str(constant) if constant is not None
                 else f"({each})(o->memory + {offset or 64 * i})" if "*" in each
                 else f"*({each} *)o->arguments[{i}]"
                 for i, (each, constant) in enumerate(zip(intrinsic.parameters, case.constants))]
    result = "" if intrinsic.result == "void" else f"*({stored_type(intrinsic)} *)o->result = "
    target = ",".join(option[2:] for option in intrinsic.options + exceptions.more_options(intrinsic.name))
    return (f'__attribute__((target("{target or "sse2"}")))\n'
            f"void NAME({number})(Operands *o) {{ {result}{intrinsic.name}({', '.join(arguments)}); }}\n")


def source_text(cases: list[Case]) -> str:
    return ('#include <x86intrin.h>\n#include "intrinsic_case.h"\n'
            "#define PASTE(a, b) a##b\n#define JOIN(a, b) PASTE(a, b)\n#define NAME(n) JOIN(BUILD, n)\n"
            + "".join(function_text(i, case) for i, case in enumerate(cases)))


def table_text(cases: list[Case], runnable: set[Intrinsic]) -> str:
    declarations, rows = [], []
    for i, case in enumerate(cases):
        intrinsic = case.intrinsic
        if intrinsic not in runnable:
            continue
        kinds = "".join(kind_of(intrinsic, j) for j in range(len(intrinsic.parameters)))
        size = result_size(intrinsic)
        nan = float_kind(intrinsic.result) if exceptions.ANY_NAN.search(intrinsic.name) else ""
        declarations.append(f"Build gcc{i}, optimized{i}, plain{i};\n")
        rows.append(f'{{"{case}", "{kinds}", {size}, {ord(nan or chr(0))}, {{gcc{i}, optimized{i}, plain{i}}}}},\n')
    return ('#include "intrinsic_case.h"\ntypedef void Build(Operands *);\n' + "".join(declarations)
            + "const Case cases[] = {\n" + "".join(rows) + "{0}};\n")


def runnable_here(intrinsics: list[Intrinsic], folder: Path) -> set[Intrinsic]:
    (folder / "empty.c").write_text("")
    macros = require(["gcc", "-march=native", "-dM", "-E", "empty.c"], folder).decode()
    return {each for each in intrinsics if not exceptions.NOT_RUN.fullmatch(each.name)
            and all(f" __{option[2:].upper().replace('.', '_')}__ " in macros
                    for option in each.options + exceptions.more_options(each.name))}


# ---- Instructions ----

def instructions_of(path: Path) -> dict[int, set[str]]:
    """For each case, its mnemonics, with their widest register, their masking and their rounding."""
    listing = require(["objdump", "-d", "--no-show-raw-insn", path]).decode()
    found: dict[int, set[str]] = {}
    for number, body in re.findall(r"<[a-z]+(\d+)>:\n(.*?)(?:\n\n|\Z)", listing, re.DOTALL):
        found[int(number)] = set()
        for mnemonic, operands in re.findall(r":\t(?:(?:data16|cs|\{e?vex\}) )*(\w+)(.*)", body):
            marks = [mark for mark in ("{%k", "{z}", "sae") if mark in operands]
            if marks or not exceptions.is_incidental(mnemonic, operands.strip().split(",")):
                width = max(re.findall(r"%([xyz])mm", operands), default="")
                found[int(number)].add(" ".join([exceptions.canonical(mnemonic), width, *marks]).strip())
    return found


def check_instructions(cases: list[Case], ours: Path, theirs: Path) -> list[str]:
    """One case of each intrinsic must agree. For some constants gcc finds a special instruction."""
    mine, reference = instructions_of(ours), instructions_of(theirs)
    agreed = {case.intrinsic for i, case in enumerate(cases) if mine[i] == reference[i]}
    return [f"{case} is {sorted(mine[i])}, but in gcc {sorted(reference[i])}"
            for i, case in enumerate(cases)
            if case.intrinsic not in agreed and not exceptions.OTHER_INSTRUCTIONS.fullmatch(case.intrinsic.name)]


# ---- One file of cases ----

def build_reference(source: Path, cache: Path) -> Path:
    """gcc takes nearly all the time, so its objects are kept."""
    command = ["gcc", "-O2", "-fno-ipa-icf", "-fno-strict-aliasing", "-w",
               "-fno-diagnostics-show-caret", f"-I{HERE}", "-DBUILD=gcc", "-c"]
    key = require(["gcc", "--version"]) + source.read_bytes() + (HERE / "intrinsic_case.h").read_bytes()
    kept = cache / f"intrinsics-{hashlib.sha256(key).hexdigest()}.o"
    if not kept.exists():
        cache.mkdir(parents=True, exist_ok=True)
        require([*command, source, "-o", source.with_suffix(".o")])
        shutil.move(source.with_suffix(".o"), kept)
    return kept


def check_file(intrinsics: list[Intrinsic], runnable: set[Intrinsic], compiler: list[str],
               cache: Path, folder: Path) -> list[str]:
    cases = [case for each in intrinsics for case in cases_of(each)]
    folder.mkdir()
    source = folder / "cases.c"
    source.write_text(source_text(cases))
    objects = [build_reference(source, cache)]
    faults = []
    for build, level in (("optimized", "-O2"), ("plain", "-O0")):
        command = [*compiler, level, "--verify-each", f"-I{HERE}", f"-DBUILD={build}"]
        objects.append(folder / f"{build}.o")
        require([*command, "-c", source, "-o", objects[-1]])
        require([*command, "-S", source, "-o", objects[-1].with_suffix(".s")])
        if difference := compare_objects.check(objects[-1].with_suffix(".s"), compiler):
            faults.append("\n".join(difference))
    faults += check_instructions(cases, objects[1], objects[0])
    (folder / "table.c").write_text(table_text(cases, runnable))
    require([*compiler, f"-I{HERE}", "table.c", folder.parent / "driver.o", *objects, "-o", "cases"], folder)
    ran = run([folder / "cases"])
    return faults + [f"{ran.output.decode()}{ran.summary()}"] * (ran.status != 0)


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", default="", metavar="REGEX", help="of the names to compile")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="compile only each Nth of those")
    parser.add_argument("--cache", type=Path, default=ROOT / "build" / "reference", metavar="FOLDER")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.jobs) as pool:
        folder = Path(scratch)
        listed = list_intrinsics(options.cc)
        shared, faults = check_names(listed, folder)
        chosen = [each for each in shared if re.search(options.only, each.name)][::options.every]
        runnable = runnable_here(chosen, folder)
        chosen.sort(key=lambda each: each.options)
        require(["gcc", "-O2", "-c", HERE / "intrinsic_driver.c", "-o", "driver.o"], folder)
        for found in pool.map(lambda at: check_file(chosen[at:at + INTRINSICS_PER_FILE], runnable, options.cc,
                                                    options.cache.resolve(), folder / str(at)),
                              range(0, len(chosen), INTRINSICS_PER_FILE)):
            faults += found
    print(*faults, f"{len(listed)} intrinsics: {len(chosen)} compiled, and "
          f"{len(runnable)} run on this processor. {len(faults)} faults.", sep="\n")
    return int(bool(faults) or not chosen)


if __name__ == "__main__":
    sys.exit(main())
