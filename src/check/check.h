/* The type checker: gives every declaration and expression its type, reports what breaks the
 * standard's constraints, and rewrites the tree into the form that ast.h describes as "Checked".
 *
 * For each external declaration call scope_bind, then check_external. If nothing has been reported
 * as an error, the tree may then be lowered.
 */
#ifndef LRCC_CHECK_H
#define LRCC_CHECK_H

#include "pp/pp.h"
#include "types/types.h"

typedef struct Checker Checker;

/* Call this before parsing starts: it declares the built-in typedef names. */
Checker *check_new(NameTable *names, Diagnostics *diag, const Language *language, Ast *ast,
                   Scopes *scopes);
void check_free(Checker *checker);
Types *check_types(Checker *checker);

void check_external(Checker *checker, AstStmt *external, PpPragmas pragmas);

/* Between declarations. The name may be declared earlier or later. */
void check_weak_pragma(Checker *checker, PpWeak pragma);

typedef VECTOR(Symbol *) Symbols;

/* Ends the unit. Gives the symbols that are defined without a body or an initializer: aliases, and
 * objects with only tentative definitions, whose types are now complete.
 */
Symbols check_finish(Checker *checker);

/* A PpHasFeature. */
long check_has_feature(PpFeature kind, const char *name);

/* ---- Attributes of symbols ---- */

enum AttributeFlags {
    ATTRIBUTE_NORETURN = 1 << 0,      /* _Noreturn too */
    ATTRIBUTE_RETURNS_TWICE = 1 << 1, /* setjmp and its kin get this unasked */
    ATTRIBUTE_PURE = 1 << 2,
    ATTRIBUTE_CONST = 1 << 3,
    ATTRIBUTE_COLD = 1 << 4,
    ATTRIBUTE_ALWAYS_INLINE = 1 << 5,
    ATTRIBUTE_NOINLINE = 1 << 6,
    ATTRIBUTE_GNU_INLINE = 1 << 7,
    ATTRIBUTE_WEAK = 1 << 8,
    ATTRIBUTE_USED = 1 << 9,
    ATTRIBUTE_UNUSED = 1 << 10,
    ATTRIBUTE_COMMON = 1 << 11,
    ATTRIBUTE_NOCOMMON = 1 << 12,
    ATTRIBUTE_DEPRECATED = 1 << 13,
    ATTRIBUTE_NODISCARD = 1 << 14,
    ATTRIBUTE_UNGUARDED = 1 << 15,      /* no_stack_protector */
    ATTRIBUTE_WEAK_REFERENCE = 1 << 16, /* weakref: to the `asm_label` */
    ATTRIBUTE_INDIRECT = 1 << 17, /* ifunc: the `alias` is a function that picks the real one */
    ATTRIBUTE_GUARDED = 1 << 18,  /* stack_protect */
    ATTRIBUTE_SPELLED_BUILTIN = 1 << 19, /* __builtin_X, where the `asm_label` is X */
    ATTRIBUTE_UNAVAILABLE = 1 << 23,
    ATTRIBUTE_RETAIN = 1 << 24,
    ATTRIBUTE_NOIPA = 1 << 25,
    ATTRIBUTE_NOPLT = 1 << 26,
    ATTRIBUTE_CALL_IS_ERROR = 1 << 27, /* the `call_message` is from `error`, not `warning` */
    ATTRIBUTE_NO_REORDER = 1 << 28,
    /* The checker has already put these into the type. */
    ATTRIBUTE_PACKED = 1 << 20,
    ATTRIBUTE_MAY_ALIAS = 1 << 21,
    ATTRIBUTE_TRANSPARENT_UNION = 1 << 22
};

enum { ATTRIBUTE_DEFAULT_PRIORITY = 65536 };

/* `format(printf, position, first)`, or the same with scanf. Arguments count from 1. */
typedef struct FormatPlace {
    bool is_scanf;
    uint8_t position, first;
} FormatPlace;

/* `access(mode, pointer, length)`: the pointer has that many elements behind it. */
typedef struct Access {
    const struct Access *next;
    uint32_t pointer, length;
} Access;

/* Whatever was not given is 0 or NULL. */
typedef struct Attributes {
    uint32_t flags;
    uint32_t alignment; /* from _Alignas or `aligned`; see check_alignment */
    uint32_t constructor_priority, destructor_priority;
    Visibility visibility;
    TlsModel tls_model;
    CodeChange options;
    uint8_t size_arguments[2]; /* alloc_size: they multiply to the size of the result */
    const struct Access *accesses;
    Name *call_message;
    uint64_t
        nonnull; /* the arguments that may not be null, by bit; known only if warnings are wanted */
    FormatPlace format;
    Name *asm_label; /* see check_link_name */
    Name *section;
    Name *alias; /* the link name of what this symbol is another name for */
    Symbol *cleanup;
} Attributes;

/* The name that the linker sees, for a symbol with linkage. Different symbols may share one, as
 * `memcpy` and `__builtin_memcpy` do.
 */
static inline Name *check_link_name(const Symbol *symbol) {
    return symbol->attributes->asm_label ? symbol->attributes->asm_label : symbol->name;
}

/* The function that a CALL names, or NULL. */
static inline const Symbol *check_direct_callee(const AstExpr *call) {
    const AstExpr *callee = call->callee;
    if (callee->kind != EXPR_ADDRESS || callee->left->kind != EXPR_NAME)
        return NULL;
    return callee->left->symbol->kind == SYMBOL_FUNCTION ? callee->left->symbol : NULL;
}

/* The number of the register in `register long x asm("NAME")`, or -1. */
int check_register_of(const AsmRules *rules, const Symbol *symbol);

/* An object's alignment. (The ABI's 16 bytes for large arrays are not included.) In a section of
 * the user's, where padding would show, `aligned` may also lower it.
 */
static inline uint32_t check_alignment(const Symbol *symbol) {
    if (UNLIKELY(symbol->attributes->section) && symbol->attributes->alignment)
        return symbol->attributes->alignment;
    return MAX(symbol->attributes->alignment, symbol->type->alignment);
}

/* The bytes from a pointer to the end of the member or row that it plainly points into, or
 * UINT64_MAX. The second argument is as in Language.
 */
uint64_t check_room_in_member(const AstExpr *pointer, int strict_flex_arrays);

/* ---- Guards: scopes that a jump must leave with care, or may not enter ---- */

typedef enum GuardKind {
    GUARD_STACK,   /* a variable length array: leaving restores the stack to what it was before */
    GUARD_CLEANUP, /* the `cleanup` attribute: leaving evaluates `call` */
    GUARD_TYPE,    /* a variably modified type: leaving does nothing */
    GUARD_STATEMENT_EXPRESSION /* likewise */
} GuardKind;

struct Guard {
    Guard *outer;
    GuardKind kind;
    uint32_t depth;
    bool holds_alloca; /* what that gave must outlast the scope, so the stack is not restored */
    AstExpr *call;
    void *lowered;
};

/* ---- Initializers ---- */

/* One store into an automatic object. `value` has the type of what lies at `offset` (for a
 * bit-field, member->offset is already counted). If that is an array, `value` is a STRING: copy
 * `size` bytes of it.
 */
typedef struct InitialValue {
    uint64_t offset, size;
    const Member *bit_field; /* or NULL */
    AstExpr *value;
} InitialValue;

/* The `size` bytes at `offset` of a static object hold the address of `base` plus `addend`. The
 * base is a NAME, STRING, COMPOUND_LITERAL or LABEL_ADDRESS. If there is a `minus`, both are labels
 * and its address is subtracted; only then may the size be other than 8.
 */
typedef struct InitialAddress {
    uint64_t offset;
    uint32_t size;
    const AstExpr *base, *minus;
    int64_t addend;
} InitialAddress;

/* An initializer with its braces, designators and overrides resolved. Lists are in order of offset.
 */
struct Initializer {
    uint64_t size; /* the type's, or more if a flexible array member is given elements */

    /* An automatic object: evaluate `setup` if there is one, zero the object if `needs_zeroing`,
     * then make the stores in order. A scalar has exactly one, and no zeroing.
     */
    AstExpr *setup;
    bool needs_zeroing;
    VECTOR(InitialValue) values;

    /* A static or thread-local object, evaluated in full: `bytes`, then zeros up to `size`. Each
     * address lies within the bytes, which are zero there.
     */
    const uint8_t *bytes;
    uint64_t byte_count;
    VECTOR(InitialAddress) addresses;
};

/* ---- Built-in functions ---- */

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

    /* (x): an integer of 4 or 8 bytes, giving an int. BSWAP takes 2, 4 or 8, and gives x's type. */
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
    BUILTIN_FPCLASSIFY,  /* (nan, infinite, normal, subnormal, zero, x): one of five INTEGERs */
    BUILTIN_ISUNORDERED, /* (x, y), as are the rest */
    BUILTIN_ISLESS,
    BUILTIN_ISGREATER,
    BUILTIN_ISLESSEQUAL,
    BUILTIN_ISGREATEREQUAL,
    BUILTIN_ISLESSGREATER,

    BUILTIN_EXPECT, /* (value, expected): two longs; gives the first */
    BUILTIN_UNREACHABLE,
    BUILTIN_TRAP,
    BUILTIN_ALLOCA,         /* (size) */
    BUILTIN_FRAME_ADDRESS,  /* (level): an INTEGER */
    BUILTIN_RETURN_ADDRESS, /* (level): an INTEGER */
    BUILTIN_SETJMP,         /* (buffer): five words */
    BUILTIN_LONGJMP,        /* (buffer) */
    BUILTIN_UNWIND_INIT,
    BUILTIN_PREFETCH, /* (address) */

    /* Both __atomic_* and __sync_*. `object` points to an integer, a pointer or a type of another
     * size, and each value has that type; sums on pointers count bytes. `order` is an INTEGER, from
     * 0 for relaxed to 5 for sequentially consistent.
     */
    BUILTIN_ATOMIC_LOAD,             /* (object, order) */
    BUILTIN_ATOMIC_STORE,            /* (object, value, order) */
    BUILTIN_ATOMIC_EXCHANGE,         /* (object, value, order) */
    BUILTIN_ATOMIC_COMPARE_EXCHANGE, /* (object, &expected, desired): a bool; failing, sets expected
                                      */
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

#endif
