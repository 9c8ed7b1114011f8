/* Comparisons, and the three things done with their flags: branch, make 0 or 1, or choose a value.
 * Nothing that changes the flags may come between, so all other operands are made ready first.
 */
#include "x64/simd/simd.h"

static const uint8_t INTEGER_CONDITIONS[IR_CONDITION_COUNT] = {IF_E,  IF_NE, IF_L,  IF_GE, IF_G,
                                                               IF_LE, IF_B,  IF_AE, IF_A,  IF_BE};

/* (x >> n) & 1 and x & (1 << n), where n is not constant. */
static bool select_bit_test(Selector *selector, const IrInst *and) {
    IrValue bits = and->a;
    const IrInst *shift = deferred(selector, and->b, IR_SHL);
    IrValue one = shift ? shift->a : and->b;
    if (!shift && (shift = deferred(selector, and->a, IR_SHR)))
        bits = shift->a;
    if (!shift || !is_immediate(selector, one) || inst_of(selector, one)->bits != 1 ||
        is_immediate(selector, shift->b))
        return false;
    Register word = use_value(selector, bits);
    add_inst(selector, FORM_BT, ir_type_size(and->type), use_value(selector, shift->b),
             in_register(word));
    return true;
}

/* The condition for "not zero". A mask that lies in one byte of memory tests only that byte. */
static Condition select_test(Selector *selector, const IrInst *and) {
    uint32_t width = ir_type_size(and->type);
    if (select_bit_test(selector, and))
        return IF_B;
    if (!is_immediate(selector, and->b)) {
        RmOperand left = operand_for(selector, and->a, width);
        add_inst(selector, FORM_TEST, width, use_value(selector, and->b), left);
        return IF_NE;
    }
    int64_t mask = inst_of(selector, and->b)->bits;
    uint32_t byte = mask > 0 ? __builtin_ctzll(mask) / 8 : 0;
    bool is_in_one_byte = mask > 0 && mask >> 8 * byte <= UINT8_MAX;
    if (is_in_one_byte && (!byte || foldable_load(selector, and->a, byte + 1)))
        add_with_immediate(selector, FORM_TEST_IMM, 1,
                           displaced(operand_for(selector, and->a, byte + 1), byte),
                           mask >> 8 * byte);
    else
        add_with_immediate(selector, FORM_TEST_IMM, mask > 0 ? 4 : width,
                           operand_for(selector, and->a, mask > 0 ? 4 : width), mask);
    return IF_NE;
}

/* A narrow load or an extension can be compared at its own width with a constant in its range. */
static Condition compare_with_constant(Selector *selector, IrCondition condition, IrValue value,
                                       int64_t constant) {
    const IrInst *inst = inst_of(selector, value);
    if (constant == 0 && ir_is_equality(condition) && deferred(selector, value, IR_AND))
        return select_test(selector, inst) ^ (condition == IR_EQ);
    if (inst->op == IR_INTRINSIC && constant == 0 && ir_is_equality(condition) &&
        is_simd_condition(selector, value))
        return select_simd_condition(selector, value) ^ (condition == IR_EQ);
    uint32_t width = ir_type_size(inst->type);
    bool is_extended = deferred(selector, value, IR_LOAD) || deferred(selector, value, IR_EXTEND);
    /* A 16-bit constant in an instruction stalls some decoders. */
    if (is_extended && ir_is_narrow(inst->detail) &&
        ir_extend_bits(inst->detail, constant) == constant &&
        (ir_type_size(inst->detail) != 2 || fits_int8(constant))) {
        width = ir_type_size(inst->detail);
        if (!ir_is_signed(inst->detail))
            condition = ir_unsigned_condition(condition);
    }
    add_with_immediate(selector, FORM_CMP_IMM, width, operand_for(selector, value, width),
                       constant);
    return INTEGER_CONDITIONS[condition];
}

static Condition compare_integers(Selector *selector, IrInst compare) {
    if (is_immediate(selector, compare.b))
        return compare_with_constant(selector, compare.detail, compare.a,
                                     inst_of(selector, compare.b)->bits);
    uint32_t width = size_of(selector, compare.a);
    const IrInst *left = deferred(selector, compare.a, IR_LOAD);
    const IrInst *right = deferred(selector, compare.b, IR_LOAD);
    if (left && right && left->detail == right->detail && ir_is_equality(compare.detail))
        width = ir_type_size(left->detail);
    if (foldable_load(selector, compare.a, width) && !foldable_load(selector, compare.b, width)) {
        SWAP(compare.a, compare.b);
        compare.detail = ir_swap_condition(compare.detail);
    }
    Register first = use_value(selector, compare.a);
    add_inst(selector, FORM_CMP, width, first, operand_for(selector, compare.b, width));
    return INTEGER_CONDITIONS[compare.detail];
}

/* A NaN sets the flags for "below" and "equal". So "above" excludes it, and "below" includes it.
 * The forms with a "u" raise no exception for a quiet one, but < and its kin must (C17 F.9.3).
 */
static Condition compare_floats(Selector *selector, IrInst compare) {
    static const uint8_t conditions[IR_CONDITION_COUNT] = {
        [IR_EQ] = IF_FLOAT_EQUAL, [IR_NE] = IF_FLOAT_UNEQUAL,
        [IR_GT] = IF_A,           [IR_GE] = IF_AE,
        [IR_ULT] = IF_B,          [IR_ULE] = IF_BE};
    bool is_quiet = ir_is_equality(compare.detail) || (compare.flags & IR_QUIET);
    if (!conditions[compare.detail]) {
        SWAP(compare.a, compare.b);
        compare.detail = ir_swap_condition(compare.detail);
    }
    if (inst_of(selector, compare.a)->type == IR_F80) {
        push_long_double(selector, compare.b);
        push_long_double(selector, compare.a);
        add_bare(selector, is_quiet ? FORM_FUCOMIP : FORM_FCOMIP);
        add_bare(selector, FORM_FPOP);
    } else {
        uint32_t width = size_of(selector, compare.a);
        Register first = use_value(selector, compare.a);
        add_inst(selector, is_quiet ? FORM_UCOMIS : FORM_COMIS, width, first,
                 operand_for(selector, compare.b, width));
    }
    if (ir_is_equality(compare.detail) && !(compare.flags & IR_VOLATILE) &&
        has_option(selector->x64, CODE_FINITE_MATH))
        return INTEGER_CONDITIONS[compare.detail];
    return conditions[compare.detail];
}

static Condition select_comparison(Selector *selector, IrInst compare) {
    return ir_is_integer(inst_of(selector, compare.a)->type) ? compare_integers(selector, compare)
                                                             : compare_floats(selector, compare);
}

Condition select_condition(Selector *selector, IrValue value) {
    const IrInst *compare = deferred(selector, value, IR_COMPARE);
    return compare ? select_comparison(selector, *compare)
                   : compare_with_constant(selector, IR_NE, value, 0);
}

static Register set_byte(Selector *selector, Condition condition) {
    Register byte = new_register(selector, IR_I32);
    inst_set_condition(add_inst(selector, FORM_SET, 1, NO_REGISTER, in_register(byte)), condition);
    return byte;
}

/* A byte of 0 or 1. For the two-part conditions, it also leaves "not zero" in the flags. */
static Register condition_byte(Selector *selector, Condition condition) {
    if (condition < IF_FLOAT_EQUAL)
        return set_byte(selector, condition);
    bool wants_equal = condition == IF_FLOAT_EQUAL;
    Register equal = set_byte(selector, wants_equal ? IF_E : IF_NE);
    Register ordered = set_byte(selector, wants_equal ? IF_NP : IF_P);
    add_inst(selector, wants_equal ? FORM_AND : FORM_OR, 1, equal, in_register(ordered));
    return equal;
}

Register condition_as_integer(Selector *selector, Condition condition, Register wanted) {
    Register byte = condition_byte(selector, condition);
    Register target = wanted ? wanted : byte;
    extend_into(selector, target, IR_I32, IR_U8, in_register(byte));
    return target;
}

Register compute_comparison(Selector *selector, IrInst inst, Register wanted) {
    return condition_as_integer(selector, select_comparison(selector, inst), wanted);
}

Register compute_select(Selector *selector, IrInst inst) {
    uint32_t width = ir_type_size(inst.type);
    bool is_swapped = overwriting_merit(selector, inst.b, NO_REGISTER) >
                      overwriting_merit(selector, inst.c, NO_REGISTER);
    Register kept = use_value(selector, is_swapped ? inst.b : inst.c);
    RmOperand moved = operand_for(selector, is_swapped ? inst.c : inst.b, width);
    Condition condition = select_condition(selector, inst.a);
    if (condition >= IF_FLOAT_EQUAL) {
        condition_byte(selector, condition);
        condition = IF_NE;
    }
    Register target = new_register(selector, inst.type);
    add_copy(selector, target, kept);
    inst_set_condition(add_inst(selector, FORM_CMOV, width, target, moved), condition ^ is_swapped);
    return target;
}
