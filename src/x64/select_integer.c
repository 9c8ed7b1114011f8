/* Integer arithmetic. Most x86 instructions overwrite their first operand, so most of this is about
 * getting that operand into a register that may be changed, with as few copies as possible.
 */
#include "x64/select.h"

void load_integer(Selector *selector, Register target, IrType type, int64_t bits) {
    if (bits == 0) {
        add_inst(selector, FORM_ZERO, 4, target, (RmOperand){0});
    } else if (type == IR_I32 || (uint64_t)bits <= UINT32_MAX) {
        add_with_immediate(selector, FORM_MOV_IMM, 4, in_register(target), bits);
    } else if (fits_int32(bits)) {
        add_with_immediate(selector, FORM_MOV_IMM, 8, in_register(target), bits);
    } else {
        add_with_immediate(selector, FORM_MOVABS, 8, in_register(target), bits);
        VECTOR_LAST(selector->machine->insts).displacement = (int32_t)(bits >> 32);
    }
}

void extend_into(Selector *selector, Register target, IrType type, IrType from, RmOperand source) {
    static const uint8_t forms[IR_TYPE_COUNT] = {
        [IR_I32] = FORM_MOV,   [IR_I64] = FORM_MOV,   [IR_S8] = FORM_MOVSB,  [IR_U8] = FORM_MOVZB,
        [IR_S16] = FORM_MOVSW, [IR_U16] = FORM_MOVZW, [IR_S32] = FORM_MOVSL, [IR_U32] = FORM_MOV};
    bool is_wide = type == IR_I64 && (ir_is_signed(from) || from == IR_I64);
    add_inst(selector, from == IR_S32 && !is_wide ? FORM_MOV : forms[from], is_wide ? 8 : 4, target,
             source);
}

/* Whether the value at hand is what the phi becomes, as in `i += step`. */
static bool is_next_value_of(const Selector *selector, const IrInst *phi) {
    enum { MOST_INPUTS_SEARCHED = 4 };
    for (uint32_t i = 0; i < MIN(phi->count, MOST_INPUTS_SEARCHED); i++)
        if (phi->inputs[i] == selector->computing)
            return true;
    return false;
}

/* How good a value is as the operand that gets overwritten. */
int overwriting_merit(const Selector *selector, IrValue value, Register wanted) {
    const ValueState *state = &selector->values[value];
    const IrInst *inst = inst_of(selector, value);
    if (inst->op == IR_CONSTANT || foldable_load(selector, value, ir_type_size(inst->type)))
        return 0;
    if ((wanted && state->reg == wanted) ||
        (inst->op == IR_PHI && is_next_value_of(selector, inst)))
        return 6;
    if (inst->op == IR_PHI &&
        (state->use_count == 1 || selector->values[selector->computing].feeds_phi))
        return 5;
    return state->is_deferred ? 4 : state->use_count == 1 ? 3 : inst->op == IR_PHI ? 2 : 1;
}

void order_operands(const Selector *selector, IrInst *inst, Register wanted) {
    if (ir_has_trait(inst, IR_COMMUTES) &&
        overwriting_merit(selector, inst->b, wanted) > overwriting_merit(selector, inst->a, wanted))
        SWAP(inst->a, inst->b);
}

/* Takes the first operand, once the second is ready: `wanted` is no use if that one reads it. */
static Register take_beside(Selector *selector, IrValue value, RmOperand other, Register wanted) {
    bool is_read = other.base == wanted || other.index == wanted;
    return take_value(selector, value,
                      is_read && selector->values[value].reg != wanted ? NO_REGISTER : wanted);
}

/* A deferred first operand is computed first, so that a long chain holds few values at once. */
Register apply_binary(Selector *selector, FormId form, IrInst inst, Register wanted) {
    uint32_t width = ir_type_size(inst.type);
    Register target = selector->values[inst.a].is_deferred
                          ? take_value(selector, inst.a, NO_REGISTER)
                          : NO_REGISTER;
    RmOperand source = operand_for(selector, inst.b, width);
    if (!target)
        target = take_beside(selector, inst.a, source, wanted);
    add_inst(selector, form, width, target, source);
    return target;
}

static Register apply_immediate(Selector *selector, FormId form, IrInst inst, int64_t immediate,
                                Register wanted) {
    Register target = take_value(selector, inst.a, wanted);
    add_with_immediate(selector, form, ir_type_size(inst.type), in_register(target), immediate);
    return target;
}

static Register compute_extension(Selector *selector, IrType type, IrType from, IrValue value,
                                  Register wanted) {
    const IrInst *load = deferred(selector, value, IR_LOAD);
    if (load && from == IR_S32 && ir_is_narrow(load->detail))
        from = load->detail;
    RmOperand source = operand_for(selector, value, ir_type_size(from));
    Register target = result_register(selector, type, wanted);
    extend_into(selector, target, type, from, source);
    return target;
}

static Register compute_lea(Selector *selector, IrType type, RmOperand rm, Register wanted) {
    Register target = result_register(selector, type, wanted);
    add_inst(selector, FORM_LEA, ir_type_size(type), target, rm);
    return target;
}

static Register compute_arithmetic(Selector *selector, FormId form, IrInst inst, Register wanted) {
    const IrInst *right = inst_of(selector, inst.b);
    if (inst.op == IR_ADD && is_worth_lea(selector, &inst))
        return compute_lea(selector, inst.type, memory_at_sum(selector, &inst), wanted);
    if (inst.op == IR_AND && right->op == IR_CONSTANT) {
        IrType mask = right->bits == UINT8_MAX    ? IR_U8
                      : right->bits == UINT16_MAX ? IR_U16
                      : right->bits == UINT32_MAX ? IR_U32
                                                  : IR_VOID;
        if (mask)
            return compute_extension(selector, inst.type, mask, inst.a, wanted);
    }
    if (is_immediate(selector, inst.b))
        return apply_immediate(selector, form + IMMEDIATE_ROW, inst, right->bits, wanted);
    order_operands(selector, &inst, wanted);
    return apply_binary(selector, form, inst, wanted);
}

static Register compute_sum(Selector *selector, IrInst inst, Register wanted) {
    return compute_with_carry(selector, inst)
               ?: compute_arithmetic(selector, inst.op == IR_ADD ? FORM_ADD : FORM_SUB, inst,
                                     wanted);
}

static Register compute_product(Selector *selector, IrInst inst, Register wanted) {
    uint32_t width = ir_type_size(inst.type);
    if (!is_immediate(selector, inst.b)) {
        order_operands(selector, &inst, wanted);
        return apply_binary(selector, FORM_IMUL, inst, wanted);
    }
    int64_t factor = inst_of(selector, inst.b)->bits;
    int shift = factor > 0 ? __builtin_ctzll(factor) : 0;
    int64_t odd = factor >> shift;
    if (odd == 3 || odd == 5 || odd == 9) {
        Register source = use_value(selector, inst.a);
        RmOperand times_odd = {.mode = MODE_MEMORY,
                               .scale = __builtin_ctzll(odd - 1),
                               .base = source,
                               .index = source};
        Register target = compute_lea(selector, inst.type, times_odd, wanted);
        if (shift)
            add_with_immediate(selector, FORM_SHL, width, in_register(target), shift);
        return target;
    }
    RmOperand source = operand_for(selector, inst.a, width);
    Register target = result_register(selector, inst.type, wanted);
    add_inst(selector, FORM_IMUL_IMM, width, target, source)->immediate = (int32_t)factor;
    return target;
}

/* A big-endian number of 16 bits is loaded as bswap(x) >> 16. */
static bool swaps_two_bytes(const Selector *selector, IrInst shift) {
    const IrInst *swap = deferred(selector, shift.a, IR_BSWAP);
    return swap && shift.type == IR_I32 && foldable_load(selector, swap->a, 2) &&
           is_immediate(selector, shift.b) && inst_of(selector, shift.b)->bits == 16;
}

static Register compute_shift(Selector *selector, FormId form, IrInst inst, Register wanted) {
    uint32_t width = ir_type_size(inst.type);
    int64_t count_mask = 8 * (int64_t)width - 1;
    if (form == FORM_SHR && swaps_two_bytes(selector, inst)) {
        Register target =
            compute_extension(selector, IR_I32, IR_U16, inst_of(selector, inst.a)->a, wanted);
        add_with_immediate(selector, FORM_ROL, 2, in_register(target), 8);
        return target;
    }
    if (is_immediate(selector, inst.b))
        return apply_immediate(selector, form, inst, inst_of(selector, inst.b)->bits & count_mask,
                               wanted);
    IrValue count = low_bytes_of(selector, inst.b, 1);
    const IrInst *masked = deferred(selector, count, IR_AND);
    if (masked && is_immediate(selector, masked->b) &&
        (inst_of(selector, masked->b)->bits & count_mask) == count_mask)
        count = masked->a;
    Register count_register = use_value(selector, count);
    Register target = take_beside(selector, inst.a, in_register(count_register), wanted);
    add_copy(selector, RCX, count_register);
    add_inst(selector, form + BY_CL_ROW, width, NO_REGISTER, in_register(target));
    constrain(selector, REGISTER_BIT(RCX), 0);
    return target;
}

/* Division and wide multiplication work on the pair rdx:rax. */
static Register compute_in_pair(Selector *selector, FormId form, IrInst inst, Register wanted) {
    const RegisterSet pair = REGISTER_BIT(RAX) | REGISTER_BIT(RDX);
    uint32_t width = ir_type_size(inst.type);
    RmOperand source = operand_for(selector, inst.b, width);
    move_value(selector, RAX, inst.a);
    if (form == FORM_IDIV) {
        add_bare(selector, width == 4 ? FORM_CLTD : FORM_CQTO);
        constrain(selector, REGISTER_BIT(RAX), REGISTER_BIT(RDX));
    } else if (form == FORM_DIV) {
        load_integer(selector, RDX, IR_I32, 0);
    }
    add_inst(selector, form, width, NO_REGISTER, source);
    constrain(selector, form == FORM_IDIV || form == FORM_DIV ? pair : REGISTER_BIT(RAX), pair);
    Register target = result_register(selector, inst.type, wanted);
    add_copy(selector, target, inst.op == IR_SDIV || inst.op == IR_UDIV ? RAX : RDX);
    return target;
}

static Register compute_in_place(Selector *selector, FormId form, IrInst inst, Register wanted) {
    Register target = take_value(selector, inst.a, wanted);
    add_inst(selector, form, ir_type_size(inst.type), NO_REGISTER, in_register(target));
    return target;
}

/* bsr gives the number of the highest bit, which is the count of leading zeros with its bits
 * flipped. */
static Register compute_zero_count(Selector *selector, IrInst inst, Register wanted) {
    uint32_t width = ir_type_size(inst.type);
    Register target = take_value(selector, inst.a, wanted);
    add_inst(selector, inst.op == IR_CLZ ? FORM_BSR : FORM_TZCNT, width, target,
             in_register(target));
    if (inst.op == IR_CLZ)
        add_with_immediate(selector, FORM_XOR_IMM, 4, in_register(target), 8 * (int64_t)width - 1);
    return target;
}

Register compute_integer(Selector *selector, IrInst inst, Register wanted) {
    switch (inst.op) {
    case IR_CONSTANT:
        wanted = result_register(selector, inst.type, wanted);
        load_integer(selector, wanted, inst.type, inst.bits);
        return wanted;
    case IR_ADD:
    case IR_SUB: return compute_sum(selector, inst, wanted);
    case IR_AND: return compute_arithmetic(selector, FORM_AND, inst, wanted);
    case IR_OR: return compute_arithmetic(selector, FORM_OR, inst, wanted);
    case IR_XOR: return compute_arithmetic(selector, FORM_XOR, inst, wanted);
    case IR_MUL: return compute_product(selector, inst, wanted);
    case IR_SHL: return compute_shift(selector, FORM_SHL, inst, wanted);
    case IR_SHR: return compute_shift(selector, FORM_SHR, inst, wanted);
    case IR_SAR: return compute_shift(selector, FORM_SAR, inst, wanted);
    case IR_ROL: return compute_shift(selector, FORM_ROL, inst, wanted);
    case IR_SDIV:
    case IR_SREM: return compute_in_pair(selector, FORM_IDIV, inst, wanted);
    case IR_UDIV:
    case IR_UREM: return compute_in_pair(selector, FORM_DIV, inst, wanted);
    case IR_SMULH: return compute_in_pair(selector, FORM_IMUL_WIDE, inst, wanted);
    case IR_UMULH: return compute_in_pair(selector, FORM_MUL_WIDE, inst, wanted);
    case IR_NEG: return compute_in_place(selector, FORM_NEG, inst, wanted);
    case IR_NOT: return compute_in_place(selector, FORM_NOT, inst, wanted);
    case IR_BSWAP: return compute_in_place(selector, FORM_BSWAP, inst, wanted);
    case IR_CLZ:
    case IR_CTZ: return compute_zero_count(selector, inst, wanted);
    case IR_EXTEND: return compute_extension(selector, inst.type, inst.detail, inst.a, wanted);
    case IR_SELECT: return compute_select(selector, inst);
    default: return compute_from_float(selector, inst, wanted);
    }
}
