/* Instruction selection for x86-64: values, effects and terminators. backend/select.h explains the
 * method.
 */
#include "x64/scalar/scalar.h"
#include "x64/simd/simd.h"

/* ---- Writing instructions ---- */

Register new_register(Selector *selector, IrType type) {
    return backend_new_register(selector->machine, type);
}

MachineInst *add_inst(Selector *selector, FormId form, uint32_t width, Register reg, RmOperand rm) {
    const Form *row = &x64_forms[form];
    MachineInst *inst = VECTOR_APPEND(NULL, selector->machine->insts);
    *inst =
        (MachineInst){.form = form,
                      .width = width,
                      .roles = {row->reg.role, rm.base ? ROLE_READ : 0, rm.index ? ROLE_READ : 0},
                      .mode = rm.mode,
                      .detail = rm.scale,
                      .registers = {reg, rm.base, rm.index},
                      .reference = rm.reference,
                      .displacement = rm.displacement};
    if (rm.mode == MODE_REGISTER) {
        bool takes_slot = row->rm.kind >= KIND_RM && !(row->traits & (NO_SPILL_SLOT | NO_MEMORY));
        inst->roles[FIELD_RM] = row->rm.role | (takes_slot ? ROLE_MEMORY : 0);
        inst->roles[FIELD_REG] |= row->traits & MIRRORED ? ROLE_MEMORY : 0;
    }
    return inst;
}

void add_with_immediate(Selector *selector, FormId form, uint32_t width, RmOperand rm,
                        int64_t immediate) {
    if (width < 4)
        immediate = ir_extend_bits(width == 1 ? IR_S8 : IR_S16, immediate);
    add_inst(selector, form, width, NO_REGISTER, rm)->immediate = (int32_t)immediate;
}

void add_bare(Selector *selector, FormId form) {
    VECTOR_PUSH(NULL, selector->machine->insts, (MachineInst){.form = form});
}

void add_copy(Selector *selector, Register target, Register source) {
    backend_add_copy(selector->machine, target, source);
}

void constrain(Selector *selector, RegisterSet reads, RegisterSet writes) {
    backend_constrain(selector->machine, (MachineConstraint){.reads = reads, .writes = writes});
}

/* ---- What is not deferred ---- */

/* The UMULH just after a MUL of the same values, or IR_NONE. One instruction gives both. */
static IrValue high_half_of(const Selector *selector, IrValue value) {
    const IrInst *low = inst_of(selector, value);
    if (LIKELY(low->op != IR_MUL) || !selector->x64->optimize)
        return IR_NONE;
    IrValue next = selector->function->places[value].next;
    for (int steps = 0; next && steps < 4; steps++, next = selector->function->places[next].next) {
        const IrInst *high = inst_of(selector, next);
        if (high->op == IR_UMULH && high->a == low->a && high->b == low->b)
            return next;
    }
    return IR_NONE;
}

static bool is_low_half(void *context, IrValue value) {
    Selector *selector = context;
    IrValue high = high_half_of(selector, value);
    selector->high_half = high ?: selector->high_half;
    return high;
}

static bool is_high_half(void *context, IrValue value) {
    return value == ((const Selector *)context)->high_half;
}

static bool is_call(void *context, IrValue value) {
    return thread_address_is_call(context, inst_of(context, value)->a);
}

/* A long double counts for more, so that no tree overflows the x87's eight registers. A call is
 * never part of a tree: the x87 stack must be empty when it is made.
 */
static const DeferralRules deferral_rules = {.extra_depths[IR_F80] = 4,
                                             .is_root = {[IR_MUL] = is_low_half,
                                                         [IR_UMULH] = is_high_half,
                                                         [IR_THREAD_ADDRESS] = is_call,
                                                         [IR_INTRINSIC] = is_intrinsic_root}};

/* ---- Values ---- */

/* Whether the instruction's result is already in its operand's register. */
static bool is_alias(const Selector *selector, const IrInst *inst) {
    if (inst->op == IR_EXTEND)
        return inst->detail == IR_U32 &&
               backend_has_clear_upper_half(selector->function, inst->a, IR_CTZ, 2);
    if (UNLIKELY(ir_has_trait(inst, IR_ON_VECTORS)))
        return is_vector_alias(selector, inst);
    return inst->op == IR_COPY || inst->op == IR_TRUNCATE;
}

static Register compute_by_kind(Selector *selector, IrValue value, Register wanted) {
    IrInst inst = *inst_of(selector, value);
    selector->computing = value;
    if (is_alias(selector, &inst))
        return backend_widen(
            selector->machine,
            take_value(selector, inst.a, inst.op == IR_COPY ? wanted : NO_REGISTER), inst.type);
    switch (inst.op) {
    case IR_SYMBOL:
    case IR_SLOT: return compute_address(selector, value, wanted);
    case IR_THREAD_ADDRESS: return compute_thread_address(selector, inst.a);
    case IR_LOAD:
        return load_from(selector, inst.type, inst.detail, memory_at(selector, inst.a, inst.offset),
                         wanted);
    case IR_COMPARE: return compute_comparison(selector, inst, wanted);
    case IR_VECTOR_CONSTANT:
    case IR_VWIDEN:
    case IR_VPART:
    case IR_INTRINSIC: return compute_vector_operation(selector, value, wanted);
    default:
        return ir_is_integer(inst.type) ? compute_integer(selector, inst, wanted)
                                        : compute_float(selector, inst, wanted);
    }
}

/* The instructions from `start` on are for this value, unless they are for one of its operands. */
static void locate_insts(Selector *selector, uint32_t start, IrValue value) {
    if (start == selector->machine->insts.count)
        return;
    Location location = selector->x64->tracker ? backend_track_origin(value)
                                               : selector->function->places[value].location;
    backend_locate_insts(selector->machine, start, location);
}

/* Gives a new register, or `wanted`, which it writes only once it has read all else. */
static Register compute(Selector *selector, IrValue value, Register wanted) {
    if (LIKELY(!selector->x64->options.tracks_source))
        return compute_by_kind(selector, value, wanted);
    uint32_t start = selector->machine->insts.count;
    Register result = compute_by_kind(selector, value, wanted);
    if (selector->x64->tracker)
        backend_track_result(selector->x64->tracker, value, result);
    locate_insts(selector, start, value);
    return result;
}

static bool is_computed_by_user(const Selector *selector, IrValue value) {
    return backend_is_computed_by_user(inst_of(selector, value), &selector->values[value]);
}

static Register own_register(Selector *selector, IrValue value) {
    return backend_own_register(selector->machine, &selector->values[value],
                                inst_of(selector, value)->type);
}

Register use_value(Selector *selector, IrValue value) {
    if (!is_computed_by_user(selector, value))
        return own_register(selector, value);
    const IrInst *inst = inst_of(selector, value);
    if (is_alias(selector, inst))
        return backend_widen(selector->machine, use_value(selector, inst->a), inst->type);
    if (UNLIKELY(inst->op == IR_VECTOR_CONSTANT))
        return use_vector_constant(selector, value);
    return compute(selector, value, NO_REGISTER);
}

Register take_value(Selector *selector, IrValue value, Register wanted) {
    if (is_computed_by_user(selector, value))
        return compute(selector, value, wanted);
    Register source = own_register(selector, value);
    Register target = result_register(selector, inst_of(selector, value)->type, wanted);
    add_copy(selector, target, source);
    return target;
}

void move_value(Selector *selector, Register target, IrValue value) {
    bool is_direct = target >= FIRST_VIRTUAL || ir_has_trait(inst_of(selector, value), IR_LEAF);
    add_copy(selector, target,
             is_direct ? take_value(selector, value, target) : use_value(selector, value));
}

IrValue low_bytes_of(const Selector *selector, IrValue value, uint32_t width) {
    return backend_low_bytes(selector->function, selector->values, value, width);
}

static void define(Selector *selector, IrValue value, Register reg) {
    backend_define(selector->machine, &selector->values[value], reg);
}

/* The optimizer hoists a constant out of a loop as a copy of it. If registers then run short, the
 * allocator may rematerialize it wherever it is used, provided that leaves the flags alone.
 */
static void select_hoisted_constant(Selector *selector, IrValue value) {
    uint32_t start = selector->machine->insts.count;
    define(selector, value, compute(selector, value, NO_REGISTER));
    MachineInst *inst = &VECTOR_LAST(selector->machine->insts);
    bool reads_nothing = !(inst->roles[FIELD_RM] & ROLE_READ) && !inst->registers[FIELD_INDEX];
    if (selector->machine->insts.count == start + 1 && reads_nothing &&
        (inst->form != FORM_ZERO || !ir_is_integer(inst_of(selector, value)->type)))
        inst->flags |= MACHINE_REMATERIALIZABLE;
}

/* Whether an alias leads to a variable, whose register may change while the value is still needed.
 */
static bool is_of_variable(const Selector *selector, const IrInst *alias) {
    const IrInst *source = inst_of(selector, alias->a);
    return source->op == IR_VARIABLE ||
           (selector->values[alias->a].is_deferred && is_alias(selector, source) &&
            is_of_variable(selector, source));
}

/* A value that is not deferred. */
static void select_value(Selector *selector, IrValue value) {
    const IrInst *inst = inst_of(selector, value);
    if (inst->type == IR_F80) {
        compute_long_double(selector, *inst);
        add_inst(selector, FORM_FSTP_80, 0, NO_REGISTER, long_double_home(selector, value));
    } else if (!selector->x64->optimize || !is_alias(selector, inst) ||
               is_of_variable(selector, inst)) {
        define(selector, value, compute(selector, value, NO_REGISTER));
    } else if (ir_has_trait(inst_of(selector, inst->a), IR_LEAF)) {
        select_hoisted_constant(selector, value);
    } else {
        define(selector, value,
               backend_widen(selector->machine, use_value(selector, inst->a), inst->type));
    }
}

Register copy_of_physical(Selector *selector, Register physical) {
    Register reg = new_register(selector, IR_I64);
    add_copy(selector, reg, physical);
    return reg;
}

static void select_whole_product(Selector *selector, IrValue low, IrValue high) {
    define(selector, high, compute(selector, high, NO_REGISTER));
    define(selector, low, copy_of_physical(selector, RAX));
    selector->values[high].use_count = 0; /* so that it is not computed again */
}

static void select_set(Selector *selector, IrValue variable, IrValue value) {
    if (inst_of(selector, variable)->type == IR_F80)
        store_value(selector, long_double_home(selector, variable), IR_F80, value);
    else
        move_value(selector, own_register(selector, variable), value);
}

/* ---- Terminators ---- */

/* A long double phi has a second home for its next value, since the old one may still be read. */
static RmOperand next_long_double(Selector *selector, IrValue phi) {
    return displaced(long_double_home(selector, phi), 16);
}

static void store_for_phi(void *selector, IrValue phi, IrValue input) {
    store_value(selector, next_long_double(selector, phi), IR_F80, input);
}

static Register use_for_phi(void *selector, IrValue value) {
    return use_value(selector, value);
}

static void move_to_phi(void *selector, Register target, IrValue leaf) {
    move_value(selector, target, leaf);
}

static const PhiRules phi_rules = {use_for_phi, move_to_phi, IR_F80, store_for_phi};

static void select_jump_table(Selector *selector, const IrBlock *block, IrInst inst) {
    RmOperand table_operand = {.mode = MODE_POOL,
                               .reference = backend_add_jump_table(&selector->x64->assembler.code,
                                                                   &selector->x64->arena, block,
                                                                   inst.cases)};
    Register index = use_value(selector, inst.a);
    Register table = new_register(selector, IR_I64);
    Register target = new_register(selector, IR_I64);
    add_inst(selector, FORM_LEA, 8, table, table_operand);
    add_inst(selector, FORM_MOVSL, 8, target,
             (RmOperand){.mode = MODE_MEMORY, .scale = 2, .base = table, .index = index});
    add_inst(selector, FORM_ADD, 8, target, in_register(table));
    add_inst(selector, FORM_JUMP_VIA, 8, NO_REGISTER, in_register(target));
}

static void select_terminator(Selector *selector, const IrBlock *block) {
    IrInst inst = *inst_of(selector, block->last);
    if (backend_leads_to_phis(selector->function, block))
        backend_select_phi_inputs(selector->machine, &selector->x64->arena,
                                  block->successors.items[0], phi_rules, selector);
    switch (inst.op) {
    case IR_JUMP: add_bare(selector, FORM_GOTO); break;
    case IR_BRANCH: {
        Condition condition = inst.detail == BRANCH_IF_SMASHED
                                  ? select_canary_test(selector, inst.a)
                                  : select_condition(selector, inst.a);
        add_bare(selector, FORM_BRANCH);
        MachineInst *branch = &VECTOR_LAST(selector->machine->insts);
        inst_set_condition(branch, condition);
        branch->flags = condition >= IF_FLOAT_EQUAL ? BACKEND_JUMPS_BOTH_WAYS : 0;
        break;
    }
    case IR_SWITCH: select_jump_table(selector, block, inst); break;
    case IR_JUMP_INDIRECT:
        add_inst(selector, FORM_JUMP_VIA, 8, NO_REGISTER, operand_for(selector, inst.a, 8));
        break;
    case IR_RETURN: select_return(selector, inst.a); break;
    default: add_bare(selector, inst.op == IR_TRAP ? FORM_UD2 : FORM_UNREACHABLE); break;
    }
}

/* ---- Blocks ---- */

/* Gives the register of the result, if there is one. */
static Register select_effect(Selector *selector, IrValue value) {
    IrInst inst = *inst_of(selector, value);
    switch (inst.op) {
    case IR_SET: select_set(selector, inst.a, inst.b); break;
    case IR_STORE: select_store(selector, inst); break;
    case IR_CALL: return select_call(selector, value);
    case IR_CHECK: select_check(selector, value); break;
    case IR_ASM:
        (selector->x64->options.fixed_registers ? select_borrowing_asm : select_asm)(selector,
                                                                                     value);
        break;
    case IR_INTRINSIC_EFFECT: return compute_vector_operation(selector, value, NO_REGISTER);
    case IR_PARAMETER:
    case IR_RECEIVE: return select_parameter(selector, value);
    case IR_COPY_MEMORY: {
        RmOperand target = memory_at(selector, inst.a, 0);
        copy_bytes(selector, target, memory_at(selector, inst.b, 0),
                   inst_of(selector, inst.c)->bits);
        break;
    }
    case IR_ZERO_MEMORY:
        zero_bytes(selector, memory_at(selector, inst.a, 0), inst_of(selector, inst.b)->bits);
        break;
    case IR_PREFETCH:
        add_inst(selector, FORM_PREFETCH, 0, NO_REGISTER, memory_at(selector, inst.a, 0));
        break;
    case IR_ATOMIC_EXCHANGE:
    case IR_ATOMIC_ADD:
    case IR_ATOMIC_CAS: return select_atomic(selector, inst);
    case IR_UDIV_WIDE: return select_wide_division(selector, inst);
    case IR_FENCE: add_bare(selector, FORM_MFENCE); break;
    case IR_STOP: add_bare(selector, FORM_NOP); break;
    case IR_ALLOCA: return select_alloca(selector, inst.a);
    case IR_STACK_SAVE: return copy_of_physical(selector, RSP);
    case IR_STACK_RESTORE: move_value(selector, RSP, inst.a); break;
    case IR_READ_REGISTER: return select_read_register(selector, inst);
    case IR_WRITE_REGISTER: select_write_register(selector, inst); break;
    case IR_FRAME_ADDRESS: return select_frame_address(selector);
    case IR_VA_START: select_va_start(selector, inst.a); break;
    default: break;
    }
    return NO_REGISTER;
}

/* Says whether that has ended the block. */
static bool select_root(Selector *selector, const IrBlock *block, IrValue value) {
    const IrInst *inst = inst_of(selector, value);
    if (value == block->last) {
        select_terminator(selector, block);
        return true;
    }
    if (ir_has_trait(inst, IR_EFFECT)) {
        if (inst->op == IR_CALL && selector->frame_is_private && select_tail_call(selector, value))
            return true;
        Register result = select_effect(selector, value);
        if (result && selector->x64->tracker && !scalar_is_swapping_load(inst))
            backend_track_result(selector->x64->tracker, value, result);
        define(selector, value, result);
    } else if (inst->op == IR_PHI) {
        if (inst->type == IR_F80) /* a load of all 16 bytes would wait for the store of 10 */
            copy_bytes(selector, long_double_home(selector, value),
                       next_long_double(selector, value), 10);
    } else if (high_half_of(selector, value)) {
        select_whole_product(selector, value, high_half_of(selector, value));
    } else if (selector->values[value].use_count || ir_has_effect(inst)) {
        select_value(selector, value);
        if (inst->op == IR_ADD || inst->op == IR_SUB)
            note_carry(selector, value);
    }
    return false;
}

static void inspect_insts(Selector *selector, uint32_t start, IrValue value) {
    if (selector->x64->options.tracks_source)
        locate_insts(selector, start, value);
    if (has_option(selector->x64, CODE_NO_SSE | CODE_NO_X87))
        check_registers(selector, start, value);
}

static bool select_and_inspect(void *context, const IrBlock *block, IrValue value) {
    Selector *selector = context;
    uint32_t start = selector->machine->insts.count;
    selector->block = block;
    bool has_ended = select_root(selector, block, value);
    if (selector->inspects_insts)
        inspect_insts(selector, start, value);
    return has_ended;
}

void select_instructions(X64 *x64) {
    IrFunction *function = x64->function;
    Selector selector = {.x64 = x64,
                         .function = function,
                         .machine = &x64->machine,
                         .values = ARENA_ARRAY(&x64->arena, ValueState, function->value_count),
                         .slots = ARENA_ARRAY(&x64->arena, SlotState, function->slots.count),
                         .inspects_insts = x64->options.tracks_source ||
                                           has_option(x64, CODE_NO_SSE | CODE_NO_X87)};
    bool uses_stack =
        backend_decide_deferrals(function, selector.values, &deferral_rules, &selector);
    selector.frame_is_private =
        x64->optimize && !uses_stack && backend_is_frame_private(function, selector.values);

    select_entry(&selector);
    backend_select_roots(&x64->machine, selector.values, &x64->arena, select_and_inspect,
                         &selector);
    if (selector.has_unread_moves)
        remove_unread_moves(&selector);
    if (x64->tracker)
        backend_track_selection(x64->tracker, selector.values);
    if (x64->options.keeps_listing)
        x64->variable_registers = backend_name_registers(function, selector.values, &x64->arena);
}
