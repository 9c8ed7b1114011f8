/* Conversions (C17 6.3): those that happen unasked, those of assignment, and casts. */
#include "check/constant/constant.h"
#include "check/initializer/initializer.h"
#include "check/vector/vector.h"
#include "check/warn/warn.h"

void convert_note_address_taken(const AstExpr *lvalue) {
    while (lvalue->kind == EXPR_MEMBER || lvalue->kind == EXPR_REAL ||
           lvalue->kind == EXPR_IMAGINARY)
        lvalue = lvalue->left;
    if (lvalue->kind == EXPR_INDEX && check_is_lanes_of_vector(lvalue->left))
        convert_note_address_taken(lvalue->left->left);
    else if (lvalue->kind == EXPR_NAME)
        lvalue->symbol->is_address_taken = true;
    else if (lvalue->kind == EXPR_COMPOUND_LITERAL)
        lvalue->literal->symbol->is_address_taken = true;
}

AstExpr *convert_to_value_slowly(Checker *checker, AstExpr *expr) {
    Type *type = expr->type;
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION) {
        if (UNLIKELY(checker->wants_warnings) && type->kind == TYPE_ARRAY)
            pedantic_check_decay(checker, expr);
        convert_note_address_taken(expr);
        Type *pointer = type_pointer(&checker->types, type->kind == TYPE_ARRAY ? type->base : type);
        return make_node(checker, expr->location, EXPR_ADDRESS, pointer, expr, NULL);
    }
    if (!type->is_complete && type->kind != TYPE_VOID)
        return FAIL(checker, expr, INCOMPLETE_VALUE, check_type_text(checker, type));
    return expr;
}

static AstExpr *convert_node(Checker *checker, AstExpr *value, Type *type) {
    type = type->unqualified;
    value = excess_value(value);
    if (is_error(value) || type->kind == TYPE_ERROR)
        return check_poison(checker, value);
    bool is_word = (type_is_integer(type) && type->kind != TYPE_BOOL) || type->kind == TYPE_POINTER;
    if (value->kind == EXPR_INTEGER && is_word && !type_is_wide(type))
        return become_integer(value, type, integer_wrapped(type, integer_value(value)));
    AstExpr *conversion = make_node(checker, value->location, EXPR_CONVERT, type, value, NULL);
    return is_literal(value) ? constant_fold(checker, conversion) : conversion;
}

AstExpr *convert_representation(Checker *checker, AstExpr *value, Type *type) {
    bool is_same = type->kind == TYPE_COMPLEX && value->type->unqualified == type->unqualified;
    return is_same ? value : convert_node(checker, value, type);
}

AstExpr *convert_exactly(Checker *checker, AstExpr *value, Type *type) {
    value->is_enumerator = false;
    if (!type_is_record(type))
        return convert_node(checker, value, type);
    return make_comma(checker, make_integer(checker, value->location, basic(checker, TYPE_INT), 0),
                      value);
}

/* ---- Promotions ---- */

const Member *convert_bit_field_of(const AstExpr *expr) {
    bool is_member = expr->kind == EXPR_MEMBER || expr->kind == EXPR_ARROW;
    return is_member && expr->member->is_bit_field ? expr->member : NULL;
}

/* The operand whose value an expression passes on unchanged, or NULL. */
static const AstExpr *passed_on(const AstExpr *value) {
    if (value->kind == EXPR_COMMA)
        return value->right;
    if (value->kind != EXPR_STATEMENT || value->type->kind == TYPE_VOID)
        return NULL;
    const AstStmt *last = value->block->body;
    while (last->next)
        last = last->next;
    return last->expr;
}

const Member *convert_field_behind(const AstExpr *value) {
    for (const AstExpr *inner; (inner = passed_on(value));)
        value = inner;
    return convert_bit_field_of(expr_is_assignment(value->kind) ? value->left : value);
}

/* A bit-field is promoted by its width (C17 6.3.1.1p2), and so is the result of assigning one.
 * One wider than int has a type of just its width, which every operator then passes on: in GNU C
 * the sum of two unsigned 40-bit fields wraps at 40 bits.
 */
Type *convert_promoted_type(Checker *checker, const AstExpr *value) {
    Type *type = value->type;
    if (!type_is_integer(type) || UNLIKELY(type->precision))
        return UNLIKELY(type->is_fp16) ? basic(checker, TYPE_FLOAT) : type->unqualified;
    if (type->kind == TYPE_INT || type_ranks_below_int(type))
        return basic(checker, TYPE_INT);
    const Member *field = convert_field_behind(value);
    if (!field || field->bit_width == type_width(type))
        return basic(checker, type->kind);
    if (field->bit_width > 32)
        return type_of_bit_field(&checker->types, field);
    return basic(checker,
                 field->bit_width == 32 && type->is_unsigned ? TYPE_UNSIGNED_INT : TYPE_INT);
}

AstExpr *convert_promote(Checker *checker, AstExpr *value) {
    return convert(checker, value, convert_promoted_type(checker, value));
}

/* C17 6.3.2.3p3. */
bool convert_is_null_pointer(const AstExpr *value) {
    const Type *type = value->type;
    if (type->is_nullptr)
        return true;
    return value->kind == EXPR_INTEGER && !integer_value(value) &&
           (type->kind != TYPE_POINTER || (is_void_pointer(type) && !type->base->qualifiers));
}

/* ---- As if by assignment (C17 6.5.16.1) ---- */

static void report_conversion(Checker *checker, DiagId id, const AstExpr *value, const Type *type,
                              const Purpose *purpose) {
    const char *text = purpose->text;
    if (!text && purpose->callee)
        text = arena_printf(&checker->ast->arena, "argument %u of '%s'", purpose->argument,
                            purpose->callee->text);
    else if (!text)
        text = arena_printf(&checker->ast->arena, "argument %u", purpose->argument);
    hint_conversion(checker, value, type);
    diag_report(checker->diag, value->location, id, text,
                check_type_text(checker, value->type->unqualified),
                check_type_text(checker, type->unqualified));
    hint_declaration(checker, purpose->callee);
}

/* As in `char *` and `unsigned char *`, which gcc lets pass unless asked. */
static bool differ_only_in_sign(const Type *a, const Type *b) {
    if (!type_is_integer(a) || !type_is_integer(b) || a->kind == TYPE_BOOL || b->kind == TYPE_BOOL)
        return false;
    return type_rank(a->kind) == type_rank(b->kind) && a->precision == b->precision;
}

/* The warning that assigning one pointer to another deserves, or DIAG_COUNT. */
static DiagId pointer_fault(const Type *to, const Type *from) {
    if (to == from)
        return DIAG_COUNT;
    if (UNLIKELY((to->qualifiers ^ from->qualifiers) & TYPE_ADDRESS_SPACE))
        return DIAG_INCOMPATIBLE_VALUE;
    if (to->kind != TYPE_VOID && from->kind != TYPE_VOID &&
        (((to->qualifiers ^ from->qualifiers) & TYPE_ATOMIC) ||
         (!type_compatible(to->unqualified, from->unqualified) && !differ_only_in_sign(to, from))))
        return DIAG_INCOMPATIBLE_POINTERS;
    bool discards = from->qualifiers & ~to->qualifiers & ~TYPE_ATOMIC;
    if (discards && to->kind != TYPE_FUNCTION)
        return DIAG_DISCARDED_QUALIFIERS;
    return to->kind != from->kind && differ_only_in_sign(to, from) ? DIAG_POINTER_SIGN : DIAG_COUNT;
}

/* What is wrong with converting `value` to `type`, or DIAG_COUNT if nothing is. */
static DiagId assignment_fault(const AstExpr *value, const Type *type) {
    const Type *from = value->type;
    if (type_is_arithmetic(type) && type_is_arithmetic(from))
        return DIAG_COUNT;
    if (type->kind == TYPE_POINTER) {
        if (convert_is_null_pointer(value))
            return DIAG_COUNT;
        if (from->kind == TYPE_POINTER && !type->is_nullptr)
            return pointer_fault(type->base, from->base);
        if (type_is_integer(from) && !type->is_nullptr)
            return DIAG_POINTER_FROM_INTEGER;
    } else if (from->kind == TYPE_POINTER && type_is_integer(type)) {
        if (type->kind == TYPE_BOOL || !from->is_nullptr)
            return type->kind == TYPE_BOOL ? DIAG_COUNT : DIAG_INTEGER_FROM_POINTER;
    } else if (type_same_record(type, from)) {
        return DIAG_COUNT;
    }
    return from->kind == TYPE_ERROR || type->kind == TYPE_ERROR ? DIAG_COUNT
                                                                : DIAG_INCOMPATIBLE_VALUE;
}

/* GNU C: `(union u)value` is `(union u){.member = value}`. Gives NULL if no member suits. */
static AstExpr *convert_to_union(Checker *checker, AstExpr *value, Type *type, bool as_argument) {
    for (uint32_t i = 0; type->kind == TYPE_UNION && type->record && i < type->record->count; i++) {
        const Member *member = &type->record->members[i];
        bool suits = type_compatible(member->type->unqualified, value->type->unqualified);
        if (as_argument && member->type->kind == TYPE_POINTER) {
            DiagId fault = assignment_fault(value, member->type);
            suits = fault == DIAG_COUNT || fault == DIAG_DISCARDED_QUALIFIERS ||
                    fault == DIAG_POINTER_SIGN;
        }
        if (!suits || !member->name)
            continue;
        Ast *ast = checker->ast;
        AstList *path = ast_list(ast, ast_member_designator(ast, value->location, member->name));
        AstExprs *elements = ast_push(ast, NULL, ast_designated(ast, path, value));
        AstExpr *literal = ast_compound_literal(ast, value->location, NULL, NULL);
        return make_literal(checker, literal, type->unqualified,
                            ast_braces(ast, value->location, elements));
    }
    return NULL;
}

AstExpr *convert_as_assigned_slowly(Checker *checker, AstExpr *value, Type *type,
                                    const Purpose *purpose) {
    if (UNLIKELY(checker->wants_warnings))
        warn_of_assigned_value(checker, value, type, purpose);
    if (value->type->unqualified == type->unqualified && type->kind != TYPE_VOID)
        return value;
    if (value->kind == EXPR_INTEGER && type->size < value->type->size)
        warn_of_changed_constant(checker, value, type);
    if (UNLIKELY(type->kind == TYPE_VECTOR) && vector_converts(checker, value->type, type))
        return convert_node(checker, value, type);
    DiagId fault = assignment_fault(value, type);
    if (fault == DIAG_INCOMPATIBLE_VALUE && type->is_transparent && !purpose->text) {
        AstExpr *wrapped = convert_to_union(checker, value, type, true);
        if (wrapped && !diag_in_system_header(checker->diag, type->tag->location))
            check_extension(checker, purpose->location, NO_EDITION, "a transparent union");
        if (wrapped)
            return wrapped;
    }
    /* gcc only warns under -Werror=write-strings, but whoever asks for that wants an error. */
    if (fault == DIAG_DISCARDED_QUALIFIERS && warn_literal_at(value) &&
        diag_is_demanded(checker->diag, DIAG_STRING_MADE_WRITABLE) &&
        !diag_is_relaxed(checker->diag, fault))
        fault = DIAG_STRING_MADE_WRITABLE;
    if (fault == DIAG_DISCARDED_QUALIFIERS && value->type->base->kind == TYPE_ARRAY &&
        checker->language->year < 2023)
        fault = DIAG_DISCARDED_ARRAY_QUALIFIERS;
    if (fault != DIAG_COUNT && (fault != DIAG_POINTER_SIGN || diag_is_on(checker->diag, fault)))
        report_conversion(checker, fault, value, type, purpose);
    return fault == DIAG_INCOMPATIBLE_VALUE ? check_poison(checker, value)
                                            : convert(checker, value, type);
}

/* ---- Casts (C17 6.5.4) ---- */

static bool can_cast(const AstExpr *value, const Type *to) {
    const Type *from = value->type;
    if (to->kind == TYPE_VOID || to->unqualified == from->unqualified || type_same_record(to, from))
        return true;
    if (to->kind == TYPE_VECTOR || from->kind == TYPE_VECTOR)
        return vector_can_cast(from, to);
    if (!type_is_scalar(to) || !type_is_scalar(from) || !to->is_complete)
        return false;
    if (to->is_nullptr)
        return convert_is_null_pointer(value);
    if (from->is_nullptr)
        return to->kind == TYPE_POINTER || to->kind == TYPE_BOOL;
    if (to->kind == TYPE_POINTER)
        return from->kind == TYPE_POINTER || type_is_integer(from);
    return from->kind != TYPE_POINTER || type_is_integer(to);
}

AstExpr *check_cast(Checker *checker, AstExpr *expr) {
    AstExpr *sizes;
    Type *type = check_type_name(checker, expr->type_name, &sizes);
    AstExpr *value = check_value(checker, expr->left);
    if (is_error(value) || type->kind == TYPE_ERROR)
        return check_poison(checker, expr);
    bool is_plain = can_cast(value, type);
    if (UNLIKELY(checker->wants_warnings) && (is_plain || type->kind == TYPE_UNION))
        warn_of_cast(checker, expr->location, value, type);
    if (is_plain && type->size != value->type->size && type->kind != TYPE_VOID &&
        (type->kind == TYPE_POINTER || value->type->kind == TYPE_POINTER))
        warn_of_resizing_cast(checker, expr->location, value, type);
    AstExpr *result = is_plain ? convert_exactly(checker, value, type)
                               : convert_to_union(checker, value, type, false);
    if (!result)
        return FAIL(checker, expr, INVALID_CAST, check_type_text(checker, value->type->unqualified),
                    check_type_text(checker, type));
    result->location = expr->location;
    result->is_implicit = result->is_lvalue = false;
    return make_comma(checker, checker->in_static_initializer ? NULL : sizes, result);
}
