/* The parts of target_x64. */
#ifndef LRCC_TARGET_X64_PRIVATE_H
#define LRCC_TARGET_X64_PRIVATE_H

#include "target/private.h"
#include "target/x64/x64.h"

/* asm.c */
extern const AsmRules target_x64_asm_rules;

/* options.c */
extern const Feature target_x64_features[];
extern const CodeFeature target_x64_code_features[];
bool target_x64_read_instruction_set(const char *option, CodeChange *change);

#endif
