/* Arguments that are wrong whatever the buffers hold: a null pointer, `sizeof` of the wrong thing,
 * and the arguments of `memset` in the wrong order.
 */
#include "check/builtin/builtin.h"
#include "check/constant/constant.h"
#include "check/warn/buffer/buffer.h"

void warn_of_null_arguments(Checker *checker, const AstExpr *call, const Symbol *function) {
    for (uint32_t i = 0; i < MIN(call->arguments.count, 64); i++) {
        const AstExpr *argument = call->arguments.items[i];
        if (!(function->attributes->nonnull >> i & 1) || argument->type->kind != TYPE_POINTER ||
            !bounds_is_null(argument))
            continue;
        REPORT(checker, argument->location, NULL_ARGUMENT, i + 1, function->name->text);
        REPORT(checker, function->location, DECLARED_HERE, function->name->text);
    }
}

/* `memset(p, 0, sizeof p)`, or the same with `sizeof(struct s *)`. */
static bool is_size_of_pointer(const AstExpr *measured, const AstExpr *pointer) {
    if (!pointer || measured->type->kind != TYPE_POINTER)
        return false;
    pointer = warn_without_casts(pointer);
    if (pointer->type->kind != TYPE_POINTER)
        return false;
    if (!is_literal(measured) && warn_is_same(measured, pointer))
        return true;
    const Type *element = pointer->type->base;
    return element->size > 1 && element->size != measured->type->size &&
           type_compatible(measured->type->unqualified, pointer->type->unqualified);
}

/* `memcpy(&link, link, sizeof link)` does move one pointer. */
static bool holds_measured(const AstExpr *measured, const AstExpr *pointer) {
    const Type *type = pointer ? warn_without_casts(pointer)->type : NULL;
    return type && type->kind == TYPE_POINTER &&
           type_compatible(type->base->unqualified, measured->type->unqualified);
}

/* `strncpy(to, from, sizeof from)` protects nothing. */
static bool is_size_of_source(const SizeArguments *arguments) {
    const AstExpr *measured = arguments->size->measured;
    if (!arguments->bounds_target || !arguments->source || !arguments->target ||
        measured->type->kind != TYPE_ARRAY || measured->kind == EXPR_STRING ||
        !warn_is_same(measured, warn_as_written(arguments->source)))
        return false;
    const Type *target = warn_as_written(arguments->target)->type;
    return target->kind != TYPE_ARRAY || target->size < measured->type->size;
}

static bool is_written_zero(Checker *checker, const AstExpr *value) {
    return value->kind == EXPR_INTEGER && !integer_value(value) &&
           strncmp(diag_text_at(checker->diag, value->location), "0)", 2) == 0;
}

void warn_of_size_argument(Checker *checker, const AstExpr *call, const char *name,
                           SizeArguments arguments) {
    const AstExpr *size = arguments.size;
    if (size->kind != EXPR_INTEGER)
        return;
    if (!size->is_size) {
        const AstExpr *fill = call->arguments.items[1];
        if (!size->bits[0] && strcmp(name, "memset") == 0 && is_written_zero(checker, size) &&
            (fill->kind != EXPR_INTEGER || integer_value(fill)))
            REPORT(checker, call->location, MEMSET_TRANSPOSED);
        return;
    }
    const AstExpr *measured = size->measured;
    if ((is_size_of_pointer(measured, arguments.target) ||
         is_size_of_pointer(measured, arguments.source)) &&
        !holds_measured(measured, arguments.target) &&
        !holds_measured(measured, arguments.source) && library_has(name)) {
        REPORT(checker, size->location, SIZE_OF_POINTER_PASSED, name);
        hint_variable(checker, measured);
    } else if (is_size_of_source(&arguments)) {
        REPORT(checker, size->location, SIZE_OF_SOURCE_PASSED, name);
    }
}
