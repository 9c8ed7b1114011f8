/* Which fields each kind of expression and statement uses, for syntax_tree.c to follow. */
#ifndef LRCC_VIEW_KINDS_H
#define LRCC_VIEW_KINDS_H

#include "check/check.h"

typedef enum ExprShape {
    SHAPE_LEAF,
    SHAPE_CONSTANT,    /* bits */
    SHAPE_WORD,        /* name */
    SHAPE_STRING,      /* string */
    SHAPE_LITERAL,     /* literal */
    SHAPE_UNARY,       /* left */
    SHAPE_MEMBER,      /* left, name */
    SHAPE_BINARY,      /* left, right */
    SHAPE_UPDATE,      /* left, op, right */
    SHAPE_CONDITIONAL, /* test, left, right */
    SHAPE_CALL,        /* callee, arguments */
    SHAPE_BUILTIN,     /* op, arguments */
    SHAPE_LIST,        /* elements */
    SHAPE_BLOCK,       /* block */
    SHAPE_TYPED,       /* any of type_name, designators and left */
    SHAPE_GENERIC,     /* left, associations */
    SHAPE_QUESTION,    /* type_name or left, attribute */
    SHAPE_TWO_TYPES    /* type_name, other_type_name */
} ExprShape;

typedef enum StmtLayout {
    LAYOUT_LEAF,
    LAYOUT_VALUE,   /* expr */
    LAYOUT_BLOCK,   /* body */
    LAYOUT_IF,      /* expr, body, otherwise */
    LAYOUT_CONTROL, /* expr, body */
    LAYOUT_DO,      /* body, expr */
    LAYOUT_FOR,     /* start, expr, step, body */
    LAYOUT_NAMED,   /* name, body */
    LAYOUT_CASE,    /* expr, last, body */
    LAYOUT_ASM,
    LAYOUT_DECLARATION,
    LAYOUT_FUNCTION,
    LAYOUT_ASSERTION, /* expr, message */
    LAYOUT_ATTRIBUTES
} StmtLayout;

/* A name is that of the enumerator, without its prefix: "SHIFT_LEFT". */
typedef struct ExprForm {
    const char *name;
    ExprShape shape;
} ExprForm;

typedef struct StmtForm {
    const char *name;
    StmtLayout layout;
} StmtForm;

ExprForm kinds_of_expression(AstExprKind kind);
StmtForm kinds_of_statement(AstStmtKind kind);
const char *kinds_builtin_name(BuiltinId builtin);

#endif
