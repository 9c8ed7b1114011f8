/* Constructors of statements and function definitions. */
#include "ast/ast.h"

AstStmt *ast_statement(Ast *ast, Location location, AstStmtKind kind, AstExpr *expr) {
    AstStmt *statement = ARENA_NEW(&ast->arena, AstStmt);
    statement->kind = kind;
    statement->location = location;
    statement->expr = expr;
    return statement;
}

AstStmt *ast_named(Ast *ast, Location location, AstStmtKind kind, Name *name) {
    AstStmt *statement = ast_statement(ast, location, kind, NULL);
    statement->name = name;
    return statement;
}

AstStmt *ast_case(Ast *ast, Location location, AstExpr *value, AstExpr *last) {
    AstStmt *statement = ast_statement(ast, location, STMT_CASE, value);
    statement->last = last;
    return statement;
}

AstStmt *ast_labeled(AstStmt *label, AstStmt *body) {
    label->body = body;
    return label;
}

AstStmt *ast_block(Ast *ast, Location location, const AstList *items, Location end) {
    AstStmt *statement = ast_controlled(ast, location, STMT_BLOCK, NULL, ast_first(items));
    statement->end = end;
    return statement;
}

AstStmt *ast_controlled(Ast *ast, Location location, AstStmtKind kind, AstExpr *expr,
                        AstStmt *body) {
    AstStmt *statement = ast_statement(ast, location, kind, expr);
    statement->body = body;
    return statement;
}

AstStmt *ast_if(Ast *ast, Location location, AstExpr *test, AstStmt *body, AstStmt *otherwise) {
    AstStmt *statement = ast_controlled(ast, location, STMT_IF, test, body);
    statement->otherwise = otherwise;
    return statement;
}

AstStmt *ast_for(Ast *ast, Location location, AstStmt *start, AstExpr *test, AstExpr *step,
                 AstStmt *body) {
    AstStmt *statement = ast_controlled(ast, location, STMT_FOR, test, body);
    statement->start = start->kind == STMT_EMPTY ? NULL : start;
    statement->step = step;
    return statement;
}

/* Only on an empty statement does an attribute mean anything to lrcc. */
AstStmt *ast_attribute_statement(const AstList *attributes, AstStmt *statement) {
    if (statement->kind == STMT_EMPTY) {
        statement->kind = STMT_ATTRIBUTES;
        statement->attributes = ast_first(attributes);
    }
    return statement;
}

/* They stand ahead of the jump, so that one such as `musttail` is not ignored in silence. */
AstStmt *ast_attribute_jump(Ast *ast, const AstList *attributes, AstStmt *jump) {
    AstStmt *empty = ast_statement(ast, jump->location, STMT_EMPTY, NULL);
    AstList *items = ast_list(ast, ast_attribute_statement(attributes, empty));
    return ast_block(ast, jump->location, ast_append(ast, items, jump), jump->location);
}

AstStmt *ast_static_assert(Ast *ast, Location location, AstExpr *test, AstExpr *message) {
    AstStmt *statement = ast_statement(ast, location, STMT_STATIC_ASSERT, test);
    statement->message = message;
    return statement;
}

AstStmt *ast_declaration_statement(Ast *ast, AstDeclaration *declaration) {
    AstStmt *statement = ast_statement(ast, declaration->location, STMT_DECLARATION, NULL);
    statement->declaration = declaration;
    return statement;
}

AstStmt *ast_enum_declaration(Ast *ast, AstSpecifier *enumeration) {
    AstDeclaration *specifiers = ast_specifiers(ast, enumeration->location);
    return ast_declaration_statement(ast, ast_add_type(specifiers, enumeration));
}

AstStmt *ast_function(Ast *ast, AstDeclaration *head, AstStmt *parameter_declarations) {
    AstStmt *statement =
        ast_statement(ast, ast_first_declarator(head)->location, STMT_FUNCTION, NULL);
    statement->function = ARENA_NEW(&ast->arena, AstFunction);
    statement->function->declaration = head;
    statement->function->parameter_declarations = parameter_declarations;
    return statement;
}

AstStmt *ast_function_body(AstStmt *definition, AstStmt *body) {
    definition->function->body = body;
    definition->function->end = body->end;
    return definition;
}

AstStmt *ast_asm_statement(Ast *ast, Location location, uint32_t keywords, AstAsm *assembly) {
    AstStmt *statement = ast_statement(ast, location, STMT_ASM, NULL);
    statement->assembly = assembly;
    assembly->keywords = keywords;
    return statement;
}

AstAsm *ast_basic_asm(Ast *ast, AstExpr *template) {
    AstAsm *assembly = ARENA_NEW(&ast->arena, AstAsm);
    assembly->template = template;
    return assembly;
}

AstAsm *ast_extended_asm(Ast *ast, AstExpr *template, const AstList *outputs, const AstList *inputs,
                         const AstExprs *clobbers) {
    AstAsm *assembly = ast_basic_asm(ast, template);
    assembly->is_extended = true;
    assembly->outputs = ast_first(outputs);
    assembly->inputs = ast_first(inputs);
    assembly->clobbers = ast_items(clobbers);
    return assembly;
}

AstAsm *ast_asm_goto(AstAsm *assembly, const AstExprs *labels) {
    assembly->is_goto = true;
    assembly->labels = ast_items(labels);
    return assembly;
}

AstAsmOperand *ast_asm_operand(Ast *ast, Name *name, AstExpr *constraint, AstExpr *value) {
    AstAsmOperand *operand = ARENA_NEW(&ast->arena, AstAsmOperand);
    operand->name = name;
    operand->constraint = constraint;
    operand->value = value;
    return operand;
}
