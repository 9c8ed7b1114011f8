/* Constructors of specifiers, attributes, declarators and declarations. */
#include "ast/ast.h"

/* Attributes mean the same in any order, and putting new ones first takes no walk over the old. */
static void add_attributes(AstAttribute **list, AstAttribute *added) {
    if (!added)
        return;
    AstAttribute *last = added;
    while (last->next)
        last = last->next;
    last->next = *list;
    *list = added;
}

/* ---- Specifiers ---- */

AstModifier *ast_bit_precise(Ast *ast, AstExpr *precision) {
    AstModifier *modifier = ast_keyword(ast, KEYWORD_BIT_INT);
    modifier->precision = precision;
    return modifier;
}

AstModifier *ast_float_n(Ast *ast, Name *spelling) {
    AstModifier *modifier = ast_keyword(ast, KEYWORD_FLOAT_N);
    modifier->float_n = spelling;
    return modifier;
}

AstModifier *ast_alignas(Ast *ast, Location location, AstExpr *alignment) {
    AstModifier *modifier = ast_keyword(ast, 0);
    modifier->alignment = ast_attribute(ast, location, NULL, NULL, ast_push(ast, NULL, alignment));
    return modifier;
}

AstDeclaration *ast_specifiers(Ast *ast, Location location) {
    AstDeclaration *specifiers = ARENA_NEW(&ast->arena, AstDeclaration);
    specifiers->location = location;
    return specifiers;
}

AstDeclaration *ast_attributed(Ast *ast, Location location, const AstList *attributes) {
    return ast_add_attributes(ast_specifiers(ast, location), ast_first(attributes));
}

AstDeclaration *ast_modify(AstDeclaration *specifiers, const AstModifier *modifier) {
    uint32_t keyword = modifier->keyword;
    if (specifiers->keywords & keyword & KEYWORD_LONG)
        keyword = KEYWORD_LONG_LONG;
    specifiers->repeated |= specifiers->keywords & keyword;
    if ((specifiers->keywords & ~(KEYWORDS_STORAGE | KEYWORDS_FUNCTION)) || specifiers->specifier)
        specifiers->late |= keyword;
    specifiers->keywords |= keyword;
    if (modifier->precision)
        specifiers->precision = modifier->precision;
    if (modifier->float_n)
        specifiers->float_n = modifier->float_n;
    return ast_add_attributes(specifiers, modifier->alignment);
}

AstDeclaration *ast_add_attributes(AstDeclaration *specifiers, AstAttribute *attributes) {
    add_attributes(&specifiers->attributes, attributes);
    return specifiers;
}

AstDeclaration *ast_add_type(AstDeclaration *specifiers, AstSpecifier *specifier) {
    specifiers->specifier = specifier;
    return specifiers;
}

AstSpecifier *ast_type_operator(Ast *ast, Location location, AstSpecifierKind kind,
                                AstDeclaration *type_name, AstExpr *expr) {
    AstSpecifier *specifier = ARENA_NEW(&ast->arena, AstSpecifier);
    specifier->kind = kind;
    specifier->location = location;
    specifier->type_name = type_name;
    specifier->expr = expr;
    return specifier;
}

AstSpecifier *ast_typedef_name(Ast *ast, Location location, Name *name) {
    return ast_tagged(ast, location, SPECIFIER_TYPEDEF_NAME, NULL, name);
}

AstSpecifier *ast_tagged(Ast *ast, Location location, AstSpecifierKind kind,
                         const AstList *attributes, Name *tag) {
    AstSpecifier *specifier = ast_type_operator(ast, location, kind, NULL, NULL);
    specifier->name = tag;
    specifier->attributes = ast_first(attributes);
    return specifier;
}

AstSpecifier *ast_members(AstSpecifier *record, const AstList *members, uint32_t pack,
                          const AstList *attributes) {
    record->has_body = true;
    record->members = ast_first(members);
    record->pack = pack;
    add_attributes(&record->attributes, ast_first(attributes));
    return record;
}

AstSpecifier *ast_enum(Ast *ast, Location location, const AstList *attributes, Name *tag,
                       AstDeclaration *fixed_type) {
    AstSpecifier *enumeration = ast_tagged(ast, location, SPECIFIER_ENUM, attributes, tag);
    enumeration->type_name = fixed_type;
    return enumeration;
}

AstSpecifier *ast_enumerators(AstSpecifier *enumeration, const AstList *enumerators,
                              const AstList *attributes) {
    enumeration->has_body = true;
    enumeration->enumerators = ast_first(enumerators);
    add_attributes(&enumeration->attributes, ast_first(attributes));
    return enumeration;
}

AstEnumerator *ast_enumerator(Ast *ast, Location location, Name *name, const AstList *attributes,
                              AstExpr *value) {
    AstEnumerator *enumerator = ARENA_NEW(&ast->arena, AstEnumerator);
    enumerator->location = location;
    enumerator->name = name;
    enumerator->attributes = ast_first(attributes);
    enumerator->value = value;
    return enumerator;
}

/* ---- Attributes ---- */

AstAttribute *ast_attribute(Ast *ast, Location location, Name *prefix, Name *name,
                            const AstExprs *arguments) {
    AstAttribute *attribute = ARENA_NEW(&ast->arena, AstAttribute);
    attribute->location = location;
    attribute->prefix = prefix;
    attribute->name = name;
    attribute->arguments = ast_items(arguments);
    return attribute;
}

AstAttribute *ast_standard_attributes(const AstList *attributes) {
    for (AstAttribute *attribute = ast_first(attributes); attribute; attribute = attribute->next)
        attribute->is_standard = true;
    return ast_first(attributes);
}

/* ---- Declarators ---- */

AstDeclarator *ast_declarator(Ast *ast, Location location, Name *name) {
    AstDeclarator *declarator = ARENA_NEW(&ast->arena, AstDeclarator);
    declarator->location = location;
    declarator->name = name;
    return declarator;
}

AstDeclarator *ast_abstract(Ast *ast, Location location) {
    return ast_declarator(ast, location, NULL);
}

AstDeclarator *ast_derive(AstDeclarator *declarator, AstDerivation *derivation) {
    if (derivation->kind == DERIVE_NOTHING)
        add_attributes(&declarator->attributes, derivation->attributes);
    else
        ast_link(&declarator->derivations, derivation);
    return declarator;
}

AstDeclarator *ast_attribute_declarator(AstDeclarator *declarator, const AstList *attributes) {
    add_attributes(&declarator->attributes, ast_first(attributes));
    return declarator;
}

AstDeclarator *ast_attribute_nested(AstDeclarator *inner, const AstList *attributes) {
    for (AstAttribute *attribute = ast_first(attributes); attribute; attribute = attribute->next)
        attribute->enclosed = inner->derivations.last;
    return ast_attribute_declarator(inner, attributes);
}

AstDeclarator *ast_valued(AstDeclarator *declarator, AstExpr *value) {
    declarator->value = value;
    return declarator;
}

AstDeclarator *ast_bit_field(AstDeclarator *declarator, AstExpr *width, const AstList *attributes) {
    return ast_attribute_declarator(ast_valued(declarator, width), attributes);
}

AstDerivation *ast_derivation(Ast *ast, Location location, AstDerivationKind kind) {
    AstDerivation *derivation = ARENA_NEW(&ast->arena, AstDerivation);
    derivation->kind = kind;
    derivation->location = location;
    return derivation;
}

AstDerivation *ast_qualify(AstDerivation *derivation, uint32_t keyword, AstAttribute *attributes) {
    derivation->keywords |= keyword;
    add_attributes(&derivation->attributes, attributes);
    return derivation;
}

AstDerivation *ast_attribute_suffix(Ast *ast, Location location, AstAttribute *attributes) {
    return ast_qualify(ast_derivation(ast, location, DERIVE_NOTHING), 0, attributes);
}

AstDerivation *ast_bound(AstDerivation *array, AstExpr *length) {
    array->length = length;
    return array;
}

AstDerivation *ast_star_bound(AstDerivation *array) {
    array->is_star = true;
    return array;
}

AstDerivation *ast_parameters(Ast *ast, Location location, const AstList *parameters,
                              bool is_variadic) {
    AstDerivation *function = ast_derivation(ast, location, DERIVE_FUNCTION);
    function->parameters = ast_first(parameters);
    function->is_variadic = is_variadic;
    return function;
}

AstDerivation *ast_identifier_list(Ast *ast, Location location, const AstList *names) {
    AstDerivation *function = ast_parameters(ast, location, names, false);
    function->is_identifier_list = true;
    return function;
}

/* ---- Declarations ---- */

AstDeclaration *ast_declare(AstDeclaration *declaration, AstDeclarator *declarator) {
    ast_link(&declaration->declarators, declarator);
    return declaration;
}

AstDeclaration *ast_type_name(Ast *ast, AstDeclaration *specifiers) {
    return ast_declare(specifiers, ast_abstract(ast, specifiers->location));
}

AstDeclaration *ast_bare_name(Ast *ast, Location location, Name *name) {
    return ast_declare(ast_specifiers(ast, location), ast_declarator(ast, location, name));
}

AstDeclaration *ast_initialize(AstDeclaration *declaration, AstExpr *value) {
    ast_valued(declaration->declarators.last, value);
    return declaration;
}

AstDeclaration *ast_asm_label(AstDeclaration *declaration, AstExpr *label,
                              const AstList *attributes) {
    ast_attribute_declarator(declaration->declarators.last, attributes)->asm_label = label;
    return declaration;
}
