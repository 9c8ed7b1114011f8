/* Declarations that are valid, but that a project's own rules may forbid. */
#include "check/constant/constant.h"
#include "check/warn/warn.h"

static bool is_declared(const Symbol *symbol) {
    return symbol->type && !symbol->is_implicit;
}

static bool is_main(const Symbol *symbol) {
    return symbol->linkage != LINKAGE_NONE && strcmp(symbol->name->text, "main") == 0;
}

static bool is_text_list(const Type *type) {
    return type->kind == TYPE_POINTER && type->base->kind == TYPE_POINTER &&
           type->base->base->kind == TYPE_CHAR;
}

/* C17 5.1.2.2.1p1, and the environment as a third parameter. */
static void check_main(Checker *checker, Location location, uint32_t keywords, const Type *type) {
    uint32_t count = type->parameter_count;
    bool is_usual = count != 1 && count <= 3 && !type->is_variadic;
    for (uint32_t i = 0; is_usual && i < count; i++)
        is_usual = i ? is_text_list(type->parameters[i]) : type->parameters[i]->kind == TYPE_INT;
    if (keywords & (KEYWORD_STATIC | KEYWORD_INLINE))
        REPORT(checker, location, ODD_MAIN, "should be neither 'static' nor 'inline'");
    else if (type->base->kind != TYPE_INT)
        REPORT(checker, location, ODD_MAIN, "should return 'int'");
    else if (!is_usual)
        REPORT(checker, location, ODD_MAIN, "should take nothing, or an 'int' and a 'char **'");
}

/* A definition after a declaration says something new, and so does an initializer. */
static bool is_redundant(const Checker *checker, const AstDeclaration *declaration,
                         const AstDeclarator *declarator) {
    const Symbol *symbol = declarator->symbol;
    if (!is_declared(symbol) || declarator->value || symbol->kind == SYMBOL_TYPEDEF ||
        diag_in_system_header(checker->diag, declarator->location))
        return false;
    return symbol->kind == SYMBOL_FUNCTION ||
           (declaration->keywords & KEYWORD_EXTERN ? true
                                                   : symbol->is_tentative || symbol->is_defined);
}

static void check_specifier_order(Checker *checker, const AstDeclaration *declaration) {
    uint32_t late = declaration->late & (KEYWORDS_STORAGE | KEYWORDS_FUNCTION);
    if (late)
        WARN(checker, declaration->location, LATE_STORAGE_CLASS, ast_keyword_text(late));
}

void warn_of_declaration(Checker *checker, const AstDeclaration *declaration,
                         const AstDeclarator *declarator, const Type *type) {
    const Symbol *symbol = declarator->symbol;
    Location location = declarator->location;
    if (declarator == ast_first_declarator(declaration))
        check_specifier_order(checker, declaration);
    if (symbol->kind == SYMBOL_OBJECT && symbol->linkage == LINKAGE_EXTERNAL && is_main(symbol))
        REPORT(checker, location, ODD_MAIN, "should be a function");
    if (checker->function && symbol->linkage != LINKAGE_NONE)
        WARN(checker, location, NESTED_EXTERN, symbol->name->text);
    if (is_redundant(checker, declaration, declarator) &&
        warn_is_wanted(checker, location, DIAG_REDUNDANT_DECLARATION)) {
        REPORT(checker, location, REDUNDANT_DECLARATION, symbol->name->text);
        REPORT(checker, symbol->location, DECLARED_HERE, symbol->name->text);
    }
    pedantic_check_declaration(checker, declaration, declarator, type);
}

static void check_declared_before(Checker *checker, const Symbol *symbol, Location location) {
    if (is_declared(symbol) && symbol->type->has_prototype)
        return;
    if (diag_is_chosen(checker->diag, location, "missing-prototypes"))
        WARN(checker, location, MISSING_PROTOTYPE, symbol->name->text);
    else if (!is_declared(symbol))
        WARN(checker, location, MISSING_DECLARATION, symbol->name->text);
}

void warn_of_definition(Checker *checker, const AstFunction *function, const Type *type,
                        bool is_old_style) {
    const AstDeclaration *declaration = function->declaration;
    const AstDeclarator *declarator = ast_first_declarator(declaration);
    const Symbol *symbol = function->symbol;
    Location location = declarator->location;
    check_specifier_order(checker, declaration);
    if (!type->has_prototype)
        WARN(checker, location, NOT_A_PROTOTYPE);
    if (is_old_style)
        WARN(checker, location, OLD_STYLE_DEFINITION, symbol->name->text);
    if (is_main(symbol))
        check_main(checker, location, declaration->keywords, type);
    else if (symbol->linkage == LINKAGE_EXTERNAL && !(declaration->keywords & KEYWORD_INLINE) &&
             !symbol->is_inline)
        check_declared_before(checker, symbol, location);
    VECTOR_EACH (parameter, function->parameters) {
        const Symbol *own = parameter->symbol;
        if (!own->name)
            check_extension(checker, own->location, C23,
                            "a parameter with no name in a definition");
        /* GNU C lets a prototype overrule the promotions of a K&R definition. */
        else if (is_old_style && parameter->passed->kind !=
                                     type_promoted_argument(&checker->types, own->type)->kind)
            check_extension(checker, own->location, NO_EDITION,
                            "a prototype that lacks the promotion of this parameter");
    }
}

void warn_of_function_declarator(Checker *checker, const AstDerivation *function,
                                 const Type *result, bool is_defining) {
    bool is_empty = !function->parameters && !function->is_variadic;
    if (!is_defining &&
        (function->is_identifier_list || (is_empty && checker->language->year < 2023)))
        WARN(checker, function->location, NOT_A_PROTOTYPE);
    if (!(result->qualifiers & ~TYPE_ATOMIC))
        return;
    if (is_defining && result->kind == TYPE_VOID)
        check_extension(checker, function->location, C11, "a qualified 'void' as a result");
    WARN(checker, function->location, IGNORED_QUALIFIER);
}

/* ---- Initializers ---- */

/* `{0}` suits any aggregate, at any depth of braces. Its value has been checked. */
static bool is_lone_zero(const AstExpr *value) {
    if (value->kind == EXPR_BRACES)
        return value->elements.count == 1 && is_lone_zero(value->elements.items[0]);
    return is_literal(value) && scalar_is_zero(value->type, scalar_of(value));
}

bool warn_of_missing_braces(Checker *checker, const AstExpr *list, const AstExpr *value,
                            const Type *type) {
    if (is_lone_zero(list))
        return false;
    WARN(checker, value->location, MISSING_BRACES, check_type_text(checker, type));
    return true;
}

void warn_of_missing_member(Checker *checker, const AstExpr *list, const Type *type,
                            uint64_t index) {
    if (type->kind != TYPE_STRUCT || !list->elements.count || is_lone_zero(list))
        return;
    const Member *member = &type->record->members[index];
    if (member->name && member->type->size)
        WARN(checker, list->location, MISSING_MEMBER_VALUE, member->name->text,
             check_type_text(checker, type->unqualified));
}

/* A length that only folds to a constant is variable to ISO C. */
void warn_of_length(Checker *checker, const Symbol *symbol, const AstExpr *length,
                    Location non_constant) {
    bool may_vary =
        (checker->function || checker->prototype_depth) &&
        !(symbol && symbol->kind == SYMBOL_OBJECT && symbol->storage != STORAGE_AUTOMATIC);
    if (length->kind == EXPR_INTEGER && !integer_value(length))
        check_extension(checker, length->location, NO_EDITION, "arrays of length zero");
    else if (length->kind != EXPR_INTEGER || (non_constant && may_vary))
        diag_report_feature(checker->diag, non_constant ?: length->location, C99, DIAG_VLA,
                            "a variable length array");
    else if (non_constant)
        check_extension(checker, non_constant, NO_EDITION, "this in a constant length");
}
