/* Gives an intrinsic its type, from the target's table. A call is then checked as any other is.
 *
 * Whether the function may use it, and whether its constants are in range, lowering says. So, as in
 * gcc, code that is never needed can use any.
 */
#include "check/attribute/attribute.h"
#include "check/intrinsic/intrinsic.h"

static Type *make_type(Checker *checker, IntrinsicType spelled) {
    static const uint8_t kinds[INTRINSIC_SCALAR_COUNT] = {
        [INTRINSIC_VOID] = TYPE_VOID,
        [INTRINSIC_CHAR] = TYPE_CHAR,
        [INTRINSIC_UNSIGNED_CHAR] = TYPE_UNSIGNED_CHAR,
        [INTRINSIC_SHORT] = TYPE_SHORT,
        [INTRINSIC_UNSIGNED_SHORT] = TYPE_UNSIGNED_SHORT,
        [INTRINSIC_INT] = TYPE_INT,
        [INTRINSIC_UNSIGNED_INT] = TYPE_UNSIGNED_INT,
        [INTRINSIC_LONG_LONG] = TYPE_LONG_LONG,
        [INTRINSIC_UNSIGNED_LONG_LONG] = TYPE_UNSIGNED_LONG_LONG,
        [INTRINSIC_FLOAT] = TYPE_FLOAT,
        [INTRINSIC_DOUBLE] = TYPE_DOUBLE};
    Types *types = &checker->types;
    Type *type = basic(checker, kinds[spelled.scalar]);
    if (spelled.vector_size)
        type = type_vector(types, type, spelled.vector_size);
    const Symbol *named =
        spelled.name ? scope_file_symbol(name_intern_string(checker->names, spelled.name)) : NULL;
    if (named && named->kind == SYMBOL_TYPEDEF &&
        named->type->size == type->size * intrinsic_part_count(spelled))
        type = named->type;
    else if (spelled.count) /* the program has forged the header's mark */
        type = type_vector(types, type->base, type->size * spelled.count);
    if (spelled.points_to_const)
        type = type_qualified(types, type, TYPE_CONST);
    return spelled.is_pointer ? type_pointer(types, type) : type;
}

static Type *make_prototype(Checker *checker, const Intrinsic *intrinsic) {
    Type *function = type_function(&checker->types, make_type(checker, intrinsic->result));
    function->has_prototype = true;
    function->parameters = ARENA_ARRAY(&checker->types.arena, Type *, intrinsic->parameter_count);
    INTRINSIC_EACH_PARAMETER (parameter, intrinsic)
        function->parameters[function->parameter_count++] = make_type(checker, parameter->type);
    return function;
}

/* The header NAME.h says that it has been read by declaring __lrcc_NAME. Unlike a macro, that
 * survives -E. If any has been, there is also __lrcc_intrinsics.
 */
static bool is_included(Checker *checker, const char *header) {
    const char *marker = arena_printf(&checker->ast->arena, "__lrcc_%s", header);
    return scope_file_symbol(name_intern_string(checker->names, marker));
}

static const Intrinsic *find(Checker *checker, const Symbol *symbol) {
    return checker->language->target->intrinsics->find(&checker->ast->arena, symbol->name->text);
}

bool intrinsic_declare(Checker *checker, Symbol *symbol, Location location) {
    const Intrinsic *intrinsic = find(checker, symbol);
    if (!intrinsic)
        return false;
    if (intrinsic->header && !is_included(checker, intrinsic->header)) {
        if (checker->language->year >= 1999) /* or else there is no message */
            diag_advise(checker->diag,
                        arena_printf(&checker->types.arena, "include <%s.h>", intrinsic->header));
        return false;
    }
    symbol->type = make_prototype(checker, intrinsic);
    symbol->is_intrinsic = true;
    attribute_merge(checker, symbol, &no_attributes, location);
    return true;
}

void intrinsic_recognize(Checker *checker, Symbol *symbol) {
    if (symbol->is_intrinsic || !is_included(checker, "intrinsics"))
        return;
    const Intrinsic *intrinsic = find(checker, symbol);
    if (!intrinsic || !intrinsic->header || !is_included(checker, intrinsic->header))
        return;
    symbol->is_intrinsic = symbol->type->has_prototype &&
                           type_compatible(symbol->type, make_prototype(checker, intrinsic));
}

bool intrinsic_is_builtin(const Language *language, const char *name) {
    Arena arena = {0};
    const Intrinsic *intrinsic = language->target->intrinsics->find(&arena, name);
    bool is_usable =
        intrinsic && !intrinsic->header && !(intrinsic->features & ~language->cpu.features);
    arena_free(&arena);
    return is_usable;
}
