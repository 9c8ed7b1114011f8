/* The tables of names in scope, which the walk in bind.c fills and consults. */
#ifndef LRCC_SCOPE_TABLE_H
#define LRCC_SCOPE_TABLE_H

#include "scope/scope.h"

/* One meaning of a name. The Name points at the innermost, which points at the one it hides. */
typedef struct Binding {
    struct Binding *hidden;
    uint32_t depth; /* of its scope; 0 for the file's */
    union {
        Symbol *symbol;
        Tag *tag;
        Label *label;
    };
} Binding;

/* The labels of one function: by name, the slot that holds the label's Binding. */
typedef struct LabelTable {
    Map slots;
    const struct LabelTable *outer; /* of the function around it */
} LabelTable;

struct Scopes {
    Diagnostics *diag;
    const Language *language;
    Ast *ast;
    Arena arena; /* for what outlives the tree */

    uint32_t depth;
    VECTOR(Binding **) bound; /* the slots that hold a binding made in an open block */
    Map block_externals; /* by name: symbols with linkage that were first declared in a block */
    Map unknown;         /* by name: those reported as undeclared in this declaration */
    LabelTable labels;

    AstFunction *function; /* the one being walked, or NULL */
    uint32_t nesting;      /* of the walk */
    bool in_parameters;
    bool in_nested_head; /* in a nested function, but before its body */
};

/* What table_close needs to end a scope. */
typedef uint32_t Scope;

static inline Scope table_open(Scopes *scopes) {
    scopes->depth++;
    return scopes->bound.count;
}

static inline void table_close(Scopes *scopes, Scope scope) {
    scopes->depth--;
    while (scopes->bound.count > scope) {
        Binding **slot = VECTOR_POP(scopes->bound);
        *slot = (*slot)->hidden;
    }
}

/* Declares an ordinary name in the current scope, and gives its symbol: a new one, or the one that
 * it declares again. The name may be NULL.
 */
Symbol *table_declare(Scopes *scopes, AstWord word, SymbolKind kind, uint32_t keywords);

/* For an enum that is defined again: a symbol that the name does not come to mean. */
Symbol *table_repeat_enumerator(Scopes *scopes, AstWord word);

/* -Wshadow, for a name that has just been declared in a function. */
void table_warn_of_hiding(Scopes *scopes, const Name *name);

/* For a name that is not in scope. A called one (C89 3.3.2.2) or a builtin is taken for a function.
 */
Symbol *table_undeclared(Scopes *scopes, AstWord word, bool is_called);

/* For what looks like a declaration, but with a type that is not in scope. */
void table_unknown_type(Scopes *scopes, AstWord type, const Name *declared);

/* The tag that a specifier declares or refers to. `struct s;` stands alone. */
Tag *table_tag(Scopes *scopes, const AstSpecifier *specifier, bool stands_alone);

/* The label of this name, which is made on first mention. */
Label *table_label(Scopes *scopes, AstWord word);
Label *table_local_label(Scopes *scopes, AstWord word);

#endif
