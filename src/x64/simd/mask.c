/* AVX-512's masks. In the IR a mask is an integer, so each one that is made is also moved to a
 * general register. But a user that wants a mask takes it from where it was made, and in the end
 * the moves that nothing reads are removed.
 */
#include "x64/simd/private.h"

/* Without AVX512BW, a mask register has only 16 bits. */
static uint32_t mask_size(const Selector *selector) {
    return has_features(selector, X64_HAS_AVX512BW) ? 8 : 2;
}

/* Only a function that has masks pays for their bank. */
static void open_second_bank(Selector *selector) {
    selector->machine->physical_count = K0 + 8 - FIRST_PHYSICAL;
    selector->machine->allocatable[CLASS_MASK] = MASK_REGISTERS;
}

Register new_mask_register(Selector *selector) {
    open_second_bank(selector);
    return regalloc_new_register(selector->machine, (RegisterClass)CLASS_MASK, mask_size(selector));
}

/* From the row for 16 bits, the one that covers a value of this type. */
static X64Code sized_for(const Selector *selector, X64Code narrowest, IrType type) {
    return narrowest + (mask_size(selector) == 2 ? 0 : type == IR_I64 ? 2 : 1);
}

Register mask_as_integer(Selector *selector, const SimdOperation *operation, Register mask,
                         Register wanted) {
    if (!selector->masks)
        selector->masks =
            ARENA_ARRAY(&selector->x64->arena, Register, selector->function->value_count);
    selector->masks[operation->source] = mask;
    selector->has_unread_moves = true;
    Register target = result_register(selector, operation->type, wanted);
    add_simd(selector, sized_for(selector, X64_KMOVW_OUT, operation->type), target, NO_REGISTER,
             in_register(mask), 0);
    return target;
}

static bool is_logic(const IrInst *inst) {
    return inst->op == IR_AND || inst->op == IR_OR || inst->op == IR_XOR;
}

/* The knot that gives this deferred value from `operand`, or 0. C narrows what `~` gives. */
static X64Code as_complement(const Selector *selector, IrValue value, IrValue *operand) {
    const IrInst *narrowed = deferred(selector, value, IR_EXTEND);
    const IrInst *not = deferred(selector, narrowed ? narrowed->a : value, IR_NOT);
    if (!not || (narrowed && ir_is_signed(narrowed->detail)))
        return 0;
    X64Code code =
        X64_KNOTB + __builtin_ctz(ir_type_size(narrowed ? narrowed->detail : not ->type));
    *operand = not ->a;
    return x64_has_instruction(selector->function->features, code) ? code : 0;
}

/* If the value is a mask that an intrinsic made, or deferred logic on such masks: how many bits it
 * has, and in `made` that value without the conversions that change nothing. Else 0.
 */
static uint32_t trace_mask(const Selector *selector, IrValue value, IrValue *made) {
    const IrInst *inst = inst_of(selector, value);
    uint32_t bits = 0;
    IrValue operand;
    X64Code complement = as_complement(selector, value, &operand);
    if (complement) {
        bits = trace_mask(selector, operand, made) ? 8U * x64_instruction(complement)->element : 0;
        *made = value;
    } else if (inst->op == IR_COPY || inst->op == IR_TRUNCATE ||
               (inst->op == IR_EXTEND && !ir_is_signed(inst->detail))) {
        bits = trace_mask(selector, inst->a, made);
        if (inst_of(selector, *made)->op != IR_INTRINSIC && !selector->values[value].is_deferred)
            return 0;
    } else if (inst->op == IR_INTRINSIC && x64_result(inst->call->code).kind == X64_KIND_K) {
        const X64Instruction *row = x64_instruction(inst->call->code);
        bits = row->traits & X64_TRAIT_NO_V ? 8U * row->element
                                            : x64_code_length(inst->call->code) / row->element;
        *made = value;
    } else if (is_logic(inst) && selector->values[value].is_deferred) {
        uint32_t left = trace_mask(selector, inst->a, made);
        uint32_t right = left ? trace_mask(selector, inst->b, made) : 0;
        bits = right ? MAX(left, right) : 0;
        *made = value;
    }
    return bits <= 8 * ir_type_size(inst->op == IR_EXTEND ? inst->detail : inst->type) ? bits : 0;
}

static Register compute_logic(Selector *selector, IrValue value) {
    const IrInst *logic = inst_of(selector, value);
    IrValue last = logic->b;
    Register first = NO_REGISTER;
    X64Code code = as_complement(selector, value, &last);
    if (!code) {
        code = logic->op == IR_AND ? X64_KANDW : logic->op == IR_OR ? X64_KORW : X64_KXORW;
        code = sized_for(selector, code, logic->type);
        first = use_mask(selector, logic->a);
    }
    Register second = use_mask(selector, last);
    Register target = new_mask_register(selector);
    add_simd(selector, code, target, first, in_register(second), 0);
    return target;
}

static Register load_constant_mask(Selector *selector, const IrInst *constant) {
    Register mask = new_mask_register(selector);
    add_simd(selector, sized_for(selector, X64_KMOVW, constant->type), mask, NO_REGISTER,
             pool_constant(selector, ir_type_size(constant->type), constant->bits), 0);
    return mask;
}

Register use_mask(Selector *selector, IrValue value) {
    if (inst_of(selector, value)->op == IR_CONSTANT)
        return load_constant_mask(selector, inst_of(selector, value));
    IrValue made = IR_NONE;
    bool is_traced = trace_mask(selector, value, &made);
    if (is_traced && inst_of(selector, made)->op != IR_INTRINSIC)
        return compute_logic(selector, made);
    Register integer = use_value(selector, value);
    if (is_traced && selector->masks && selector->masks[made])
        return selector->masks[made];
    Register mask = new_mask_register(selector);
    add_simd(selector, sized_for(selector, X64_KMOVW_IN, inst_of(selector, value)->type), mask,
             NO_REGISTER, in_register(integer), 0);
    return mask;
}

/* ---- Inline assembly ---- */

void copy_to_second_bank(Selector *selector, Register physical, Register source) {
    open_second_bank(selector);
    if (is_mask_register(physical))
        add_copy(selector, physical, source);
    else
        add_simd(selector, X64_MOVDQ2Q, physical, NO_REGISTER, in_register(source), 0);
}

void copy_from_second_bank(Selector *selector, IrValue target, Register physical) {
    open_second_bank(selector);
    X64Code code = is_mask_register(physical)
                       ? sized_for(selector, X64_KMOVW_OUT, inst_of(selector, target)->type)
                       : X64_MOVQ2DQ;
    add_simd(selector, code, use_value(selector, target), NO_REGISTER, in_register(physical), 0);
}

/* ---- Moves that nothing reads ---- */

/* The register that a move from a register or a flag writes, or NO_REGISTER for anything else. */
static Register target_of_move(const MachineInst *inst) {
    if (inst->mode != MODE_REGISTER || inst->flags)
        return NO_REGISTER;
    bool is_move =
        inst->form == FORM_COPY || inst->form == FORM_MOV || inst->form == FORM_MOVZB ||
        inst->form == FORM_MOVZW ||
        (inst->form == FORM_SIMD && x64_instruction(simd_code(inst))->shape == X64_SHAPE_MASK_OUT);
    return is_move                  ? inst->registers[FIELD_REG]
           : inst->form == FORM_SET ? inst->registers[FIELD_RM]
                                    : NO_REGISTER;
}

static void count_reads(uint32_t *counts, const MachineInst *inst, int change) {
    for (int field = 0; field < MACHINE_OPERAND_COUNT; field++)
        if (inst->registers[field] >= FIRST_VIRTUAL && (inst->roles[field] & ROLE_READ))
            counts[inst->registers[field] - FIRST_VIRTUAL] += change;
}

void remove_unread_moves(Selector *selector) {
    MachineFunction *machine = selector->machine;
    uint32_t *counts = ARENA_ARRAY(&selector->x64->arena, uint32_t, machine->registers.count);
    VECTOR_EACH (inst, machine->insts)
        count_reads(counts, inst, 1);
    for (uint32_t i = machine->insts.count; i-- > 0;) {
        MachineInst *inst = &machine->insts.items[i];
        Register target = target_of_move(inst);
        if (target < FIRST_VIRTUAL ||
            counts[target - FIRST_VIRTUAL] >
                (inst->form == FORM_MOVZB && inst->registers[FIELD_RM] == target))
            continue;
        count_reads(counts, inst, -1);
        *inst = regalloc_copy(NO_REGISTER, NO_REGISTER);
    }
}
