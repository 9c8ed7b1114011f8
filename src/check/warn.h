/* Warnings about valid C. A build with -Werror must not fail here if it passes with gcc, so when in
 * doubt these stay silent; above all in what a macro expands to, which may be a system header's.
 *
 * Those that are on by default, or need an operand before it is folded, are called by the checker.
 * The rest come from one walk over the checked tree, which happens only if some have been asked
 * for.
 */
#ifndef LRCC_CHECK_WARN_H
#define LRCC_CHECK_WARN_H

#include "check/checker.h"

/* ---- warn_at_once.c ---- */

/* `left op right`, converted to `type`, where the right operand is an INTEGER. */
void warn_of_constant_operand(Checker *checker, const AstExpr *expr, const Type *type);

/* An INTEGER that is about to be converted as if by assignment. */
void warn_of_changed_constant(Checker *checker, const AstExpr *value, const Type *type);
void warn_of_returned_address(Checker *checker, const AstExpr *value);
void warn_of_ignored_result(Checker *checker, const AstExpr *call);
void warn_of_deprecated(Checker *checker, Location location, const Symbol *symbol);
void warn_of_deprecated_type(Checker *checker, const AstDeclaration *declaration);

/* Whether an operator or a number is not in the source where its location says. */
bool warn_is_from_macro(Checker *checker, Location location);
bool warn_is_written(Checker *checker, Location location, const char *keyword);

/* The function that a call names, or the variable that points to it. Or NULL. */
const Symbol *warn_callee(const AstExpr *call);

/* ---- sign.c: a comparison, before its operands are converted to `type` ---- */

void sign_check_comparison(Checker *checker, const AstExpr *expr, const Type *type);

/* ---- warn_walk.c ---- */

void warn_walk_external(Checker *checker, const AstStmt *external);

/* ---- warn_local.c: what can be told from one node ---- */

void warn_of_condition(Checker *checker, const AstExpr *test);
void warn_of_string_comparison(Checker *checker, const AstExpr *expr);
void warn_of_empty_body(Checker *checker, const AstStmt *statement);
void warn_of_precedence(Checker *checker, const AstExpr *expr);
void warn_of_unused_value(Checker *checker, const AstExpr *expr);
void warn_of_index(Checker *checker, const AstExpr *expr, bool only_address);
void warn_of_unhandled_enumerators(Checker *checker, const AstStmt *statement);

/* `last` may go on to `label`, a case. */
void warn_of_falling_through(Checker *checker, Location last, const AstStmt *label);
void warn_of_unused_label(Checker *checker, const AstStmt *statement);

/* The case that has this value, or NULL. */
const AstStmt *warn_find_case(const AstCases *cases, const AstExpr *value);

/* ---- warn_pedantic.c ---- */

void warn_of_extension_in_expr(Checker *checker, const AstExpr *expr);
void warn_of_extension_in_statement(Checker *checker, const AstStmt *statement);

/* ---- warn_format.c ---- */

void warn_of_format(Checker *checker, const AstExpr *call, const Symbol *function);

/* ---- warn_variables.c: names that are never used, or used before they are set ---- */

/* Where the walk is, as far as variables care. */
typedef struct Whereabouts {
    uint32_t branches;      /* how many ifs, loops and the like are around it */
    uint32_t loops;         /* how many of those are loops */
    uint32_t loop_branches; /* `branches` at the top of the innermost loop's body */
    bool follows_jump;      /* in the function */
    bool follows_continue;  /* in the innermost loop */
} Whereabouts;

typedef struct Local Local;

/* The names that one function declares. They live as long as its tree. */
typedef struct Locals {
    VECTOR(Local *) all;
    Map by_symbol;
} Locals;

void warn_note_declared(Checker *checker, Locals *locals, const Symbol *symbol, bool has_value,
                        const Whereabouts *here);
void warn_note_read(Checker *checker, Locals *locals, const AstExpr *name, const Whereabouts *here);

/* `only_stores`: this mention of the name does nothing else with it. */
void warn_note_store(Locals *locals, const Symbol *symbol, bool only_stores);

/* A statement such as `count++;`. */
void warn_note_update(Locals *locals, const Symbol *symbol);
void warn_of_locals(Checker *checker, const Locals *locals);

/* The same for file scope, where the verdict must wait for the end of the unit. */
void warn_note_static(Checker *checker, Symbol *symbol);
void warn_of_statics(Checker *checker);

#endif
