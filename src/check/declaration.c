/* Declarations (C17 6.7): giving each declared symbol its type, and merging the declarations of one
 * that is declared more than once.
 */
#include "check/attribute/attribute.h"
#include "check/constant/constant.h"
#include "check/gnu/gnu.h"
#include "check/initializer/initializer.h"
#include "check/warn/warn.h"

void check_static_assert(Checker *checker, AstStmt *assertion) {
    AstExpr *test = assertion->expr =
        check_integer_constant(checker, assertion->expr, "the condition of a static assertion");
    if (!assertion->message)
        check_extension(checker, assertion->location, C23, "a static assertion with no message");
    if (is_error(test) || integer_value(test))
        return;
    const AstExpr *message = assertion->message ? check_expr(checker, assertion->message) : NULL;
    bool has_text = message && !is_error(message) && message->type->base->size == 1;
    REPORT(checker, assertion->location, STATIC_ASSERTION, has_text ? ": " : "",
           has_text ? message->string->bytes : "");
}

/* ---- Declaring again ---- */

/* A prototype that follows a K&R definition must match how that receives its arguments. */
static bool matches_old_style_body(const Symbol *symbol, const Type *body, const Type *later) {
    if (!symbol->has_old_style_body || body->has_prototype || !later->has_prototype)
        return true;
    bool matches = body->parameter_count == later->parameter_count;
    for (uint32_t i = 0; matches && i < body->parameter_count; i++)
        matches = type_compatible(body->parameters[i], later->parameters[i]);
    return matches;
}

Type *declaration_merge_types(Checker *checker, Symbol *symbol, Type *earlier, Type *type,
                              Location location) {
    if (!earlier || earlier->kind == TYPE_ERROR)
        return type;
    bool is_compatible =
        type_compatible(earlier, type) && matches_old_style_body(symbol, earlier, type);
    if (symbol->kind == SYMBOL_TYPEDEF)
        is_compatible &= !type->is_variably_modified && type->is_complete == earlier->is_complete;
    if (is_compatible && symbol->kind == SYMBOL_TYPEDEF)
        return type->alignment > earlier->alignment ? type : earlier;
    if (is_compatible)
        return type->kind == TYPE_ERROR ? earlier : type_composite(&checker->types, earlier, type);
    /* What was only guessed of a function gives way, where that cannot have done harm. */
    if (symbol->is_implicit && type->kind == TYPE_FUNCTION &&
        (earlier->has_prototype || type->base->kind == TYPE_VOID)) {
        REPORT(checker, location, IMPLICIT_TYPE_WAS_WRONG, symbol->name->text,
               check_type_text(checker, earlier));
        symbol->is_library = false;
        return type;
    }
    REPORT(checker, location, CONFLICTING_TYPES, symbol->name->text, check_type_text(checker, type),
           check_type_text(checker, earlier));
    REPORT(checker, symbol->location, DECLARED_HERE, symbol->name->text);
    return type;
}

void declaration_define(Checker *checker, Symbol *symbol, Location location) {
    if (symbol->is_defined || (symbol->attributes->flags & ATTRIBUTE_WEAK_REFERENCE)) {
        REPORT(checker, location, REDEFINED, symbol->name->text);
        REPORT(checker, symbol->location, DECLARED_HERE, symbol->name->text);
    }
    symbol->is_defined = true;
    symbol->location = location;
}

void declaration_defer(Checker *checker, Symbol *symbol) {
    if (!symbol->is_tentative)
        VECTOR_PUSH(&checker->types.arena, checker->unfinished, symbol);
}

void declaration_enter(Checker *checker, const AstDeclaration *declaration,
                       AstDeclarator *declarator, Type *type, ParsedAttributes *parsed) {
    Symbol *symbol = declarator->symbol;
    if (type->is_variably_modified && (!checker->function || symbol->linkage != LINKAGE_NONE ||
                                       (type->is_variable && symbol->kind == SYMBOL_OBJECT &&
                                        symbol->storage != STORAGE_AUTOMATIC))) {
        REPORT(checker, declarator->location, MISPLACED_VARIABLE_TYPE, symbol->name->text);
        type = basic(checker, TYPE_ERROR);
    }
    if (symbol->kind == SYMBOL_TYPEDEF && parsed->has_any)
        type = attribute_variant_type(checker, type, parsed);
    if (UNLIKELY(symbol->is_declared_in_block || (checker->function && symbol->linkage)))
        block_extern_declare(checker, declarator, type);
    else
        symbol->type =
            declaration_merge_types(checker, symbol, symbol->type, type, declarator->location);
    symbol->is_implicit = false;
    if (!symbol->attributes)
        symbol->attributes = &no_attributes;
    CodeChange in_force = checker->pragmas.options;
    if (UNLIKELY(in_force.set || in_force.cleared || checker->pragmas.cpu) &&
        symbol->kind == SYMBOL_FUNCTION) {
        in_force = code_change_then(in_force, symbol->attributes->options);
        attribute_merge(checker, symbol,
                        &(Attributes){.options = in_force, .cpu = checker->pragmas.cpu},
                        declarator->location);
    }
    if (parsed->has_any || declarator->asm_label || (declaration->keywords & KEYWORD_NORETURN))
        attribute_declare(checker, declaration, declarator, parsed);
    if (UNLIKELY(checker->weak_pragmas.count))
        weak_note_declaration(checker, symbol);
    if (checker->pragmas.visibility && symbol->linkage == LINKAGE_EXTERNAL)
        attribute_merge(checker, symbol, &(Attributes){.visibility = checker->pragmas.visibility},
                        declarator->location);
    if (symbol->kind == SYMBOL_FUNCTION)
        function_note_inline(checker, symbol, declaration->keywords);
    else if (declaration->keywords & KEYWORDS_FUNCTION)
        REPORT(checker, declarator->location, FUNCTION_SPECIFIER_IGNORED, symbol->name->text);
}

/* ---- Objects ---- */

/* Keeps the value of `const int n = 5;`, which GNU C lets later initializers use. */
static void remember_constant(Checker *checker, Symbol *symbol, const AstExpr *value) {
    while (value->kind == EXPR_BRACES && value->elements.count == 1)
        value = value->elements.items[0];
    value = value->has_excess ? value->left : value;
    Constant constant;
    AstExpr conversion = {.kind = EXPR_CONVERT, .type = symbol->type, .left = (AstExpr *)value};
    if (value->type && type_is_scalar(value->type) &&
        (type_is_wide(value->type) || type_is_wide(symbol->type)))
        value = &conversion;
    bool is_known = value->type && type_is_scalar(value->type) &&
                    value->type->kind != TYPE_COMPLEX &&
                    constant_evaluate(value, CONST_OBJECTS_TOO, &constant) && !constant.base;
    if (is_known) {
        AstExpr *copy = ARENA_NEW(&checker->types.arena, AstExpr);
        symbol->constant =
            become_constant(copy, symbol->type->unqualified,
                            scalar_convert(symbol->type, value->type, constant.real));
    }
}

static void check_initialized(Checker *checker, AstDeclarator *declarator) {
    Symbol *symbol = declarator->symbol;
    if (checker->function && symbol->linkage != LINKAGE_NONE) {
        REPORT(checker, declarator->location, CANNOT_INITIALIZE, symbol->name->text,
               "it is 'extern' in a block");
        return;
    }
    declaration_define(checker, symbol, declarator->location);
    if (UNLIKELY(symbol->is_register))
        check_stack_pointer_stays(checker, symbol, declarator->location);
    const Type *type = symbol->type;
    declarator->initializer = check_initializer(checker, symbol, &declarator->value);
    if (constant_object_is_fixed(symbol) && type_is_real(type))
        remember_constant(checker, symbol, declarator->value);
}

static void check_object(Checker *checker, const AstDeclaration *declaration,
                         AstDeclarator *declarator) {
    Symbol *symbol = declarator->symbol;
    if (symbol->storage == STORAGE_THREAD && checker->function &&
        !(declaration->keywords & (KEYWORD_STATIC | KEYWORD_EXTERN)))
        REPORT(checker, declarator->location, THREAD_LOCAL_IN_BLOCK, symbol->name->text);
    if (UNLIKELY(symbol->type->qualifiers & TYPE_ADDRESS_SPACE) &&
        symbol->storage != STORAGE_STATIC)
        address_space_forbid(checker, symbol->type, declarator->location,
                             "an automatic or thread-local variable");
    if (UNLIKELY((symbol->is_register || (declaration->keywords & KEYWORD_REGISTER)) &&
                 symbol->linkage)) {
        check_global_register(checker, declaration, declarator);
    } else if (declarator->value) {
        check_initialized(checker, declarator);
    } else if (symbol->is_constexpr) {
        REPORT(checker, declarator->location, NEEDS_INITIALIZER, symbol->name->text);
    } else if (symbol->linkage == LINKAGE_NONE) {
        symbol->is_defined = true;
        if (!symbol->type->is_complete) {
            hint_incomplete_object(checker, declarator, symbol->type);
            symbol->type = basic(checker, TYPE_ERROR);
        }
    } else if (!(declaration->keywords & KEYWORD_EXTERN) && !symbol->is_defined &&
               !(symbol->attributes->flags & ATTRIBUTE_WEAK_REFERENCE)) {
        declaration_defer(checker, symbol);
        symbol->is_tentative = true;
    }
    if (symbol->attributes->cleanup)
        declarator->cleanup = attribute_guard_cleanup(checker, symbol);
    /* It is written out even if control cannot come here, so its statement must not be dropped. */
    if (UNLIKELY(symbol->attributes->flags & ATTRIBUTE_USED) &&
        symbol->storage != STORAGE_AUTOMATIC)
        checker->label_count++;
}

/* ---- Declarations ---- */

/* `__auto_type x = value;` and C23's `auto x = value;`. */
static Type *infer_type(Checker *checker, const AstDeclaration *declaration,
                        AstDeclarator *declarator) {
    if (!declarator->value || declarator->value->kind == EXPR_BRACES ||
        declarator->derivations.first ||
        declaration->declarators.first != declaration->declarators.last) {
        REPORT(checker, declarator->location, CANNOT_INFER, declarator->name->text);
        return basic(checker, TYPE_ERROR);
    }
    declarator->value = check_value(checker, declarator->value);
    /* Its type may hold sizes that the value itself works out, so that is evaluated first. */
    if (declarator->value->type->is_variably_modified) {
        checker->sizes = make_saved(checker, declarator->value);
        declarator->value = make_name(checker, declarator->location, checker->sizes->left->symbol);
    }
    return check_qualified(checker, declarator->value->type->unqualified, declaration->keywords,
                           declarator->location);
}

/* Scope analysis goes by how a declarator looks, and typeof can hide that it is a function's. */
static Type *settle_kind(Checker *checker, Symbol *symbol, Type *type, Location location) {
    if (symbol->kind == SYMBOL_TYPEDEF)
        symbol->has_function_type = type->kind == TYPE_FUNCTION;
    if (symbol->kind == SYMBOL_FUNCTION && type->kind != TYPE_FUNCTION &&
        type->kind != TYPE_ERROR) {
        REPORT(checker, location, REDECLARED_AS_OTHER_KIND, symbol->name->text);
        return symbol->type ?: basic(checker, TYPE_ERROR);
    }
    if (symbol->kind != SYMBOL_OBJECT || type->kind != TYPE_FUNCTION)
        return type;
    if (symbol->linkage != LINKAGE_NONE && !symbol->type) {
        symbol->kind = SYMBOL_FUNCTION;
        return type;
    }
    REPORT(checker, location, REDECLARED_AS_OTHER_KIND, symbol->name->text);
    return basic(checker, TYPE_ERROR);
}

static void check_init_declarator(Checker *checker, const AstDeclaration *declaration,
                                  AstDeclarator *declarator, Type *base, ParsedAttributes *parsed) {
    Type *type =
        check_declarator(checker, declarator, base ?: infer_type(checker, declaration, declarator),
                         IN_DECLARATION, parsed);
    declarator->sizes = checker->function ? checker->sizes : NULL;
    checker->sizes = NULL;
    if (UNLIKELY(type->kind == TYPE_FUNCTION && declarator->symbol->storage == STORAGE_AUTOMATIC))
        check_hidden_function(checker, declarator);
    Symbol *symbol = declarator->symbol;
    type = settle_kind(checker, symbol, type, declarator->location);
    symbol->is_constexpr =
        (declaration->keywords & KEYWORD_CONSTEXPR) && symbol->kind == SYMBOL_OBJECT;
    if (symbol->is_constexpr)
        type = type_qualified(&checker->types, type, TYPE_CONST);
    if (UNLIKELY(checker->wants_warnings))
        warn_of_declaration(checker, declaration, declarator, type);
    declaration_enter(checker, declaration, declarator, type, parsed);

    if (symbol->type->is_variably_modified) {
        bool takes_stack = symbol->kind == SYMBOL_OBJECT && symbol->type->is_variable;
        Guard *guard = statement_open_guard(checker, takes_stack ? GUARD_STACK : GUARD_TYPE);
        declarator->guard = takes_stack ? guard : NULL;
    }
    if (symbol->kind == SYMBOL_OBJECT)
        check_object(checker, declaration, declarator);
    else if (declarator->value)
        REPORT(checker, declarator->location, CANNOT_INITIALIZE, symbol->name->text,
               "it is not an object");
}

void check_declaration(Checker *checker, AstDeclaration *declaration) {
    uint32_t allowed = KEYWORDS_STORAGE | KEYWORDS_FUNCTION | KEYWORD_AUTO_TYPE;
    if (!checker->function && !specifiers_infer_type(checker, declaration))
        allowed &= ~KEYWORD_AUTO;
    if (UNLIKELY(declaration->keywords & KEYWORD_REGISTER) && !checker->function &&
        !global_register_is_named(declaration))
        allowed &= ~KEYWORD_REGISTER;
    AstExpr *outer = checker->sizes;
    checker->sizes = NULL;
    ParsedAttributes shared = {0};
    Type *base = check_specifiers(checker, declaration, allowed, &shared);
    const AstSpecifier *specifier = declaration->specifier;
    if (UNLIKELY(checker->sizes) && checker->function && type_is_record(base))
        variable_record_declare(checker, declaration);
    bool declares_tag =
        specifier && (specifier->kind == SPECIFIER_ENUM ||
                      (specifier->name && specifier->kind != SPECIFIER_TYPEDEF_NAME));
    if (!declaration->declarators.first && !declares_tag)
        REPORT(checker, declaration->location, DECLARES_NOTHING);
    else if (!declaration->declarators.first && !specifier->has_body && !specifier->type_name &&
             declaration->keywords && specifier->tag->location != specifier->location)
        check_extension(checker, declaration->location, NO_EDITION,
                        "a declaration that only names an earlier tag");
    for (AstDeclarator *item = ast_first_declarator(declaration); item; item = item->next) {
        ParsedAttributes parsed = shared;
        check_init_declarator(checker, declaration, item, base, &parsed);
    }
    checker->sizes = outer;
}
