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

# These came with gcc 14, so tests/intrinsics/combined.c checks them.
NEWER = any_of("_mm(256)?_(mask_)?reduce_[a-z]+_ep[iu](8|16)")

# gcc's mask is wider than Intel's, to no effect.
OTHER_PROTOTYPE = any_of("_mm(256)?_maskz?_popcnt_epi32")

# The last parameter is a count or a hint, constant or not.
COUNTS = any_of(r"s(ll|rl|ra)i_(e?pi(16|32|64)|si64)", "_m_ps....?i$", "_mm_prefetch")


def more_options(name: str) -> tuple[str, ...]:
    """What gcc wants besides, though the instruction does not."""
    return ("-mavx512bw",) if name.startswith("_mm512_gf2p8") else ()


# ---- Values ----

NOT_RUN = any_of(
    # These give something new each time.
    ".*(rdtsc|rdrand|rdseed|rdpid|undefined).*",
    # These are privileged, or would wreck the state of the process.
    ".*(rdpmc|monitor|mwait|setcsr|ldmxcsr|_MM_SET_|write[fg]sbase|x[gs]etbv|xsave|xrstor).*")

# Two NaNs give the first, and either compiler may exchange the operands.
ANY_NAN = any_of("add", "mul", "fn?msub", "_dp_")


def defined_bytes(name: str) -> int | None:
    """How much of the result is defined, if not all."""
    if found := re.search(r"cast..(\d+)_..(\d+)", name):
        return min(int(found[1]), int(found[2])) // 8
    return 8 if re.search("(extract|insert)i?_si64", name) else None


# ---- Instructions ----

MOVES = any_of("mov[bwlq]?", "mov[sz][bwl][wlq]", "movabs", "v?mov(d|q|ss|sd|[au]p[sd]|dq[au].*)", "kmov.",
               "lea", "ret", "nop.?", "xchg", "push", "pop", "leave", "cltq", "vzeroupper", "int3")


def is_incidental(mnemonic: str, operands: list[str]) -> bool:
    """Whether an instruction only moves the operands or the result, or makes all zeros or all ones."""
    is_idiom = re.search("xor|xnor|pcmpeq|cmpeqp", mnemonic) and operands[0] == operands[1]
    return bool(is_idiom or MOVES.fullmatch(mnemonic))


SYNONYMS = [
    (r"^(v?)p?(andn?|x?or)(p[sd]|[dq])?$", r"\1\2"),  # bits have no type
    (r"^v(extract|insert)[fi](128|32x4|64x2)$", r"v\g<1>128"),
    (r"^v(extract|insert)[fi](32x8|64x4)$", r"v\g<1>256"),
    (r"132|213|231", ""),  # which operand a fused multiplication replaces
    (r"^vp?blendm.*|^vmov(dq[au]\d+|ap[sd])$", "blend"),  # with a mask
    (r"^vpcmpgt", "vpcmpnle"), (r"^vpcmpequ", "vpcmpeq"),
    (r"^(v?p?)ror", r"\1rol"),  # by the opposite count
    (r"^(v?pcmp[ie]str)m$", r"\1i"),  # both set the same flags
]


def canonical(mnemonic: str) -> str:
    """One name for instructions that do the same."""
    for pattern, replacement in SYNONYMS:
        mnemonic = re.sub(pattern, replacement, mnemonic)
    return mnemonic


PREFIX = r"_mm(256|512)?_(mask[z3]?_)?"

OTHER_INSTRUCTIONS = any_of(
    # Intel gives no one instruction for these, and each compiler has its own sequence.
    PREFIX + r"(setr?4?|set1|zext.*|reduce_(add|mul|and|or|min|max)|mullox)_\w+",
    "_mm_cvtp[iu](8|16|32|32x2)_ps", "_mm_cvt_pi2ps", "_mm_cvtps_pi(8|16)", "_mm256_insert_epi.*",
    "_cvtsh_ss", "_cvtss_sh", "_mm_test_all_ones", "_mm_loadu_si16", "_mm_comi_round_s.",
    "__ro[lr][bw]", "_rotw[lr]", "_?_(tz|lz)cnt(_u)?16", "_mm_cmpn?g[te]_sd",
    # Both do these of MMX with SSE, but differ in how they keep the high half out.
    "_mm_packs_p.*", "_m_pack.*", r"_mm_h(add|sub)s?_pi\d+", "_mm_alignr_pi8", "_mm_maskmove_si64", "_m_maskmovq",
    # With an operand in memory, gcc finds a move that does the same.
    "_mm_(load|store)[lh]_p[id]", "_mm_move(hl_ps|lh_ps|_sd)", "_mm_(unpack..|shuffle|blend)_pd",
    "__builtin_ia32_shufpd", r"_mm_extract_(epi32|epi64|ps)", "_mm_broadcastsd_pd", "_mm_sqrt_sd",
    PREFIX + r"broadcast(_[fi](32x[48]|64x[24])|si128_si256|_p[sd])",
    # These are plain operations in lrcc, which the optimizer knows.
    r"_mm(256)?_lddqu_si\d+",
    "_mm(256)?_broadcast_s[sd]", "_mm_loaddup_pd", "_?_popcnt(d|q|32|64)", "__bsr.", "_bit_scan_reverse",
    "__builtin_ia32_bsr.i", "__ror[dq]", "_l?rotr", "_mulx_u64", "_mm_(extract|insert)i?_si64", "_mm_stream_s[sd]",
    # gcc negates an operand, or makes a constant or a comparison, where lrcc needs none.
    PREFIX + r"f(n?msub|nmadd|msubadd)_round_..", PREFIX + "abs_p[sd]", "_mm(256)?_blendv_.*",
    # gcc merges into a vector of zeros.
    r"_mm(256|512)_maskz_cvt(u?s)?epi\d+_epi\d+",
    # The flag is set or read in another way.
    "_(addcarryx?|subborrow)_u..", "__builtin_ia32_(addcarryx|sbb)_u..", ".*_rd(rand|seed).*_step",
    "_m_prefetchw",  # gcc makes that only under -mprfchw, but any x86-64 accepts it
    "_mm_maskmoveu_si128")  # the address must be in rdi
