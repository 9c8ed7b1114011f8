#!/usr/bin/env python3
"""Checks lrcc's intrinsics against gcc's.

Each one that `lrcc --help=intrinsics` lists must have gcc's prototype, become gcc's instructions,
and be encoded as GNU as encodes it. If this processor or QEMU can run it, it must also give gcc's
results on random and extreme operands, at -O2 and at -O0. And lrcc must have all that gcc has in
the instruction sets that it claims. Each machine's module has the exceptions, with their reasons.
"""

import hashlib
import re
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import compare_objects
from intrinsic_arm64 import Arm64
from intrinsic_rules import Case, Intrinsic, Rules, split_parameters
from intrinsic_x64 import X64
from toolkit import ROOT, Machine, argument_parser, require, run

HERE = Path(__file__).resolve().parent
INTRINSICS_PER_FILE = 800
CHAINS_PER_FILE = 100


def list_intrinsics(compiler: list[str]) -> list[Intrinsic]:
    listing = require([*compiler, "--help=intrinsics"]).decode()
    return [Intrinsic(name, result, split_parameters(parameters), tuple(options.split()))
            for result, name, parameters, options
            in re.findall(r"^(.*?) (\w+)\((.*?)\)\t.*?\t(.*?)\t", listing, re.MULTILINE)]


# ---- Cases ----

def function_text(rules: Rules, number: int, case: Case) -> str:
    intrinsic = case.intrinsic
    arguments = [str(constant) if constant is not None
                 else f"({each})(o->memory + {rules.memory_offset(intrinsic, i)})" if "*" in each
                 else f"*({each} *)o->arguments[{i}]"
                 for i, (each, constant) in enumerate(zip(intrinsic.parameters, case.constants))]
    result = "" if intrinsic.result == "void" else f"*({rules.stored_type(intrinsic)} *)o->result = "
    body = case.body or f"{result}{intrinsic.name}({', '.join(arguments)});"
    return (f'__attribute__((target("{rules.target_of(intrinsic)}")))\n'
            f"void NAME({number})(Operands *o) {{ {body} }}\n")


def source_text(rules: Rules, cases: list[Case]) -> str:
    return (rules.includes + '#include "intrinsic_case.h"\n'
            "#define PASTE(a, b) a##b\n#define JOIN(a, b) PASTE(a, b)\n#define NAME(n) JOIN(BUILD, n)\n"
            + "".join(function_text(rules, i, case) for i, case in enumerate(cases)))


def table_text(rules: Rules, cases: list[Case], runnable: set[Intrinsic]) -> str:
    declarations, rows = [], []
    for i, case in enumerate(cases):
        intrinsic = case.intrinsic
        if intrinsic not in runnable and not case.body:
            continue
        kinds = "".join(rules.kind_of(intrinsic, j) for j in range(len(intrinsic.parameters)))
        size, nan = rules.result_size(intrinsic), rules.nan_kind(intrinsic)
        declarations.append(f"Build gcc{i}, optimized{i}, plain{i};\n")
        rows.append(f'{{"{case}", "{kinds}", {size}, {ord(nan or chr(0))}, {{gcc{i}, optimized{i}, plain{i}}}}},\n')
    return ('#include "intrinsic_case.h"\ntypedef void Build(Operands *);\n' + "".join(declarations)
            + "const Case cases[] = {\n" + "".join(rows) + "{0}};\n")


# ---- Instructions ----

def instructions_of(rules: Rules, path: Path) -> dict[int, set[str]]:
    listing = require([*rules.machine.tool("objdump"), "-d", "--no-show-raw-insn", path]).decode()
    return {int(number): rules.instructions_in(body)
            for number, body in re.findall(r"<[a-z]+(\d+)>:\n(.*?)(?:\n\n|\Z)", listing, re.DOTALL)}


def check_instructions(rules: Rules, cases: list[Case], ours: Path, theirs: Path) -> list[str]:
    """One case of each intrinsic must agree. For some constants gcc finds a special instruction."""
    mine, reference = instructions_of(rules, ours), instructions_of(rules, theirs)
    agreed = {case.intrinsic for i, case in enumerate(cases) if mine[i] == reference[i]}
    return [f"{case} is {sorted(mine[i])}, but in gcc {sorted(reference[i])}"
            for i, case in enumerate(cases)
            if not case.body and case.intrinsic not in agreed
            and not rules.other_instructions.fullmatch(case.intrinsic.name)]


# ---- One file of cases ----

def build_reference(rules: Rules, source: Path, cache: Path) -> Path:
    """gcc takes nearly all the time, so its objects are kept."""
    gcc = [*rules.machine.tool("gcc"), *rules.gcc_options]
    command = [*gcc, "-O2", "-fno-ipa-icf", "-fno-strict-aliasing", "-w",
               "-fno-diagnostics-show-caret", f"-I{HERE}", "-DBUILD=gcc", "-c"]
    key = require([*gcc, "--version"]) + source.read_bytes() + (HERE / "intrinsic_case.h").read_bytes()
    kept = cache / f"intrinsics-{hashlib.sha256(key).hexdigest()}.o"
    if not kept.exists():
        cache.mkdir(parents=True, exist_ok=True)
        require([*command, source, "-o", source.with_suffix(".o")])
        shutil.move(source.with_suffix(".o"), kept)
    return kept


def check_file(rules: Rules, cases: list[Case], runnable: set[Intrinsic], compiler: list[str],
               cache: Path, folder: Path) -> list[str]:
    folder.mkdir()
    source = folder / "cases.c"
    source.write_text(source_text(rules, cases))
    objects = [build_reference(rules, source, cache)]
    faults = []
    for build, level in (("optimized", "-O2"), ("plain", "-O0")):
        command = [*compiler, level, "--verify-each", f"-I{HERE}", f"-DBUILD={build}"]
        objects.append(folder / f"{build}.o")
        require([*command, "-c", source, "-o", objects[-1]])
        require([*command, "-S", source, "-o", objects[-1].with_suffix(".s")])
        if difference := compare_objects.check(objects[-1].with_suffix(".s"), compiler):
            faults.append("\n".join(difference))
    faults += check_instructions(rules, cases, objects[1], objects[0])
    (folder / "table.c").write_text(table_text(rules, cases, runnable))
    require([*compiler, f"-I{HERE}", "table.c", folder.parent / "driver.o", *objects, "-o", "cases"], folder)
    ran = run(rules.machine.start(folder / "cases"))
    return faults + [f"{ran.output.decode()}{ran.summary()}"] * (ran.status != 0)


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", default="", metavar="REGEX", help="of the names to compile")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="compile only each Nth of those")
    parser.add_argument("--chains", type=int, default=0, metavar="N",
                        help="on AArch64, also run N random programs that combine intrinsics")
    parser.add_argument("--cache", type=Path, default=ROOT / "build" / "reference", metavar="FOLDER")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(options.jobs) as pool:
        folder = Path(scratch)
        listed = list_intrinsics(options.cc)
        rules = (Arm64 if any(each.name == "vadd_u8" for each in listed) else X64)(Machine.of(options.cc))
        shared, faults = rules.check_names(listed, folder)
        chosen = [each for each in shared if re.search(options.only, each.name)][::options.every]
        runnable = rules.runnable_here(chosen, folder)
        chosen.sort(key=lambda each: each.options)
        require([*rules.machine.tool("gcc"), "-O2", "-c", HERE / "intrinsic_driver.c", "-o", "driver.o"], folder)
        files = [[Case(each, constants) for each in chosen[at:at + INTRINSICS_PER_FILE]
                  for constants in dict.fromkeys(rules.constants_for(each))]
                 for at in range(0, len(chosen), INTRINSICS_PER_FILE)]
        chains = rules.chains(shared, options.chains)
        files += [chains[at:at + CHAINS_PER_FILE] for at in range(0, len(chains), CHAINS_PER_FILE)]
        for found in pool.map(lambda i: check_file(rules, files[i], runnable, options.cc, options.cache.resolve(),
                                                   folder / str(i)), range(len(files))):
            faults += found
    print(*faults, f"{len(listed)} intrinsics: {len(chosen)} compiled, and "
          f"{len(runnable)} run here{f', with {len(chains)} chains' * bool(chains)}. {len(faults)} faults.", sep="\n")
    return int(bool(faults) or not chosen)


if __name__ == "__main__":
    sys.exit(main())
