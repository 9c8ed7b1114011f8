/* The parts of target_x64. */
#ifndef LRCC_TARGET_X64_PRIVATE_H
#define LRCC_TARGET_X64_PRIVATE_H

#include "target/private.h"
#include "target/x64/x64.h"

/* asm.c */
extern const InstructionRules target_x64_instruction_rules;
extern const IntrinsicRules target_x64_intrinsics;
extern const AsmRules target_x64_asm_rules;

/* features.c. Its sets have bits for the baseline too. */
#define SET(id) X64_FEATURE_BIT(id)
#define EVERY_SET (UINT64_MAX >> (64 - X64_FEATURE_COUNT))
#define EACH_SET(number, sets)                        \
    for (CpuFeatures rest = (sets)&EVERY_SET, number; \
         rest && (number = __builtin_ctzll(rest), true); rest &= rest - 1)

CpuFeatures target_x64_set_named(const char *name); /* or 0 */
CpuFeatures target_x64_with_needed(CpuFeatures features);
extern const CpuRules target_x64_cpu_rules;
void target_x64_change_sets(CpuChoice *choice, CodeChange *change, CpuFeatures added,
                            CpuFeatures removed);
bool target_x64_choose_set(const char *name, CpuChoice *choice, CodeChange *change);

/* processors.c */
typedef struct Processor {
    char name[20];
    char stems[2][20]; /* of its macros, as in __k8__ and __tune_k8__ */
    CpuFeatures sets;
    enum { IS_MODEL, IS_LEVEL, ONLY_TUNES } kind;
} Processor;

const Processor *target_x64_find_processor(const char *name);
bool target_x64_choose_processor(const char *name, bool only_tunes, CpuChoice *choice);
void target_x64_list_processor_macros(Buffer *out, const CpuChoice *choice);

/* cpu_detect.c */
extern const CpuDetection target_x64_detection;

/* Adds the sets of the processor that lrcc runs on. Gives NULL if it is of no known model. */
const Processor *target_x64_detect_host(CpuFeatures *sets);

/* options.c */
extern const Feature target_x64_features[];
extern const CodeFeature target_x64_code_features[];
bool target_x64_choose_cpu(const char *option, bool is_for_function, CpuChoice *choice,
                           CodeChange *change);

#endif
