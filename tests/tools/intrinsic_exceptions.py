"""Part of intrinsics.py: where lrcc's intrinsics may differ from gcc's, and why."""

import re


def any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


# ---- Names ----

# The instruction sets that lrcc has no intrinsics for, by gcc's header. It defines no macro for them.
OTHER_HEADERS = any_of(
    "amx.*", "avx512(er|pf|4fmaps|4vnniw|bf16|fp16|vp2intersect)(vl)?", "fma4", "xop", "tbm", "lwp",
    "cet", "cldemote", "clzero", "enqcmd", "hreset", "keylocker", "movdir", "mwaitx", "pconfig", "pku",
    "serialize", "sgx", "tsxldtrk", "uintr", "waitpkg", "wbnoinvd")
MISSING = any_of(
    "_wbinvd", r"_ptwrite\d+",  # likewise
    "_x(begin|end|test|abort)", "__(read|write)eflags")  # <x86gprintrin.h> has these, in assembly

# gcc's mask is wider than Intel's, to no effect.
OTHER_PROTOTYPE = any_of("_mm(256)?_maskz?_popcnt_epi32")

# The last parameter is a count or a hint, constant or not.
COUNTS = any_of(r"s(ll|rl|ra)i_(e?pi(16|32|64)|si64)", "_m_ps....?i$", "_mm_prefetch")


def more_options(name: str) -> tuple[str, ...]:
    """What gcc wants besides, though the instruction does not."""
    return ("-mavx512bw",) if name == "_mm512_gf2p8mul_epi8" else ()


# ---- Values ----

NOT_RUN = any_of(
    # These give something new each time.
    ".*(rdtsc|rdrand|rdseed|rdpid|undefined).*",
    # These are privileged, or would wreck the state of the process.
    ".*(rdpmc|monitor|mwait|setcsr|ldmxcsr|_MM_SET_|write[fg]sbase|x[gs]etbv|xsave|xrstor).*")

# Two NaNs give the first, and either compiler may exchange the operands.
ANY_NAN = any_of("add", "mul", "fn?msub", "_dp_")


def defined_bytes(name: str) -> str:
    """How much of the result is defined, if not all."""
    if found := re.search(r"cast..(\d+)_..(\d+)", name):
        return str(min(int(found[1]), int(found[2])) // 8)
    return "8" if re.search("(extract|insert)i?_si64", name) else ""


# ---- Instructions ----

# What only moves the operands and the result, unless it has a mask.
MOVES = any_of("mov[bwlq]?", "mov[sz][bwl][wlq]", "movabs", "v?mov(d|q|ss|sd|[au]p[sd]|dq[au].*)", "kmov.",
               "lea", "ret", "nop.?", "xchg", "push", "pop", "leave", "cltq", "vzeroupper", "int3")


def canonical(mnemonic: str) -> str:
    """One name for instructions that do the same."""
    return mnemonic


OTHER_INSTRUCTIONS = any_of("@")
