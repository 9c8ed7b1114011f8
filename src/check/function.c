/* Function definitions (C17 6.9.1), and the two meanings of `inline`. */
#include "check/attribute/attribute.h"
#include "check/cpu/cpu.h"
#include "check/gnu/gnu.h"
#include "check/warn/warn.h"

static bool follows_gnu_inline_rules(const Checker *checker, const Symbol *symbol) {
    return checker->language->gnu89_inline || (symbol->attributes->flags & ATTRIBUTE_GNU_INLINE);
}

static bool is_extern_inline(uint32_t keywords) {
    return (keywords & KEYWORD_INLINE) && (keywords & KEYWORD_EXTERN);
}

/* ISO C and GNU C are near opposites. In ISO C a body serves only for inlining if every declaration
 * says `inline` and none `extern`. In GNU C it does if it says both, and no declaration just
 * `inline`.
 */
void function_note_inline(Checker *checker, Symbol *symbol, uint32_t keywords) {
    uint32_t forbidden = keywords & (KEYWORD_AUTO | KEYWORD_REGISTER | KEYWORD_THREAD_LOCAL |
                                     KEYWORD_CONSTEXPR | (checker->function ? KEYWORD_STATIC : 0));
    if (UNLIKELY(symbol->is_nested)) {
        forbidden &= ~KEYWORD_AUTO;
        nested_declare(checker, symbol);
    }
    if (forbidden)
        REPORT(checker, symbol->location, FUNCTION_STORAGE_CLASS, symbol->name->text,
               ast_keyword_text(forbidden));
    symbol->is_inline |= (keywords & KEYWORD_INLINE) != 0;
    if (checker->function)
        return;
    if (!(keywords & KEYWORD_INLINE))
        symbol->has_plain_declaration = true;
    else if (keywords & KEYWORD_EXTERN)
        symbol->has_extern_inline = true;
    else
        symbol->has_inline_alone = true;
    if (follows_gnu_inline_rules(checker, symbol)
            ? symbol->has_inline_alone
            : symbol->has_plain_declaration || symbol->has_extern_inline)
        symbol->is_inline_only = false;
}

static void define(Checker *checker, Symbol *symbol, const AstDeclaration *declaration,
                   bool had_inline_body) {
    bool is_gnu = follows_gnu_inline_rules(checker, symbol);
    if (is_gnu && had_inline_body && !is_extern_inline(declaration->keywords))
        symbol->is_defined = false;
    declaration_define(checker, symbol, ast_first_declarator(declaration)->location);
    symbol->is_inline_only =
        symbol->linkage == LINKAGE_EXTERNAL &&
        (is_gnu ? is_extern_inline(declaration->keywords) && !symbol->has_inline_alone
                : !symbol->has_plain_declaration && !symbol->has_extern_inline);
}

/* ---- K&R definitions ---- */

static void check_old_style_declaration(Checker *checker, AstDeclaration *declaration) {
    ParsedAttributes shared = {0};
    Type *base = check_specifiers(checker, declaration, KEYWORD_REGISTER, &shared);
    for (AstDeclarator *item = ast_first_declarator(declaration); item; item = item->next) {
        ParsedAttributes parsed = shared;
        if (item->symbol->type)
            REPORT(checker, item->location, REDECLARED, item->name->text);
        if (item->value)
            REPORT(checker, item->location, CANNOT_INITIALIZE, item->name->text,
                   "it is a parameter");
        check_parameter(checker, item, base, &parsed);
    }
}

/* Notes in `type`, which has no prototype, how each argument arrives. If an earlier prototype
 * agrees with the declarations, then `type` takes that on (C17 6.7.6.3p15, and GNU C).
 */
static void check_old_style_parameters(Checker *checker, AstFunction *function,
                                       const AstDerivation *list, Type *type) {
    for (AstStmt *item = function->parameter_declarations; item; item = item->next)
        if (item->kind == STMT_DECLARATION)
            check_old_style_declaration(checker, item->declaration);
    const Type *earlier = function->symbol->type;
    bool has_prototype = earlier && earlier->has_prototype && !function->symbol->is_implicit;
    VECTOR(Type *) passed = {0};
    for (const AstDeclaration *item = list->parameters; item; item = item->next) {
        Symbol *symbol = ast_first_declarator(item)->symbol;
        if (!symbol->type && checker->language->year >= 1999)
            REPORT(checker, symbol->location, IMPLICIT_INT);
        symbol->type = symbol->type ?: basic(checker, TYPE_INT);
        symbol->attributes = symbol->attributes ?: &no_attributes;
        Type *own = symbol->type->unqualified;
        bool is_unpromoted = has_prototype && passed.count < earlier->parameter_count &&
                             type_compatible(earlier->parameters[passed.count], own);
        VECTOR_PUSH(&checker->types.arena, passed,
                    is_unpromoted ? own : type_promoted_argument(&checker->types, own));
    }
    type->parameters = passed.items;
    type->parameter_count = passed.count;
    type->has_prototype = has_prototype;
    type->is_variadic = has_prototype && earlier->is_variadic;
}

/* ---- Any definition ---- */

static bool is_passable(Checker *checker, const Type *type, const char *what, Location location) {
    if (!type->is_complete)
        REPORT(checker, location, INCOMPLETE_OBJECT, what, check_type_text(checker, type));
    return type->is_complete;
}

static void list_parameters(Checker *checker, AstFunction *function, const AstDerivation *list,
                            const Type *type) {
    const AstDeclaration *item = list->parameters;
    for (uint32_t i = 0; i < type->parameter_count; i++, item = item->next) {
        Symbol *symbol = ast_first_declarator(item)->symbol;
        if (!is_passable(checker, symbol->type, check_name_text(symbol->name), symbol->location))
            symbol->type = basic(checker, TYPE_ERROR);
        VECTOR_PUSH(&checker->ast->arena, function->parameters,
                    (AstParameter){symbol, type->parameters[i]});
    }
}

void function_check_definition(Checker *checker, AstFunction *function, Type *base,
                               ParsedAttributes *parsed) {
    AstFunction *outer = checker->function;
    AstDeclaration *declaration = function->declaration;
    AstDeclarator *declarator = ast_first_declarator(declaration);
    const AstDerivation *list = ast_own_parameters(declarator);
    Symbol *symbol = function->symbol;

    /* The parameters' array sizes are evaluated inside the function. */
    checker->function = function;
    checker->function_name = NULL;
    parsed->mode = NULL;
    Type *type = check_declarator(checker, declarator, base, IN_DEFINITION, parsed);
    bool is_old_style = !type->has_prototype;
    if (is_old_style)
        check_old_style_parameters(checker, function, list, type);
    list_parameters(checker, function, list, type);
    function->sizes = checker->sizes;
    checker->sizes = NULL;
    checker->function = outer;
    if (type->base->kind != TYPE_VOID &&
        !is_passable(checker, type->base, "the result", declarator->location))
        type->base = basic(checker, TYPE_ERROR);

    if (UNLIKELY(checker->wants_warnings))
        warn_of_definition(checker, function, type, is_old_style);
    bool had_inline_body = symbol->is_inline_only;
    declaration_enter(checker, declaration, declarator, type, parsed);
    define(checker, symbol, declaration, had_inline_body);
    symbol->has_old_style_body = is_old_style;
    if (!symbol->type->has_prototype)
        symbol->type = type;

    function->options = attribute_code_options(checker, symbol);
    function->features = check_features_of(checker->language, symbol);
    checker->function = function;
    checker->result = type->base;
    check_statement(checker, function->body);
    statement_resolve_gotos(checker);
    if (UNLIKELY(function->nest))
        nested_require_definitions(checker, function->nest);
    if (UNLIKELY(symbol->attributes->clones))
        cpu_check_clones(checker, function);
    if (UNLIKELY(diag_error_count(checker->diag)))
        attribute_report_forbidden_calls(checker, function);
    function->may_ask_sizes = checker->has_size_query;
    checker->function = outer;
}

void check_function(Checker *checker, AstFunction *function) {
    if (UNLIKELY(function->depth)) {
        check_nested_function(checker, function);
        return;
    }
    ParsedAttributes parsed = {0};
    checker->sizes = NULL;
    Type *base = check_specifiers(checker, function->declaration,
                                  KEYWORD_STATIC | KEYWORD_EXTERN | KEYWORDS_FUNCTION, &parsed);
    function_check_definition(checker, function, base, &parsed);
}
