/* Part of check.h: the built-in functions, for the stages after the checker. */
#ifndef LRCC_CHECK_BUILTIN_IDS_H
#define LRCC_CHECK_BUILTIN_IDS_H

#include "scope/scope.h"

/* Those that remain in a checked tree, as an EXPR_BUILTIN's `op`, with their arguments. The checker
 * folds or rewrites all others: `__builtin_X` for a library function X becomes a plain call.
 */
typedef enum BuiltinId {
    BUILTIN_VA_START, /* (list): each list is a pointer to the ABI's 24-byte struct */
    BUILTIN_VA_ARG,   /* (list): gives the node's type */
    BUILTIN_VA_COPY,  /* (to, from) */
    BUILTIN_VA_END,   /* (list) */
    BUILTIN_VA_PACK,  /* as a call's last argument: all the variable arguments of this function */
    BUILTIN_VA_COUNT, /* how many those are */

    /* For the optimizer to answer. Evaluating x has no effect. */
    BUILTIN_CONSTANT_P,  /* (x): an integer or floating value of at most 8 bytes */
    BUILTIN_OBJECT_SIZE, /* (x, kind): kind is an INTEGER from 0 to 3, plus 4 for the dynamic form
                          */

    /* (x): an integer of 4 or 8 bytes, giving an int. BSWAP takes 2, 4 or 8, and gives x's type.
     * CLZ, CTZ and POPCOUNT also take an unsigned wide _BitInt.
     */
    BUILTIN_CLZ,
    BUILTIN_CTZ,
    BUILTIN_CLRSB,
    BUILTIN_FFS,
    BUILTIN_POPCOUNT,
    BUILTIN_PARITY,
    BUILTIN_BSWAP,

    /* (a, b, result): a and b are of any promoted integer types, and result points to any integer
     * type. Stores the exact answer cut to that type, and gives a bool: whether it did not fit.
     */
    BUILTIN_ADD_OVERFLOW,
    BUILTIN_SUB_OVERFLOW,
    BUILTIN_MUL_OVERFLOW,

    /* Arguments x and y have one real floating type. */
    BUILTIN_FABS,     /* (x) */
    BUILTIN_COPYSIGN, /* (x, y) */
    BUILTIN_COMPLEX,  /* (x, y): x + iy. For GNU C's `2i`, they are integers. */
    /* These give an int, 0 or 1 unless said. */
    BUILTIN_SIGNBIT, /* (x) */
    BUILTIN_ISNAN,
    BUILTIN_ISINF_SIGN, /* -1, 0 or 1 */
    BUILTIN_ISFINITE,
    BUILTIN_ISNORMAL,
    BUILTIN_ISSIGNALING,
    BUILTIN_FPCLASSIFY,  /* (nan, infinite, normal, subnormal, zero, x): one of five INTEGERs */
    BUILTIN_ISUNORDERED, /* (x, y), as are the rest */
    BUILTIN_ISLESS,
    BUILTIN_ISGREATER,
    BUILTIN_ISLESSEQUAL,
    BUILTIN_ISGREATEREQUAL,
    BUILTIN_ISLESSGREATER,

    BUILTIN_WIDE_CONSTANT, /* (words): a constant too large for an INTEGER, lowest word first */
    BUILTIN_EXPECT,        /* (value, expected): two longs; gives the first */
    BUILTIN_UNREACHABLE,
    BUILTIN_TRAP,
    BUILTIN_ALLOCA,         /* (size) */
    BUILTIN_FRAME_ADDRESS,  /* (level): an INTEGER */
    BUILTIN_RETURN_ADDRESS, /* (level): an INTEGER */
    BUILTIN_SETJMP,         /* (buffer): five words */
    BUILTIN_LONGJMP,        /* (buffer) */
    BUILTIN_UNWIND_INIT,
    BUILTIN_STACK_ADDRESS,
    BUILTIN_THREAD_POINTER,
    BUILTIN_SPECULATION_BARRIER,
    BUILTIN_CLEAR_PADDING, /* (address) */
    BUILTIN_CPU_INIT,
    BUILTIN_CPU_SUPPORTS, /* (name): a STRING */
    BUILTIN_CPU_IS,       /* (name) */
    BUILTIN_PREFETCH,     /* (address) */

    /* Each gives a vector of the node's type. */
    BUILTIN_CONVERT_VECTOR, /* (vector) */
    BUILTIN_SHUFFLE, /* (one or two vectors, mask): a lane of the mask counts modulo the choices */
    BUILTIN_CONSTANT_SHUFFLE, /* (one or two vectors, an INTEGER for each lane): -1 for any value */

    /* Both __atomic_* and __sync_*. `object` points to an integer, a pointer or a type of another
     * size, and each value has that type; sums on pointers count bytes. `order` is an INTEGER, from
     * 0 for relaxed to 5 for sequentially consistent.
     */
    BUILTIN_ATOMIC_LOAD,             /* (object, order) */
    BUILTIN_ATOMIC_STORE,            /* (object, value, order) */
    BUILTIN_ATOMIC_EXCHANGE,         /* (object, value, order) */
    BUILTIN_ATOMIC_COMPARE_EXCHANGE, /* (object, &expected, desired, order, order on failure): a
                                        bool; failing, sets expected */
    BUILTIN_ATOMIC_BOOL_CAS,         /* (object, expected, desired): a bool */
    BUILTIN_ATOMIC_VALUE_CAS,        /* (object, expected, desired): the old value */
    BUILTIN_ATOMIC_FETCH_ADD,        /* (object, value, order): these six give the old value, */
    BUILTIN_ATOMIC_FETCH_SUB,
    BUILTIN_ATOMIC_FETCH_AND,
    BUILTIN_ATOMIC_FETCH_OR,
    BUILTIN_ATOMIC_FETCH_XOR,
    BUILTIN_ATOMIC_FETCH_NAND,
    BUILTIN_ATOMIC_ADD_FETCH, /* and these six the new */
    BUILTIN_ATOMIC_SUB_FETCH,
    BUILTIN_ATOMIC_AND_FETCH,
    BUILTIN_ATOMIC_OR_FETCH,
    BUILTIN_ATOMIC_XOR_FETCH,
    BUILTIN_ATOMIC_NAND_FETCH,
    BUILTIN_ATOMIC_THREAD_FENCE, /* (order) */
    BUILTIN_ATOMIC_SIGNAL_FENCE, /* (order) */
    BUILTIN_COUNT
} BuiltinId;

/* Groups, as in scope/kinds.h. */
// clang-format off
#define BUILTINS_BITS      BUILTIN_CLZ: case BUILTIN_CTZ: case BUILTIN_CLRSB: case BUILTIN_FFS: \
                           case BUILTIN_POPCOUNT: case BUILTIN_PARITY: case BUILTIN_BSWAP
#define BUILTINS_OVERFLOW  BUILTIN_ADD_OVERFLOW: case BUILTIN_SUB_OVERFLOW: \
                           case BUILTIN_MUL_OVERFLOW
#define BUILTINS_FLOATING  BUILTIN_FABS: case BUILTIN_COPYSIGN: case BUILTIN_COMPLEX: \
                           case BUILTIN_SIGNBIT: case BUILTIN_ISNAN: case BUILTIN_ISINF_SIGN: \
                           case BUILTIN_ISFINITE: case BUILTIN_ISNORMAL: case BUILTIN_FPCLASSIFY: \
                           case BUILTIN_ISUNORDERED: case BUILTIN_ISLESS: case BUILTIN_ISGREATER: \
                           case BUILTIN_ISLESSEQUAL: case BUILTIN_ISGREATEREQUAL: \
                           case BUILTIN_ISLESSGREATER: case BUILTIN_ISSIGNALING
#define BUILTINS_VECTOR    BUILTIN_CONVERT_VECTOR: case BUILTIN_SHUFFLE: \
                           case BUILTIN_CONSTANT_SHUFFLE
#define BUILTINS_FETCH_OP  BUILTIN_ATOMIC_FETCH_ADD: case BUILTIN_ATOMIC_FETCH_SUB: \
                           case BUILTIN_ATOMIC_FETCH_AND: case BUILTIN_ATOMIC_FETCH_OR: \
                           case BUILTIN_ATOMIC_FETCH_XOR: case BUILTIN_ATOMIC_FETCH_NAND
#define BUILTINS_OP_FETCH  BUILTIN_ATOMIC_ADD_FETCH: case BUILTIN_ATOMIC_SUB_FETCH: \
                           case BUILTIN_ATOMIC_AND_FETCH: case BUILTIN_ATOMIC_OR_FETCH: \
                           case BUILTIN_ATOMIC_XOR_FETCH: case BUILTIN_ATOMIC_NAND_FETCH
#define BUILTINS_ATOMIC    BUILTIN_ATOMIC_LOAD: case BUILTIN_ATOMIC_STORE: \
                           case BUILTIN_ATOMIC_EXCHANGE: case BUILTIN_ATOMIC_COMPARE_EXCHANGE: \
                           case BUILTIN_ATOMIC_BOOL_CAS: case BUILTIN_ATOMIC_VALUE_CAS: \
                           case BUILTINS_FETCH_OP: case BUILTINS_OP_FETCH
#define BUILTINS_FENCE     BUILTIN_ATOMIC_THREAD_FENCE: case BUILTIN_ATOMIC_SIGNAL_FENCE
// clang-format on

static inline bool builtin_gives_new_value(BuiltinId id) {
    return IS_IN_GROUP(id, BUILTINS_OP_FETCH);
}

/* An atomic read-modify-write that applies an operator. */
static inline bool builtin_is_atomic_arithmetic(BuiltinId id) {
    return IS_IN_GROUP(id, BUILTINS_FETCH_OP) || builtin_gives_new_value(id);
}

/* Of those, the FETCH_X for either FETCH_X or X_FETCH. */
static inline BuiltinId builtin_fetch_form(BuiltinId id) {
    enum { DISTANCE = BUILTIN_ATOMIC_ADD_FETCH - BUILTIN_ATOMIC_FETCH_ADD };
    _Static_assert(BUILTIN_ATOMIC_SUB_FETCH - BUILTIN_ATOMIC_FETCH_SUB == DISTANCE &&
                       BUILTIN_ATOMIC_AND_FETCH - BUILTIN_ATOMIC_FETCH_AND == DISTANCE &&
                       BUILTIN_ATOMIC_OR_FETCH - BUILTIN_ATOMIC_FETCH_OR == DISTANCE &&
                       BUILTIN_ATOMIC_XOR_FETCH - BUILTIN_ATOMIC_FETCH_XOR == DISTANCE &&
                       BUILTIN_ATOMIC_NAND_FETCH - BUILTIN_ATOMIC_FETCH_NAND == DISTANCE,
                   "the two forms are listed in the same order");
    return builtin_gives_new_value(id) ? id - DISTANCE : id;
}

/* The bytes from a pointer to the end of the member or row that it plainly points into, or
 * UINT64_MAX. The second argument is as in Language.
 */
uint64_t check_room_in_member(const AstExpr *pointer, int strict_flex_arrays);

/* Old programs let an array at the end of a struct extend past its stated length. */
bool check_may_be_flexible(const AstExpr *part, int strict_flex_arrays);

#endif
