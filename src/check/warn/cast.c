/* Casts that are valid, but that take away what the type system promised. */
#include "check/constant/constant.h"
#include "check/warn/warn.h"

enum { KEPT_QUALIFIERS = TYPE_CONST | TYPE_VOLATILE | TYPE_RESTRICT };

static bool both_point(const Type *a, const Type *b) {
    return a->kind == TYPE_POINTER && b->kind == TYPE_POINTER;
}

static bool discards_qualifier(const Type *from, const Type *to) {
    for (; both_point(from, to); from = from->base, to = to->base)
        if (from->base->kind != TYPE_ARRAY && to->base->kind != TYPE_ARRAY &&
            to->base->kind != TYPE_FUNCTION &&
            (from->base->qualifiers & ~to->base->qualifiers & KEPT_QUALIFIERS))
            return true;
    return false;
}

/* Through `(const char **)&text`, a pointer to constant characters could be stored in `text`. */
static bool adds_qualifier_unsafely(const Type *from, const Type *to) {
    bool is_const_so_far = true, is_unsafe = false;
    for (; both_point(from, to); from = from->base, to = to->base) {
        is_unsafe |= !is_const_so_far && (to->base->qualifiers & ~from->base->qualifiers);
        is_const_so_far &= (to->base->qualifiers & TYPE_CONST) != 0;
    }
    return is_unsafe && type_compatible(from->unqualified, to->unqualified);
}

/* x86-64 reads from any address, so as in gcc this takes -Wcast-align=strict. */
static bool raises_alignment(Checker *checker, Location location, const Type *from,
                             const Type *to) {
    return from->base->is_complete && to->base->alignment > from->base->alignment &&
           diag_is_chosen(checker->diag, location, "cast-align=strict");
}

static bool is_other_kind(const Type *from, const Type *to) {
    if (type_is_integer(from) && type_is_integer(to))
        return type_is_enum(from) != type_is_enum(to) ||
               (from->kind == TYPE_BOOL) != (to->kind == TYPE_BOOL);
    return from->kind != to->kind && !(type_is_floating(from) && type_is_floating(to));
}

static void report(Checker *checker, Location location, DiagId id, const Type *from,
                   const Type *to) {
    if (warn_is_wanted(checker, location, id))
        diag_report(checker->diag, location, id, check_type_text(checker, from->unqualified),
                    check_type_text(checker, to->unqualified));
}

void warn_of_resizing_cast(Checker *checker, Location location, const AstExpr *value,
                           const Type *type) {
    bool is_to_pointer = type->kind == TYPE_POINTER;
    const Type *integer = is_to_pointer ? value->type : type;
    Constant constant;
    if (integer->kind == TYPE_BOOL || type_is_enum(integer) ||
        (is_to_pointer && constant_evaluate(value, CONST_OBJECTS_TOO, &constant)) ||
        (is_to_pointer && convert_field_behind(value)))
        return;
    /* Unless warnings are asked for, nothing is known of whose macro this might be. */
    if (checker->wants_warnings || !warn_is_from_macro(checker, location))
        report(checker, location,
               is_to_pointer ? DIAG_INTEGER_TO_POINTER_CAST : DIAG_POINTER_TO_INTEGER_CAST,
               value->type, type);
}

void warn_of_cast(Checker *checker, Location location, const AstExpr *value, const Type *type) {
    const Type *from = value->type;
    if (type_is_record(type))
        check_extension(checker, location, NO_EDITION, "a cast to a struct or union");
    if (value->kind == EXPR_CALL && type->kind != TYPE_VOID && is_other_kind(from, type))
        report(checker, location, DIAG_BAD_FUNCTION_CAST, from, type);
    if (!both_point(from, type))
        return;
    if ((from->base->kind == TYPE_FUNCTION) != (type->base->kind == TYPE_FUNCTION) &&
        !convert_is_null_pointer(value))
        check_extension(checker, location, NO_EDITION,
                        "a cast between pointers to a function and to an object");
    if (discards_qualifier(from, type))
        report(checker, location, DIAG_CAST_DISCARDS_QUALIFIER, from, type);
    else if (adds_qualifier_unsafely(from, type))
        report(checker, location, DIAG_CAST_ADDS_QUALIFIER_UNSAFELY, from, type);
    if (diag_is_on(checker->diag, DIAG_CAST_RAISES_ALIGNMENT) &&
        raises_alignment(checker, location, from, type))
        report(checker, location, DIAG_CAST_RAISES_ALIGNMENT, from, type);
}
