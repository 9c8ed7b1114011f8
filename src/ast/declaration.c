/* Constructors of specifiers, attributes, declarators and declarations. */
#include "ast/ast.h"

/* Attributes mean the same in any order, and putting new ones first takes no walk over the old. */
static void add_attributes(AstAttribute **list, AstAttribute *added) {
    if (!added)
        return;
    AstAttribute *last = ast_list(added).last;
    last->next = *list;
    *list = added;
}

/* ---- Specifiers ---- */

AstDeclaration *ast_specifiers(Ast *ast, Location location) {
    AstDeclaration *specifiers = ARENA_NEW(&ast->arena, AstDeclaration);
    specifiers->location = location;
    return specifiers;
}

AstDeclaration *ast_attributed(Ast *ast, Location location, AstList attributes) {
    return ast_add_attributes(ast_specifiers(ast, location), attributes.first);
}

AstDeclaration *ast_modify(AstDeclaration *specifiers, AstModifier modifier) {
    uint32_t keyword = modifier.keyword;
    if (specifiers->keywords & keyword & KEYWORD_LONG)
        keyword = KEYWORD_LONG_LONG;
    specifiers->repeated |= specifiers->keywords & keyword;
    specifiers->keywords |= keyword;
    if (modifier.precision)
        specifiers->precision = modifier.precision;
    return ast_add_attributes(specifiers, modifier.alignment);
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

AstSpecifier *ast_typedef_name(Ast *ast, AstWord name) {
    return ast_tagged(ast, name.location, SPECIFIER_TYPEDEF_NAME, (AstList){0}, name);
}

AstSpecifier *ast_tagged(Ast *ast, Location location, AstSpecifierKind kind, AstList attributes,
                         AstWord tag) {
    AstSpecifier *specifier =
        ast_type_operator(ast, tag.name ? tag.location : location, kind, NULL, NULL);
    specifier->name = tag.name;
    specifier->attributes = attributes.first;
    return specifier;
}

AstSpecifier *ast_members(AstSpecifier *record, AstList members, uint32_t pack,
                          AstList attributes) {
    record->has_body = true;
    record->members = members.first;
    record->pack = pack;
    add_attributes(&record->attributes, attributes.first);
    return record;
}

AstSpecifier *ast_enum(Ast *ast, Location location, AstList attributes, AstWord tag,
                       AstDeclaration *fixed_type) {
    AstSpecifier *enumeration = ast_tagged(ast, location, SPECIFIER_ENUM, attributes, tag);
    enumeration->type_name = fixed_type;
    return enumeration;
}

AstSpecifier *ast_enumerators(AstSpecifier *enumeration, AstList enumerators, AstList attributes) {
    enumeration->has_body = true;
    enumeration->enumerators = enumerators.first;
    add_attributes(&enumeration->attributes, attributes.first);
    return enumeration;
}

AstEnumerator *ast_enumerator(Ast *ast, AstWord name, AstExpr *value) {
    AstEnumerator *enumerator = ARENA_NEW(&ast->arena, AstEnumerator);
    enumerator->location = name.location;
    enumerator->name = name.name;
    enumerator->value = value;
    return enumerator;
}

/* ---- Attributes ---- */

AstAttribute *ast_attribute(Ast *ast, Name *prefix, AstWord name, AstExprs arguments) {
    AstAttribute *attribute = ARENA_NEW(&ast->arena, AstAttribute);
    attribute->location = name.location;
    attribute->prefix = prefix;
    attribute->name = name.name;
    attribute->arguments = arguments;
    return attribute;
}

AstAttribute *ast_standard_attributes(AstList attributes) {
    for (AstAttribute *attribute = attributes.first; attribute; attribute = attribute->next)
        attribute->is_standard = true;
    return attributes.first;
}

AstAttribute *ast_alignas(Ast *ast, Location location, AstExpr *alignment) {
    return ast_attribute(ast, NULL, (AstWord){NULL, location},
                         ast_push(ast, (AstExprs){0}, alignment));
}

/* ---- Declarators ---- */

AstDeclarator *ast_declarator(Ast *ast, AstWord name) {
    AstDeclarator *declarator = ARENA_NEW(&ast->arena, AstDeclarator);
    declarator->location = name.location;
    declarator->name = name.name;
    return declarator;
}

AstDeclarator *ast_abstract(Ast *ast, Location location) {
    return ast_declarator(ast, (AstWord){NULL, location});
}

AstDeclarator *ast_derive(AstDeclarator *declarator, AstDerivation *derivation) {
    if (derivation->kind == DERIVE_NOTHING)
        add_attributes(&declarator->attributes, derivation->attributes);
    else
        declarator->derivations = ast_append(declarator->derivations, derivation);
    return declarator;
}

AstDeclarator *ast_attribute_declarator(AstDeclarator *declarator, AstList attributes) {
    add_attributes(&declarator->attributes, attributes.first);
    return declarator;
}

AstDeclarator *ast_valued(AstDeclarator *declarator, AstExpr *value) {
    declarator->value = value;
    return declarator;
}

AstDeclarator *ast_bit_field(AstDeclarator *declarator, AstExpr *width, AstList attributes) {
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

AstDerivation *ast_parameters(Ast *ast, Location location, AstList parameters, bool is_variadic) {
    AstDerivation *function = ast_derivation(ast, location, DERIVE_FUNCTION);
    function->parameters = parameters.first;
    function->is_variadic = is_variadic;
    return function;
}

AstDerivation *ast_identifier_list(Ast *ast, Location location, AstList names) {
    AstDerivation *function = ast_parameters(ast, location, names, false);
    function->is_identifier_list = true;
    return function;
}

/* ---- Declarations ---- */

AstDeclaration *ast_declare(AstDeclaration *declaration, AstDeclarator *declarator) {
    declaration->declarators = ast_append(declaration->declarators, declarator);
    return declaration;
}

AstDeclaration *ast_type_name(Ast *ast, AstDeclaration *specifiers) {
    return ast_declare(specifiers, ast_abstract(ast, specifiers->location));
}

AstDeclaration *ast_bare_name(Ast *ast, AstWord name) {
    return ast_declare(ast_specifiers(ast, name.location), ast_declarator(ast, name));
}

AstDeclaration *ast_initialize(AstDeclaration *declaration, AstExpr *value) {
    ast_valued(declaration->declarators.last, value);
    return declaration;
}

AstDeclaration *ast_asm_label(AstDeclaration *declaration, AstExpr *label, AstList attributes) {
    ast_attribute_declarator(declaration->declarators.last, attributes)->asm_label = label;
    return declaration;
}
