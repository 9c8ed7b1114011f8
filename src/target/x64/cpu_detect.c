/* What processor a program runs on, by the cpuid instruction.
 *
 * One piece of assembly saves cpuid's answers as an array of words, and each question is some tests
 * of those words. Compiled programs ask so for __builtin_cpu_supports, and lrcc itself for
 * -march=native.
 */
#include "target/x64/private.h"

// clang-format off
#define WORDS(leaf) leaf##_EAX, leaf##_EBX, leaf##_ECX, leaf##_EDX
enum {
    WORDS(LEAF_0), WORDS(LEAF_1), WORDS(LEAF_7), WORDS(LEAF_7_1), WORDS(LEAF_13_1), WORDS(LEAF_20),
    WORDS(LEAF_25), WORDS(EXTENDED_1), WORDS(EXTENDED_8), SAVED_STATE, WORD_COUNT
};

/* esi has the highest leaf of the range, and r8 the place for the next words. */
#define ENTER_RANGE(first) "movl $" #first ", %%eax; cpuid; movl %%eax, %%esi\n\t"
#define SAVE_LEAF(leaf, subleaf)                                                                  \
    "movl $" #leaf ", %%eax; movl $" #subleaf ", %%ecx; cmpl %%eax, %%esi; jb 1f; cpuid\n\t"      \
    "movl %%eax, (%%r8); movl %%ebx, 4(%%r8); movl %%ecx, 8(%%r8); movl %%edx, 12(%%r8)\n"        \
    "1:\taddq $16, %%r8\n\t"

/* Fills the zeroed array at rdi. xgetbv exists only if leaf 1 reports OSXSAVE. */
#define DETECT                                                                                    \
    "movq %%rdi, %%r8\n\t"                                                                        \
    ENTER_RANGE(0) SAVE_LEAF(0, 0) SAVE_LEAF(1, 0) SAVE_LEAF(7, 0) SAVE_LEAF(7, 1)                \
    SAVE_LEAF(13, 1) SAVE_LEAF(20, 0) SAVE_LEAF(25, 0)                                            \
    ENTER_RANGE(0x80000000) SAVE_LEAF(0x80000001, 0) SAVE_LEAF(0x80000008, 0)                     \
    "btl $27, 24(%%rdi); jnc 1f; xorl %%ecx, %%ecx; xgetbv; movl %%eax, (%%r8)\n1:"
// clang-format on

/* An instruction set is of use only if the operating system saves its registers. */
enum { STATE_AVX = 0x6, STATE_AVX512 = 0xe6, STATE_TILES = 0x60000, STATE_APX = 0x80000 };

/* ---- Instruction sets ---- */

static void require(CpuQuery *query, uint32_t word, uint32_t mask, uint32_t bits) {
    uint32_t at = 0;
    while (at < query->count && query->tests[at].word != word)
        at++;
    if (at == query->count)
        query->tests[query->count++] = (CpuTest){.word = word};
    CpuTest *test = &query->tests[at];
    test->mask |= mask;
    test->least = test->most = test->least | bits;
    query->required_count = query->count;
}

static void require_bit(CpuQuery *query, uint32_t word, int bit, uint32_t state) {
    require(query, word, 1U << bit, 1U << bit);
    if (state)
        require(query, SAVED_STATE, state, state);
}

static uint32_t state_for(CpuFeatures sets) {
    sets = target_x64_with_needed(sets);
    if (sets & SET(AVX512F))
        return STATE_AVX512;
    return sets & (SET(AVX) | SET(VAES) | SET(VPCLMULQDQ)) ? STATE_AVX : 0;
}

static void require_sets(CpuQuery *query, CpuFeatures sets) {
    static const struct {
        uint8_t word, bit;
    } places[] = {
#define FEATURE(id, name, macro, needs, word, bit) {word, bit},
#include "target/x64/features.def"
#undef FEATURE
    };
    uint32_t state = state_for(sets);
    EACH_SET (number, sets)
        require_bit(query, places[number].word, places[number].bit, state);
}

static bool require_reported(CpuQuery *query, const char *name) {
    static const struct {
        char name[20];
        uint8_t word, bit;
        uint32_t state;
    } rows[] = {
#define REPORTED(...) {__VA_ARGS__},
#define LACKING REPORTED
#include "target/x64/features_reported.def"
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (strcmp(rows[i].name, name) == 0) {
            require_bit(query, rows[i].word, rows[i].bit, rows[i].state);
            return true;
        }
    }
    return false;
}

static bool ask_supports(const char *name, CpuQuery *query) {
    const Processor *level = target_x64_find_processor(name);
    CpuFeatures sets =
        level && level->kind == IS_LEVEL ? level->sets | X64_BASELINE : target_x64_set_named(name);
    require_sets(query, sets);
    return sets || require_reported(query, name);
}

/* ---- Models ---- */

/* The first four letters of "GenuineIntel" and "AuthenticAMD". */
enum { VENDOR_INTEL = 0x756e6547, VENDOR_AMD = 0x68747541 };

/* Leaf 1 gives the family and the model in two parts each. */
#define SIGNATURE(family, model, stepping)                                                   \
    (((family) > 15 ? ((family)-15U) << 20 | 15 << 8 : (family) << 8) | (model) / 16 << 16 | \
     (model) % 16 << 4 | (stepping))
enum { SIGNATURE_MASK = 0x0fff0fff };

typedef struct Model {
    char name[20], group[12];
    uint32_t vendor, least, most;
} Model;

static const Model models[] = {
#define INTEL(name, group, model, first, last) \
    {name, group, VENDOR_INTEL, SIGNATURE(6, model, first), SIGNATURE(6, model, last)},
#define AMD(name, group, family, first, last) \
    {name, group, VENDOR_AMD, SIGNATURE(family, first, 0), SIGNATURE(family, last, 15)},
#include "target/x64/cpu_models.def"
};

_Static_assert(WORD_COUNT + COUNT_OF(models) <= MOST_CPU_TESTS, "a query has room for any answer");

static CpuTest test_of(const Model *model) {
    return (CpuTest){LEAF_1_EAX, SIGNATURE_MASK, model->least, model->most};
}

static bool ask_is(const char *name, CpuQuery *query) {
    uint32_t vendor = strcmp(name, "intel") == 0 ? VENDOR_INTEL
                      : strcmp(name, "amd") == 0 ? VENDOR_AMD
                                                 : 0;
    if (vendor)
        require(query, LEAF_0_EBX, UINT32_MAX, vendor);
    for (const Model *model = models; *name && model < models + COUNT_OF(models); model++) {
        if (strcmp(model->name, name) != 0 && strcmp(model->group, name) != 0)
            continue;
        if (!vendor)
            require(query, LEAF_0_EBX, UINT32_MAX, vendor = model->vendor);
        query->tests[query->count++] = test_of(model);
    }
    return vendor;
}

/* ---- target_clones ---- */

/* As in gcc, the newest instruction set decides. Between equals, the clone with more sets wins. */
static uint32_t priority_of(CpuFeatures sets) {
    static const CpuFeatures rising[] = {
        SET(SSE3), SET(SSSE3), SET(SSE4A), SET(SSE4_1), SET(SSE4_2), SET(AES),    SET(PCLMUL),
        SET(AVX),  SET(BMI),   SET(FMA),   SET(BMI2),   SET(AVX2),   SET(AVX512F)};
    uint32_t rank = COUNT_OF(rising);
    while (rank && !(sets & rising[rank - 1]))
        rank--;
    return 1 + rank * X64_FEATURE_COUNT + (uint32_t)__builtin_popcountll(sets);
}

static bool describe_clone(const char *option, CpuClone *clone) {
    const char *processor = strncmp(option, "arch=", 5) == 0 ? option + 5 : NULL;
    CpuChoice choice = {0};
    if (processor ? !target_x64_find_processor(processor) ||
                        !target_x64_choose_processor(processor, false, &choice)
                  : !target_x64_set_named(option))
        return false;
    target_x64_change_sets(&choice, &(CodeChange){0}, target_x64_set_named(option), 0);
    clone->features = choice.features;
    clone->priority = priority_of(choice.features);
    require_sets(&clone->query, choice.features);
    if (processor)
        ask_is(processor, &clone->query);
    return true;
}

const CpuDetection target_x64_detection = {.text = DETECT,
                                           .array_register = X64_RDI,
                                           .clobbered = X64_BIT(RAX) | X64_BIT(RBX) | X64_BIT(RCX) |
                                                        X64_BIT(RDX) | X64_BIT(RSI) | X64_BIT(R8),
                                           .word_count = WORD_COUNT,
                                           .libgcc_initializer = "__cpu_indicator_init",
                                           .ask_supports = ask_supports,
                                           .ask_is = ask_is,
                                           .describe_clone = describe_clone};

/* ---- -march=native ---- */

static bool passes(CpuTest test, const uint32_t *words) {
    return (words[test.word] & test.mask) - test.least <= test.most - test.least;
}

static bool has_sets(CpuFeatures sets, const uint32_t *words) {
    CpuQuery query;
    query.count = 0;
    require_sets(&query, sets);
    for (uint32_t i = 0; i < query.count; i++)
        if (!passes(query.tests[i], words))
            return false;
    return true;
}

/* A host of another kind has none of the sets. */
const Processor *target_x64_detect_host(CpuFeatures *sets) {
    uint32_t words[WORD_COUNT] = {0};
#ifdef __x86_64__
    __asm__ volatile(DETECT
                     :
                     : "D"(words)
                     : "rax", "rbx", "rcx", "rdx", "rsi", "r8", "cc", "memory");
#endif
    EACH_SET (number, EVERY_SET)
        if (has_sets(target_x64_with_needed((CpuFeatures)1 << number), words))
            *sets |= (CpuFeatures)1 << number;
    for (const Model *model = models; model < models + COUNT_OF(models); model++) {
        if (words[LEAF_0_EBX] == model->vendor && passes(test_of(model), words) &&
            target_x64_find_processor(model->name))
            return target_x64_find_processor(model->name);
    }
    return NULL;
}
