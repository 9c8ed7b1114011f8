/* What attributes do to the object or function that they are declared on. */
#include "check/attribute/attribute.h"
#include "check/gnu/gnu.h"

void attribute_check_linkage(Checker *checker, Symbol *symbol, const Attributes *added,
                             Location location) {
    if ((added->flags & ATTRIBUTE_WEAK) && symbol->linkage != LINKAGE_EXTERNAL &&
        symbol->kind != SYMBOL_TYPEDEF)
        REPORT(checker, location, ATTRIBUTE_NEEDS, "weak", "external linkage");
    if ((added->flags & ATTRIBUTE_INDIRECT) && symbol->kind != SYMBOL_FUNCTION)
        REPORT(checker, location, ATTRIBUTE_NEEDS, "ifunc", "a function");
    if (added->section && symbol->storage == STORAGE_AUTOMATIC)
        REPORT(checker, location, ATTRIBUTE_NEEDS, "section", "static storage");
    if (added->alias && symbol->linkage == LINKAGE_NONE) {
        REPORT(checker, location, ATTRIBUTE_NEEDS, "alias", "linkage");
    } else if (added->alias) {
        declaration_define(checker, symbol, location);
        declaration_defer(checker, symbol);
    }
}

void attribute_declare(Checker *checker, const AstDeclaration *declaration,
                       const AstDeclarator *declarator, ParsedAttributes *parsed) {
    Symbol *symbol = declarator->symbol;
    if (declaration->keywords & KEYWORD_NORETURN)
        parsed->symbol.flags |= ATTRIBUTE_NORETURN;
    if (declarator->asm_label)
        parsed->symbol.asm_label =
            check_string_text(checker, declarator->asm_label, "an asm label");
    if (parsed->symbol.flags & ATTRIBUTE_WEAK_REFERENCE)
        weak_make_reference(checker, symbol, &parsed->symbol, declarator->location);
    if (symbol->kind != SYMBOL_FUNCTION)
        parsed->symbol.constructor_priority = parsed->symbol.destructor_priority = 0;
    if (symbol->storage != STORAGE_AUTOMATIC)
        parsed->symbol.cleanup = NULL;
    const char *no_alignas = symbol->kind == SYMBOL_TYPEDEF    ? "a typedef"
                             : symbol->kind == SYMBOL_FUNCTION ? "a function"
                             : symbol->is_register             ? "a register variable"
                                                               : NULL;
    attribute_check_alignas(checker, parsed, symbol->type, declarator->location, no_alignas);
    attribute_merge(checker, symbol, &parsed->symbol, declarator->location);
    attribute_check_linkage(checker, symbol, &parsed->symbol, declarator->location);
    check_register_variable(checker, symbol, declarator->location);
}

/* The call that the `cleanup` attribute makes on leaving the variable's scope. */
Guard *attribute_guard_cleanup(Checker *checker, Symbol *symbol) {
    Ast *ast = checker->ast;
    Symbol *function = symbol->attributes->cleanup;
    AstExpr *callee = ast_word(ast, symbol->location, EXPR_NAME, function->name);
    callee->symbol = function;
    AstExpr *address = ast_unary(ast, symbol->location, EXPR_ADDRESS,
                                 make_name(checker, symbol->location, symbol));
    AstExpr *call =
        check_expr(checker, ast_call(ast, symbol->location, callee, ast_push(ast, NULL, address)));
    Guard *guard = statement_open_guard(checker, GUARD_CLEANUP);
    guard->call = call;
    symbol->is_used = true;
    return guard;
}

CodeOptions attribute_code_options(const Checker *checker, const Symbol *symbol) {
    CodeOptions options = code_change_apply(checker->language->code, symbol->attributes->options);
    bool is_marked =
        (symbol->attributes->flags & ATTRIBUTE_GUARDED) && (options & CODE_PROTECT_MARKED);
    return is_marked ? options | CODE_PROTECT_ALL : options;
}

/* Calls that the attribute `error` forbids are found in the finished code, which an earlier error
 * rules out. So then those that a function is sure to make are reported here.
 */
void attribute_report_forbidden_calls(Checker *checker, const AstFunction *function) {
    if (function->symbol->linkage != LINKAGE_EXTERNAL || function->symbol->is_inline)
        return;
    for (const AstStmt *item = function->body->body;
         item && (item->kind == STMT_EXPRESSION || item->kind == STMT_DECLARATION);
         item = item->next) {
        const Symbol *callee = item->kind == STMT_EXPRESSION && item->expr->kind == EXPR_CALL
                                   ? check_direct_callee(item->expr)
                                   : NULL;
        const Attributes *attributes = callee ? callee->attributes : &no_attributes;
        if (attributes->flags & ATTRIBUTE_NORETURN)
            return;
        if ((attributes->flags & ATTRIBUTE_CALL_IS_ERROR) && attributes->call_message)
            REPORT(checker, item->expr->location, CALL_MARKED_ERROR, callee->name->text,
                   attributes->call_message->text);
    }
}
