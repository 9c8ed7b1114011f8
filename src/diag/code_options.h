/* Part of diag.h: the options that can differ from one function to the next.
 *
 * The command line sets them, `#pragma GCC optimize` and `target` change them for what follows, and
 * the attributes of those names for one function. With none set, code is as gcc makes it unasked.
 */
#ifndef LRCC_DIAG_CODE_OPTIONS_H
#define LRCC_DIAG_CODE_OPTIONS_H

#include "base/base.h"

typedef uint64_t CodeOptions;

enum {
    /* Lowering obeys these, by the instructions and flags that it chooses. */
    CODE_WRAPV = 1 << 0,
    CODE_TRAPV = 1 << 1,
    CODE_NO_STRICT_ALIASING = 1 << 2,
    CODE_ROUNDING_MATH = 1 << 3,
    CODE_SIGNALING_NANS = 1 << 4,
    CODE_FENV_ACCESS = 1 << 5,
    CODE_EXCEPTIONS = 1 << 6,

    /* The optimizer obeys these. */
    CODE_UNOPTIMIZED = 1 << 7, /* optimize("O0") */
    CODE_NO_TRAPPING_MATH = 1 << 8,
    CODE_NO_INLINE = 1 << 9,              /* but for always_inline */
    CODE_NO_INLINE_FUNCTIONS = 1 << 10,   /* that are not declared inline, unless small */
    CODE_NO_INLINE_SMALL = 1 << 11,       /* that are not declared inline, even if small */
    CODE_NO_INLINE_CALLED_ONCE = 1 << 12, /* that are not declared inline, for being called once */
    CODE_NO_LIBRARY_LOOPS = 1 << 13,      /* no loop becomes memset or memmove */
    CODE_NO_SIBLING_CALLS = 1 << 14,      /* every call keeps its caller's frame */

    /* The back end obeys these, and the one before. */
    CODE_NO_JUMP_TABLES = 1 << 15,
    CODE_KEEP_FRAME_POINTER = 1 << 16,
    CODE_NO_PLT = 1 << 17,
    CODE_NO_VECTOR_REGISTERS = 1 << 18, /* none is touched; code that needs one is refused */
    CODE_NO_FLOAT_STACK = 1 << 19,      /* likewise, on a machine that has one */
    CODE_PROTECT_ARRAYS = 1 << 20,      /* -fstack-protector, and -strong */
    CODE_PROTECT_ALL = 1 << 21,
    CODE_PROBE_STACK = 1 << 22,    /* -fstack-clash-protection */
    CODE_NO_CONTRACTION = 1 << 23, /* a * b + c is rounded twice, as written */

    /* The optimizer obeys these too. */
    CODE_ASSOCIATIVE_MATH = 1 << 24,
    CODE_FINITE_MATH = 1 << 25,
    CODE_NO_SIGNED_ZEROS = 1 << 26,
    CODE_NO_LOOP_VECTORS = 1 << 27,
    CODE_RECIPROCAL_MATH = 1 << 28,
    CODE_NO_MATH_ERRNO = 1 << 29,
    CODE_UNSAFE_MATH = 1 << 30, /* what -funsafe-math-optimizations allows beyond its parts */
    CODE_NO_SLP_VECTORS = INT64_C(1) << 31,
    CODE_NO_STORE_MERGING = INT64_C(1) << 32,

    /* Lowering sets these, for src/instrument. */
    CODE_SANITIZE_ADDRESS = INT64_C(1) << 33,
    CODE_SANITIZE_THREAD = INT64_C(1) << 34,

    /* -mbranch-protection, for the back end. */
    CODE_SIGN_RETURNS = INT64_C(1) << 35, /* of a function that saves its return address */
    CODE_SIGN_LEAVES = INT64_C(1) << 36,  /* and of any other */
    CODE_MARK_TARGETS = INT64_C(1) << 37, /* of indirect calls and jumps */

    /* Lowering obeys this too. */
    CODE_LIMITED_COMPLEX_RANGE = INT64_C(1) << 61,

    /* The checker turns this into CODE_PROTECT_ALL, for a function marked stack_protect. */
    CODE_PROTECT_MARKED = INT64_C(1) << 62,
    CODE_PROTECT_ANY = CODE_PROTECT_ARRAYS | CODE_PROTECT_ALL | CODE_PROTECT_MARKED,

    /* Each floating operation must happen at run time, just where and as often as it is written. */
    CODE_STRICT_FLOATS = CODE_ROUNDING_MATH | CODE_SIGNALING_NANS | CODE_FENV_ACCESS,
    CODE_REORDERS_FLOATS = CODE_ASSOCIATIVE_MATH | CODE_NO_SIGNED_ZEROS | CODE_NO_TRAPPING_MATH,
    CODE_ALL_UNSAFE_MATH = CODE_REORDERS_FLOATS | CODE_RECIPROCAL_MATH | CODE_UNSAFE_MATH,
    CODE_FAST_MATH =
        CODE_ALL_UNSAFE_MATH | CODE_FINITE_MATH | CODE_NO_MATH_ERRNO | CODE_LIMITED_COMPLEX_RANGE,
    CODE_FOR_LOWERING = (CODE_UNOPTIMIZED - 1) | CODE_LIMITED_COMPLEX_RANGE | CODE_PROTECT_MARKED
};

/* What an attribute or a pragma does to them. */
typedef struct CodeChange {
    CodeOptions set, cleared;
} CodeChange;

static inline CodeOptions code_change_apply(CodeOptions options, CodeChange change) {
    return (options & ~change.cleared) | change.set;
}

static inline CodeChange code_change_then(CodeChange first, CodeChange second) {
    return (CodeChange){code_change_apply(first.set, second), first.cleared | second.cleared};
}

/* The instruction sets that code may use beyond its machine's baseline, one bit for each. The
 * machine's folder of src/target gives them names. With a feature, a set holds all that the feature
 * needs.
 */
typedef uint64_t CpuFeatures;

/* What the -m options, `#pragma GCC target` and the attribute have chosen. Zero is the baseline. */
typedef struct CpuChoice {
    CpuFeatures features; /* the outcome; the rest is the machine's own record */
    CpuFeatures of_processor, added, removed;
    uint8_t processor, tuned_for;
} CpuChoice;

/* How code finds a thread-local object, from the most general way to the fastest. */
typedef enum TlsModel {
    TLS_UNSTATED,
    TLS_GLOBAL_DYNAMIC,
    TLS_LOCAL_DYNAMIC,
    TLS_INITIAL_EXEC,
    TLS_LOCAL_EXEC
} TlsModel;

#endif
