/* The attribute `copy`, which gives a declaration the attributes of another, or those of a type. */
#include "check/attribute/attribute.h"

/* Linkage, inlining and deprecation belong to the original alone. */
static Attributes copied_from(const Symbol *symbol) {
    Attributes copy = *symbol->attributes;
    copy.flags &=
        ~(ATTRIBUTE_ALWAYS_INLINE | ATTRIBUTE_GNU_INLINE | ATTRIBUTE_WEAK |
          ATTRIBUTE_WEAK_REFERENCE | ATTRIBUTE_INDIRECT | ATTRIBUTE_SPELLED_BUILTIN |
          ATTRIBUTES_OF_DEPRECATION | (copy.flags & ATTRIBUTE_NOIPA ? 0 : ATTRIBUTE_NOINLINE));
    copy.visibility = VISIBILITY_UNSET;
    copy.asm_label = copy.alias = NULL;
    copy.versions = NULL;
    return copy;
}

void attribute_gather(Checker *checker, const AstExpr *expr, const Type *type, Location location,
                      ParsedAttributes *parsed) {
    Attributes *all = &parsed->symbol;
    if (expr && (expr->kind == EXPR_MEMBER || expr->kind == EXPR_ARROW)) {
        const Member *member = expr->member;
        all->flags |= member->is_packed ? ATTRIBUTE_PACKED : 0;
        all->is_nonstring |= member->is_nonstring;
        if (member->alignment > member->type->alignment)
            all->alignment = MAX(all->alignment, member->alignment);
    }
    all->flags |= type->may_alias ? ATTRIBUTE_MAY_ALIAS : 0;
    if (type->alignment != type->unqualified->alignment)
        all->alignment = MAX(all->alignment, type->alignment);
    if (type_is_record(type) && type->is_complete) {
        Packing packing = type->record->packing;
        all->alignment = MAX(all->alignment, packing.alignment);
        all->flags |= packing.is_packed ? ATTRIBUTE_PACKED : 0;
        parsed->layout = packing.is_microsoft ? LAYOUT_MICROSOFT : parsed->layout;
    }
    if (type->is_microsoft) {
        AstAttribute *convention = ast_attribute(
            checker->ast, location, NULL, name_intern_string(checker->names, "ms_abi"), NULL);
        convention_read(checker, convention, parsed);
    }
}

/* The argument names something, perhaps behind `&` or `*`, or else points to the type. */
void attribute_read_copy(Checker *checker, const AstAttribute *attribute,
                         ParsedAttributes *parsed) {
    AstExpr *model = attribute->arguments.count == 1 ? attribute->arguments.items[0] : NULL;
    while (model && model->kind == EXPR_ADDRESS)
        model = model->left;
    if (!model || model->kind == EXPR_STRING || model->kind == EXPR_NUMBER) {
        REPORT(checker, attribute->location, ATTRIBUTE_ARGUMENT, "copy",
               "the name of a function or an object, or an expression of the type to copy from");
        return;
    }
    if (model->kind == EXPR_NAME && model->symbol && !model->symbol->type)
        return; /* it is the very one that is being declared */
    model = check_unevaluated(checker, model);
    const Type *type = model->type;
    if (model->kind == EXPR_NAME) {
        Attributes copy = copied_from(model->symbol);
        attribute_combine(checker, &parsed->symbol, &copy, attribute->location);
    }
    attribute_gather(checker, model, type->kind == TYPE_POINTER ? type->base : type,
                     attribute->location, parsed);
}
