/* Groups of the kinds of node in ast.h, for the stages that walk the tree.
 *
 * A walk is a switch that names every kind and has no `default:`. So a new kind stops the build at
 * each walk, until it has a case there or has joined a group here. A group stands where one label
 * would, as in `case EXPRS_SHIFT:`. It names its members, so nothing depends on their order.
 */
#ifndef LRCC_SCOPE_KINDS_H
#define LRCC_SCOPE_KINDS_H

#include "ast/ast.h"

// clang-format off
#define EXPRS_UNARY          EXPR_NEGATE: case EXPR_COMPLEMENT: case EXPR_NOT
#define EXPRS_ADDITIVE       EXPR_ADD: case EXPR_SUBTRACT
#define EXPRS_MULTIPLICATIVE EXPR_MULTIPLY: case EXPR_DIVIDE: case EXPR_REMAINDER
#define EXPRS_BITWISE        EXPR_BIT_AND: case EXPR_BIT_XOR: case EXPR_BIT_OR
#define EXPRS_SHIFT          EXPR_SHIFT_LEFT: case EXPR_SHIFT_RIGHT
#define EXPRS_ARITHMETIC     EXPRS_ADDITIVE: case EXPRS_MULTIPLICATIVE: case EXPRS_BITWISE: \
                             case EXPRS_SHIFT
#define EXPRS_RELATIONAL     EXPR_LESS: case EXPR_GREATER: case EXPR_LESS_EQUAL: \
                             case EXPR_GREATER_EQUAL
#define EXPRS_EQUALITY       EXPR_EQUAL: case EXPR_NOT_EQUAL
#define EXPRS_COMPARISON     EXPRS_RELATIONAL: case EXPRS_EQUALITY
#define EXPRS_LOGICAL        EXPR_AND: case EXPR_OR
#define EXPRS_POINTER        EXPR_POINTER_ADD: case EXPR_POINTER_SUBTRACT: \
                             case EXPR_POINTER_DIFFERENCE
#define EXPRS_BINARY         EXPRS_ARITHMETIC: case EXPRS_COMPARISON: case EXPRS_LOGICAL: \
                             case EXPRS_POINTER
#define EXPRS_ASSIGNMENT     EXPR_ASSIGN: case EXPR_COMPOUND_ASSIGN: case EXPR_POSTFIX

/* The parser makes none of the first group. A sound tree, once checked, has none of the second. */
#define EXPRS_ONLY_CHECKED   EXPR_INTEGER: case EXPR_FLOAT: case EXPR_CONVERT: \
                             case EXPRS_POINTER: case EXPR_BUILTIN: case EXPR_KIND_COUNT
#define EXPRS_ONLY_UNCHECKED EXPR_ERROR: case EXPR_NUMBER: case EXPR_CHARACTER: case EXPR_TRUE: \
                             case EXPR_FALSE: case EXPR_NULLPTR: case EXPR_FUNCTION_NAME: \
                             case EXPR_PLUS: case EXPR_CAST: case EXPR_SIZEOF: case EXPR_ALIGNOF: \
                             case EXPR_GENERIC: case EXPR_VA_ARG: case EXPR_OFFSETOF: \
                             case EXPR_TYPES_COMPATIBLE: case EXPR_BRACES: case EXPR_DESIGNATED: \
                             case EXPR_CONVERT_VECTOR: case EXPR_HAS_ATTRIBUTE: case EXPR_KIND_COUNT

#define EXPRS_NEVER_LVALUE   EXPR_INTEGER: case EXPR_FLOAT: case EXPR_ADDRESS: \
                             case EXPR_LABEL_ADDRESS: case EXPR_CONVERT: case EXPRS_UNARY: \
                             case EXPRS_BINARY: case EXPRS_ASSIGNMENT: case EXPR_COMMA: \
                             case EXPR_CONDITIONAL: case EXPR_CALL: case EXPR_BUILTIN: \
                             case EXPR_STATEMENT: case EXPRS_ONLY_UNCHECKED

/* Neither EXPRS_ARITHMETIC nor EXPRS_COMPARISON: for a switch that is only about those. */
#define EXPRS_OTHER          EXPR_INTEGER: case EXPR_FLOAT: case EXPR_NAME: case EXPR_STRING: \
                             case EXPR_COMPOUND_LITERAL: case EXPR_DEREFERENCE: case EXPR_INDEX: \
                             case EXPR_MEMBER: case EXPR_ARROW: case EXPR_REAL: \
                             case EXPR_IMAGINARY: case EXPR_ADDRESS: case EXPR_LABEL_ADDRESS: \
                             case EXPR_CONVERT: case EXPRS_UNARY: case EXPRS_LOGICAL: \
                             case EXPRS_POINTER: case EXPR_COMMA: case EXPRS_ASSIGNMENT: \
                             case EXPR_CONDITIONAL: case EXPR_CALL: case EXPR_BUILTIN: \
                             case EXPR_STATEMENT: case EXPRS_ONLY_UNCHECKED

#define STMTS_SELECTION      STMT_IF: case STMT_SWITCH
#define STMTS_LOOP           STMT_WHILE: case STMT_DO: case STMT_FOR
#define STMTS_LABELLED       STMT_LABEL: case STMT_CASE: case STMT_DEFAULT
#define STMTS_JUMP           STMT_GOTO: case STMT_COMPUTED_GOTO: case STMT_CONTINUE: \
                             case STMT_BREAK: case STMT_RETURN

#define IS_IN_GROUP(kind, group) ({ \
    bool is_member = false; \
    switch ((int)(kind)) { case group: is_member = true; } \
    is_member; })
// clang-format on

static inline bool expr_is_unary(AstExprKind kind) {
    return IS_IN_GROUP(kind, EXPRS_UNARY);
}

static inline bool expr_is_binary(AstExprKind kind) {
    return IS_IN_GROUP(kind, EXPRS_BINARY);
}

static inline bool expr_is_arithmetic(AstExprKind kind) {
    return IS_IN_GROUP(kind, EXPRS_ARITHMETIC);
}

static inline bool expr_is_additive(AstExprKind kind) {
    return IS_IN_GROUP(kind, EXPRS_ADDITIVE);
}

static inline bool expr_is_bitwise(AstExprKind kind) {
    return IS_IN_GROUP(kind, EXPRS_BITWISE);
}

static inline bool expr_is_shift(AstExprKind kind) {
    return IS_IN_GROUP(kind, EXPRS_SHIFT);
}

static inline bool expr_is_comparison(AstExprKind kind) {
    return IS_IN_GROUP(kind, EXPRS_COMPARISON);
}

static inline bool expr_is_relational(AstExprKind kind) {
    return IS_IN_GROUP(kind, EXPRS_RELATIONAL);
}

static inline bool expr_is_equality(AstExprKind kind) {
    return IS_IN_GROUP(kind, EXPRS_EQUALITY);
}

static inline bool expr_is_logical(AstExprKind kind) {
    return IS_IN_GROUP(kind, EXPRS_LOGICAL);
}

static inline bool expr_is_pointer_arithmetic(AstExprKind kind) {
    return IS_IN_GROUP(kind, EXPRS_POINTER);
}

static inline bool expr_is_assignment(AstExprKind kind) {
    return IS_IN_GROUP(kind, EXPRS_ASSIGNMENT);
}

/* Whether it gives only 0 or 1. */
static inline bool expr_is_truth_value(AstExprKind kind) {
    return kind == EXPR_NOT || expr_is_comparison(kind) || expr_is_logical(kind);
}

static inline bool stmt_is_selection(AstStmtKind kind) {
    return IS_IN_GROUP(kind, STMTS_SELECTION);
}

static inline bool stmt_is_loop(AstStmtKind kind) {
    return IS_IN_GROUP(kind, STMTS_LOOP);
}

static inline bool stmt_is_labelled(AstStmtKind kind) {
    return IS_IN_GROUP(kind, STMTS_LABELLED);
}

static inline bool stmt_is_jump(AstStmtKind kind) {
    return IS_IN_GROUP(kind, STMTS_JUMP);
}

static inline bool specifier_has_tag(AstSpecifierKind kind) {
    return kind == SPECIFIER_STRUCT || kind == SPECIFIER_UNION || kind == SPECIFIER_ENUM;
}

#endif
