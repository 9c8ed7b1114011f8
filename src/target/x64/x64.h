/* x86-64 Linux. Besides src/target, only its own back end may include this. */
#ifndef LRCC_TARGET_X64_H
#define LRCC_TARGET_X64_H

#include "target/target.h"
#include "target/x64/instructions.h"

extern const Target target_x64;

/* The general registers in the hardware's numbering, then the vector ones, the x87's stack, MMX's
 * and the masks.
 */
// clang-format off
#define X64_NAMED_REGISTERS(X)                                  \
    X(RAX) X(RCX) X(RDX) X(RBX) X(RSP) X(RBP) X(RSI) X(RDI)     \
    X(R8) X(R9) X(R10) X(R11) X(R12) X(R13) X(R14) X(R15)       \
    X(XMM0) X(XMM1)

enum {
#define X(name) X64_##name,
    X64_NAMED_REGISTERS(X)
#undef X
    X64_ST0 = X64_XMM0 + 16,
    X64_MM0 = X64_ST0 + 8,
    X64_K0 = X64_MM0 + 8,
    X64_REGISTER_COUNT = X64_K0 + 8
};
// clang-format on

#define X64_BIT(name) ASM_REGISTER_BIT(X64_##name)
#define X64_INTEGER_REGISTERS (X64_BIT(XMM0) - 1 - X64_BIT(RSP))
#define X64_VECTOR_REGISTERS (X64_BIT(ST0) - X64_BIT(XMM0))
#define X64_MASK_REGISTERS (X64_BIT(REGISTER_COUNT) - 2 * X64_BIT(K0)) /* k0 can mask nothing */
#define X64_PRESERVED_REGISTERS \
    (X64_BIT(RBX) | X64_BIT(RBP) | X64_BIT(R12) | X64_BIT(R13) | X64_BIT(R14) | X64_BIT(R15))

/* The masks for a CpuFeatures: X64_HAS_AVX2 and so on, one bit each. Those of the baseline are 0,
 * as fits a table of what instructions need; CODE_NO_SSE says when even those are forbidden.
 */
// clang-format off
#define X64_FEATURE_BIT(id) ((CpuFeatures)1 << X64_FEATURE_##id)
#define X64_BASELINE \
    (X64_FEATURE_BIT(MMX) | X64_FEATURE_BIT(SSE) | X64_FEATURE_BIT(SSE2) | X64_FEATURE_BIT(FXSR))

enum {
#define FEATURE(id, ...) X64_FEATURE_##id,
#include "target/x64/features.def"
#undef FEATURE
    X64_FEATURE_COUNT
};

enum {
#define FEATURE(id, ...) X64_HAS_##id = X64_FEATURE_BIT(id) & ~X64_BASELINE,
#include "target/x64/features.def"
#undef FEATURE
};
// clang-format on

_Static_assert(X64_FEATURE_COUNT <= 64, "a CpuFeatures has a bit for each");

/* What this machine calls the options that keep code off a class of registers. */
enum { CODE_NO_SSE = CODE_NO_VECTOR_REGISTERS, CODE_NO_X87 = CODE_NO_FLOAT_STACK };

/* Writes a register's name as AT&T syntax has it, without the '%'. A modifier such
 * as the k in %k0 may choose another size.
 */
void target_x64_write_register(Buffer *out, int number, char modifier, uint64_t size);

enum { X64_SHADOW_OFFSET = 0x7fff8000 }; /* see Target */

#endif
