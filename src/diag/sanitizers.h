/* Part of diag.h: the sanitizers, as -fsanitize= and the attribute no_sanitize name them. */
#ifndef LRCC_DIAG_SANITIZERS_H
#define LRCC_DIAG_SANITIZERS_H

#include "base/base.h"

typedef uint32_t Sanitizers;

enum {
    SANITIZE_ADDRESS = 1 << 0,
    SANITIZE_POINTER_COMPARE = 1 << 1,
    SANITIZE_POINTER_SUBTRACT = 1 << 2,
    SANITIZE_THREAD = 1 << 3,
    SANITIZE_LEAK = 1 << 4,

    SANITIZE_SHIFT_BASE = 1 << 5,
    SANITIZE_SHIFT_EXPONENT = 1 << 6,
    SANITIZE_DIVISION = 1 << 7,
    SANITIZE_UNREACHABLE = 1 << 8,
    SANITIZE_VLA_BOUND = 1 << 9,
    SANITIZE_NULL = 1 << 10,
    SANITIZE_OVERFLOW = 1 << 11,
    SANITIZE_BOUNDS = 1 << 12,
    SANITIZE_ALIGNMENT = 1 << 13,
    SANITIZE_OBJECT_SIZE = 1 << 14,
    SANITIZE_NONNULL_ARGUMENT = 1 << 15,
    SANITIZE_NONNULL_RESULT = 1 << 16,
    SANITIZE_BOOL = 1 << 17,
    SANITIZE_POINTER_OVERFLOW = 1 << 18,
    SANITIZE_BUILTIN = 1 << 19,
    SANITIZE_ONLY_CXX = 1 << 20, /* enum, return and vptr, which check nothing in C */
    SANITIZE_UNDEFINED = 2 * SANITIZE_ONLY_CXX - SANITIZE_SHIFT_BASE,

    /* These are libubsan's too, but must be asked for by name. */
    SANITIZE_STRICT_BOUNDS = 1 << 21,
    SANITIZE_FLOAT_DIVISION = 1 << 22,
    SANITIZE_FLOAT_CAST = 1 << 23,
    SANITIZE_BY_UBSAN = 2 * SANITIZE_FLOAT_CAST - SANITIZE_SHIFT_BASE,

    SANITIZE_UNSUPPORTED = 1 << 24, /* one of gcc's that lrcc lacks */
    SANITIZE_ALL = SANITIZE_UNSUPPORTED - 1
};

typedef struct SanitizerChoices {
    Sanitizers enabled;
    Sanitizers recovery_changed; /* from the default: see sanitizers_recovering */
    Sanitizers trapping;
    bool ignores_scopes; /* -fno-sanitize-address-use-after-scope */
} SanitizerChoices;

/* Those after whose reports the program goes on. */
static inline Sanitizers sanitizers_recovering(const SanitizerChoices *choices) {
    return (SANITIZE_BY_UBSAN ^ choices->recovery_changed) & ~SANITIZE_UNREACHABLE;
}

/* Those that a name stands for, or 0. */
Sanitizers sanitizers_named(const char *name, size_t length);

#endif
