/* Instruction selection: walks each block's IR, and writes machine instructions over virtual
 * registers. backend/defer.c makes trees of the values, so that one instruction can cover several.
 *
 * An instruction names its result apart from its operands, so no operand is ever overwritten.
 */
#include "arm64/select.h"

/* ---- Writing instructions ---- */

Register arm64_new_register(Chooser *chooser, IrType type) {
    return regalloc_new_register(
        chooser->machine, ir_is_integer(type) ? CLASS_INTEGER : CLASS_FLOAT, ir_type_size(type));
}

MachineInst *arm64_add(Chooser *chooser, MachineInst inst) {
    for (const Operand *operand = arm64_forms[inst.form].operands; operand->kind; operand++)
        if (inst.registers[operand->field])
            inst.roles[operand->field] |= operand->role;
    if (inst.mode == MODE_INDEX)
        inst.roles[2] = ROLE_READ;
    VECTOR_PUSH(NULL, chooser->machine->insts, inst);
    return &VECTOR_LAST(chooser->machine->insts);
}

Register arm64_produce(Chooser *chooser, IrType type, Register wanted, MachineInst inst) {
    inst.registers[0] = wanted ?: arm64_new_register(chooser, type);
    return arm64_add(chooser, inst)->registers[0];
}

Register arm64_copy(Chooser *chooser, Register target, Register source) {
    if (target != source)
        VECTOR_PUSH(NULL, chooser->machine->insts, regalloc_copy(target, source));
    return target;
}

void arm64_constrain(Chooser *chooser, MachineConstraint constraint) {
    VECTOR_LAST(chooser->machine->insts).flags |= MACHINE_CONSTRAINED;
    VECTOR_PUSH(NULL, chooser->machine->constraints, constraint);
}

/* ---- Values ---- */

/* Whether the result is in its operand's register already. Writing a w register clears the rest. */
static bool is_renaming(const Chooser *chooser, const IrInst *inst) {
    if (inst->op != IR_EXTEND)
        return inst->op == IR_COPY || inst->op == IR_TRUNCATE;
    const IrInst *source = ir_of(chooser, inst->a);
    return inst->detail == IR_U32 && source->type == IR_I32 &&
           (source->op == IR_LOAD || source->op == IR_COMPARE ||
            ir_has_trait(source, IR_ON_NUMBERS | IR_ON_INTEGERS));
}

static Register renamed(Chooser *chooser, const IrInst *inst) {
    Register reg = arm64_use(chooser, inst->a);
    VirtualRegister *info = regalloc_register(chooser->machine, reg);
    info->size = MAX(info->size, ir_type_size(inst->type));
    return reg;
}

static Register compute_by_op(Chooser *chooser, IrValue value, Register wanted) {
    IrInst inst = *ir_of(chooser, value);
    if (is_renaming(chooser, &inst)) {
        Register target = wanted ?: arm64_new_register(chooser, inst.type);
        if (inst.op == IR_COPY)
            arm64_move(chooser, target, inst.a);
        return inst.op == IR_COPY ? target : arm64_copy(chooser, target, renamed(chooser, &inst));
    }
    switch (inst.op) {
    case IR_SYMBOL:
    case IR_SLOT: return arm64_compute_address(chooser, value, wanted);
    case IR_THREAD_ADDRESS: return arm64_compute_thread_address(chooser, inst.a, wanted);
    case IR_LOAD: return arm64_compute_load(chooser, inst, wanted);
    case IR_COMPARE: return arm64_compute_comparison(chooser, inst, wanted);
    case IR_SELECT: return arm64_compute_select(chooser, inst, wanted);
    default:
        return ir_has_trait(&inst, IR_ON_VECTORS) || ir_is_vector(inst.type)
                   ? arm64_compute_vector(chooser, inst, wanted)
               : ir_is_integer(inst.type) ? arm64_compute_integer(chooser, inst, wanted)
                                          : arm64_compute_float(chooser, inst, wanted);
    }
}

static void locate(Chooser *chooser, uint32_t start, IrValue value) {
    if (chooser->arm64->options.tracks_source)
        backend_locate_insts(chooser->machine, start, chooser->function->places[value].location);
}

static Register compute(Chooser *chooser, IrValue value, Register wanted) {
    uint32_t start = chooser->machine->insts.count;
    Register result = compute_by_op(chooser, value, wanted);
    locate(chooser, start, value);
    return result;
}

Register arm64_use(Chooser *chooser, IrValue value) {
    const IrInst *inst = ir_of(chooser, value);
    ValueState *state = &chooser->values[value];
    if (!backend_is_computed_by_user(inst, state))
        return state->reg = state->reg ?: arm64_new_register(chooser, inst->type);
    return is_renaming(chooser, inst) ? renamed(chooser, inst)
                                      : compute(chooser, value, NO_REGISTER);
}

Register arm64_use_or_zero(Chooser *chooser, IrValue value) {
    const IrInst *inst = ir_of(chooser, value);
    return inst->op == IR_CONSTANT && ir_is_integer(inst->type) && !inst->bits
               ? ZR
               : arm64_use(chooser, value);
}

void arm64_move(Chooser *chooser, Register target, IrValue value) {
    const IrInst *inst = ir_of(chooser, value);
    bool is_direct = backend_is_computed_by_user(inst, &chooser->values[value]) &&
                     (target >= FIRST_VIRTUAL || ir_has_trait(inst, IR_LEAF));
    arm64_copy(chooser, target,
               is_direct ? compute(chooser, value, target) : arm64_use(chooser, value));
}

IrValue arm64_low_bytes(const Chooser *chooser, IrValue value, uint32_t width) {
    return backend_low_bytes(chooser->function, chooser->values, value, width);
}

static void define(Chooser *chooser, IrValue value, Register reg) {
    ValueState *state = &chooser->values[value];
    if (reg && state->use_count)
        state->reg = arm64_copy(chooser, state->reg ?: reg, reg);
}

/* A value may share its operand's register, unless that is a variable's, which can change. A copy
 * of a constant, which the optimizer has hoisted, may be made again wherever it is used.
 */
static void select_value(Chooser *chooser, IrValue value) {
    const IrInst *inst = ir_of(chooser, value), *source = inst;
    while (is_renaming(chooser, source) &&
           (source == inst || chooser->values[source - chooser->function->insts].is_deferred))
        source = ir_of(chooser, source->a);
    if (chooser->arm64->optimize && source != inst && !ir_has_trait(source, IR_LEAF)) {
        define(chooser, value, renamed(chooser, inst));
        return;
    }
    uint32_t start = chooser->machine->insts.count;
    define(chooser, value, compute(chooser, value, NO_REGISTER));
    MachineInst *made = &chooser->machine->insts.items[start];
    if (chooser->arm64->optimize && source != inst && chooser->machine->insts.count == start + 1 &&
        !made->registers[1])
        made->flags |= MACHINE_REMATERIALIZABLE;
}

/* ---- Terminators ---- */

static void select_phi_inputs(Chooser *chooser, IrEdge edge) {
    const IrFunction *function = chooser->function;
    Arena *arena = &chooser->arm64->arena;
    VECTOR(RegisterCopy) copies = {0};
    IR_EACH_PHI (phi, function, edge.block) {
        IrValue input = function->insts[phi].inputs[edge.index];
        if (ir_has_trait(ir_of(chooser, input), IR_LEAF))
            continue;
        RegisterCopy copy = {.target = arm64_use(chooser, phi)};
        copy.source = arm64_use(chooser, input);
        VECTOR_PUSH(arena, copies, copy);
    }
    backend_copy_in_parallel(chooser->machine, arena, copies.items, copies.count);
    IR_EACH_PHI (phi, function, edge.block) {
        IrValue input = function->insts[phi].inputs[edge.index];
        if (ir_has_trait(ir_of(chooser, input), IR_LEAF))
            arm64_move(chooser, arm64_use(chooser, phi), input);
    }
}

/* Each entry is a distance from the table. */
static Register look_up_jump(Chooser *chooser, const IrBlock *block, IrInst inst) {
    Arm64 *arm64 = chooser->arm64;
    Register index = arm64_use(chooser, inst.a);
    MachineInst address = {.form = FORM_SYMBOL_ADDRESS,
                           .flags = IN_POOL,
                           .mode = MODE_PAGE,
                           .reference = backend_add_jump_table(&arm64->assembler.code,
                                                               &arm64->arena, block, inst.cases)};
    Register table = arm64_produce(chooser, IR_I64, NO_REGISTER, address);
    Place entry = {
        .mode = MODE_INDEX, .detail = UXTX, .registers = {ZR, table, index}, .immediate = 2};
    Register distance = arm64_load(chooser, IR_I64, IR_S32, entry, NO_REGISTER);
    return arm64_produce(chooser, IR_I64, NO_REGISTER, operation(FORM_ADD, WORD, table, distance));
}

static void select_terminator(Chooser *chooser, const IrBlock *block) {
    IrInst inst = *ir_of(chooser, block->last);
    MachineInst last = {.form = inst.op == IR_JUMP   ? FORM_GOTO
                                : inst.op == IR_TRAP ? FORM_BRK
                                                     : FORM_UNREACHABLE};
    if (block->successors.count == 1 && ir_of(chooser, ir_successor(block, 0)->first)->op == IR_PHI)
        select_phi_inputs(chooser, block->successors.items[0]);
    if (inst.op == IR_RETURN) {
        arm64_select_return(chooser, inst.a);
        return;
    }
    if (inst.op == IR_BRANCH)
        last = (inst.detail == BRANCH_IF_SMASHED ? arm64_branch_if_smashed
                                                 : arm64_branch_on)(chooser, inst.a);
    else if (inst.op == IR_SWITCH)
        last = operation(FORM_BR, WORD, look_up_jump(chooser, block, inst), ZR);
    else if (inst.op == IR_JUMP_INDIRECT)
        last = operation(FORM_BR, WORD, arm64_use(chooser, inst.a), ZR);
    arm64_add(chooser, last);
}

/* ---- Blocks ---- */

static void select_fill(Chooser *chooser, IrInst inst) {
    bool copies = inst.op == IR_COPY_MEMORY;
    Place target = arm64_place_at(chooser, inst.a, 0, 0);
    Place source = copies ? arm64_place_at(chooser, inst.b, 0, 0) : (Place){0};
    arm64_fill(chooser, target, copies ? &source : NULL,
               number_in(chooser, copies ? inst.c : inst.b));
}

/* Gives the register of the result, if there is one. */
static Register select_effect(Chooser *chooser, IrValue value) {
    IrInst inst = *ir_of(chooser, value);
    switch (inst.op) {
    case IR_SET: arm64_move(chooser, arm64_use(chooser, inst.a), inst.b); break;
    case IR_STORE: arm64_select_store(chooser, inst); break;
    case IR_CALL: return arm64_select_call(chooser, value);
    case IR_ASM: arm64_select_asm(chooser, value); break;
    case IR_PARAMETER:
    case IR_RECEIVE: return arm64_select_parameter(chooser, value);
    case IR_COPY_MEMORY:
    case IR_ZERO_MEMORY: select_fill(chooser, inst); break;
    case IR_PREFETCH:
        arm64_add(chooser, operation(FORM_PRFM, WORD, arm64_use(chooser, inst.a), ZR));
        break;
    case IR_ATOMIC_EXCHANGE:
    case IR_ATOMIC_ADD:
    case IR_ATOMIC_CAS: return arm64_select_atomic(chooser, inst);
    case IR_FENCE:
        arm64_add(chooser, (MachineInst){.form = ir_ordering(&inst) == IR_ACQUIRE ? FORM_DMB_LOADS
                                                                                  : FORM_DMB});
        break;
    case IR_STOP: arm64_add(chooser, (MachineInst){.form = FORM_NOP}); break;
    case IR_ALLOCA: return arm64_select_alloca(chooser, inst.a);
    case IR_STACK_SAVE:
        return arm64_produce(chooser, IR_I64, NO_REGISTER, operation(FORM_ADD_IMM, WORD, SP, ZR));
    case IR_STACK_RESTORE:
        arm64_produce(chooser, IR_I64, SP,
                      operation(FORM_ADD_IMM, WORD, arm64_use(chooser, inst.a), ZR));
        break;
    case IR_READ_REGISTER:
        return arm64_copy(chooser, arm64_new_register(chooser, IR_I64),
                          X0 + (Register)number_in(chooser, inst.a));
    case IR_WRITE_REGISTER:
        arm64_move(chooser, X0 + (Register)number_in(chooser, inst.a), inst.b);
        break;
    case IR_FRAME_ADDRESS:
        chooser->arm64->needs_record = true;
        return arm64_copy(chooser, arm64_new_register(chooser, IR_I64), FP);
    case IR_VA_START: arm64_select_va_start(chooser, inst.a); break;
    default: break;
    }
    return NO_REGISTER;
}

/* Says whether that has ended the block. */
static bool select_root(Chooser *chooser, const IrBlock *block, IrValue value) {
    const IrInst *inst = ir_of(chooser, value);
    Register half = inst->op == IR_CALL ? arm64_convert_half(chooser, inst) : NO_REGISTER;
    if (value == block->last)
        select_terminator(chooser, block);
    else if (half)
        define(chooser, value, half);
    else if (inst->op == IR_CALL && chooser->may_tail_call &&
             arm64_select_tail_call(chooser, value))
        return true;
    else if (ir_has_trait(inst, IR_EFFECT))
        define(chooser, value, select_effect(chooser, value));
    else if (inst->op != IR_PHI && (chooser->values[value].use_count || ir_has_effect(inst)))
        select_value(chooser, value);
    return value == block->last;
}

/* Looking up a thread-local object may change the flags and two registers. */
static bool is_always_root(void *context, IrValue value) {
    (void)context, (void)value;
    return true;
}

static const DeferralRules deferral_rules = {.is_root[IR_THREAD_ADDRESS] = is_always_root};

/* A call keeps only the low halves of v8 to v15, which serve a function that has no vectors. */
static RegisterSet preserved_registers(const IrFunction *function) {
    for (IrValue value = 1; value < function->value_count; value++)
        if (ir_is_vector(function->insts[value].type))
            return ARM64_PRESERVED_GENERAL;
    return ARM64_PRESERVED_GENERAL | ARM64_PRESERVED_VECTOR;
}

void arm64_select_instructions(Arm64 *arm64) {
    IrFunction *function = arm64->function;
    MachineFunction *machine = &arm64->machine;
    machine->preserved = preserved_registers(function);
    Chooser chooser = {arm64,
                       function,
                       machine,
                       ARENA_ARRAY(&arm64->arena, ValueState, function->value_count),
                       ARENA_ARRAY(&arm64->arena, SlotHome, function->slots.count),
                       .clobbered = (ARM64_GENERAL | ARM64_VECTOR) & ~machine->preserved};
    bool uses_stack = backend_decide_deferrals(function, chooser.values, &deferral_rules, NULL);
    chooser.may_tail_call =
        arm64->optimize && !uses_stack && backend_is_frame_private(function, chooser.values);
    machine->block_starts = ARENA_ARRAY(&arm64->arena, uint32_t, function->layout.count + 1);
    arm64_select_entry(&chooser);
    IR_EACH_BLOCK (block, function) {
        bool is_ended = false;
        for (IrValue value = block->first; !is_ended; value = function->places[value].next) {
            uint32_t start = machine->insts.count;
            is_ended = !chooser.values[value].is_deferred && select_root(&chooser, block, value);
            locate(&chooser, start, value);
        }
        machine->block_starts[block->index + 1] = machine->insts.count;
    }
    if (arm64->options.keeps_listing)
        arm64->variable_registers = backend_name_registers(function, chooser.values, &arm64->arena);
}
