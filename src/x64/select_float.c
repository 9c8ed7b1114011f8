/* Floating point: float and double in SSE2 registers, and long double on the x87 stack.
 *
 * The allocator never sees a long double. One that is not deferred has a home in the frame, and the
 * x87 stack is empty between trees.
 */
#include "x64/simd/simd.h"

enum { X87_TRUNCATE = 0xc00 };

/* ---- Long double ---- */

/* The x87 has no path to other registers but through memory. */
static RmOperand scratch(Selector *selector) {
    if (!selector->scratch_object)
        selector->scratch_object =
            frame_add_object(selector->x64, (FrameObject){.size = 16, .alignment = 8});
    return in_frame(selector->scratch_object, 0);
}

static void add_x87(Selector *selector, FormId form, RmOperand rm) {
    add_inst(selector, form, 0, NO_REGISTER, rm);
}

RmOperand long_double_home(Selector *selector, IrValue value) {
    ValueState *state = &selector->values[value];
    uint64_t size = inst_of(selector, value)->op == IR_PHI ? 32 : 16;
    if (!state->home)
        state->home = frame_add_object(selector->x64, (FrameObject){.size = size, .alignment = 16});
    return in_frame(state->home, 0);
}

/* Where a number's bits are, without loading them into a vector register on the way. */
static RmOperand bits_of(Selector *selector, IrValue value) {
    const IrInst *inst = inst_of(selector, value);
    uint32_t size = ir_type_size(inst->type);
    if (inst->op == IR_CONSTANT && !ir_is_integer(inst->type))
        return pool_constant(selector, size, inst->bits);
    return operand_for(selector, deferred(selector, value, IR_BITCAST) ? inst->a : value, size);
}

static void push_converted(Selector *selector, IrValue value) {
    IrType type = inst_of(selector, value)->type;
    uint32_t size = ir_type_size(type);
    RmOperand source = bits_of(selector, value);
    if (source.mode == MODE_REGISTER) {
        store_register(selector, scratch(selector), size, source.base);
        source = scratch(selector);
    }
    add_x87(selector, (ir_is_integer(type) ? FORM_FILD_32 : FORM_FLD_32) + (size == 8), source);
}

/* Leaves the result on the x87 stack. */
void compute_long_double(Selector *selector, IrInst inst) {
    static const uint8_t forms[IR_OP_COUNT] = {
        [IR_ADD] = FORM_FADDP,   [IR_SUB] = FORM_FSUBRP, [IR_MUL] = FORM_FMULP,
        [IR_FDIV] = FORM_FDIVRP, [IR_NEG] = FORM_FCHS,   [IR_FABS] = FORM_FABS,
        [IR_SQRT] = FORM_FSQRT};
    if (inst.op == IR_LOAD) {
        add_x87(selector, FORM_FLD_80, memory_at(selector, inst.a, inst.offset));
    } else if (inst_of(selector, inst.a)->type != IR_F80) {
        push_converted(selector, inst.a);
    } else {
        IR_EACH_OPERAND (operand, &inst)
            push_long_double(selector, *operand);
        if (forms[inst.op])
            add_bare(selector, forms[inst.op]);
    }
}

void push_long_double(Selector *selector, IrValue value) {
    if (selector->values[value].is_deferred)
        compute_long_double(selector, *inst_of(selector, value));
    else
        add_x87(selector, FORM_FLD_80, long_double_home(selector, value));
}

/* C truncates, so the x87's rounding mode is changed for the one instruction. */
static void pop_as_integer(Selector *selector, uint32_t size) {
    RmOperand usual_mode = displaced(scratch(selector), 8);
    RmOperand truncating_mode = displaced(scratch(selector), 12);
    add_x87(selector, FORM_FNSTCW, usual_mode);
    Register mode = load_from(selector, IR_I32, IR_U16, usual_mode, NO_REGISTER);
    add_with_immediate(selector, FORM_OR_IMM, 4, in_register(mode), X87_TRUNCATE);
    store_register(selector, truncating_mode, 2, mode);
    add_x87(selector, FORM_FLDCW, truncating_mode);
    add_x87(selector, size == 8 ? FORM_FISTP_64 : FORM_FISTP_32, scratch(selector));
    add_x87(selector, FORM_FLDCW, usual_mode);
}

static Register convert_long_double(Selector *selector, IrInst inst, Register wanted) {
    push_long_double(selector, inst.a);
    if (ir_is_integer(inst.type))
        pop_as_integer(selector, ir_type_size(inst.type));
    else
        add_x87(selector, inst.type == IR_F64 ? FORM_FSTP_64 : FORM_FSTP_32, scratch(selector));
    return load_from(selector, inst.type, inst.type, scratch(selector), wanted);
}

/* ---- Float and double ---- */

Register compute_from_float(Selector *selector, IrInst inst, Register wanted) {
    IrType from = inst_of(selector, inst.a)->type;
    uint32_t width = ir_type_size(inst.type);
    if (from == IR_F80)
        return convert_long_double(selector, inst, wanted);
    RmOperand source = operand_for(selector, inst.a, ir_type_size(from));
    Register target = result_register(selector, inst.type, wanted);
    if (inst.op == IR_FLOAT_TO_INT)
        add_inst(selector, from == IR_F32 ? FORM_CVTTSS2SI : FORM_CVTTSD2SI, width, target, source);
    else if (source.mode == MODE_REGISTER)
        add_inst(selector, width == 4 ? FORM_MOVD_OUT : FORM_MOVQ_OUT, width, source.base,
                 in_register(target));
    else
        load_from(selector, inst.type, inst.type, source, target);
    return target;
}

/* The conversion keeps the rest of its register, so it would wait for whatever last wrote that. */
static Register compute_from_integer(Selector *selector, IrInst inst, Register wanted) {
    uint32_t width = size_of(selector, inst.a);
    RmOperand source = operand_for(selector, inst.a, width);
    Register target = result_register(selector, inst.type, wanted);
    if (inst.op == IR_INT_TO_FLOAT) {
        add_inst(selector, FORM_ZERO, 4, target, (RmOperand){0});
        add_inst(selector, inst.type == IR_F32 ? FORM_CVTSI2SS : FORM_CVTSI2SD, width, target,
                 source);
    } else if (source.mode == MODE_REGISTER) {
        add_inst(selector, width == 4 ? FORM_MOVD_IN : FORM_MOVQ_IN, width, target, source);
    } else {
        load_from(selector, inst.type, inst.type, source, target);
    }
    return target;
}

/* Working in place avoids the same wait. */
static Register compute_unary(Selector *selector, FormId form, IrInst inst) {
    Register target = take_value(selector, inst.a, NO_REGISTER);
    VirtualRegister *info = regalloc_register(selector->machine, target);
    info->size = MAX(info->size, ir_type_size(inst.type));
    add_inst(selector, form, ir_type_size(inst.type), target, in_register(target));
    return target;
}

static Register change_sign(Selector *selector, IrInst inst, Register wanted) {
    uint64_t sign = UINT64_C(1) << (8 * ir_type_size(inst.type) - 1);
    Register target = take_value(selector, inst.a, wanted);
    add_inst(selector, inst.op == IR_NEG ? FORM_XORPS : FORM_ANDPS, 16, target,
             pool_constant(selector, 16, inst.op == IR_NEG ? sign : sign - 1));
    return target;
}

/* AVX has a field for the result, so nothing is overwritten. */
static Register compute_binary(Selector *selector, FormId form, IrInst inst, Register wanted) {
    if (LIKELY(!has_features(selector, X64_HAS_AVX)))
        return apply_binary(selector, form, inst, wanted);
    X64Code code = simd_code_of(&(MachineInst){.form = form, .width = ir_type_size(inst.type)});
    return compute_simd(selector, (SimdOperation){code, inst.type, .operands = {inst.a, inst.b}},
                        wanted);
}

/* Only selects between the two sides of a < or > are left (see expand.c). The instructions give
 * their second operand when the comparison fails.
 */
static Register compute_extreme(Selector *selector, IrInst select, Register wanted) {
    const IrInst *test = inst_of(selector, select.a);
    bool is_minimum = (test->detail == IR_LT) == (test->a == select.b);
    return compute_binary(selector, is_minimum ? FORM_MINS : FORM_MAXS,
                          (IrInst){.type = select.type, .a = select.b, .b = select.c}, wanted);
}

Register compute_float(Selector *selector, IrInst inst, Register wanted) {
    order_operands(selector, &inst, wanted);
    switch (inst.op) {
    case IR_CONSTANT:
        if (inst.bits)
            return load_from(selector, inst.type, inst.type,
                             pool_constant(selector, ir_type_size(inst.type), inst.bits), wanted);
        wanted = result_register(selector, inst.type, wanted);
        add_inst(selector, FORM_ZERO, 4, wanted, (RmOperand){0});
        return wanted;
    case IR_ADD: return compute_binary(selector, FORM_ADDS, inst, wanted);
    case IR_SUB: return compute_binary(selector, FORM_SUBS, inst, wanted);
    case IR_MUL: return compute_binary(selector, FORM_MULS, inst, wanted);
    case IR_FDIV: return compute_binary(selector, FORM_DIVS, inst, wanted);
    case IR_NEG:
    case IR_FABS: return change_sign(selector, inst, wanted);
    case IR_SQRT: return compute_unary(selector, FORM_SQRTS, inst);
    case IR_SELECT: return compute_extreme(selector, inst, wanted);
    case IR_FLOAT_TO_FLOAT:
        if (inst_of(selector, inst.a)->type == IR_F80)
            return convert_long_double(selector, inst, wanted);
        return compute_unary(selector, inst.type == IR_F64 ? FORM_CVTSS2SD : FORM_CVTSD2SS, inst);
    default: return compute_from_integer(selector, inst, wanted);
    }
}
