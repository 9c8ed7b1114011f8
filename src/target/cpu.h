/* Part of target.h: the instruction sets that only some of a machine's processors have.
 *
 * diag/code_options.h has CpuFeatures, a set of them, and CpuChoice, which options and attributes
 * make.
 */
#ifndef LRCC_TARGET_CPU_H
#define LRCC_TARGET_CPU_H

#include "diag/diag.h"
#include "target/asm.h"

/* ---- Asking at run time ---- */

/* Passes if the masked word lies from `least` to `most`. */
typedef struct CpuTest {
    uint32_t word, mask, least, most;
} CpuTest;

enum { MOST_CPU_TESTS = 160 };

/* The required tests come first. Of any others, one must pass. */
typedef struct CpuQuery {
    uint32_t required_count, count;
    CpuTest tests[MOST_CPU_TESTS];
} CpuQuery;

/* One option of `target_clones`. Of those whose query passes, the highest priority wins. */
typedef struct CpuClone {
    CpuFeatures features;
    uint32_t priority; /* above 0 */
    CpuQuery query;
} CpuClone;

typedef struct CpuDetection {
    /* A template of assembly that describes the processor in a zeroed array of 32-bit words. */
    const char *text;
    uint8_t array_register;
    AsmRegisters clobbered;
    uint32_t word_count;
    const char *libgcc_initializer; /* what __builtin_cpu_init calls under gcc */

    /* Each fills in a zeroed result, or gives false if it does not know the name. */
    bool (*ask_supports)(const char *name, CpuQuery *query);
    bool (*ask_is)(const char *name, CpuQuery *query);
    bool (*describe_clone)(const char *option, CpuClone *clone);
} CpuDetection;

/* ---- Choosing at compile time ---- */

/* A template of assembly for a compare-and-swap of 16 bytes. The registers hold the addresses of
 * the object, the expected value and the desired one; and then the result.
 */
typedef struct WideSwap {
    CpuFeatures feature;
    const char *text;
    uint8_t registers[4];
    AsmRegisters clobbered;
} WideSwap;

typedef struct CpuRules {
    /* Of the widest vector register, in bytes. */
    uint32_t (*vector_size)(CpuFeatures features);

    const char *option_prefix; /* before a feature's name, it makes the option that allows it */

    CpuFeatures (*with_implied)(CpuFeatures features);
    const char *(*name_of)(int number); /* as in target("NAME") */

    /* The feature with all that it implies, or 0 if there is none so named. */
    CpuFeatures (*feature_named)(const char *name);

    /* Writes the macros that tell a program of the choice, each with a space after it. All are 1.
     */
    void (*list_macros)(Buffer *out, const CpuChoice *choice);

    /* For `.arch` and -march=, if the assembler must be told what it may accept; or NULL. */
    void (*write_architecture)(Buffer *out, CpuFeatures features);

    const CpuDetection *detection;
    WideSwap wide_swap;
} CpuRules;

/* Takes out of a set, which may not be empty, a feature that no other in it implies, along with all
 * that it implies. Gives its name.
 */
static inline const char *target_take_feature(const CpuRules *rules, CpuFeatures *features) {
    CpuFeatures implied = 0;
    for (CpuFeatures left = *features; left; left &= left - 1)
        implied |= rules->with_implied(left & -left) & ~(left & -left);
    int first = __builtin_ctzll(*features & ~implied);
    *features &= ~rules->with_implied((CpuFeatures)1 << first);
    return rules->name_of(first);
}

/* For a message: the first feature to ask for, of those that are missing. */
static inline const char *target_feature_name(const CpuRules *rules, CpuFeatures missing) {
    return target_take_feature(rules, &missing);
}

#endif
