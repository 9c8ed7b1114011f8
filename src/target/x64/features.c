/* The instruction sets of features.def: what each implies, and how options choose among them.
 *
 * Unlike a CpuFeatures, the sets in a CpuChoice have bits for the baseline, which options can take
 * away.
 */
#include "target/x64/private.h"

/* The texts are arrays, so that the loader has no pointers to adjust. */
typedef struct InstructionSet {
    char name[16], macro[36];
    CpuFeatures needs;
} InstructionSet;

static const InstructionSet sets[] = {
#define FEATURE(id, name, macro, needs, word, bit) {name, macro, needs},
#include "target/x64/features.def"
#undef FEATURE
};

CpuFeatures target_x64_with_needed(CpuFeatures features) {
    CpuFeatures needed = 0;
    EACH_SET (number, features)
        needed |= sets[number].needs;
    return needed & ~features ? features | target_x64_with_needed(needed & ~features) : features;
}

static CpuFeatures with_dependents(CpuFeatures features) {
    CpuFeatures all = features;
    EACH_SET (number, ~features)
        if (sets[number].needs & features)
            all |= (CpuFeatures)1 << number;
    return all == features ? all : with_dependents(all);
}

CpuFeatures target_x64_set_named(const char *name) {
    for (int number = 0; number < X64_FEATURE_COUNT; number++)
        if (strcmp(sets[number].name, name) == 0)
            return (CpuFeatures)1 << number;
    return 0;
}

/* What is asked for by name beats what comes with the processor, in whatever order the two stand.
 */
static CpuFeatures chosen_sets(const CpuChoice *choice) {
    CpuFeatures all = (X64_BASELINE | choice->of_processor | choice->added) & ~choice->removed;
    /* These come along unless they are refused, but are not needed. */
    if (all & SET(SSE4_2))
        all |= SET(POPCNT) | SET(CRC32);
    if (all & SET(ABM))
        all |= SET(POPCNT) | SET(LZCNT);
    return all & ~choice->removed;
}

void target_x64_change_sets(CpuChoice *choice, CodeChange *change, CpuFeatures added,
                            CpuFeatures removed) {
    added = target_x64_with_needed(added);
    removed = with_dependents(removed);
    choice->added = (choice->added | added) & ~removed;
    choice->removed = (choice->removed | removed) & ~added;
    choice->features = chosen_sets(choice) & ~X64_BASELINE;
    /* Floating point needs SSE2, and lrcc has no use for SSE without it. */
    if (removed & SET(SSE2))
        *change = code_change_then(*change, (CodeChange){CODE_NO_SSE, 0});
    if (added & SET(SSE))
        *change = code_change_then(*change, (CodeChange){0, CODE_NO_SSE});
}

bool target_x64_choose_set(const char *name, CpuChoice *choice, CodeChange *change) {
    bool is_on = strncmp(name, "no-", 3) != 0;
    name += is_on ? 0 : 3;
    CpuFeatures set = strcmp(name, "sse4") != 0 ? target_x64_set_named(name)
                      : is_on                   ? SET(SSE4_2)
                                                : SET(SSE4_1);
    if (set)
        target_x64_change_sets(choice, change, is_on ? set : 0, is_on ? 0 : set);
    return set;
}

/* ---- The hooks ---- */

static uint32_t vector_size(CpuFeatures features) {
    return features & X64_HAS_AVX512F ? 64 : features & X64_HAS_AVX ? 32 : 16;
}

static const char *name_of(int number) {
    return sets[number].name;
}

static CpuFeatures feature_named(const char *name) {
    return target_x64_with_needed(target_x64_set_named(name)) & ~X64_BASELINE;
}

static void list_macros(Buffer *out, const CpuChoice *choice) {
    CpuFeatures all = chosen_sets(choice);
    EACH_SET (number, all) {
        buffer_string(out, sets[number].macro);
        buffer_char(out, ' ');
    }
    if (all & SET(SSE))
        buffer_string(out, "__SSE_MATH__ ");
    if (all & SET(SSE2))
        buffer_string(out, "__SSE2_MATH__ __MMX_WITH_SSE__ ");
    if (all & (SET(FMA) | SET(AVX512F)))
        buffer_string(out, "__FP_FAST_FMA __FP_FAST_FMAF __FP_FAST_FMAF32 __FP_FAST_FMAF32x "
                           "__FP_FAST_FMAF64 ");
    target_x64_list_processor_macros(out, choice);
}

const CpuRules target_x64_cpu_rules = {
    .vector_size = vector_size,
    .option_prefix = "-m",
    .with_implied = target_x64_with_needed,
    .name_of = name_of,
    .feature_named = feature_named,
    .list_macros = list_macros,
    .detection = &target_x64_detection,
    .wide_swap = {
        .feature = X64_HAS_CX16,
        .text =
            "movq (%%rsi), %%rax; movq 8(%%rsi), %%rdx; movq (%%r8), %%rbx; movq 8(%%r8), %%rcx\n\t"
            "lock cmpxchg16b (%%rdi); je 1f; movq %%rax, (%%rsi); movq %%rdx, 8(%%rsi)\n"
            "1:\tsete %%al; movzbl %%al, %%eax",
        .registers = {X64_RDI, X64_RSI, X64_R8, X64_RAX},
        .clobbered = X64_BIT(RAX) | X64_BIT(RBX) | X64_BIT(RCX) | X64_BIT(RDX)}};
