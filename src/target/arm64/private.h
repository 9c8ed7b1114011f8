/* The parts of target_arm64. */
#ifndef LRCC_TARGET_ARM64_PRIVATE_H
#define LRCC_TARGET_ARM64_PRIVATE_H

#include "target/arm64/arm64.h"
#include "target/private.h"

extern const AsmRules target_arm64_asm_rules;

/* ---- options.c and features.c ---- */

enum {
#define FEATURE(id, ...) ARM64_##id,
#include "target/arm64/features.def"
#undef FEATURE
    ARM64_FEATURE_COUNT
};

#define ARM64_FEATURE_BIT(number) ((CpuFeatures)1 << (number))

extern const CpuRules target_arm64_cpu_rules;
extern const Feature target_arm64_features[];
extern const CodeFeature target_arm64_code_features[];
extern const CodeMacro target_arm64_protection_macros[];

/* Gives false for any option but -mbranch-protection= and -msign-return-address=. */
bool target_arm64_choose_protection(const char *option, CodeChange *change);

bool target_arm64_choose_cpu(const char *option, bool is_for_function, CpuChoice *choice,
                             CodeChange *change);

/* ---- instructions.c, intrinsics.c and prototype.c ---- */

extern const InstructionRules target_arm64_instruction_rules;
extern const IntrinsicRules target_arm64_intrinsics;

/* The type that ends an intrinsic's name, such as u8. */
typedef struct NeonElement {
    uint8_t kind; /* 's', 'u', 'p' or 'f' */
    uint8_t size;
} NeonElement;

/* Such as "8H". */
const char *target_arm64_arrangement(NeonWidth width, uint32_t lane);
IntrinsicInstruction target_arm64_find_instruction(const char *name);
void target_arm64_read_prototype(Arena *arena, const char *text, NeonElement element,
                                 NeonWidth width, Intrinsic *intrinsic);

#endif
