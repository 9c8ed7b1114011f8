"""Part of intrinsics.py: the rules for x86-64. intrinsic_exceptions.py has the exceptions to them."""

import random
import re
from pathlib import Path

import intrinsic_exceptions as exceptions
from intrinsic_rules import Constants, Intrinsic, Rules
from toolkit import require

IMMEDIATES = {**{f"imm{bits}": range(1 << bits) for bits in (1, 2, 3, 4, 5, 8)},
              "imm": range(256), "scale": (1, 2, 4, 8), "rounding": (4, 8, 9, 10, 11), "sae": (4, 8)}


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


def float_kind(type_name: str) -> str:
    return ("f" if re.fullmatch(r"__m\d\d\d|float", type_name)
            else "d" if re.fullmatch(r"__m\d+d|double", type_name) else "")


class X64(Rules):
    includes = "#include <x86intrin.h>\n"
    other_instructions = exceptions.OTHER_INSTRUCTIONS

    def plain_type(self, text: str) -> str:
        for old, new in [("long long unsigned int", "unsigned long long"), ("long long int", "long long"),
                         ("short unsigned int", "unsigned short"), ("short int", "short"),
                         ("__mmask8", "unsigned char"), ("__mmask16", "unsigned short"),
                         ("__mmask32", "unsigned int"), ("__mmask64", "unsigned long long"), ("_u ", " ")]:
            text = text.replace(old, new)
        return text.strip() if "*" in text else text.replace("const ", "").strip()

    def check_names(self, intrinsics: list[Intrinsic], folder: Path) -> tuple[list[Intrinsic], list[str]]:
        reference = self.reference_intrinsics(folder)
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

    def constants_for(self, intrinsic: Intrinsic) -> Constants:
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
        return drawn

    def target_of(self, intrinsic: Intrinsic) -> str:
        options = intrinsic.options + exceptions.more_options(intrinsic.name)
        return ",".join(option[2:] for option in options) or "sse2"

    def kind_of(self, intrinsic: Intrinsic, index: int) -> str:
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

    def nan_kind(self, intrinsic: Intrinsic) -> str:
        return float_kind(intrinsic.result) if exceptions.ANY_NAN.search(intrinsic.name) else ""

    def stored_type(self, intrinsic: Intrinsic) -> str:
        return "long long" if re.search("char|short|int", intrinsic.result) else intrinsic.result

    def result_size(self, intrinsic: Intrinsic) -> int:
        if found := re.fullmatch(r"__m(\d+).?|__v(\d+)([qs])i", intrinsic.result):
            size = int(found[1]) // 8 if found[1] else int(found[2]) * (1 if found[3] == "q" else 4)
            return exceptions.defined_bytes(intrinsic.name) or size
        return {"void": 0, "float": 4}.get(intrinsic.result, 8)

    def memory_offset(self, intrinsic: Intrinsic, index: int) -> int:
        return 256 if re.search("gather|scatter", intrinsic.name) else 64 * index

    def runnable_here(self, intrinsics: list[Intrinsic], folder: Path) -> set[Intrinsic]:
        (folder / "empty.c").write_text("")
        macros = require(["gcc", "-march=native", "-dM", "-E", "empty.c"], folder).decode()
        return {each for each in intrinsics if not exceptions.NOT_RUN.fullmatch(each.name)
                and all(f" __{option[2:].upper().replace('.', '_')}__ " in macros
                        for option in each.options + exceptions.more_options(each.name))}

    def instructions_in(self, listing: str) -> set[str]:
        """The mnemonics, with their widest register, their masking and their rounding."""
        found = set()
        for mnemonic, operands in re.findall(r":\t(?:(?:data16|cs|\{e?vex\}) )*(\w+)(.*)", listing):
            marks = [mark for mark in ("{%k", "{z}", "sae") if mark in operands]
            if marks or not exceptions.is_incidental(mnemonic, operands.strip().split(",")):
                width = max(re.findall(r"%([xyz])mm", operands), default="")
                found.add(" ".join([exceptions.canonical(mnemonic), width, *marks]).strip())
        return found
