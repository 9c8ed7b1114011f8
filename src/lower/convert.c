/* Conversions between scalar types (C17 6.3.1). A pointer converts as an unsigned long does. */
#include "lower/lowering.h"
#include "lower/wide/wide.h"

Value lower_wrap_bit_precise(Lowering *lower, const Type *type, Value value) {
    IrValue *top = type_is_int128(type) ? &value.second : &value.first;
    int64_t spare = -(int64_t)type->precision & (type->size < 8 ? 31 : 63);
    *top = type->is_unsigned
               ? ir_immediate(&lower->ir, IR_AND, *top,
                              (int64_t)((type->size < 8 ? UINT32_MAX : UINT64_MAX) >> spare))
               : ir_immediate(&lower->ir, IR_SAR, ir_immediate(&lower->ir, IR_SHL, *top, spare),
                              spare);
    return value;
}

IrValue lower_normalize(Lowering *lower, const Type *type, IrValue value) {
    if (UNLIKELY(type->precision) && !type_is_int128(type))
        return lower_wrap_bit_precise(lower, type, lower_scalar(value)).first;
    IrType memory = lower_memory_type(type);
    return ir_is_narrow(memory) && !type_is_half(type)
               ? ir_extend(&lower->ir, IR_I32, memory, value)
               : value;
}

const char *lower_mode_name(const Type *type) {
    if (type_is_floating(type))
        return type_format(type)->mode;
    return type_is_int128(type) ? "ti" : "di";
}

static bool holds_every_value(const Type *to, const Type *from) {
    if (from->is_unsigned == to->is_unsigned)
        return to->size >= from->size;
    return from->is_unsigned && (to->size > from->size || from->kind == TYPE_BOOL);
}

static IrValue convert_word(Lowering *lower, IrValue value, const Type *from, const Type *to) {
    if (to->size < 4)
        return holds_every_value(to, from) ? value : lower_normalize(lower, to, value);
    if ((from->size >= 8) == (to->size >= 8))
        return value;
    if (to->size == 4)
        return ir_unary(&lower->ir, IR_TRUNCATE, IR_I32, value);
    return ir_extend(&lower->ir, IR_I64, from->is_unsigned ? IR_U32 : IR_S32, value);
}

static Value convert_integer(Lowering *lower, Value value, const Type *from, const Type *to) {
    IrValue low = convert_word(lower, value.first, from, to);
    if (!type_is_int128(to))
        return lower_scalar(low);
    if (type_is_int128(from))
        return value;
    return (Value){low, from->is_unsigned ? lower_constant(lower, IR_I64, 0)
                                          : ir_immediate(&lower->ir, IR_SAR, low, 63)};
}

/* The machine converts only int, long and unsigned long; libgcc only long and wider. This gives
 * the one to go through.
 */
static const Type *intermediate_type(const Lowering *lower, const Type *integer,
                                     const Type *floating) {
    if (integer->size >= 8)
        return integer;
    bool fits_int = integer->kind != TYPE_UNSIGNED_INT && !type_is_binary128(floating);
    return lower_basic_type(lower, fits_int ? TYPE_INT : TYPE_LONG);
}

static Value integer_to_float(Lowering *lower, Value value, const Type *from, const Type *to) {
    const Type *through = intermediate_type(lower, from, to);
    value = convert_integer(lower, value, from, through);
    if (type_is_int128(from) || type_is_binary128(to))
        return lower_call_helper(lower, to, through, &value, 1, "__float%s%s%s",
                                 through->is_unsigned ? "un" : "", lower_mode_name(through),
                                 lower_mode_name(to));
    IrOp op = through->is_unsigned ? IR_UINT_TO_FLOAT : IR_INT_TO_FLOAT;
    return lower_scalar(lower_floating_unary(lower, op, to, value.first));
}

static Value float_to_integer(Lowering *lower, Value value, const Type *from, const Type *to) {
    const Type *through = intermediate_type(lower, to, from);
    IrOp op = through->is_unsigned ? IR_FLOAT_TO_UINT : IR_FLOAT_TO_INT;
    if (type_is_int128(to) || type_is_binary128(from))
        value = lower_call_helper(lower, through, from, &value, 1, "__fix%s%s%s",
                                  through->is_unsigned ? "uns" : "", lower_mode_name(from),
                                  lower_mode_name(through));
    else
        value.first = lower_floating_unary(lower, op, through, value.first);
    return convert_integer(lower, value, through, to);
}

static Value float_to_float(Lowering *lower, Value value, const Type *from, const Type *to) {
    if (from->format == to->format)
        return value;
    if (type_is_binary128(from) || type_is_binary128(to))
        return lower_call_helper(lower, to, from, &value, 1, "__%s%s%s2",
                                 type_is_more_precise(to, from) ? "extend" : "trunc",
                                 lower_mode_name(from), lower_mode_name(to));
    return lower_scalar(lower_floating_unary(lower, IR_FLOAT_TO_FLOAT, to, value.first));
}

static Value to_complex(Lowering *lower, Value value, const Type *from, const Type *part) {
    if (from->kind != TYPE_COMPLEX) {
        IrValue real = lower_convert(lower, value, from, part).first;
        return (Value){real, lower_zero(lower, part).first};
    }
    value.first = lower_convert(lower, lower_scalar(value.first), from->base, part).first;
    value.second = lower_convert(lower, lower_scalar(value.second), from->base, part).first;
    return value;
}

Value lower_convert(Lowering *lower, Value value, const Type *from, const Type *to) {
    if (UNLIKELY(type_is_wide(to) || type_is_wide(from)) && to->kind != TYPE_BOOL &&
        to->kind != TYPE_COMPLEX)
        return lower_wide_convert(lower, value, from, to);
    if (UNLIKELY(to->precision) && from->unqualified != to->unqualified)
        return lower_wrap(lower, to,
                          lower_convert(lower, value, from, lower_basic_type(lower, to->kind)));
    if (from->kind == to->kind && to->kind != TYPE_COMPLEX)
        return value;
    if (to->kind == TYPE_BOOL)
        return lower_scalar(lower_compare(lower, IR_NE, from, value, lower_zero(lower, from)));
    if (to->kind == TYPE_COMPLEX)
        return to_complex(lower, value, from, to->base);
    if (from->kind == TYPE_COMPLEX)
        return lower_convert(lower, lower_scalar(value.first), from->base, to);
    if (UNLIKELY(type_is_half(from) || type_is_half(to)))
        return lower_half_convert(lower, value, from, to);
    if (type_is_floating(from))
        return type_is_floating(to) ? float_to_float(lower, value, from, to)
                                    : float_to_integer(lower, value, from, to);
    return type_is_floating(to) ? integer_to_float(lower, value, from, to)
                                : convert_integer(lower, value, from, to);
}
