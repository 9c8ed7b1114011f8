/* Warnings about valid C. A build with -Werror must not fail here if it passes with gcc, so when in
 * doubt these stay silent; above all in what a macro expands to, which may be a system header's.
 *
 * Those that are on by default are called by the checker. So are those that need an operand before
 * it is converted or folded, but only if `wants_warnings`. The rest come from one walk over the
 * checked tree, which happens only if some have been asked for.
 */
#ifndef LRCC_CHECK_WARN_H
#define LRCC_CHECK_WARN_H

#include "check/checker.h"

/* Reports a warning, unless a system header's macro supplied the code. The arguments are worked out
 * only if it may be on.
 */
#define WARN(checker, location, id, ...)                                    \
    (warn_is_wanted(checker, location, DIAG_##id)                           \
         ? diag_report((checker)->diag, location, DIAG_##id, ##__VA_ARGS__) \
         : (void)0)

static inline bool warn_is_wanted(Checker *checker, Location location, DiagId id) {
    return diag_is_on(checker->diag, id) && !diag_is_from_system_macro(checker->diag, location);
}

/* ---- by_default.c ---- */

/* `left op right`, converted to `type`, where the right operand is an INTEGER. */
void warn_of_constant_operand(Checker *checker, const AstExpr *expr, const Type *type);

/* Under -pedantic, if an operation with no defined result is in a constant (C17 6.6p4). */
void warn_of_overflowing_constant(Checker *checker, Location location);
bool warn_is_least_integer(const AstExpr *value);

/* An INTEGER that is about to be converted as if by assignment. */
void warn_of_changed_constant(Checker *checker, const AstExpr *value, const Type *type);
void warn_of_returned_address(Checker *checker, const AstExpr *value);
void warn_of_ignored_result(Checker *checker, const AstExpr *call);

/* A call of a library function, or of one with `access`, if no warnings have been asked for. It may
 * set `has_suspect_call`. In buffer/library.c.
 */
void warn_try_call(Checker *checker, const AstExpr *expr, const Symbol *function);

/* ---- tree.c ---- */

/* Whether an operator or a number is not in the source where its location says. */
bool warn_is_from_macro(Checker *checker, Location location);

/* These two are slow. The second is for either. */
bool warn_is_in_macro_argument(Checker *checker, Location location);
bool warn_is_in_macro(Checker *checker, Location location);
bool warn_is_written(Checker *checker, Location location, const char *keyword);

/* The function that a call names, or the variable that points to it. Or NULL. */
static inline const Symbol *warn_callee(const AstExpr *call) {
    const AstExpr *callee = call->callee;
    while (callee->kind == EXPR_ADDRESS || callee->kind == EXPR_DEREFERENCE)
        callee = callee->left;
    return callee->kind == EXPR_NAME ? callee->symbol : NULL;
}

/* The function's name without "__builtin_", if it may be the C library's. Or else "". */
const char *warn_library_name(Checker *checker, const Symbol *function);
bool warn_is_call_of_strlen(const AstExpr *expr);

/* The expression under any conversions that the checker added, and under an array's decay. */
static inline const AstExpr *warn_as_written(const AstExpr *expr) {
    while (expr->is_implicit && (expr->kind == EXPR_CONVERT || expr->kind == EXPR_ADDRESS))
        expr = expr->left;
    return expr;
}

/* The expression under any conversions from one pointer to another. */
static inline const AstExpr *warn_without_casts(const AstExpr *expr) {
    while (expr->kind == EXPR_CONVERT && expr->type->kind == TYPE_POINTER &&
           expr->left->type->kind == TYPE_POINTER)
        expr = expr->left;
    return expr;
}

/* The bytes of the narrow string literal that a pointer is to, or NULL. */
const char *warn_literal_at(const AstExpr *pointer);

/* What an automatic scalar starts with, or the STRING that an array does. Or NULL. */
const AstExpr *warn_initial_value(const AstDeclarator *declarator);

/* Whether two short expressions without effects are written alike. */
bool warn_is_same(const AstExpr *a, const AstExpr *b);

/* Whether only an assignment to its name can change a variable. */
static inline bool warn_is_private(const Symbol *variable) {
    return variable->kind == SYMBOL_OBJECT && variable->storage == STORAGE_AUTOMATIC &&
           !variable->is_address_taken && !(variable->type->qualifiers & TYPE_VOLATILE);
}

/* The variable that an lvalue is, or is a member of. Or NULL. */
const Symbol *warn_variable_of_part(const AstExpr *lvalue);
bool warn_is_private_part(const AstExpr *lvalue);

/* What a pointer is worked out from, by casts, arithmetic and `&p->member`. */
const AstExpr *warn_pointer_origin(const AstExpr *pointer);

/* The automatic variable or compound literal that a pointer surely points into, or NULL. */
const Symbol *warn_pointed_local(const AstExpr *pointer);

/* For messages: an lvalue much as it was written, and such an object with its quotes. */
const char *warn_text_of(Checker *checker, const AstExpr *lvalue);
const char *warn_object_text(Checker *checker, const Symbol *object);
void warn_show_object(Checker *checker, const Symbol *object);

/* ---- conversion.c: each is called before an implicit conversion is made ---- */

void warn_of_assigned_value(Checker *checker, const AstExpr *value, const Type *type,
                            const Purpose *purpose);

/* An operand of `operation`, or an arm of it, on its way to the common type. */
void warn_of_operand(Checker *checker, const AstExpr *operation, const AstExpr *value,
                     const Type *type);

/* A compound assignment, once its right operand has been converted. */
void warn_of_update(Checker *checker, const AstExpr *update);

/* What an integer can be: less than 2 to the power of `bits`, and not below the negative of that.
 */
typedef struct ValueRange {
    uint32_t bits;
    bool may_be_negative;
} ValueRange;

ValueRange warn_range_of_type(const Type *type, const Member *field);
ValueRange warn_range_of(const AstExpr *value);

/* The enum that a value is of, as written. Or NULL. */
const Tag *warn_enum_of(const AstExpr *value);

/* ---- comparison.c: of numbers, before they are converted to `type` ---- */

void warn_of_comparison(Checker *checker, const AstExpr *expr, const Type *type);

/* ---- cast.c: a valid cast, before it is made ---- */

void warn_of_cast(Checker *checker, Location location, const AstExpr *value, const Type *type);

/* The one that is on by default: between a pointer and an integer of another size. */
void warn_of_resizing_cast(Checker *checker, Location location, const AstExpr *value,
                           const Type *type);

/* ---- declaration.c. The first two come before the symbol learns of the declaration. ---- */

void warn_of_declaration(Checker *checker, const AstDeclaration *declaration,
                         const AstDeclarator *declarator, const Type *type);
void warn_of_definition(Checker *checker, const AstFunction *function, const Type *type,
                        bool is_old_style);

/* An array's length. `non_constant` is as check_if_constant gave it. The symbol may be NULL. */
void warn_of_length(Checker *checker, const Symbol *symbol, const AstExpr *length,
                    Location non_constant);

/* One function declarator, which is a definition's own if `is_defining`. */
void warn_of_function_declarator(Checker *checker, const AstDerivation *function,
                                 const Type *result, bool is_defining);

/* A value in `list` that starts an aggregate of this type. Gives false if that needs no braces. */
bool warn_of_missing_braces(Checker *checker, const AstExpr *list, const AstExpr *value,
                            const Type *type);

/* A list with no designator that ends before the part at `index`. */
void warn_of_missing_member(Checker *checker, const AstExpr *list, const Type *type,
                            uint64_t index);

/* ---- walk.c ---- */

void warn_walk_external(Checker *checker, const AstStmt *external);

/* Whether a call is known not to return. */
bool warn_never_returns(const AstExpr *call);

/* ---- node.c: what can be told from one node ---- */

void warn_of_condition(Checker *checker, const AstExpr *test);
void warn_of_empty_body(Checker *checker, const AstStmt *statement);
void warn_of_size_quotient(Checker *checker, const AstExpr *expr);
void warn_of_measure(Checker *checker, AstExpr *expr, const AstExpr *operand, Type *type);
void warn_of_precedence(Checker *checker, const AstExpr *expr);
void warn_of_unused_value(Checker *checker, const AstExpr *expr);
void warn_of_index(Checker *checker, const AstExpr *expr, bool only_address);
void warn_of_missing_cases(Checker *checker, const AstStmt *statement);

/* `last` may go on to `label`, a case. */
void warn_of_falling_through(Checker *checker, Location last, const AstStmt *label);
void warn_of_unused_label(Checker *checker, const AstStmt *statement);

/* The case that has this value, or NULL. */
const AstStmt *warn_find_case(const AstCases *cases, const AstExpr *value);

/* ---- indentation.c: a statement that has another after it in its block ---- */

void warn_of_indentation(Checker *checker, const AstStmt *statement);

/* ---- tautology.c ---- */

/* An ADDRESS that is compared with zero, by the operator at `test` if there is one. */
void warn_of_tested_address(Checker *checker, const AstExpr *pointer, Location test);
void warn_of_tautology(Checker *checker, const AstExpr *expr);

/* ---- sequence.c: a store inside a larger expression. Gives true if it has been reported. ---- */

bool warn_of_unsequenced(Checker *checker, const AstExpr *whole, const AstExpr *store);

/* ---- pedantic.c: the extensions that take more than a check_extension to tell ---- */

/* `sizeof` or arithmetic, as `what` says, that counts a void or a function as one byte. */
void pedantic_check_sizeless(Checker *checker, Location location, const char *what,
                             const Type *type);

/* Two pointers that meet in an assignment, a comparison or a conditional. */
void pedantic_check_pointers(Checker *checker, Location location, const AstExpr *value,
                             const Type *other);
void pedantic_check_ordering(Checker *checker, const AstExpr *comparison);
void pedantic_check_decay(Checker *checker, const AstExpr *array);
void pedantic_check_name(Checker *checker, const AstExpr *name);
void pedantic_check_string(Checker *checker, const AstExpr *string);
void pedantic_check_specifiers(Checker *checker, const AstDeclaration *declaration,
                               const Type *type);
void pedantic_check_record(Checker *checker, const AstSpecifier *specifier, const Type *type);
void pedantic_check_declaration(Checker *checker, const AstDeclaration *declaration,
                                const AstDeclarator *declarator, const Type *type);
void pedantic_check_block(Checker *checker, const AstStmt *block);
void pedantic_finish(Checker *checker);

/* ---- pedantic_constant.c ---- */

/* In an unchecked expression: what keeps it from being an integer constant one, or NO_LOCATION. */
Location pedantic_find_non_constant(const Checker *checker, const AstExpr *expr);

/* A checked value in the initializer of a static object, or of an automatic aggregate. */
void pedantic_check_initial_value(Checker *checker, const AstExpr *value, bool is_static);

/* ---- variables.c: names that are never used, or used before they are set ---- */

/* Where the walk is, as far as variables care. */
typedef struct ControlNesting {
    uint32_t branches;      /* how many ifs, loops and the like are around it */
    uint32_t loops;         /* how many of those are loops */
    uint32_t loop_branches; /* `branches` at the top of the innermost loop's body */
    bool follows_jump;      /* in the function */
    bool follows_continue;  /* in the innermost loop */
} ControlNesting;

/* What the walk has seen of a name that a function declares. */
typedef struct Local {
    const Symbol *symbol;
    struct Local *next;
    const AstStmt *block;
    uint32_t block_depth; /* 1 in the function's own block, and for a parameter */
    uint32_t loops;       /* how many are around the declaration */
    uint32_t store_count; /* of the mentions that only store */
    uint32_t update_count;
    uint32_t value_count; /* of the stores, but for those of a null pointer */
    Location early_read;
    const AstExpr *value;   /* of the latest of those, or NULL if it is not known */
    const AstExpr *current; /* the value that it has while the walk stays in `region`, or NULL */
    uint32_t region;
    uint32_t address_count; /* of the times its address goes where it may be written through */
    uint32_t branches;      /* as in `loops` */
    uint64_t unset_bit;     /* its place in the walk's Flow, or 0 */
    uint64_t unset_members; /* of a struct, by bit: those that nothing has stored to yet */
    bool is_set : 1;
    bool is_read_in_loop : 1;
    bool is_freed_parameter : 1;
    bool is_read_for_sure : 1; /* the early read happens whenever the function runs */
    bool may_be_set_first : 1; /* a later store could run before the early read */
    bool may_be_read_unset : 1;
    bool may_be_null : 1;
    bool is_tested : 1, is_current_tested : 1;
    bool is_freed : 1;
    bool is_copied : 1; /* another variable may point to the same object */
    bool points_to_local : 1;
} Local;

/* What paths/ should follow, and the block in which to. */
typedef enum SuspectKind { SUSPECT_UNSET, SUSPECT_FREED, SUSPECT_ADDRESS } SuspectKind;

typedef struct Suspect {
    SuspectKind kind;
    const AstExpr *lvalue;
    const AstStmt *block;
    uint32_t block_depth;
} Suspect;

/* A call that buffer/ will judge. */
typedef struct PendingCall {
    const AstExpr *call;
    const AstExpr *resolved; /* the same, with variables replaced by their current values */
    const Symbol *function;
    const AstStmt *previous; /* in its block, if the call is a statement by itself */
    bool is_discarded, is_in_branch;
} PendingCall;

/* What is gathered about one function. It lives as long as the tree. */
typedef struct Locals {
    Local *first, *last;
    const AstStmt *block; /* the innermost one */
    uint32_t block_depth;
    /* A region is an arm of a branch, which ends early at a loop or a label, since control may come
     * there from further on. Each has a number, and the open ones are listed in rising order.
     */
    VECTOR(uint32_t) regions;
    uint32_t region_count, first_open_region;
    uint32_t steps;      /* that paths/ has taken */
    bool tests_a_length; /* some test calls `strlen` */
    VECTOR(Suspect) suspects;
    VECTOR(PendingCall) calls;
} Locals;

/* NULL unless the function that is being walked, or one around it, declares the symbol. */
static inline Local *warn_local_of(const Symbol *symbol) {
    return symbol->linkage == LINKAGE_NONE ? symbol->local : NULL;
}

/* The value that a variable has wherever it is neither unset nor null. Or NULL. */
static inline const AstExpr *warn_only_value(const Local *local) {
    return local->value_count == 1 && warn_is_private(local->symbol) ? local->value : NULL;
}

/* Gives NULL if the symbol is not the function's own. */
Local *warn_note_declared(Checker *checker, Locals *locals, Symbol *symbol, bool has_value,
                          const ControlNesting *here);

/* A read that comes before every store, in the order of the source. */
void warn_note_early_read(Checker *checker, Local *local, Location location,
                          const ControlNesting *here);

/* `only_stores`: this mention of the name does nothing else with it. */
void warn_note_store(Local *local, bool only_stores);

/* Reports the unused and the unset ones, and adds to the suspects. */
void warn_of_locals(Checker *checker, Locals *locals);
void warn_forget_locals(const Locals *locals);

/* The same for file scope, where the verdict must wait for the end of the unit. */
void warn_note_static(Checker *checker, Symbol *symbol);
void warn_of_statics(Checker *checker);

/* ---- suspects.c ---- */

void warn_add_suspect(Checker *checker, Locals *locals, SuspectKind kind, const AstExpr *lvalue);

static inline void warn_start_region(Checker *checker, Locals *locals) {
    VECTOR_PUSH(&checker->ast->arena, locals->regions, ++locals->region_count);
}

/* At a loop or a label. */
static inline void warn_end_all_regions(Locals *locals) {
    locals->first_open_region = VECTOR_LAST(locals->regions) = ++locals->region_count;
}

/* A call with the current values in place of its variables. It may be the call itself. */
const AstExpr *warn_resolve_call(Checker *checker, const Locals *locals, const AstExpr *call);

/* In the arm that has just been entered, a test has had this result. */
void warn_note_test(Checker *checker, Locals *locals, const AstExpr *test, bool result);

/* A variable is given a value, which is NULL if it is not known. */
void warn_note_value(Checker *checker, Locals *locals, Local *local, const AstExpr *value);
void warn_note_stored_pointer(Checker *checker, Locals *locals, const AstExpr *target,
                              const AstExpr *value);
void warn_note_returned_pointer(Checker *checker, Locals *locals, const AstExpr *value);
void warn_note_freed(Checker *checker, Locals *locals, const AstExpr *pointer, bool is_in_loop);

#endif
