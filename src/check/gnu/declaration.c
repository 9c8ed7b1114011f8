/* GNU C's rarer ways to declare a parameter or a function. */
#include "check/gnu/gnu.h"

/* `void f(int n; char text[n], int n)`. The parameter itself gives the symbol its type again. */
void check_forward_parameters(Checker *checker, const AstDerivation *function) {
    check_extension(checker, function->forward_parameters->location, NO_EDITION,
                    "forward declarations of parameters");
    for (AstDeclaration *item = function->forward_parameters; item; item = item->next) {
        AstDeclarator *declarator = ast_first_declarator(item);
        ParsedAttributes parsed = {0};
        Type *base = check_specifiers(checker, item, KEYWORD_REGISTER, &parsed);
        check_parameter(checker, declarator, base, &parsed);
        if (declarator->symbol->is_forward)
            REPORT(checker, declarator->location, ONLY_FORWARD_PARAMETER,
                   check_name_text(declarator->name));
    }
}

void check_unusual_parameter(Checker *checker, const AstDeclarator *declarator, Type *type) {
    Symbol *symbol = declarator->symbol;
    address_space_forbid(checker, type, declarator->location, "a parameter");
    declaration_merge_types(checker, symbol, symbol->type, type, declarator->location);
}

/* In a block, scope analysis takes the f of `typeof(*pointer) f;` for a variable, and binds its
 * uses to that. So the variable stays, as a stand-in that has no type.
 */
void check_hidden_function(Checker *checker, AstDeclarator *declarator) {
    Symbol *stand_in = declarator->symbol;
    stand_in->kind = SYMBOL_FUNCTION;
    declarator->symbol =
        scope_link_function(checker->scopes, (AstWord){declarator->name, declarator->location});
    declarator->sees_earlier = declarator->symbol == scope_file_symbol(declarator->name);
}

Symbol *check_function_behind(const Checker *checker, Symbol *symbol) {
    bool is_stand_in = symbol->kind == SYMBOL_FUNCTION && symbol->storage == STORAGE_AUTOMATIC;
    return is_stand_in ? scope_find_linked(checker->scopes, symbol->name) : symbol;
}
