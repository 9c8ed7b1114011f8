/* The tree's constructors, which the grammar's actions call. This file is a part of ast.h.
 *
 * Those that take no Ast add to a node that exists, and give it back. All that the parser keeps on
 * its stack is one word, since it copies a value at every move and a wider one is slow to copy. So
 * lists are passed by pointer, and NULL is the empty list.
 */
#ifndef LRCC_AST_BUILD_H
#define LRCC_AST_BUILD_H

#include "ast/ast.h" // NOLINT(misc-header-include-cycle)

/* ---- Lists ---- */

/* Adds `nodes`: NULL, one node, or the first of several that are already linked. */
static inline void ast_link(AstList *list, void *nodes) {
    memcpy(list->last ? list->last : (void *)&list->first, &nodes, sizeof nodes);
    while (nodes) {
        list->last = nodes;
        memcpy(&nodes, nodes, sizeof nodes);
    }
}

static inline AstList *ast_append(Ast *ast, AstList *list, void *nodes) {
    list = list ? list : ARENA_NEW(&ast->arena, AstList);
    ast_link(list, nodes);
    return list;
}

static inline AstList *ast_list(Ast *ast, void *nodes) {
    return ast_append(ast, NULL, nodes);
}

static inline void *ast_first(const AstList *list) {
    return list ? list->first : NULL;
}

static inline AstExprs *ast_push(Ast *ast, AstExprs *list, AstExpr *item) {
    enum { FIRST_CAPACITY = 4 };
    if (!list) {
        list = ARENA_UNCLEARED(&ast->arena, AstExprs, 1);
        *list =
            (AstExprs){ARENA_UNCLEARED(&ast->arena, AstExpr *, FIRST_CAPACITY), 0, FIRST_CAPACITY};
    }
    VECTOR_PUSH(&ast->arena, *list, item);
    return list;
}

static inline AstExprs ast_items(const AstExprs *list) {
    return list ? *list : (AstExprs){0};
}

/* ---- Expressions ---- */

static inline AstExpr *ast_expr(Ast *ast, Location location, AstExprKind kind) {
    AstExpr *expr = ARENA_NEW(&ast->arena, AstExpr);
    expr->kind = kind;
    expr->location = location;
    return expr;
}

static inline AstExpr *ast_word(Ast *ast, Location location, AstExprKind kind, Name *word) {
    AstExpr *expr = ast_expr(ast, location, kind);
    expr->name = word;
    return expr;
}

static inline AstExpr *ast_binary(Ast *ast, Location location, AstExprKind kind, AstExpr *left,
                                  AstExpr *right) {
    AstExpr *expr = ast_expr(ast, location, kind);
    expr->left = left;
    expr->right = right;
    return expr;
}

static inline AstExpr *ast_unary(Ast *ast, Location location, AstExprKind kind, AstExpr *operand) {
    return ast_binary(ast, location, kind, operand, NULL);
}

static inline AstExpr *ast_parenthesized(AstExpr *expr) {
    expr->is_parenthesized = true;
    return expr;
}

AstExpr *ast_string(Ast *ast, Location location, AstExpr *start, Name *piece);
AstExpr *ast_member(Ast *ast, Location location, AstExprKind kind, AstExpr *record, Name *name);
AstExpr *ast_call(Ast *ast, Location location, AstExpr *callee, const AstExprs *arguments);
AstExpr *ast_increment(Ast *ast, Location location, AstExprKind kind, AstExprKind op,
                       AstExpr *operand);

/* `op` is EXPR_ASSIGN for `=`, EXPR_ADD for `+=`, and so on. */
AstExpr *ast_assignment(Ast *ast, Location location, AstExprKind op, AstExpr *left, AstExpr *right);
AstExpr *ast_conditional(Ast *ast, Location location, AstExpr *test, AstExpr *left, AstExpr *right);
AstExpr *ast_with_type(Ast *ast, Location location, AstExprKind kind, AstDeclaration *type_name,
                       AstExpr *operand);
AstExpr *ast_compound_literal(Ast *ast, Location location, AstDeclaration *type_name,
                              AstExpr *braces);
AstExpr *ast_statement_expression(Ast *ast, Location location, AstStmt *block);
AstExpr *ast_generic(Ast *ast, Location location, AstExpr *control, const AstList *associations);
AstExpr *ast_generic_on_type(Ast *ast, Location location, AstDeclaration *control,
                             const AstList *associations);
AstAssociation *ast_association(Ast *ast, AstDeclaration *type_name, AstExpr *value);
AstExpr *ast_offsetof(Ast *ast, Location location, AstDeclaration *type_name,
                      const AstList *designators);
AstExpr *ast_has_attribute(Ast *ast, Location location, AstDeclaration *type_name, AstExpr *operand,
                           AstAttribute *attribute);
AstExpr *ast_types_compatible(Ast *ast, Location location, AstDeclaration *first,
                              AstDeclaration *second);

/* ---- Initializers ---- */

AstExpr *ast_braces(Ast *ast, Location location, const AstExprs *elements);
AstExpr *ast_designated(Ast *ast, const AstList *designators, AstExpr *value);
AstDesignator *ast_member_designator(Ast *ast, Location location, Name *name);
AstDesignator *ast_array_designator(Ast *ast, Location location, AstExpr *index, AstExpr *last);

/* ---- Specifiers ---- */

/* One specifier that is no AstSpecifier: a keyword, _Alignas, or _BitInt with its precision. */
typedef struct AstModifier {
    uint32_t keyword;
    AstAttribute *alignment;
    AstExpr *precision;
    Name *float_n;
} AstModifier;

static inline AstModifier *ast_keyword(Ast *ast, uint32_t keyword) {
    AstModifier *modifier = ARENA_NEW(&ast->arena, AstModifier);
    modifier->keyword = keyword;
    return modifier;
}

AstModifier *ast_bit_precise(Ast *ast, AstExpr *precision);
AstModifier *ast_float_n(Ast *ast, Name *spelling);
AstModifier *ast_alignas(Ast *ast, Location location, AstExpr *alignment);

AstDeclaration *ast_specifiers(Ast *ast, Location location);
AstDeclaration *ast_attributed(Ast *ast, Location location, const AstList *attributes);
AstDeclaration *ast_modify(AstDeclaration *specifiers, const AstModifier *modifier);
AstDeclaration *ast_add_attributes(AstDeclaration *specifiers, AstAttribute *attributes);
AstDeclaration *ast_add_type(AstDeclaration *specifiers, AstSpecifier *specifier);

AstSpecifier *ast_typedef_name(Ast *ast, Location location, Name *name);
AstSpecifier *ast_type_operator(Ast *ast, Location location, AstSpecifierKind kind,
                                AstDeclaration *type_name, AstExpr *expr);
AstSpecifier *ast_tagged(Ast *ast, Location location, AstSpecifierKind kind,
                         const AstList *attributes, Name *tag);
AstSpecifier *ast_members(AstSpecifier *record, const AstList *members, uint32_t pack,
                          const AstList *attributes);
AstSpecifier *ast_enum(Ast *ast, Location location, const AstList *attributes, Name *tag,
                       AstDeclaration *fixed_type);
AstSpecifier *ast_enumerators(AstSpecifier *enumeration, const AstList *enumerators,
                              const AstList *attributes);
AstEnumerator *ast_enumerator(Ast *ast, Location location, Name *name, const AstList *attributes,
                              AstExpr *value);

AstAttribute *ast_attribute(Ast *ast, Location location, Name *prefix, Name *name,
                            const AstExprs *arguments);
AstAttribute *ast_standard_attributes(const AstList *attributes);

/* ---- Declarators ---- */

AstDeclarator *ast_declarator(Ast *ast, Location location, Name *name);
AstDeclarator *ast_abstract(Ast *ast, Location location);
AstDeclarator *ast_derive(AstDeclarator *declarator, AstDerivation *derivation);
AstDeclarator *ast_attribute_declarator(AstDeclarator *declarator, const AstList *attributes);
AstDeclarator *ast_attribute_nested(AstDeclarator *inner, const AstList *attributes);
AstDeclarator *ast_valued(AstDeclarator *declarator, AstExpr *value);
AstDeclarator *ast_bit_field(AstDeclarator *declarator, AstExpr *width, const AstList *attributes);

AstDerivation *ast_derivation(Ast *ast, Location location, AstDerivationKind kind);
AstDerivation *ast_qualify(AstDerivation *derivation, uint32_t keyword, AstAttribute *attributes);
AstDerivation *ast_attribute_suffix(Ast *ast, Location location, AstAttribute *attributes);
AstDerivation *ast_bound(AstDerivation *array, AstExpr *length);
AstDerivation *ast_star_bound(AstDerivation *array);
AstDerivation *ast_parameters(Ast *ast, Location location, const AstList *parameters,
                              bool is_variadic);
AstDerivation *ast_identifier_list(Ast *ast, Location location, const AstList *names);

/* ---- Declarations ---- */

AstDeclaration *ast_declare(AstDeclaration *declaration, AstDeclarator *declarator);
AstDeclaration *ast_type_name(Ast *ast, AstDeclaration *specifiers);
AstDeclaration *ast_bare_name(Ast *ast, Location location, Name *name);

/* These two add to the declaration's last declarator. */
AstDeclaration *ast_initialize(AstDeclaration *declaration, AstExpr *value);
AstDeclaration *ast_asm_label(AstDeclaration *declaration, AstExpr *label,
                              const AstList *attributes);

/* The parameter list nearest to the name, if the declarator is spelled as a function's. */
static inline AstDerivation *ast_own_parameters(const AstDeclarator *declarator) {
    AstDerivation *first = declarator->derivations.first;
    return first && first->kind == DERIVE_FUNCTION ? first : NULL;
}

/* ---- Statements ---- */

AstStmt *ast_statement(Ast *ast, Location location, AstStmtKind kind, AstExpr *expr);
AstStmt *ast_named(Ast *ast, Location location, AstStmtKind kind, Name *name);
AstStmt *ast_case(Ast *ast, Location location, AstExpr *value, AstExpr *last);
AstStmt *ast_labeled(AstStmt *label, AstStmt *body);
AstStmt *ast_attribute_jump(Ast *ast, const AstList *attributes, AstStmt *jump);
AstStmt *ast_block(Ast *ast, Location location, const AstList *items, Location end);
AstStmt *ast_controlled(Ast *ast, Location location, AstStmtKind kind, AstExpr *expr,
                        AstStmt *body);
AstStmt *ast_if(Ast *ast, Location location, AstExpr *test, AstStmt *body, AstStmt *otherwise);
AstStmt *ast_for(Ast *ast, Location location, AstStmt *start, AstExpr *test, AstExpr *step,
                 AstStmt *body);

static inline bool ast_declares_loop_variable(const AstStmt *statement) {
    return statement->kind == STMT_FOR && statement->start &&
           statement->start->kind == STMT_DECLARATION;
}

AstStmt *ast_attribute_statement(const AstList *attributes, AstStmt *statement);
AstStmt *ast_static_assert(Ast *ast, Location location, AstExpr *test, AstExpr *message);
AstStmt *ast_declaration_statement(Ast *ast, AstDeclaration *declaration);
AstStmt *ast_enum_declaration(Ast *ast, AstSpecifier *enumeration);
AstStmt *ast_function(Ast *ast, AstDeclaration *head, AstStmt *parameter_declarations);
AstStmt *ast_function_body(AstStmt *definition, AstStmt *body);

AstStmt *ast_asm_statement(Ast *ast, Location location, uint32_t keywords, AstAsm *assembly);
AstAsm *ast_basic_asm(Ast *ast, AstExpr *template);
AstAsm *ast_extended_asm(Ast *ast, AstExpr *template, const AstList *outputs, const AstList *inputs,
                         const AstExprs *clobbers);
AstAsm *ast_asm_goto(AstAsm *assembly, const AstExprs *labels);
AstAsmOperand *ast_asm_operand(Ast *ast, Name *name, AstExpr *constraint, AstExpr *value);

#endif
