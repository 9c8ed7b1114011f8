/* Connects each use of a name, tag or label to its declaration (C17 6.2.1), and works out linkage
 * and storage. Member names need types, so they wait for check.h.
 */
#ifndef LRCC_SCOPE_H
#define LRCC_SCOPE_H

#include "scope/kinds.h"

typedef enum SymbolKind {
    SYMBOL_OBJECT,
    SYMBOL_FUNCTION,
    SYMBOL_TYPEDEF,
    SYMBOL_ENUMERATOR,
    SYMBOL_ERROR /* an unknown name, reported once */
} SymbolKind;

typedef enum Linkage { LINKAGE_NONE, LINKAGE_INTERNAL, LINKAGE_EXTERNAL } Linkage;
typedef enum Storage { STORAGE_STATIC, STORAGE_THREAD, STORAGE_AUTOMATIC } Storage;

/* What a name means. All declarations of one object or function with linkage, in any scope, share
 * one symbol, which gathers what they say. So its type, attributes and inline flags may change at
 * each declaration, and are final only at the end of the unit. What a block adds to the type is
 * taken back at its end.
 */
struct Symbol {
    Name *name;        /* NULL for a temporary or an unnamed parameter */
    Location location; /* of the definition, or else of the first declaration */
    uint8_t kind;
    uint8_t linkage;
    uint8_t storage; /* of an object */
    uint8_t depth;   /* that of the function which declares it */
    bool is_parameter : 1;
    bool is_written_as_array : 1; /* a parameter, from the checker */
    bool is_register : 1;
    bool has_function_type : 1; /* a function, or a typedef of one */
    bool is_implicit : 1;       /* a function that has been called but not declared */
    bool is_forward : 1;        /* a parameter that has so far had only a forward declaration */
    bool is_nested : 1;         /* a function that belongs to another one */

    /* The type checker fills in the rest. */
    bool is_temporary : 1; /* made by the checker. Nothing declares it: give it room when first met.
                            */
    bool is_used : 1;
    /* An ADDRESS, written or implicit, is applied to it or to a part of it; or it is an asm operand
     * in memory. Known for an automatic object once its function has been checked.
     */
    bool is_address_taken : 1;
    bool is_captured : 1;  /* a nested function uses it */
    bool is_defined : 1;   /* it has a body, an initializer or an alias, or is a static local */
    bool is_tentative : 1; /* C17 6.9.2; check_finish lists those that no definition followed */
    bool is_constexpr : 1;
    bool is_inline : 1;
    /* Its body is no external definition: C17 6.7.4p7, or GNU C's `extern inline`. A later
     * declaration may clear this, and under GNU rules a second body may come and replace the first.
     */
    bool is_inline_only : 1;
    bool has_plain_declaration : 1; /* at file scope, one without `inline` */
    bool has_extern_inline : 1;     /* one with `extern inline` */
    bool has_inline_alone : 1;      /* one with `inline` but no `extern` */
    bool has_old_style_body : 1;
    bool is_declared_in_block : 1; /* and has linkage: see check/block_extern.c */
    bool is_library : 1; /* once used: the C library's function of its link name, with that type */
    bool is_math : 1;    /* such a function that touches no memory but errno */
    bool is_intrinsic : 1; /* once used: one of the target's, unless the program defines it */
    bool always_frees : 1; /* a function that frees one of its arguments, if warnings are wanted */

    uint32_t mention_count; /* in expressions */
    Type *type;
    const Symbol *written_typedef;       /* the one that its specifiers name, if any; for -g */
    const struct Attributes *attributes; /* never NULL once it has a type; see check.h */
    const AstExpr *constant; /* the value of an enumerator, or of a const arithmetic object */
    const Initializer *static_value; /* what a constexpr or static const object holds */
    union {
        void *lowered;
        struct Local *local; /* of one without linkage, only while check/warn/ walks its function */
    };
};

struct Tag {
    Name *name; /* or NULL */
    Location location;
    uint8_t kind; /* SPECIFIER_STRUCT, SPECIFIER_UNION or SPECIFIER_ENUM */
    bool is_defined;
    bool is_open;            /* the walk is inside its braces */
    bool has_fixed_type;     /* an enum, as in `enum e : long` */
    bool matches_by_content; /* from C23 on, it may be compatible with another of its name */
    Tag *repeats;         /* the definition in the same scope that this one must equal, or NULL */
    Type *type;           /* from the checker */
    uint32_t deprecation; /* likewise, as in a Member */
    VECTOR(Symbol *) enumerators; /* likewise */
};

struct Label {
    Name *name;
    Location location; /* of the definition, or else of the first use */
    bool is_defined, is_used, is_address_taken;
    uint8_t depth;       /* that of its function */
    Guard *guard;        /* from the checker: the innermost one around it */
    Symbol *jump_buffer; /* likewise, if a nested function jumps to it */
    void *lowered;
};

typedef struct Scopes Scopes;

Scopes *scope_new(Diagnostics *diag, const Language *language, Ast *ast);
void scope_free(Scopes *scopes);

/* Binds the names in one external declaration. An unknown name is reported once and bound to an
 * error symbol, so later passes stay quiet.
 */
void scope_bind(Scopes *scopes, AstStmt *external);

/* The symbol with linkage that has this name, whether or not it is in scope. Or NULL. */
Symbol *scope_find_linked(const Scopes *scopes, const Name *name);

/* The same, but makes a function if there is none: for one that only its type shows to be one. */
Symbol *scope_link_function(Scopes *scopes, AstWord word);

/* Declares a typedef name that exists before any source is read, such as __builtin_va_list. */
Symbol *scope_predeclare_typedef(Scopes *scopes, Name *name);

/* What a name means where the walk is, or NULL. Once scope_bind is done, that is at file scope. */
Symbol *scope_file_symbol(const Name *name);

/* "struct", "union" or "enum". */
const char *scope_tag_keyword(AstSpecifierKind kind);

/* The same for the tag of this name that is in scope, or NULL. */
const char *scope_keyword_of_tag(const Name *name);

#endif
