/* The attributes that make the way to call a function part of its type: ms_abi and sysv_abi, and
 * for -fcf-protection nocf_check and indirect_return.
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

void convention_read_tracking(Checker *checker, const AstAttribute *attribute,
                              ParsedAttributes *parsed) {
    if (checker->language->protects_branches)
        convention_read(checker, attribute, parsed);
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

static void mark(Type *function, const char *attribute) {
    function->is_microsoft |= feature_is_word(attribute, "ms_abi");
    function->is_untracked |= feature_is_word(attribute, "nocf_check");
    function->returns_by_jump |= feature_is_word(attribute, "indirect_return");
}

static Type *with_marked_function(Types *types, Type *type, uint32_t depth, const char *attribute) {
    Type *base = depth ? with_marked_function(types, type->base, depth - 1, attribute) : type->base;
    if (type->kind == TYPE_POINTER)
        return type_qualified(types, type_pointer(types, base), type->qualifiers);
    if (type->kind == TYPE_FUNCTION) {
        Type *function = type_function_like(types, type, base);
        if (!depth)
            mark(function, attribute);
        return function;
    }
    if (type->is_variable)
        return type_variable_array(types, base, type->length, type->size_variable);
    return type->is_complete ? type_array(types, base, type->length)
                             : type_incomplete_array(types, base);
}

/* sysv_abi goes last, to find any ms_abi that contradicts it. */
Type *convention_apply(Checker *checker, const AstDeclarator *declarator, Type *type,
                       const ParsedAttributes *parsed) {
    for (int is_system_v = 0; is_system_v <= 1; is_system_v++) {
        for (const Convention *item = parsed->conventions; item; item = item->next) {
            const AstAttribute *attribute = item->attribute;
            if (feature_is_word(attribute->name->text, "sysv_abi") != is_system_v)
                continue;
            uint32_t depth = depth_of(declarator, attribute);
            const Type *function = find_function(type, &depth);
            if (!function && type->kind != TYPE_ERROR)
                REPORT(checker, attribute->location, IGNORED_ATTRIBUTE, attribute->name->text,
                       "a function type");
            else if (function && !is_system_v)
                type = with_marked_function(&checker->types, type, depth, attribute->name->text);
            else if (function && function->is_microsoft)
                REPORT(checker, attribute->location, CONFLICTING_ATTRIBUTE, "calling convention",
                       "ms_abi");
        }
    }
    return type;
}
