/* Part of target.h: the instruction sets that only some of a machine's processors have.
 *
 * diag/code_options.h has CpuFeatures, a set of them, and CpuChoice, which options and attributes
 * make.
 */
#ifndef LRCC_TARGET_CPU_H
#define LRCC_TARGET_CPU_H

#include "diag/diag.h"

typedef struct CpuRules {
    /* Of the widest vector register, in bytes. */
    uint32_t (*vector_size)(CpuFeatures features);

    /* Takes out of a set, which may not be empty, a feature that no other in it implies, along with
     * all that it implies. Gives its name, as in -mNAME and target("NAME").
     */
    const char *(*take_feature)(CpuFeatures *features);

    /* The feature with all that it implies, or 0 if there is none so named. */
    CpuFeatures (*feature_named)(const char *name);

    /* Writes a line of #define for each macro that tells a program of the choice. */
    void (*write_macros)(Buffer *out, const CpuChoice *choice);
} CpuRules;

/* For a message: the first feature to ask for, of those that are missing. */
static inline const char *target_feature_name(const CpuRules *rules, CpuFeatures missing) {
    return rules->take_feature(&missing);
}

#endif
