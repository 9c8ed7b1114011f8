/* The typedef table: whether each name is a type at the point that the parser has reached.
 *
 * The answer is one flag in the Name itself. A declaration that changes the flag logs the name, and
 * closing a scope flips back those logged since it opened. Most declarations change nothing.
 */
#include "grammar/parser.h"

static void declare(Parser *parser, Name *name, bool is_typedef) {
    if (name->is_typedef == is_typedef)
        return;
    name->is_typedef = is_typedef;
    VECTOR_PUSH(NULL, parser->undo_log, name);
}

AstDeclaration *names_declare(Parser *parser, AstDeclaration *declaration) {
    const AstDeclarator *declarator = declaration->declarators.last;
    declare(parser, declarator->name, declaration->keywords & KEYWORD_TYPEDEF);
    return declaration;
}

AstEnumerator *names_declare_enumerator(Parser *parser, AstEnumerator *enumerator) {
    declare(parser, enumerator->name, false);
    return enumerator;
}

AstDerivation *names_close_parameters(Parser *parser, ScopeMark mark, AstDerivation *function) {
    for (uint32_t i = mark; i < parser->undo_log.count; i++)
        VECTOR_PUSH(&parser->input.ast->arena, function->hidden_typedefs,
                    (AstWord){parser->undo_log.items[i], function->location});
    names_close_scope(parser, mark);
    return function;
}

ScopeMark names_reopen_parameters(Parser *parser, const AstStmt *definition) {
    ScopeMark mark = names_open_scope(parser);
    const AstDerivation *function =
        ast_own_parameters(ast_first_declarator(definition->function->declaration));
    for (uint32_t i = 0; function && i < function->hidden_typedefs.count; i++)
        declare(parser, function->hidden_typedefs.items[i].name, false);
    return mark;
}
