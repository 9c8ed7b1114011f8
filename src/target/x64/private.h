/* The parts of target_x64. */
#ifndef LRCC_TARGET_X64_PRIVATE_H
#define LRCC_TARGET_X64_PRIVATE_H

#include "target/private.h"
#include "target/x64/x64.h"

/* asm.c */
extern const AsmRules target_x64_asm_rules;

/* features.c */
#define SET(id) X64_FEATURE_BIT(id)
extern const CpuRules target_x64_cpu_rules;
void target_x64_change_sets(CpuChoice *choice, CodeChange *change, CpuFeatures added,
                            CpuFeatures removed);
bool target_x64_choose_set(const char *name, CpuChoice *choice, CodeChange *change);

/* options.c */
extern const Feature target_x64_features[];
extern const CodeFeature target_x64_code_features[];
bool target_x64_choose_cpu(const char *option, CpuChoice *choice, CodeChange *change);

#endif
