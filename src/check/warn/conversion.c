/* -Wconversion and its kin: implicit conversions that may change a value (C17 6.3.1).
 *
 * A value passes if a short look shows that it fits, as `n & 0xff` does in an unsigned char. As in
 * gcc, so does arithmetic whose operands all fit: `byte = byte + 1` is not worth a warning, though
 * the sum is an int.
 */
#include "check/constant/constant.h"
#include "check/warn/warn.h"

/* How far down an expression to look. It keeps a long one from taking quadratic time. */
enum { DEEPEST = 8 };

/* ---- What an integer can be ---- */

ValueRange warn_range_of_type(const Type *type, const Member *field) {
    uint32_t width = type->kind == TYPE_BOOL ? 1 : field ? field->bit_width : type_width(type);
    return (ValueRange){width - !type->is_unsigned, !type->is_unsigned};
}

static uint32_t width_of(ValueRange range) {
    return range.bits + range.may_be_negative;
}

static bool fits(ValueRange value, ValueRange room) {
    return value.bits <= room.bits && value.may_be_negative <= room.may_be_negative;
}

static ValueRange either(ValueRange a, ValueRange b) {
    return (ValueRange){MAX(a.bits, b.bits), a.may_be_negative || b.may_be_negative};
}

static ValueRange range_of_constant(const AstExpr *integer) {
    ValueRange range = {0, constant_is_negative(integer)};
    unsigned __int128 rest = integer_value(integer);
    for (rest = range.may_be_negative ? ~rest : rest; rest; rest >>= 1)
        range.bits++;
    return range;
}

/* The literal that a value is, or that a `const` variable holds. Or NULL. */
static const AstExpr *known_value(const AstExpr *value) {
    return is_literal(value) ? value : value->kind == EXPR_NAME ? value->symbol->constant : NULL;
}

static ValueRange range_within(const AstExpr *value, int depth);

static ValueRange range_of_operation(const AstExpr *value, ValueRange whole, int depth) {
    ValueRange left = range_within(value->left, depth), right = range_within(value->right, depth);
    if (value->kind == EXPR_BIT_AND && !left.may_be_negative && !right.may_be_negative)
        return (ValueRange){MIN(left.bits, right.bits), false};
    if (value->kind == EXPR_BIT_AND && left.may_be_negative != right.may_be_negative)
        return left.may_be_negative ? right : left;
    if (value->kind == EXPR_REMAINDER)
        return (ValueRange){MIN(left.bits, right.bits + right.may_be_negative),
                            left.may_be_negative};
    if (value->kind == EXPR_DIVIDE)
        return (ValueRange){left.bits, left.may_be_negative || right.may_be_negative};
    const AstExpr *count = known_value(value->right);
    if (value->kind == EXPR_SHIFT_RIGHT)
        return (ValueRange){left.bits - (count ? MIN(left.bits, count->bits[0]) : 0),
                            left.may_be_negative};
    return expr_is_bitwise(value->kind) ? either(left, right) : whole;
}

static ValueRange range_within(const AstExpr *value, int depth) {
    ValueRange whole = warn_range_of_type(value->type, convert_field_behind(value));
    if (known_value(value))
        return range_of_constant(known_value(value));
    if (expr_is_truth_value(value->kind))
        return (ValueRange){1, false};
    if (!depth--)
        return whole;
    ValueRange inner = whole;
    if (value->kind == EXPR_CONVERT && type_is_integer(value->left->type))
        inner = range_within(value->left, depth);
    else if (value->kind == EXPR_COMMA || value->kind == EXPR_ASSIGN)
        inner = range_within(value->right, depth);
    else if (value->kind == EXPR_CONDITIONAL)
        inner = either(range_within(value->left, depth), range_within(value->right, depth));
    else if (expr_is_arithmetic(value->kind))
        inner = range_of_operation(value, whole, depth);
    return fits(inner, whole) ? inner : whole;
}

ValueRange warn_range_of(const AstExpr *value) {
    return range_within(value, DEEPEST);
}

/* ---- What a conversion can lose. Each gives the warning that is due, or DIAG_COUNT. ---- */

typedef struct Destination {
    const Type *type; /* a real one */
    const Member *field;
    bool minds_sign; /* -Wsign-conversion is on */
} Destination;

static const Type *real_type(const Type *type) {
    return type->kind == TYPE_COMPLEX ? type->base : type;
}

static ValueRange range_of_destination(Destination target) {
    return type_is_floating(target.type) ? (ValueRange){type_format(target.type)->precision, true}
                                         : warn_range_of_type(target.type, target.field);
}

static DiagId loss_of_constant(const AstExpr *literal, Destination target) {
    const Type *from = literal->type, *to = target.type;
    if (type_is_floating(from) || type_is_floating(to))
        return scalar_converts_exactly(to, from, scalar_of(literal)) ? DIAG_COUNT
                                                                     : DIAG_FLOAT_NARROWING;
    ValueRange value = range_of_constant(literal), room = range_of_destination(target);
    uint32_t width = width_of(room);
    bool is_overflow = width_of(value) > width && !target.field;
    if (fits(value, room) || is_overflow)
        return DIAG_COUNT; /* the latter is warn_of_changed_constant's */
    return (value.may_be_negative ? to->is_unsigned : from->is_unsigned && !to->is_unsigned)
               ? DIAG_SIGN_CONVERSION
               : DIAG_NARROWING;
}

static DiagId loss_of_integer(const AstExpr *value, Destination target) {
    ValueRange range = warn_range_of(value), room = range_of_destination(target);
    if (fits(range, room) || type_is_enum(value->type))
        return DIAG_COUNT;
    uint32_t width = width_of(room);
    if (type_is_floating(target.type) || width_of(range) > width)
        return DIAG_NARROWING;
    /* Only the sign is at stake. But gcc goes by the type, and may call that narrowing. */
    const AstExpr *written = warn_as_written(value);
    ValueRange whole = warn_range_of_type(written->type, convert_bit_field_of(written));
    if (width_of(whole) <= width)
        return DIAG_SIGN_CONVERSION;
    return target.minds_sign ? DIAG_NARROWING : DIAG_COUNT;
}

static DiagId loss_of(const AstExpr *value, Destination target, int depth);

static DiagId loss_of_operand(const AstExpr *operand, Destination target, int depth) {
    if (operand->kind != EXPR_INTEGER || type_is_floating(target.type))
        return loss_of(operand, target, depth);
    ValueRange range = range_of_constant(operand), room = range_of_destination(target);
    return width_of(range) > width_of(room) ? DIAG_NARROWING : loss_of_constant(operand, target);
}

/* The worse of the operands' losses. */
static DiagId loss_of_operands(const AstExpr *value, Destination target, int depth) {
    bool has_two = expr_is_arithmetic(value->kind) && !expr_is_shift(value->kind);
    DiagId left = loss_of_operand(value->left, target, depth);
    /* Adding a negative constant is subtracting, and a mask such as ~1 only clears bits. */
    if (!has_two || left == DIAG_NARROWING ||
        ((value->kind == EXPR_ADD || value->kind == EXPR_BIT_AND) &&
         value->right->kind == EXPR_INTEGER && constant_is_negative(value->right)))
        return left;
    DiagId right = loss_of_operand(value->right, target, depth);
    return right == DIAG_COUNT ? left : right;
}

static DiagId loss_of(const AstExpr *value, Destination target, int depth) {
    const Type *from = real_type(value->type);
    if (known_value(value))
        return loss_of_constant(known_value(value), target);
    if (!depth-- || !type_is_real(from))
        return DIAG_COUNT;
    if (value->kind == EXPR_CONDITIONAL) {
        DiagId loss = loss_of(value->left, target, depth);
        return loss != DIAG_COUNT ? loss : loss_of(value->right, target, depth);
    }
    bool is_widened = value->kind == EXPR_CONVERT && value->is_implicit &&
                      type_is_integer(from) == type_is_integer(value->left->type) &&
                      from->size > value->left->type->size;
    if (is_widened || value->kind == EXPR_COMMA)
        return loss_of(is_widened ? value->left : value->right, target, depth);
    if (type_is_floating(from))
        return type_is_more_precise(from, target.type) ? DIAG_FLOAT_NARROWING : DIAG_COUNT;
    if (from != value->type)
        return DIAG_COUNT;
    DiagId loss = loss_of_integer(value, target);
    bool is_computed = expr_is_arithmetic(value->kind) || value->kind == EXPR_NEGATE ||
                       value->kind == EXPR_COMPLEMENT;
    if (loss == DIAG_COUNT || !is_computed)
        return loss;
    DiagId inner = loss_of_operands(value, target, depth);
    return inner == DIAG_COUNT || (inner == DIAG_SIGN_CONVERSION && expr_is_bitwise(value->kind))
               ? inner
               : loss;
}

/* ---- Where conversions happen. `site` is the operator, call or the like that makes one. ---- */

static void check_conversion(Checker *checker, Location site, const AstExpr *value,
                             const Type *type, const Member *field) {
    Diagnostics *diag = checker->diag;
    if (!checker->minds_conversions || !type_is_arithmetic(value->type) ||
        !type_is_arithmetic(type) || type->kind == TYPE_BOOL || type_is_enum(type) ||
        checker->unevaluated_depth || diag_is_from_system_macro(diag, site))
        return;
    bool drops_imaginary = value->type->kind == TYPE_COMPLEX && type->kind != TYPE_COMPLEX &&
                           !constant_evaluate(value, CONST_OBJECTS_TOO, &(Constant){0});
    DiagId loss =
        drops_imaginary
            ? DIAG_NARROWING
            : loss_of(value,
                      (Destination){real_type(type), field, diag_is_on(diag, DIAG_SIGN_CONVERSION)},
                      DEEPEST);
    if (loss == DIAG_COUNT)
        return;
    const char *to = check_type_text(checker, type->unqualified);
    diag_report(diag, value->location, loss, check_type_text(checker, value->type->unqualified),
                field ? arena_printf(&checker->ast->arena, "%s:%d", to, field->bit_width) : to);
}

const Tag *warn_enum_of(const AstExpr *value) {
    if (value->kind == EXPR_INTEGER && value->is_enumerator)
        return value->enumeration;
    return type_is_enum(value->type) && !convert_bit_field_of(value) ? value->type->tag : NULL;
}

void warn_of_assigned_value(Checker *checker, const AstExpr *value, const Type *type,
                            const Purpose *purpose) {
    const Tag *from = warn_enum_of(value);
    if (from && type_is_enum(type) && !purpose->field &&
        !type_compatible(from->type, type->unqualified))
        WARN(checker, value->location, ENUM_CONVERSION, check_type_text(checker, from->type),
             check_type_text(checker, type->unqualified));
    if (type->kind == TYPE_POINTER && value->type->kind == TYPE_POINTER)
        pedantic_check_pointers(checker, value->location, value, type);
    else if (purpose->field || value->type->unqualified != type->unqualified)
        check_conversion(checker, purpose->location ?: value->location, value, type,
                         purpose->field);
}

void warn_of_operand(Checker *checker, const AstExpr *operation, const AstExpr *value,
                     const Type *type) {
    /* gcc does `c & 1u` in the type of c. */
    bool is_update = operation->kind == EXPR_COMPOUND_ASSIGN;
    if (value->type->kind == type->kind ||
        (expr_is_bitwise(is_update ? operation->op : operation->kind) && !is_literal(value) &&
         type_ranks_below_int(value->type) &&
         (is_literal(operation->left) || is_literal(operation->right))))
        return;
    if (value->type->kind == TYPE_FLOAT && type->kind == TYPE_DOUBLE && !checker->unevaluated_depth)
        WARN(checker, operation->location, DOUBLE_PROMOTION, check_type_text(checker, type));
    check_conversion(checker, operation->location, value, type, NULL);
}

/* `a op= b` is judged as `a = a op b`. */
void warn_of_update(Checker *checker, const AstExpr *update) {
    const Member *field = convert_bit_field_of(update->left);
    if (update->is_increment && update->type->kind == TYPE_COMPLEX)
        check_extension(checker, update->location, NO_EDITION, "'++' or '--' on a complex number");
    if (update->is_increment || (!field && update->computation->kind == update->type->kind))
        return;
    warn_of_operand(checker, update, update->left, update->computation);
    AstExpr *old =
        make_node(checker, update->location, EXPR_CONVERT, update->computation, update->left, NULL);
    AstExpr *result =
        make_node(checker, update->location, update->op, update->computation, old, update->right);
    check_conversion(checker, update->location, result, update->type, field);
}
