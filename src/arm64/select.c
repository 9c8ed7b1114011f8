/* Instruction selection for AArch64: values, effects and terminators. backend/select.h explains the
 * method.
 *
 * An instruction names its result apart from its operands, so no operand is ever overwritten.
 */
#include "arm64/select.h"

/* ---- Writing instructions ---- */

Register arm64_new_register(Selector *selector, IrType type) {
    return backend_new_register(selector->machine, type);
}

MachineInst *arm64_add(Selector *selector, MachineInst inst) {
    for (const Operand *operand = arm64_forms[inst.form].operands; operand->kind; operand++)
        if (inst.registers[operand->field])
            inst.roles[operand->field] |= operand->role;
    if (inst.mode == MODE_INDEX)
        inst.roles[2] = ROLE_READ;
    VECTOR_PUSH(NULL, selector->machine->insts, inst);
    return &VECTOR_LAST(selector->machine->insts);
}

Register arm64_produce(Selector *selector, IrType type, Register wanted, MachineInst inst) {
    inst.registers[0] = wanted ?: arm64_new_register(selector, type);
    return arm64_add(selector, inst)->registers[0];
}

Register arm64_copy(Selector *selector, Register target, Register source) {
    backend_add_copy(selector->machine, target, source);
    return target;
}

void arm64_constrain(Selector *selector, MachineConstraint constraint) {
    backend_constrain(selector->machine, constraint);
}

/* ---- Values ---- */

/* Whether the result is in its operand's register already. Writing a w register clears the rest. */
static bool is_renaming(const Selector *selector, const IrInst *inst) {
    if (inst->op != IR_EXTEND)
        return inst->op == IR_COPY || inst->op == IR_TRUNCATE;
    return inst->detail == IR_U32 && ir_of(selector, inst->a)->op != IR_INTRINSIC_EFFECT &&
           backend_has_clear_upper_half(selector->function, inst->a, IR_INTRINSIC, 2);
}

static Register renamed(Selector *selector, const IrInst *inst) {
    return backend_widen(selector->machine, arm64_use(selector, inst->a), inst->type);
}

static Register compute_by_op(Selector *selector, IrValue value, Register wanted) {
    IrInst inst = *ir_of(selector, value);
    if (is_renaming(selector, &inst)) {
        Register target = wanted ?: arm64_new_register(selector, inst.type);
        if (inst.op == IR_COPY)
            arm64_move(selector, target, inst.a);
        return inst.op == IR_COPY ? target : arm64_copy(selector, target, renamed(selector, &inst));
    }
    switch (inst.op) {
    case IR_SYMBOL:
    case IR_SLOT: return arm64_compute_address(selector, value, wanted);
    case IR_THREAD_ADDRESS: return arm64_compute_thread_address(selector, inst.a, wanted);
    case IR_LOAD: return arm64_compute_load(selector, inst, wanted);
    case IR_INTRINSIC: return arm64_select_intrinsic(selector, value, wanted);
    case IR_COMPARE: return arm64_compute_comparison(selector, inst, wanted);
    case IR_SELECT: return arm64_compute_select(selector, inst, wanted);
    default:
        return ir_has_trait(&inst, IR_ON_VECTORS) || ir_is_vector(inst.type)
                   ? arm64_compute_vector(selector, inst, wanted)
               : ir_is_integer(inst.type) ? arm64_compute_integer(selector, inst, wanted)
                                          : arm64_compute_float(selector, inst, wanted);
    }
}

static void locate(Selector *selector, uint32_t start, IrValue value) {
    if (selector->arm64->options.tracks_source)
        backend_locate_insts(selector->machine, start,
                             selector->arm64->tracker ? backend_track_origin(value)
                                                      : selector->function->places[value].location);
}

Register arm64_tracked(Selector *selector, IrValue value, Register reg) {
    if (reg && selector->arm64->tracker)
        backend_track_result(selector->arm64->tracker, value, reg);
    return reg;
}

static Register compute(Selector *selector, IrValue value, Register wanted) {
    uint32_t start = selector->machine->insts.count;
    Register result = arm64_tracked(selector, value, compute_by_op(selector, value, wanted));
    locate(selector, start, value);
    return result;
}

Register arm64_use(Selector *selector, IrValue value) {
    const IrInst *inst = ir_of(selector, value);
    ValueState *state = &selector->values[value];
    if (!backend_is_computed_by_user(inst, state))
        return backend_own_register(selector->machine, state, inst->type);
    return is_renaming(selector, inst) ? renamed(selector, inst)
                                       : compute(selector, value, NO_REGISTER);
}

Register arm64_use_or_zero(Selector *selector, IrValue value) {
    const IrInst *inst = ir_of(selector, value);
    return inst->op == IR_CONSTANT && ir_is_integer(inst->type) && !inst->bits
               ? ZR
               : arm64_use(selector, value);
}

void arm64_move(Selector *selector, Register target, IrValue value) {
    const IrInst *inst = ir_of(selector, value);
    bool is_direct = backend_is_computed_by_user(inst, &selector->values[value]) &&
                     (target >= FIRST_VIRTUAL || ir_has_trait(inst, IR_LEAF));
    arm64_copy(selector, target,
               is_direct ? compute(selector, value, target) : arm64_use(selector, value));
}

static void define(Selector *selector, IrValue value, Register reg) {
    backend_define(selector->machine, &selector->values[value], reg);
}

/* A value may share its operand's register, unless that is a variable's, which can change. A copy
 * of a constant, which the optimizer has hoisted, may be made again wherever it is used.
 */
static void select_value(Selector *selector, IrValue value) {
    const IrInst *inst = ir_of(selector, value), *source = inst;
    while (is_renaming(selector, source) &&
           (source == inst || selector->values[source - selector->function->insts].is_deferred))
        source = ir_of(selector, source->a);
    if (selector->arm64->optimize && source != inst && !ir_has_trait(source, IR_LEAF)) {
        define(selector, value, renamed(selector, inst));
        return;
    }
    uint32_t start = selector->machine->insts.count;
    define(selector, value, compute(selector, value, NO_REGISTER));
    MachineInst *made = &selector->machine->insts.items[start];
    if (selector->arm64->optimize && source != inst &&
        selector->machine->insts.count == start + 1 && !made->registers[1])
        made->flags |= MACHINE_REMATERIALIZABLE;
}

/* ---- Terminators ---- */

static Register use_for_phi(void *selector, IrValue value) {
    return arm64_use(selector, value);
}

static void move_to_phi(void *selector, Register target, IrValue leaf) {
    arm64_move(selector, target, leaf);
}

/* Each entry is a distance from the table. */
static Register look_up_jump(Selector *selector, const IrBlock *block, IrInst inst) {
    Arm64 *arm64 = selector->arm64;
    Register index = arm64_use(selector, inst.a);
    MachineInst address = {.form = FORM_SYMBOL_ADDRESS,
                           .flags = IN_POOL,
                           .mode = MODE_PAGE,
                           .reference = backend_add_jump_table(&arm64->assembler.code,
                                                               &arm64->arena, block, inst.cases)};
    Register table = arm64_produce(selector, IR_I64, NO_REGISTER, address);
    Place entry = {
        .mode = MODE_INDEX, .detail = UXTX, .registers = {ZR, table, index}, .immediate = 2};
    Register distance = arm64_load(selector, IR_I64, IR_S32, entry, NO_REGISTER);
    return arm64_produce(selector, IR_I64, NO_REGISTER, operation(FORM_ADD, WORD, table, distance));
}

static void select_terminator(Selector *selector, const IrBlock *block) {
    IrInst inst = *ir_of(selector, block->last);
    MachineInst last = {.form = inst.op == IR_JUMP   ? FORM_GOTO
                                : inst.op == IR_TRAP ? FORM_BRK
                                                     : FORM_UNREACHABLE};
    if (backend_leads_to_phis(selector->function, block))
        backend_select_phi_inputs(selector->machine, &selector->arm64->arena,
                                  block->successors.items[0],
                                  (PhiRules){.use = use_for_phi, .move = move_to_phi}, selector);
    if (inst.op == IR_RETURN) {
        arm64_select_return(selector, inst.a);
        return;
    }
    if (inst.op == IR_BRANCH)
        last = (inst.detail == BRANCH_IF_SMASHED ? arm64_branch_if_smashed
                                                 : arm64_branch_on)(selector, inst.a);
    else if (inst.op == IR_SWITCH)
        last = operation(FORM_BR, WORD, look_up_jump(selector, block, inst), ZR);
    else if (inst.op == IR_JUMP_INDIRECT)
        last = operation(FORM_BR, WORD, arm64_use(selector, inst.a), ZR);
    arm64_add(selector, last);
}

/* ---- Blocks ---- */

static void select_fill(Selector *selector, IrInst inst) {
    bool copies = inst.op == IR_COPY_MEMORY;
    Place target = arm64_place_at(selector, inst.a, 0, 0);
    Place source = copies ? arm64_place_at(selector, inst.b, 0, 0) : (Place){0};
    arm64_fill(selector, target, copies ? &source : NULL,
               number_in(selector, copies ? inst.c : inst.b));
}

/* Gives the register of the result, if there is one. */
static Register select_effect(Selector *selector, IrValue value) {
    IrInst inst = *ir_of(selector, value);
    switch (inst.op) {
    case IR_SET: arm64_move(selector, arm64_use(selector, inst.a), inst.b); break;
    case IR_STORE:
        if (!selector->function->has_vectors || !arm64_store_lane(selector, &inst))
            arm64_select_store(selector, inst);
        break;
    case IR_CALL: return arm64_select_call(selector, value);
    case IR_ASM: arm64_select_asm(selector, value); break;
    case IR_INTRINSIC_EFFECT: return arm64_select_intrinsic(selector, value, NO_REGISTER);
    case IR_PARAMETER:
    case IR_RECEIVE: return arm64_select_parameter(selector, value);
    case IR_COPY_MEMORY:
    case IR_ZERO_MEMORY: select_fill(selector, inst); break;
    case IR_PREFETCH:
        arm64_add(selector, operation(FORM_PRFM, WORD, arm64_use(selector, inst.a), ZR));
        break;
    case IR_ATOMIC_EXCHANGE:
    case IR_ATOMIC_ADD:
    case IR_ATOMIC_CAS: return arm64_select_atomic(selector, inst);
    case IR_FENCE:
        arm64_add(selector, (MachineInst){.form = ir_ordering(&inst) == IR_ACQUIRE ? FORM_DMB_LOADS
                                                                                   : FORM_DMB});
        break;
    case IR_BARRIER: arm64_add(selector, (MachineInst){.form = FORM_BARRIER}); break;
    case IR_STOP: arm64_add(selector, (MachineInst){.form = FORM_NOP}); break;
    case IR_ALLOCA: return arm64_select_alloca(selector, inst.a);
    case IR_STACK_SAVE:
        return arm64_produce(selector, IR_I64, NO_REGISTER, operation(FORM_ADD_IMM, WORD, SP, ZR));
    case IR_STACK_RESTORE:
        arm64_produce(selector, IR_I64, SP,
                      operation(FORM_ADD_IMM, WORD, arm64_use(selector, inst.a), ZR));
        break;
    case IR_READ_REGISTER:
        return arm64_copy(selector, arm64_new_register(selector, IR_I64),
                          X0 + (Register)number_in(selector, inst.a));
    case IR_WRITE_REGISTER:
        arm64_move(selector, X0 + (Register)number_in(selector, inst.a), inst.b);
        break;
    case IR_FRAME_ADDRESS:
        selector->arm64->needs_record = true;
        return arm64_copy(selector, arm64_new_register(selector, IR_I64), FP);
    case IR_RETURN_ADDRESS: return arm64_select_return_address(selector, inst.a);
    case IR_VA_START: arm64_select_va_start(selector, inst.a); break;
    default: break;
    }
    return NO_REGISTER;
}

/* Says whether that has ended the block. */
static bool select_root(Selector *selector, const IrBlock *block, IrValue value) {
    const IrInst *inst = ir_of(selector, value);
    Register replaced = inst->op == IR_CALL ? arm64_replace_call(selector, inst) : NO_REGISTER;
    if (value == block->last)
        select_terminator(selector, block);
    else if (replaced)
        define(selector, value, replaced);
    else if (inst->op == IR_CALL && selector->may_tail_call &&
             arm64_select_tail_call(selector, value))
        return true;
    else if (ir_has_trait(inst, IR_EFFECT))
        define(selector, value, arm64_tracked(selector, value, select_effect(selector, value)));
    else if (inst->op != IR_PHI && (selector->values[value].use_count || ir_has_effect(inst)))
        select_value(selector, value);
    return value == block->last;
}

static bool select_and_locate(void *context, const IrBlock *block, IrValue value) {
    Selector *selector = context;
    uint32_t start = selector->machine->insts.count;
    bool has_ended = select_root(selector, block, value);
    locate(selector, start, value);
    return has_ended;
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
    Selector selector = {arm64,
                         function,
                         machine,
                         ARENA_ARRAY(&arm64->arena, ValueState, function->value_count),
                         ARENA_ARRAY(&arm64->arena, SlotState, function->slots.count),
                         .clobbered = (ARM64_GENERAL | ARM64_VECTOR) & ~machine->preserved};
    bool uses_stack = backend_decide_deferrals(function, selector.values, &deferral_rules, NULL);
    selector.may_tail_call =
        arm64->optimize && !uses_stack && backend_is_frame_private(function, selector.values);
    arm64_select_entry(&selector);
    backend_select_roots(machine, selector.values, &arm64->arena, select_and_locate, &selector);
    if (arm64->tracker)
        backend_track_selection(arm64->tracker, selector.values);
    if (arm64->options.keeps_listing)
        arm64->variable_registers =
            backend_name_registers(function, selector.values, &arm64->arena);
}
