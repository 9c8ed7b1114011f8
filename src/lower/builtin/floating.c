/* The built-in functions behind <math.h>'s macros: signs, and the classes of floating numbers. */
#include "lower/builtin/builtin.h"

/* An integer whose top bit is the sign of a number. A wide number goes through memory. */
typedef struct SignWord {
    IrValue bits;
    int64_t sign_mask;
    Place memory;
} SignWord;

static IrAccess sign_byte(const Place *memory) {
    return lower_access(memory, IR_S8, float_sign_position(type_format(memory->type)) / 8);
}

static SignWord sign_word_of(Lowering *lower, const Type *type, Value value) {
    if (type->format == FLOAT_BINARY32)
        return (SignWord){ir_unary(&lower->ir, IR_BITCAST, IR_I32, value.first), INT32_MIN, {0}};
    if (type->format == FLOAT_BINARY64)
        return (SignWord){ir_unary(&lower->ir, IR_BITCAST, IR_I64, value.first), INT64_MIN, {0}};
    Place memory = lower_spill(lower, type, value);
    return (SignWord){ir_load(&lower->ir, sign_byte(&memory)), INT8_MIN, memory};
}

/* The magnitude of `value` with the sign of `model`, or positive if there is no model. */
static Value with_sign(Lowering *lower, const Type *type, Value value, const Value *model) {
    IrBuilder *ir = &lower->ir;
    if (!model && !type_is_binary128(type) && !type_is_half(type))
        return lower_scalar(ir_unary(ir, IR_FABS, lower_value_type(type), value.first));
    SignWord number = sign_word_of(lower, type, value);
    IrValue bits = ir_immediate(ir, IR_AND, number.bits, ~number.sign_mask);
    if (model) {
        IrValue model_bits = sign_word_of(lower, type, *model).bits;
        bits = ir_binary(ir, IR_OR, bits, ir_immediate(ir, IR_AND, model_bits, number.sign_mask));
    }
    if (!number.memory.type)
        return lower_scalar(ir_unary(ir, IR_BITCAST, lower_value_type(type), bits));
    ir_store(ir, sign_byte(&number.memory), bits);
    return lower_load(lower, &number.memory);
}

static Value literal_of(Lowering *lower, const Type *type, FloatBits bits) {
    return lower_literal(lower, type, (uint64_t)bits, (uint64_t)(bits >> 64));
}

static IrValue compare_with(Lowering *lower, IrCondition condition, const Type *type, Value value,
                            FloatBits bits) {
    return lower_compare_quietly(lower, condition, type, value, literal_of(lower, type, bits));
}

static IrValue is_nan(Lowering *lower, const Type *type, Value value) {
    return lower_compare(lower, IR_NE, type, value, value);
}

/* Starts from "zero", and lets each test that the magnitude passes overrule the last. */
static IrValue classify(Lowering *lower, const Type *type, Value size, AstExpr **answers) {
    IrValue tests[4];
    tests[3] = compare_with(lower, IR_NE, type, size, 0);
    tests[2] = compare_with(lower, IR_GE, type, size, float_least_normal(type_format(type)));
    tests[1] = compare_with(lower, IR_EQ, type, size, float_infinity(type_format(type)));
    tests[0] = is_nan(lower, type, size);
    IrValue class = lower_value(lower, answers[4]).first;
    for (int i = 3; i >= 0; i--)
        class = ir_select(&lower->ir, tests[i], lower_value(lower, answers[i]).first, class);
    return class;
}

/* As integers, the signaling NaNs lie between infinity and the first quiet one. A floating
 * comparison would raise an exception.
 */
static IrValue is_signaling(Lowering *lower, const Type *type, Value x) {
    const FloatFormat *format = type_format(type);
    Place memory = lower_spill(lower, type, x);
    memory.may_alias = true;
    memory.type = lower_basic_type(lower, type->size == 2   ? TYPE_UNSIGNED_SHORT
                                          : type->size == 4 ? TYPE_UNSIGNED_INT
                                          : type->size == 8 ? TYPE_UNSIGNED_LONG
                                                            : TYPE_UNSIGNED_INT128);
    const Type *integer = type_promoted(lower->types, (Type *)memory.type);
    FloatBits mask = ((FloatBits)1 << float_sign_position(format)) - 1;
    Value bits = lower_load(lower, &memory);
    Value size =
        lower_arithmetic(lower, EXPR_BIT_AND, integer, bits, literal_of(lower, integer, mask));
    IrValue is_nan = lower_compare(lower, IR_GT, integer, size,
                                   literal_of(lower, integer, float_infinity(format)));
    IrValue is_not_quiet = lower_compare(lower, IR_LT, integer, size,
                                         literal_of(lower, integer, float_nan(format, 0, false)));
    return ir_binary(&lower->ir, IR_AND, is_nan, is_not_quiet);
}

static IrValue test_number(Lowering *lower, BuiltinId id, const Type *type, Value x) {
    IrBuilder *ir = &lower->ir;
    const FloatFormat *format = type_format(type);
    if (id == BUILTIN_ISNAN)
        return is_nan(lower, type, x);
    if (id == BUILTIN_ISSIGNALING)
        return is_signaling(lower, type, x);
    if (id == BUILTIN_SIGNBIT)
        return lower_compare_immediate(lower, IR_LT, sign_word_of(lower, type, x).bits, 0);

    Value size = with_sign(lower, type, x, NULL);
    if (id == BUILTIN_ISINF_SIGN) {
        IrValue is_infinite = compare_with(lower, IR_EQ, type, size, float_infinity(format));
        IrValue negated = ir_unary(ir, IR_NEG, IR_I32, is_infinite);
        return ir_select(ir, test_number(lower, BUILTIN_SIGNBIT, type, x), negated, is_infinite);
    }
    IrValue is_finite = compare_with(lower, IR_LT, type, size, float_infinity(format));
    if (id == BUILTIN_ISFINITE)
        return is_finite;
    return ir_binary(ir, IR_AND, is_finite,
                     compare_with(lower, IR_GE, type, size, float_least_normal(format)));
}

static Value combine_numbers(Lowering *lower, BuiltinId id, const Type *type, Value x, Value y) {
    if (id == BUILTIN_COPYSIGN)
        return with_sign(lower, type, x, &y);
    if (id == BUILTIN_COMPLEX)
        return (Value){x.first, y.first};
    static const IrCondition conditions[BUILTIN_COUNT] = {[BUILTIN_ISLESS] = IR_LT,
                                                          [BUILTIN_ISGREATER] = IR_GT,
                                                          [BUILTIN_ISLESSEQUAL] = IR_LE,
                                                          [BUILTIN_ISGREATEREQUAL] = IR_GE};
    if (conditions[id])
        return lower_scalar(lower_compare_quietly(lower, conditions[id], type, x, y));
    bool is_nan_test = id == BUILTIN_ISUNORDERED;
    IrValue first =
        is_nan_test ? is_nan(lower, type, x) : lower_compare_quietly(lower, IR_LT, type, x, y);
    IrValue second =
        is_nan_test ? is_nan(lower, type, y) : lower_compare_quietly(lower, IR_GT, type, x, y);
    return lower_scalar(ir_binary(&lower->ir, IR_OR, first, second));
}

Value lower_floating_builtin(Lowering *lower, BuiltinId id, AstExprs arguments) {
    const AstExpr *number = arguments.items[id == BUILTIN_FPCLASSIFY ? 5 : 0];
    const Type *type = number->type;
    Value x = lower_value(lower, number);
    if (id == BUILTIN_FABS)
        return with_sign(lower, type, x, NULL);
    if (id == BUILTIN_FPCLASSIFY)
        return lower_scalar(
            classify(lower, type, with_sign(lower, type, x, NULL), arguments.items));
    if (arguments.count == 1)
        return lower_scalar(test_number(lower, id, type, x));
    return combine_numbers(lower, id, type, x, lower_value(lower, arguments.items[1]));
}
