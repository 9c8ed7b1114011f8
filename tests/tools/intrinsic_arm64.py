"""Part of intrinsics.py: the rules for AArch64, and where lrcc may differ from gcc."""

import random
import re
from pathlib import Path

from intrinsic_chains import chains
from intrinsic_exceptions import any_of
from intrinsic_rules import Case, Constants, Intrinsic, Rules, range_of

# The extensions that lrcc has intrinsics for.
CLAIMED = "armv8.2-a+crc+rdma+dotprod+crypto+sha3"

# Two NaNs give the first, and either compiler may exchange the operands.
ANY_NAN = any_of("add", "mul", "ml[as]", "fm[as]", "max", "min", "abd", "recps", "rsqrts")

# The intrinsics of other extensions, whose macros lrcc does not define.
OTHER_EXTENSIONS = any_of(
    r".*bf16.*|vbf.*",
    r"v(?!bsl|com|cr|dup|ext|get|ld|mov|re[iv]|set|st|trn|uzp|zip|cvt(_high)?_(f16_f32|f32_f16)).*_f16.*",  # arithmetic
    "vc(add|mla).*", "vrnd(32|64).*|__rint.*|__jcvt", "v(us|su)dot.*|v(us)?mmlaq.*", "vsm[34].*", "__rndr.*")

# ACLE has these give an unsigned type, and gcc 12 a signed one.
OTHER_PROTOTYPE = any_of("vqshlu[bhs]_n_.*", "vqr?shrun[hsd]_n_.*")

OTHER_INSTRUCTIONS = any_of(
    # With one lane of 64 bits that comes from memory, gcc uses general registers.
    r"v(abs|c(eq|[gl][et])z?|tst|bsl|sh[lr]d?_n|ext)d?_[supf]64",
    # With two lanes, these all do the same.
    r"v(trn|uzp)[12]?(_.32|q_.64)",
    # lrcc has plain operations for these, which the optimizer knows.
    "__ror.*", "__revsh")

MOVES = any_of("(ld|st)(u?r|p)s?[bhw]?", "ld1r?", "st1", "[fsu]?mov[ikz]?", "mvni", "dup", "ins", "[su]xt[bhw]",
               "adrp", "ret", "nop", "udf")


def size_of(type_name: str) -> int:
    """Such as uint8x16x2_t."""
    bits, *counts = map(int, re.findall(r"\d+", type_name))
    for count in counts:
        bits *= count
    return bits // 8


def float_kind(type_name: str) -> str:
    return {"float32": "f", "float64": "d"}.get(type_name[:7], "")


class Arm64(Rules):
    includes = "#include <arm_acle.h>\n#include <arm_neon.h>\n"
    gcc_options = (f"-march={CLAIMED}",)
    other_instructions = OTHER_INSTRUCTIONS

    def plain_type(self, text: str) -> str:
        for old, new in [("long unsigned int", "uint64_t"), ("unsigned int", "uint32_t")]:
            text = text.replace(old, new)
        return text.strip() if "*" in text else text.replace("const ", "").strip()

    def check_names(self, intrinsics: list[Intrinsic], folder: Path) -> tuple[list[Intrinsic], list[str]]:
        reference = {name: each for name, (_, each) in self.reference_intrinsics(folder).items()}
        names = {each.name for each in intrinsics}
        others = sorted(reference.keys() - names)
        faults = [f"{name} is missing" for name in others if not OTHER_EXTENSIONS.fullmatch(name)]
        print(f"Of gcc's {len(reference)} intrinsics, {len(others) - len(faults)} are for other extensions, "
              f"and {len(faults)} are missing.")
        builtins = [each for each in intrinsics if each.name.startswith("__builtin_")]  # gcc cannot list these
        reference |= {each.name: Intrinsic(each.name, each.result, each.parameters) for each in builtins}
        for each in intrinsics:
            ours = Intrinsic(each.name, each.result, tuple("int" if range_of(p) else p for p in each.parameters))
            if each.name not in reference:
                faults.append(f"{each.name} is unknown to gcc")
            elif ours != reference[each.name] and not OTHER_PROTOTYPE.fullmatch(each.name):
                faults.append(f"{ours} is in gcc {reference[each.name]}")
        return [each for each in intrinsics if each.name in reference], faults

    def chains(self, intrinsics: list[Intrinsic], count: int) -> list[Case]:
        return chains([each for each in intrinsics if not OTHER_PROTOTYPE.fullmatch(each.name)], count)

    def constants_for(self, intrinsic: Intrinsic) -> Constants:
        """Both ends of each range, and something between."""
        chance = random.Random(intrinsic.name)
        ranges = [range_of(each) for each in intrinsic.parameters]
        between = tuple(chance.choice(each[1:-1] or each) if each else None for each in ranges)
        return [*(tuple(each[end] if each else None for each in ranges) for end in (0, -1)), between]

    def target_of(self, intrinsic: Intrinsic) -> str:
        return "".join(option.removeprefix("-march=armv8-a") for option in intrinsic.options) or "+simd"

    def kind_of(self, intrinsic: Intrinsic, index: int) -> str:
        return float_kind(intrinsic.parameters[index]) or "i"

    def nan_kind(self, intrinsic: Intrinsic) -> str:
        return float_kind(intrinsic.result) if ANY_NAN.search(intrinsic.name) else ""

    def stored_type(self, intrinsic: Intrinsic) -> str:
        is_narrow = re.fullmatch(r"(u?int|poly)(8|16|32)_t", intrinsic.result)
        return "int64_t" if is_narrow and not OTHER_PROTOTYPE.fullmatch(intrinsic.name) else intrinsic.result

    def result_size(self, intrinsic: Intrinsic) -> int:
        return 0 if intrinsic.result == "void" else size_of(self.stored_type(intrinsic))

    def memory_offset(self, intrinsic: Intrinsic, index: int) -> int:
        return 64 + size_of(intrinsic.parameters[index])

    def runnable_here(self, intrinsics: list[Intrinsic], folder: Path) -> set[Intrinsic]:
        """QEMU has every extension, and a real processor may not. A random mode would wreck the process."""
        return {each for each in intrinsics if (self.machine.triple or not each.options)
                and "_set_fp" not in each.name}

    def instructions_in(self, listing: str) -> set[str]:
        """The mnemonics, without those that move, extend or find the operands."""
        return {mnemonic for mnemonic, operands in re.findall(r":\t(\w+)(.*)", listing)
                if not MOVES.fullmatch(mnemonic) and not re.match(r"\s*([wx]\d+|sp), ([wx]\d+|sp), #", operands)}
