/* Declarators (C17 6.7.6): from the specifiers' type to the declared one.
 *
 * The size of a variable length array is worked out once, where its declarator stands, and kept in
 * a temporary. The assignments that do so collect in checker->sizes, for the caller to place.
 */
#include "check/attribute/attribute.h"
#include "check/constant/constant.h"
#include "check/gnu/gnu.h"
#include "check/warn/warn.h"

/* One declarator while it is being read. */
typedef struct DeclaratorState {
    const AstDeclarator *declarator;
    Type *base;
    DeclaratorContext context;
    ParsedAttributes *parsed;
} DeclaratorState;

static Type *derive(Checker *checker, const DeclaratorState *state, AstDerivation *derivation);

static const char *declared_name(const DeclaratorState *state) {
    return check_name_text(state->declarator->name);
}

static bool is_nearest(const DeclaratorState *state, const AstDerivation *derivation) {
    return derivation == state->declarator->derivations.first;
}

/* ---- Pointers ---- */

/* Those attributes that can be about a type are; the rest are about what is declared. */
static Type *derive_pointer(Checker *checker, const DeclaratorState *state,
                            AstDerivation *pointer) {
    Type *target = derive(checker, state, pointer->next);
    if (target->kind == TYPE_ERROR)
        return target;
    Type *type = check_qualified(checker, type_pointer(&checker->types, target), pointer->keywords,
                                 pointer->location);
    if (!pointer->attributes)
        return type;
    uint32_t declared_alignment = state->parsed->symbol.alignment;
    state->parsed->symbol.alignment = 0;
    bool had_vector_size = state->parsed->vector_size;
    attribute_read(checker, pointer->attributes, state->parsed);
    if (state->parsed->vector_size && !had_vector_size)
        type = attribute_vector_type(checker, type, state->parsed, pointer->location);
    type = attribute_variant_type(checker, type, state->parsed);
    state->parsed->symbol.alignment = declared_alignment;
    return type;
}

/* ---- Arrays (C17 6.7.6.2) ---- */

AstExpr *make_size(Checker *checker, Location location, const Type *type) {
    return type->is_variable
               ? make_name(checker, location, type->size_variable)
               : make_integer(checker, location, basic(checker, TYPE_UNSIGNED_LONG), type->size);
}

static Type *variable_array(Checker *checker, Type *element, AstExpr *length) {
    Type *size_type = basic(checker, TYPE_UNSIGNED_LONG);
    uint64_t known = length->kind == EXPR_INTEGER ? length->bits[0] : TYPE_VARIABLE_LENGTH;
    AstExpr *product = make_node(checker, length->location, EXPR_MULTIPLY, size_type,
                                 convert(checker, length, size_type),
                                 make_size(checker, length->location, element));
    product->is_array_size = true;
    AstExpr *assignment = make_saved(checker, product);
    checker->sizes = make_comma(checker, checker->sizes, assignment);
    return type_variable_array(&checker->types, element, known, assignment->left->symbol);
}

static AstExpr *check_length(Checker *checker, const DeclaratorState *state, AstDerivation *array) {
    if (array->keywords && !(state->context == IN_PARAMETER && is_nearest(state, array)))
        REPORT(checker, array->location, MISPLACED_IN_BRACKETS, "a qualifier or 'static'");
    if (array->keywords || array->is_star)
        check_extension(checker, array->location, C99, "this in an array's brackets");
    if (array->is_star) {
        if (!checker->prototype_depth)
            REPORT(checker, array->location, MISPLACED_IN_BRACKETS, "'*'");
        Symbol *unspecified = make_temporary(checker, array->location, basic(checker, TYPE_INT));
        return make_name(checker, array->location, unspecified);
    }
    if (!array->length && (array->keywords & KEYWORD_STATIC))
        REPORT(checker, array->location, ARRAY_LENGTH, declared_name(state),
               "is missing after 'static'");
    if (!array->length)
        return NULL;
    Location non_constant = NO_LOCATION;
    AstExpr *length = array->length = check_if_constant(checker, array->length, &non_constant);
    if (!is_error(length) && !type_is_integer(length->type))
        return FAIL(checker, length, ARRAY_LENGTH, declared_name(state), "is not an integer");
    if (constant_reduce_integer(length) && constant_is_negative(length))
        return FAIL(checker, length, ARRAY_LENGTH, declared_name(state), "is negative");
    if (UNLIKELY(checker->wants_warnings) && !is_error(length))
        warn_of_length(checker, state->declarator->symbol, length, non_constant);
    return length;
}

static Type *derive_array(Checker *checker, const DeclaratorState *state, AstDerivation *array) {
    AstExpr *length = check_length(checker, state, array);
    Type *element = derive(checker, state, array->next);
    if (element->kind == TYPE_ERROR || (length && is_error(length)))
        return basic(checker, TYPE_ERROR);
    if (!element->is_complete || (!element->is_variable && element->size % element->alignment)) {
        REPORT(checker, array->location, BAD_ELEMENT, check_type_text(checker, element),
               element->kind == TYPE_FUNCTION ? "a function"
               : element->is_complete         ? "aligned more than its size"
                                              : "incomplete");
        return basic(checker, TYPE_ERROR);
    }
    if (type_is_record(element) && element->record->has_flexible_array)
        check_extension(checker, array->location, NO_EDITION,
                        "an array whose elements have a flexible array member");
    if (!length)
        return type_incomplete_array(&checker->types, element);
    if (length->kind != EXPR_INTEGER || element->is_variable)
        return variable_array(checker, element, length);
    if (!length->bits[1] && length->bits[0] <= INT64_MAX / MAX(element->size, 1))
        return type_array(&checker->types, element, length->bits[0]);
    REPORT(checker, length->location, ARRAY_LENGTH, declared_name(state), "is too large");
    return basic(checker, TYPE_ERROR);
}

/* ---- Functions (C17 6.7.6.3) ---- */

void check_parameter(Checker *checker, AstDeclarator *declarator, Type *base,
                     ParsedAttributes *parsed) {
    Type *type = check_declarator(checker, declarator, base, IN_PARAMETER, parsed);
    const AstDerivation *nearest = declarator->derivations.first;
    declarator->symbol->is_written_as_array = type->kind == TYPE_ARRAY;
    if (type->kind == TYPE_ARRAY)
        type = type_qualified(&checker->types, type_pointer(&checker->types, type->base),
                              nearest ? nearest->keywords & KEYWORDS_QUALIFIER : 0);
    else if (type->kind == TYPE_FUNCTION)
        type = type_pointer(&checker->types, type);
    if (parsed->has_alignas)
        attribute_check_alignas(checker, parsed, type, declarator->location, "a parameter");
    if (UNLIKELY(declarator->symbol->type || (type->qualifiers & TYPE_ADDRESS_SPACE)))
        check_unusual_parameter(checker, declarator, type);
    declarator->symbol->type = type;
    declarator->symbol->attributes = &no_attributes;
    if (parsed->symbol.flags & ATTRIBUTE_UNUSED)
        attribute_merge(checker, declarator->symbol, &(Attributes){.flags = ATTRIBUTE_UNUSED},
                        declarator->location);
}

static void check_prototype(Checker *checker, const AstDerivation *function, Type *type) {
    uint32_t count = 0;
    for (const AstDeclaration *item = function->parameters; item; item = item->next)
        count++;
    type->parameters = ARENA_UNCLEARED(&checker->types.arena, Type *, count);
    for (AstDeclaration *item = function->parameters; item; item = item->next) {
        AstDeclarator *declarator = ast_first_declarator(item);
        ParsedAttributes parsed = {0};
        check_parameter(checker, declarator,
                        check_specifiers(checker, item, KEYWORD_REGISTER, &parsed), &parsed);
        Type *parameter = declarator->symbol->type;
        if (parameter->kind != TYPE_VOID) {
            type->parameters[type->parameter_count++] = parameter->unqualified;
        } else if (count > 1 || function->is_variadic || declarator->name ||
                   parameter->qualifiers || item->keywords & KEYWORD_REGISTER) {
            REPORT(checker, declarator->location, VOID_PARAMETER);
            type->parameters[type->parameter_count++] = declarator->symbol->type =
                basic(checker, TYPE_ERROR);
        }
    }
}

/* A function's own parameters have their symbols to tell this, so most prototypes are spared it. */
static void note_written_typedefs(Checker *checker, const AstDerivation *function, Type *type) {
    type->written_typedefs =
        ARENA_ARRAY(&checker->types.arena, const Symbol *, type->parameter_count);
    const AstDeclaration *item = function->parameters;
    for (uint32_t i = 0; i < type->parameter_count; i++, item = item->next)
        type->written_typedefs[i] = ast_first_declarator(item)->symbol->written_typedef;
}

/* Only a definition's own parameters have their array sizes evaluated. */
static Type *derive_function(Checker *checker, const DeclaratorState *state,
                             AstDerivation *function) {
    Type *result = derive(checker, state, function->next);
    if (result->kind == TYPE_ARRAY || result->kind == TYPE_FUNCTION) {
        REPORT(checker, function->location, BAD_RESULT, check_type_text(checker, result));
        result = basic(checker, TYPE_ERROR);
    }
    Type *type = type_function(&checker->types, result->unqualified);
    bool is_defining = state->context == IN_DEFINITION && is_nearest(state, function);
    if (UNLIKELY(checker->wants_warnings))
        warn_of_function_declarator(checker, function, result, is_defining);
    if (function->is_identifier_list) {
        if (!is_defining)
            REPORT(checker, function->location, NAMES_WITHOUT_TYPES);
        return type;
    }
    type->is_variadic = function->is_variadic;
    type->has_prototype =
        function->parameters || function->is_variadic || checker->language->year >= 2023;
    if (function->is_variadic && !function->parameters && checker->language->year < 2023)
        REPORT(checker, function->location, ELLIPSIS_ALONE);
    AstExpr *sizes = checker->sizes;
    checker->prototype_depth += !is_defining;
    if (UNLIKELY(function->forward_parameters))
        check_forward_parameters(checker, function);
    check_prototype(checker, function, type);
    checker->prototype_depth -= !is_defining;
    const Symbol *declared = state->declarator->symbol;
    if (!declared || declared->kind != SYMBOL_FUNCTION)
        note_written_typedefs(checker, function, type);
    if (!is_defining)
        checker->sizes = sizes;
    return type;
}

static Type *derive(Checker *checker, const DeclaratorState *state, AstDerivation *derivation) {
    if (!derivation)
        return state->base;
    if (derivation->kind == DERIVE_POINTER)
        return derive_pointer(checker, state, derivation);
    return (derivation->kind == DERIVE_ARRAY ? derive_array : derive_function)(checker, state,
                                                                               derivation);
}

Type *check_declarator(Checker *checker, AstDeclarator *declarator, Type *base,
                       DeclaratorContext context, ParsedAttributes *parsed) {
    if (declarator->attributes)
        attribute_read(checker, declarator->attributes, parsed);
    if (declarator->symbol && !declarator->symbol->type)
        declarator->symbol->written_typedef = parsed->written_typedef;
    if (UNLIKELY(parsed->vector_size))
        base = attribute_vector_type(checker, base, parsed, declarator->location);
    Type *type = derive(checker, &(DeclaratorState){declarator, base, context, parsed},
                        declarator->derivations.first);
    if (UNLIKELY(parsed->conventions))
        type = convention_apply(checker, declarator, type, parsed);
    return UNLIKELY(parsed->mode) && !parsed->vector_size
               ? attribute_mode_type(checker, type, parsed, declarator->location)
               : type;
}

Type *check_type_name_with(Checker *checker, AstDeclaration *type_name, uint32_t allowed,
                           AstExpr **sizes) {
    AstExpr *outer = checker->sizes;
    checker->sizes = NULL;
    ParsedAttributes parsed = {0};
    Type *base = check_specifiers(checker, type_name, allowed, &parsed);
    if (type_name->specifier)
        VECTOR_PUSH(&checker->types.arena, checker->types.spelled,
                    (SpelledType){base, parsed.written_typedef});
    Type *type =
        check_declarator(checker, ast_first_declarator(type_name), base, IN_DECLARATION, &parsed);
    *sizes = checker->sizes;
    checker->sizes = outer;
    return parsed.has_any ? attribute_variant_type(checker, type, &parsed) : type;
}
