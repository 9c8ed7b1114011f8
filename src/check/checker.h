/* What the files of the type checker share.
 *
 * Checking an expression gives the node that replaces it, which is most often the same one. A
 * faulty one is reported, and becomes an EXPR_ERROR of TYPE_ERROR; nothing more is said about
 * whatever contains that. A node that has a type has been checked, so rewrites may mix old nodes
 * and new.
 */
#ifndef LRCC_CHECK_CHECKER_H
#define LRCC_CHECK_CHECKER_H

#include "check/check.h"

/* What `break` and `continue` would leave to, and the switch that a `case` would join. */
typedef struct Targets {
    Guard *break_guard, *continue_guard, *switch_guard;
    bool can_break, can_continue;
    AstStmt *switch_statement;
} Targets;

/* The type that a symbol had before a block declared it again. */
typedef struct OuterType {
    Symbol *symbol;
    Type *type;
} OuterType;

/* An inline function has named, or declared, something static. */
typedef struct InlineUse {
    const Symbol *function;
    Location location;
} InlineUse;

struct Checker {
    NameTable *names;
    Diagnostics *diag;
    const Language *language;
    Ast *ast;
    Scopes *scopes;
    Types types;
    Type *microsoft_va_list;

    Map attribute_rows, builtin_rows; /* by name, as far as they have been looked up */
    Map library_rows;                 /* by symbol: see warn/buffer/library.c */
    Symbols unfinished;               /* those that check_finish must look at */
    Symbols statics;                  /* those that may turn out to be unused */
    Symbols promised;                 /* static or inline functions that must get a definition */
    VECTOR(InlineUse) inline_uses;
    VECTOR(PpWeak *) weak_pragmas; /* that came before a declaration, which then clears the name */
    Map weak_by_name;
    Map whole_types; /* by symbol, if is_declared_in_block: from its declarations in all scopes */
    VECTOR(OuterType) outer_types;
    VECTOR(void *) large_buffers;
    Buffer text;

    AstExpr *sizes; /* what the array types in the current declarator need evaluated, or NULL */
    uint32_t prototype_depth;
    uint32_t unevaluated_depth; /* of operands that may never run, as after `0 &&` */
    bool in_static_initializer;
    bool has_size_query;
    AsmRegisters fixed_registers; /* those of global register variables, so far */
    PpPragmas pragmas;
    bool in_integer_constant; /* an expression that must be one, if warnings are wanted */
    bool wants_warnings;      /* some have been asked for, and this is no system header */
    bool minds_iso_c, minds_conversions; /* some warning of that family may be on */
    bool has_suspect_call;     /* in this external declaration: see warn/buffer/library.c */
    uint64_t least_allocation; /* likewise */
    bool has_const_strings;    /* -Wwrite-strings */

    /* The function being checked. */
    AstFunction *function;
    Type *result;
    AstString *function_name;
    Guard *guard;
    Targets targets;
    VECTOR(AstStmt *) gotos;
    bool in_nested_function;
    Symbols outer_uses; /* see gnu/nested.c */
    uint32_t label_count, case_count;
};

#define REPORT(checker, location, ...) diag_report((checker)->diag, location, DIAG_##__VA_ARGS__)

/* Reports an error at an expression, and gives the error node to use instead. */
#define FAIL(checker, expr, ...)                                                    \
    (hint_underline(checker, expr), REPORT(checker, (expr)->location, __VA_ARGS__), \
     check_poison(checker, expr))

/* The instruction sets of the function being checked, or outside one those in force. */
static inline CpuFeatures check_features(const Checker *checker) {
    return checker->function ? checker->function->features
                             : (checker->pragmas.cpu ?: &checker->language->cpu)->features;
}

/* Under -pedantic, reports something that ISO C has had only `since` some edition, if at all. */
static inline void check_extension(Checker *checker, Location location, Edition since,
                                   const char *what) {
    if (UNLIKELY(checker->wants_warnings))
        diag_report_extension(checker->diag, location, since, what);
}

static inline Type *basic(Checker *checker, TypeKind kind) {
    return checker->types.basic[kind];
}

static inline bool is_error(const AstExpr *expr) {
    return expr->type->kind == TYPE_ERROR;
}

static inline bool is_literal(const AstExpr *expr) {
    return expr->kind == EXPR_INTEGER || expr->kind == EXPR_FLOAT;
}

static inline bool is_void_pointer(const Type *type) {
    return type->kind == TYPE_POINTER && type->base->kind == TYPE_VOID;
}

/* ---- hint.c: what makes a message more helpful ---- */

void hint_underline(Checker *checker, const AstExpr *expr);
void hint_member_operator(Checker *checker, Location member, const char *old, const char *right);
void hint_no_such_member(Checker *checker, const Type *record, const Name *name, Location location);
void hint_not_callable(Checker *checker, const AstExpr *call);
void hint_conversion(Checker *checker, const AstExpr *value, const Type *wanted);
void hint_incomplete_object(Checker *checker, const AstDeclarator *declarator, const Type *type);

/* These add a note, after the message, that shows a declaration. */
void hint_variable(Checker *checker, const AstExpr *expr);
void hint_declaration(Checker *checker, const Name *function);
void hint_undeclared_function(Checker *checker, DiagId id, const Name *name, Location location);

/* ---- node.c ---- */

const char *check_type_text(Checker *checker, const Type *type);
const char *check_name_text(const Name *name);
AstExpr *check_poison(Checker *checker, AstExpr *expr);

/* An implicit node, already checked. */
AstExpr *make_node(Checker *checker, Location location, AstExprKind kind, Type *type, AstExpr *left,
                   AstExpr *right);
AstExpr *make_integer(Checker *checker, Location location, Type *type, __int128 value);
AstExpr *make_name(Checker *checker, Location location, Symbol *symbol);

/* `first, second`, where `first` may be NULL. */
AstExpr *make_comma(Checker *checker, AstExpr *first, AstExpr *second);
Symbol *make_temporary(Checker *checker, Location location, Type *type);

/* Gives `temporary = value`, for a new temporary, which is the node's `left`. */
AstExpr *make_saved(Checker *checker, AstExpr *value);

/* ---- convert.c ---- */

AstExpr *convert_to_value_slowly(Checker *checker, AstExpr *expr);

/* What a checked expression becomes where its value is wanted (C17 6.3.2.1). */
static inline AstExpr *convert_to_value(Checker *checker, AstExpr *expr) {
    bool is_ready = type_is_scalar(expr->type) && expr->type->is_complete;
    return LIKELY(is_ready) ? expr : convert_to_value_slowly(checker, expr);
}

AstExpr *convert_representation(Checker *checker, AstExpr *value, Type *type);

/* An implicit conversion that is known to be allowed. */
static inline AstExpr *convert(Checker *checker, AstExpr *value, Type *type) {
    bool is_same = value->type->kind == type->kind && type->kind != TYPE_COMPLEX &&
                   value->type->precision == type->precision;
    return is_same ? value : convert_representation(checker, value, type);
}

/* As a cast: the result has just this type, and is no lvalue. */
AstExpr *convert_exactly(Checker *checker, AstExpr *value, Type *type);
const Member *convert_bit_field_of(const AstExpr *expr);

/* The bit-field whose value this is, also as the result of an assignment or a comma. Or NULL. */
const Member *convert_field_behind(const AstExpr *value);
Type *convert_promoted_type(Checker *checker, const AstExpr *value);
AstExpr *convert_promote(Checker *checker, AstExpr *value);
bool convert_is_null_pointer(const AstExpr *value);
void convert_note_address_taken(const AstExpr *lvalue);

/* Why a value is being converted as if by assignment, for the messages. */
typedef struct Purpose {
    const char *text; /* NULL for an argument */
    uint32_t argument;
    const Name *callee;
    Location location;   /* of the assignment, the call or the like; for warnings, and may be 0 */
    const Member *field; /* if the target is a bit-field */
} Purpose;

AstExpr *convert_as_assigned_slowly(Checker *checker, AstExpr *value, Type *type,
                                    const Purpose *purpose);

/* C17 6.5.16.1. Most values have the right type already. */
static inline AstExpr *convert_as_assigned(Checker *checker, AstExpr *value, Type *type,
                                           const Purpose *purpose) {
    bool is_same = value->type->unqualified == type->unqualified && type->kind != TYPE_VOID;
    return is_same && !purpose->field ? value
                                      : convert_as_assigned_slowly(checker, value, type, purpose);
}

AstExpr *check_cast(Checker *checker, AstExpr *expr);

/* ---- excess.c: arithmetic on _Float16 is done in float ---- */

Type *excess_type_of_half(Checker *checker, Type *half);

/* The type in which to work out a result of this type. */
static inline Type *excess_type(Checker *checker, Type *type) {
    return UNLIKELY(type_is_half(type)) ? excess_type_of_half(checker, type) : type;
}

/* Makes a value of a _Float16 type from one of its excess_type, which is not lost. */
AstExpr *excess_keep(Checker *checker, AstExpr *value, Type *half);

/* The value with all the precision that it has. */
static inline AstExpr *excess_value(AstExpr *value) {
    return UNLIKELY(value->has_excess) ? value->left : value;
}

/* ---- Expressions ---- */

AstExpr *check_expr(Checker *checker, AstExpr *expr);

static inline AstExpr *check_value(Checker *checker, AstExpr *expr) {
    return convert_to_value(checker, check_expr(checker, expr));
}

/* The operand of sizeof or typeof, which need not be constant even in a static initializer. */
AstExpr *check_unevaluated(Checker *checker, AstExpr *expr);

/* A value that is to be compared with zero. */
AstExpr *check_condition(Checker *checker, AstExpr *expr);

/* check_value, for what may be meant as an integer constant expression. If warnings are wanted,
 * `*non_constant` gets the location of something that one may not have, or NO_LOCATION.
 */
AstExpr *check_if_constant(Checker *checker, AstExpr *expr, Location *non_constant);

/* constant_require_integer, and under -pedantic also of the form that ISO C demands. */
AstExpr *check_integer_constant(Checker *checker, AstExpr *expr, const char *what);

/* lvalue.c */
AstExpr *check_name(Checker *checker, AstExpr *expr);
AstExpr *check_member(Checker *checker, AstExpr *expr);
AstExpr *check_address(Checker *checker, AstExpr *expr);
AstExpr *check_dereference(Checker *checker, AstExpr *expr);

/* measure.c */
AstExpr *check_measure(Checker *checker, AstExpr *expr);
AstExpr *check_offsetof(Checker *checker, AstExpr *expr);

/* generic.c */
AstExpr *check_generic(Checker *checker, AstExpr *expr);

/* literal.c */
AstExpr *check_number(Checker *checker, AstExpr *expr);
AstExpr *check_character(Checker *checker, AstExpr *expr);
AstExpr *check_string(Checker *checker, AstExpr *expr);
AstExpr *check_function_name(Checker *checker, AstExpr *expr);

/* A `const char *` that points to a copy of the text. */
AstExpr *make_text(Checker *checker, Location location, const char *text);

/* The text of a plain string literal, or NULL after saying that `what` must be one. */
Name *check_string_text(Checker *checker, AstExpr *expr, const char *what);

/* operator.c */
/* Gives `type`, a complex one, after reporting it if no code can be made for it. */
Type *check_complex_type(Checker *checker, Type *type, Location location);
AstExpr *check_unary(Checker *checker, AstExpr *expr);
AstExpr *check_arithmetic(Checker *checker, AstExpr *expr);
AstExpr *check_comparison(Checker *checker, AstExpr *expr);
AstExpr *check_logical(Checker *checker, AstExpr *expr);
AstExpr *check_index(Checker *checker, AstExpr *expr);
AstExpr *check_assignment(Checker *checker, AstExpr *expr);
AstExpr *check_compound_assignment(Checker *checker, AstExpr *expr);
AstExpr *check_conditional(Checker *checker, AstExpr *expr);
AstExpr *check_comma(Checker *checker, AstExpr *expr);
bool check_modifiable(Checker *checker, const AstExpr *lvalue);

/* call.c */
AstExpr *check_call(Checker *checker, AstExpr *expr);

/* Converts the arguments as a function of this type wants them, or gives false. */
bool check_arguments(Checker *checker, AstExpr *call, const Type *function, const Name *name);
bool check_argument_count(Checker *checker, const AstExpr *call, const Name *name, uint32_t least,
                          uint32_t most);

/* ---- Attributes ---- */

extern const Attributes no_attributes;

/* The attributes of one declaration, once read. A zeroed one has none. */
typedef struct ParsedAttributes {
    Attributes symbol;
    uint32_t alignas_value; /* the part of symbol.alignment that _Alignas asked for */
    bool has_alignas;
    bool has_any; /* whether `symbol` differs from no_attributes */
    enum { LAYOUT_UNSTATED, LAYOUT_USUAL, LAYOUT_MICROSOFT } layout : 8;
    uint8_t strict_flex_array;            /* as in a Member */
    const struct Convention *conventions; /* ms_abi and its kin */
    const struct Mode *mode;
    uint16_t mode_lanes; /* the 4 of V4SI */
    uint64_t vector_size;
    const Symbol *written_typedef; /* the one that the specifiers name, which travels with these */
} ParsedAttributes;

/* ---- Declarations ---- */

/* specifier.c. `allowed` has the storage classes and function specifiers that may appear. If it has
 * KEYWORD_AUTO_TYPE, a type that is to be inferred is given as NULL.
 */
Type *check_specifiers(Checker *checker, AstDeclaration *declaration, uint32_t allowed,
                       ParsedAttributes *parsed);
bool specifiers_infer_type(const Checker *checker, const AstDeclaration *declaration);
Type *check_qualifiers(Checker *checker, Type *type, unsigned qualifiers, Location location);

/* The type with the qualifiers that are among the keywords. */
static inline Type *check_qualified(Checker *checker, Type *type, uint32_t keywords,
                                    Location location) {
    unsigned qualifiers = keywords & KEYWORDS_QUALIFIER;
    return qualifiers ? check_qualifiers(checker, type, qualifiers, location) : type;
}

/* tag.c */
Type *check_record(Checker *checker, AstSpecifier *specifier);
Type *check_enum(Checker *checker, AstSpecifier *specifier);

/* declarator.c */
typedef enum DeclaratorContext { IN_DECLARATION, IN_PARAMETER, IN_DEFINITION } DeclaratorContext;

/* The declared type. Adds the declarator's attributes to `parsed`, and to checker->sizes. */
Type *check_declarator(Checker *checker, AstDeclarator *declarator, Type *base,
                       DeclaratorContext context, ParsedAttributes *parsed);

/* Gives a parameter's symbol its adjusted type. */
void check_parameter(Checker *checker, AstDeclarator *declarator, Type *base,
                     ParsedAttributes *parsed);

/* `*sizes` gets what must be evaluated before the type is used, or NULL. */
Type *check_type_name_with(Checker *checker, AstDeclaration *type_name, uint32_t allowed,
                           AstExpr **sizes);

/* The same, where no storage class is allowed. */
static inline Type *check_type_name(Checker *checker, AstDeclaration *type_name, AstExpr **sizes) {
    return check_type_name_with(checker, type_name, 0, sizes);
}

/* The size of a complete type, as an unsigned long. */
AstExpr *make_size(Checker *checker, Location location, const Type *type);

/* declaration.c */
void check_declaration(Checker *checker, AstDeclaration *declaration);
void check_static_assert(Checker *checker, AstStmt *assertion);

/* Records one declaration of a symbol, merging it with any earlier ones. */
void declaration_enter(Checker *checker, const AstDeclaration *declaration,
                       AstDeclarator *declarator, Type *type, ParsedAttributes *parsed);
void declaration_define(Checker *checker, Symbol *symbol, Location location);

/* Leaves the symbol for check_finish, as one that may be defined without a body or a value. */
void declaration_defer(Checker *checker, Symbol *symbol);

/* Gives the composite of a new type and an earlier one, or else the new one, after an error. */
Type *declaration_merge_types(Checker *checker, Symbol *symbol, Type *earlier, Type *type,
                              Location location);

/* block_extern.c. The first is for any declaration of a symbol with linkage that a block declares.
 * The second ends the block at whose start there were `count` outer_types.
 */
void block_extern_declare(Checker *checker, const AstDeclarator *declarator, Type *type);
void block_extern_leave(Checker *checker, uint32_t count);
Type *block_extern_whole_type(const Checker *checker, const Symbol *symbol);

/* function.c */
void check_function(Checker *checker, AstFunction *function);

/* The rest of check_function, once the specifiers have given `base`. */
void function_check_definition(Checker *checker, AstFunction *function, Type *base,
                               ParsedAttributes *parsed);
void function_note_inline(Checker *checker, Symbol *symbol, uint32_t keywords);

/* ---- Statements ---- */

void check_statement(Checker *checker, AstStmt *statement);

Guard *statement_open_guard(Checker *checker, GuardKind kind);
void statement_resolve_gotos(Checker *checker);

#endif
