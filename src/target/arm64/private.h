/* The parts of target_arm64. */
#ifndef LRCC_TARGET_ARM64_PRIVATE_H
#define LRCC_TARGET_ARM64_PRIVATE_H

#include "target/arm64/arm64.h"
#include "target/private.h"

extern const AsmRules target_arm64_asm_rules;

/* options.c */
extern const CpuRules target_arm64_cpu_rules;
extern const Feature target_arm64_features[];
extern const CodeFeature target_arm64_code_features[];
extern const CodeMacro target_arm64_protection_macros[];

/* Gives false for any option but -mbranch-protection= and -msign-return-address=. */
bool target_arm64_choose_protection(const char *option, CodeChange *change);

bool target_arm64_choose_cpu(const char *option, bool is_for_function, CpuChoice *choice,
                             CodeChange *change);

#endif
