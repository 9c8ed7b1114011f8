/* _Generic (C17 6.5.1.1), also with a type as its first operand, as drafts after C23 have it. */
#include "check/checker.h"

typedef VECTOR(Type *) TypeList;

/* Checks one association's type against those before it. `default` counts as NULL. */
static Type *check_association_type(Checker *checker, const AstAssociation *item,
                                    bool allows_incomplete, TypeList *earlier) {
    AstExpr *sizes;
    Type *type = item->type_name ? check_type_name(checker, item->type_name, &sizes) : NULL;
    Location location = type ? item->type_name->location : item->value->location;
    if (type && ((!type->is_complete && !allows_incomplete) || type->is_variably_modified))
        REPORT(checker, location, BAD_ASSOCIATION, check_type_text(checker, type));
    if (type && type->kind == TYPE_ERROR)
        return type;
    VECTOR_EACH (other, *earlier)
        if (type && *other ? type_compatible(type, *other) : type == *other) {
            REPORT(checker, location, REPEATED_ASSOCIATION,
                   type ? check_type_text(checker, type) : "default");
            return type;
        }
    VECTOR_PUSH(&checker->ast->arena, *earlier, type);
    return type;
}

/* A type is taken as it is, with its qualifiers. A value has had its conversions. */
static Type *controlling_type(Checker *checker, AstExpr *expr) {
    AstExpr *sizes;
    if (!expr->left) {
        check_extension(checker, expr->location, NO_EDITION, "_Generic on a type");
        return check_type_name(checker, expr->controlling_type, &sizes);
    }
    const AstExpr *value = convert_to_value(checker, check_unevaluated(checker, expr->left));
    const Member *field = convert_field_behind(value);
    return field ? type_of_bit_field(&checker->types, field) : value->type->unqualified;
}

AstExpr *check_generic(Checker *checker, AstExpr *expr) {
    Type *control = controlling_type(checker, expr);
    AstExpr *chosen = NULL, *fallback = NULL;
    TypeList earlier = {0};
    for (AstAssociation *item = expr->associations; item; item = item->next) {
        Type *type = check_association_type(checker, item, !expr->left, &earlier);
        checker->unevaluated_depth++;
        AstExpr *value = check_expr(checker, item->value);
        checker->unevaluated_depth--;
        if (!type)
            fallback = value;
        else if (type_compatible(type, control))
            chosen = value;
    }
    if (control->kind == TYPE_ERROR)
        return check_poison(checker, expr);
    if (!chosen && !fallback)
        return FAIL(checker, expr, NO_ASSOCIATION, check_type_text(checker, control));
    return chosen ? chosen : fallback;
}
