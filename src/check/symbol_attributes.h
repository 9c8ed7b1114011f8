/* Part of check.h: what a symbol's attributes say, for the stages after the checker. */
#ifndef LRCC_CHECK_SYMBOL_ATTRIBUTES_H
#define LRCC_CHECK_SYMBOL_ATTRIBUTES_H

#include "pp/pp.h"
#include "types/types.h"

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
    ATTRIBUTE_NAKED = 1 << 29,
    ATTRIBUTE_UNINITIALIZED = 1 << 30, /* even under -ftrivial-auto-var-init */
    /* The checker has already put these into the type. */
    ATTRIBUTE_PACKED = 1 << 20,
    ATTRIBUTE_MAY_ALIAS = 1 << 21,
    ATTRIBUTE_TRANSPARENT_UNION = 1 << 22
};

enum { ATTRIBUTE_DEFAULT_PRIORITY = 65536 };

/* `format(printf, position, first)`, or the same with scanf. Arguments count from 1. */
typedef struct FormatAttribute {
    bool is_scanf;
    uint8_t position, first;
} FormatAttribute;

/* `access(mode, pointer, length)`: the pointer has that many elements behind it. */
typedef struct Access {
    const struct Access *next;
    uint32_t pointer, length;
} Access;

/* The options of `target_clones`, from the best to "default". */
typedef struct Clone {
    struct Clone *next;
    const char *option;
    CpuClone cpu;
} Clone;

/* `symver("name@VERSION")`. */
typedef struct SymbolVersion {
    const struct SymbolVersion *next;
    const Name *name;
} SymbolVersion;

/* patchable_function_entry, force_align_arg_pointer, zero_call_used_regs, and the two that keep
 * out instrumentation.
 */
typedef struct Boundary {
    uint16_t nop_count, nops_before;
    bool realigns_stack : 1, clears_integers : 1, clears_floats : 1;
    bool skips_hooks : 1, skips_counters : 1;
    bool preserves_vectors : 1; /* aarch64_vector_pcs */
} Boundary;

/* Whatever was not given is 0 or NULL. */
typedef struct Attributes {
    uint32_t flags;
    uint32_t alignment; /* from _Alignas or `aligned`; see check_alignment */
    uint32_t constructor_priority, destructor_priority;
    Visibility visibility;
    TlsModel tls_model;
    CodeChange options;
    const CpuChoice *cpu; /* NULL for that of the command line */
    const Clone *clones;
    uint8_t size_arguments[2]; /* alloc_size: they multiply to the size of the result */
    Boundary boundary;
    const struct Access *accesses;
    Name *call_message;
    uint64_t nonnull; /* the arguments that may not be null, by bit; known only for warnings or
                         sanitizers */
    FormatAttribute format;
    bool is_nonstring;
    bool returns_nonnull;
    Sanitizers no_sanitize;
    Name *asm_label; /* see check_link_name */
    Name *section;
    Name *alias; /* the link name of what this symbol is another name for */
    Symbol *cleanup;
    const SymbolVersion *versions;
} Attributes;

/* The name that the linker sees, for a symbol with linkage. Different symbols may share one, as
 * `memcpy` and `__builtin_memcpy` do.
 */
static inline Name *check_link_name(const Symbol *symbol) {
    return symbol->attributes->asm_label ? symbol->attributes->asm_label : symbol->name;
}

/* The instruction sets that a function may use. */
static inline CpuFeatures check_features_of(const Language *language, const Symbol *function) {
    return (function->attributes->cpu ?: &language->cpu)->features;
}

/* The number of the register in `register long x asm("NAME")`, or -1. */
int check_register_of(const AsmRules *rules, const Symbol *symbol);

static inline bool check_is_global_register(const Symbol *symbol) {
    return symbol->is_register && symbol->linkage != LINKAGE_NONE;
}

/* What an operand in memory starts with, if it has one of TYPE_ADDRESS_SPACE's qualifiers. */
static inline const char *check_address_space_prefix(const AsmRules *rules, unsigned qualifiers) {
    return rules->spaces.prefixes[(qualifiers & KEYWORD_SEG_GS) != 0];
}

/* An object's alignment. (The ABI's 16 bytes for large arrays are not included.) In a section of
 * the user's, where padding would show, `aligned` may also lower it.
 */
static inline uint32_t check_alignment(const Symbol *symbol) {
    if (UNLIKELY(symbol->attributes->section) && symbol->attributes->alignment)
        return symbol->attributes->alignment;
    return MAX(symbol->attributes->alignment, symbol->type->alignment);
}

#endif
