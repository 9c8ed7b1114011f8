/* The attributes ms_abi and sysv_abi, which make a calling convention part of a function's type.
 *
 * Each is about the function, or the pointer to one, that is declared where it stands:
 *
 *   MS void (*get(void))(int);     get has the convention
 *   void (MS *get(void))(int);     the function that get returns has it
 */
#include "check/attribute/attribute.h"

typedef struct Convention {
    const struct Convention *next;
    const AstAttribute *attribute;
} Convention;

void convention_read(Checker *checker, const AstAttribute *attribute, ParsedAttributes *parsed) {
    parsed->conventions = arena_copy(
        &checker->ast->arena, &(Convention){parsed->conventions, attribute}, sizeof(Convention));
}

/* How many derivations lie between the declared name and the attribute. */
static uint32_t depth_of(const AstDeclarator *declarator, const AstAttribute *attribute) {
    uint32_t depth = 0;
    for (const AstDerivation *step = declarator->derivations.first; step; step = step->next) {
        for (const AstAttribute *own = step->attributes; own; own = own->next)
            if (own == attribute)
                return depth;
        depth++;
        if (step == attribute->enclosed)
            return depth;
    }
    return 0;
}

/* The function type that an attribute at this depth is about, or else NULL. One that stands at the
 * result of a function is about the whole declaration, unless that result points to a function.
 * Sets `depth` to the function's own.
 */
static const Type *find_function(const Type *whole, uint32_t *depth) {
    const Type *type = whole, *outer = NULL;
    for (uint32_t i = 0; i < *depth && type->base; i++) {
        outer = type;
        type = type->base;
    }
    bool is_pointer = type->kind == TYPE_POINTER && type->base->kind == TYPE_FUNCTION;
    if (is_pointer || type->kind == TYPE_FUNCTION) {
        *depth += is_pointer;
        return is_pointer ? type->base : type;
    }
    *depth = 0;
    return outer && outer->kind == TYPE_FUNCTION ? find_function(whole, depth) : NULL;
}

static Type *with_microsoft_function(Types *types, Type *type, uint32_t depth) {
    Type *base = depth ? with_microsoft_function(types, type->base, depth - 1) : type->base;
    if (type->kind == TYPE_POINTER)
        return type_qualified(types, type_pointer(types, base), type->qualifiers);
    if (type->kind == TYPE_FUNCTION) {
        Type *function = type_function_like(types, type, base);
        function->is_microsoft |= !depth;
        return function;
    }
    if (type->is_variable)
        return type_variable_array(types, base, type->length, type->size_variable);
    return type->is_complete ? type_array(types, base, type->length)
                             : type_incomplete_array(types, base);
}

/* ms_abi goes first, so that a sysv_abi which contradicts it is seen to. */
Type *convention_apply(Checker *checker, const AstDeclarator *declarator, Type *type,
                       const ParsedAttributes *parsed) {
    for (int is_microsoft = 1; is_microsoft >= 0; is_microsoft--) {
        for (const Convention *item = parsed->conventions; item; item = item->next) {
            const AstAttribute *attribute = item->attribute;
            if (feature_is_word(attribute->name->text, "ms_abi") != is_microsoft)
                continue;
            uint32_t depth = depth_of(declarator, attribute);
            const Type *function = find_function(type, &depth);
            if (!function && type->kind != TYPE_ERROR)
                REPORT(checker, attribute->location, IGNORED_ATTRIBUTE, attribute->name->text,
                       "a function type");
            else if (function && is_microsoft)
                type = with_microsoft_function(&checker->types, type, depth);
            else if (function && function->is_microsoft)
                REPORT(checker, attribute->location, CONFLICTING_ATTRIBUTE, "calling convention",
                       "ms_abi");
        }
    }
    return type;
}
