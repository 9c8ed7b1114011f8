/* Constructors of expressions and initializers. The commonest are inline, in build.h. */
#include "ast/ast.h"

AstExpr *ast_string(Ast *ast, Location location, AstExpr *start, Name *piece) {
    if (!start) {
        start = ast_expr(ast, location, EXPR_STRING);
        start->string = ARENA_NEW(&ast->arena, AstString);
    }
    VECTOR_PUSH(&ast->arena, start->string->pieces, (AstWord){piece, location});
    return start;
}

AstExpr *ast_member(Ast *ast, Location location, AstExprKind kind, AstExpr *record, Name *name) {
    AstExpr *expr = ast_word(ast, location, kind, name);
    expr->left = record;
    return expr;
}

AstExpr *ast_call(Ast *ast, Location location, AstExpr *callee, const AstExprs *arguments) {
    AstExpr *expr = ast_expr(ast, location, EXPR_CALL);
    expr->callee = callee;
    expr->arguments = ast_items(arguments);
    return expr;
}

AstExpr *ast_increment(Ast *ast, Location location, AstExprKind kind, AstExprKind op,
                       AstExpr *operand) {
    AstExpr *expr = ast_unary(ast, location, kind, operand);
    expr->op = op;
    expr->is_increment = true;
    return expr;
}

AstExpr *ast_assignment(Ast *ast, Location location, AstExprKind op, AstExpr *left,
                        AstExpr *right) {
    if (op == EXPR_ASSIGN)
        return ast_binary(ast, location, EXPR_ASSIGN, left, right);
    AstExpr *expr = ast_binary(ast, location, EXPR_COMPOUND_ASSIGN, left, right);
    expr->op = op;
    return expr;
}

AstExpr *ast_conditional(Ast *ast, Location location, AstExpr *test, AstExpr *left,
                         AstExpr *right) {
    AstExpr *expr = ast_binary(ast, location, EXPR_CONDITIONAL, left, right);
    expr->test = test;
    return expr;
}

AstExpr *ast_with_type(Ast *ast, Location location, AstExprKind kind, AstDeclaration *type_name,
                       AstExpr *operand) {
    AstExpr *expr = ast_unary(ast, location, kind, operand);
    expr->type_name = type_name;
    return expr;
}

AstExpr *ast_compound_literal(Ast *ast, Location location, AstDeclaration *type_name,
                              AstExpr *braces) {
    AstExpr *expr = ast_expr(ast, location, EXPR_COMPOUND_LITERAL);
    expr->literal = ARENA_NEW(&ast->arena, AstLiteral);
    expr->literal->type_name = type_name;
    expr->literal->braces = braces;
    return expr;
}

AstExpr *ast_statement_expression(Ast *ast, Location location, AstStmt *block) {
    AstExpr *expr = ast_expr(ast, location, EXPR_STATEMENT);
    expr->block = block;
    return expr;
}

AstExpr *ast_generic(Ast *ast, Location location, AstExpr *control, const AstList *associations) {
    AstExpr *expr = ast_unary(ast, location, EXPR_GENERIC, control);
    expr->associations = ast_first(associations);
    return expr;
}

AstExpr *ast_generic_on_type(Ast *ast, Location location, AstDeclaration *control,
                             const AstList *associations) {
    AstExpr *expr = ast_generic(ast, location, NULL, associations);
    expr->controlling_type = control;
    return expr;
}

AstAssociation *ast_association(Ast *ast, AstDeclaration *type_name, AstExpr *value) {
    AstAssociation *association = ARENA_NEW(&ast->arena, AstAssociation);
    association->type_name = type_name;
    association->value = value;
    return association;
}

AstExpr *ast_offsetof(Ast *ast, Location location, AstDeclaration *type_name,
                      const AstList *designators) {
    AstExpr *expr = ast_with_type(ast, location, EXPR_OFFSETOF, type_name, NULL);
    expr->designators = ast_first(designators);
    return expr;
}

AstExpr *ast_types_compatible(Ast *ast, Location location, AstDeclaration *first,
                              AstDeclaration *second) {
    AstExpr *expr = ast_with_type(ast, location, EXPR_TYPES_COMPATIBLE, first, NULL);
    expr->other_type_name = second;
    return expr;
}

AstExpr *ast_has_attribute(Ast *ast, Location location, AstDeclaration *type_name, AstExpr *operand,
                           AstAttribute *attribute) {
    AstExpr *expr = ast_with_type(ast, location, EXPR_HAS_ATTRIBUTE, type_name, operand);
    expr->attribute = attribute;
    return expr;
}

AstExpr *ast_braces(Ast *ast, Location location, const AstExprs *elements) {
    AstExpr *expr = ast_expr(ast, location, EXPR_BRACES);
    expr->elements = ast_items(elements);
    return expr;
}

AstExpr *ast_designated(Ast *ast, const AstList *designators, AstExpr *value) {
    AstDesignator *first = ast_first(designators);
    AstExpr *expr = ast_unary(ast, first->location, EXPR_DESIGNATED, value);
    expr->designators = first;
    return expr;
}

AstDesignator *ast_member_designator(Ast *ast, Location location, Name *name) {
    AstDesignator *designator = ast_array_designator(ast, location, NULL, NULL);
    designator->name = name;
    return designator;
}

AstDesignator *ast_array_designator(Ast *ast, Location location, AstExpr *index, AstExpr *last) {
    AstDesignator *designator = ARENA_NEW(&ast->arena, AstDesignator);
    designator->location = location;
    designator->index = index;
    designator->last = last;
    return designator;
}
