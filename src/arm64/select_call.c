/* Calls, parameters and returns: moves values to and from the places that abi.c gives them. */
#include "arm64/select.h"

enum {
    SAVED_INTEGERS_SIZE = ARGUMENT_REGISTER_COUNT * WORD,
    SAVE_AREA_SIZE = SAVED_INTEGERS_SIZE + ARGUMENT_REGISTER_COUNT * QUADWORD
};

/* What each physical register is about to need: another register's contents, or a leaf. They are
 * filled last, so that they are busy for as short a time as can be.
 */
typedef struct Cargo {
    uint64_t registers;
    uint32_t copy_count; /* of the arguments that go by address */
    Register sources[ARM64_REGISTER_COUNT];
    IrValue leaves[ARM64_REGISTER_COUNT];
} Cargo;

static void stow(Cargo *cargo, Register physical, Register source, IrValue leaf) {
    cargo->registers |= (uint64_t)REGISTER_BIT(physical);
    cargo->sources[physical - X0] = source;
    cargo->leaves[physical - X0] = leaf;
}

static void stow_value(Selector *selector, Cargo *cargo, Register physical, IrValue value) {
    const IrInst *inst = ir_of(selector, value);
    bool waits = ir_has_trait(inst, IR_LEAF) && inst->op != IR_VARIABLE;
    stow(cargo, physical, waits ? NO_REGISTER : arm64_use(selector, value), value);
}

static RegisterSet unload(Selector *selector, const Cargo *cargo) {
    EACH_BIT (number, cargo->registers)
        if (cargo->sources[number])
            arm64_copy(selector, X0 + number, cargo->sources[number]);
    EACH_BIT (number, cargo->registers)
        if (!cargo->sources[number])
            arm64_move(selector, X0 + number, cargo->leaves[number]);
    return cargo->registers;
}

/* ---- Aggregates in registers. A part of an odd size is two accesses that overlap. ---- */

static uint32_t largest_access(uint32_t size) {
    return 1U << (31 - __builtin_clz(size));
}

static Register load_part(Selector *selector, Place place, uint32_t size, bool is_float) {
    uint32_t piece = largest_access(size);
    place.form = is_float ? FORM_LDR_FLOAT : FORM_LDR;
    place.width = piece;
    IrType type = !is_float ? IR_I64 : size > WORD ? IR_V128 : IR_F64;
    Register low = arm64_produce(selector, type, NO_REGISTER, place);
    if (piece == size)
        return low;
    Register high = arm64_produce(selector, type, NO_REGISTER, moved(place, size - piece));
    MachineInst join = operation(FORM_ORR, WORD, low, high);
    join.immediate = 8 * (int32_t)(size - piece);
    return arm64_produce(selector, type, NO_REGISTER, join);
}

static void store_part(Selector *selector, Place place, uint32_t size, Register source) {
    uint32_t piece = largest_access(size);
    arm64_store(selector, place, piece, source);
    if (piece == size)
        return;
    MachineInst shift = with_immediate(FORM_LSR, WORD, source, 8 * (int64_t)(size - piece));
    arm64_store(selector, moved(place, size - piece), piece,
                arm64_produce(selector, IR_I64, NO_REGISTER, shift));
}

static const IrValue *part_variables(const Selector *selector, IrValue address) {
    return backend_part_variables(&selector->arm64->promoted, selector->function, address);
}

static void send(Selector *selector, Cargo *cargo, const Placement *placement, IrValue value,
                 bool is_aggregate) {
    const IrValue *scalars = is_aggregate ? part_variables(selector, value) : &value;
    Place object = scalars ? (Place){0} : arm64_place_at(selector, value, 0, 0);
    for (uint32_t i = 0; i < placement->count; i++)
        if (scalars)
            stow_value(selector, cargo, placement->first + i, scalars[i]);
        else
            stow(cargo, placement->first + i,
                 load_part(selector, moved(object, (int64_t)i * placement->part_size),
                           part_size(placement, i), placement->is_float),
                 IR_NONE);
}

static void receive_parts(Selector *selector, const Placement *placement, const IrValue *variables,
                          Place object) {
    for (uint32_t i = 0; i < placement->count; i++)
        if (variables)
            arm64_tracked(
                selector, variables[i],
                arm64_copy(selector, arm64_use(selector, variables[i]), placement->first + i));
        else
            store_part(selector, moved(object, (int64_t)i * placement->part_size),
                       part_size(placement, i), placement->first + i);
}

static Register receive_scalar(Selector *selector, IrValue value, Register physical) {
    if (!selector->values[value].use_count)
        return NO_REGISTER;
    return arm64_copy(selector, arm64_new_register(selector, ir_of(selector, value)->type),
                      physical);
}

/* ---- Entry ---- */

static void save_argument_registers(Selector *selector) {
    AbiState named = {0};
    VECTOR_EACH (parameter, selector->function->parameters)
        arm64_place_argument(&named, *parameter);
    uint32_t area = selector->save_area =
        arm64_add_object(selector->arm64, SAVE_AREA_SIZE, QUADWORD);
    for (int64_t i = named.integer_count; i < ARGUMENT_REGISTER_COUNT; i++)
        arm64_store(selector, at_object(area, i * WORD), WORD, X0 + i);
    for (int64_t i = named.float_count; i < ARGUMENT_REGISTER_COUNT; i++)
        arm64_store(selector, at_object(area, SAVED_INTEGERS_SIZE + i * QUADWORD), QUADWORD,
                    V0 + i);
}

void arm64_select_entry(Selector *selector) {
    if (arm64_place_result(selector->function->result).is_indirect)
        selector->result_address = arm64_copy(selector, arm64_new_register(selector, IR_I64), X8);
    if (selector->function->is_variadic)
        save_argument_registers(selector);
    if (selector->arm64->frame.guard)
        arm64_store_canary(selector);
    arm64_align_large_slots(selector);
}

static Place incoming(Selector *selector, uint64_t offset) {
    FrameObject object = {.is_incoming = true, .offset = (int64_t)offset};
    return at_object(
        backend_add_frame_object(&selector->arm64->frame, &selector->arm64->arena, object), 0);
}

Register arm64_select_parameter(Selector *selector, IrValue value) {
    const IrInst *inst = ir_of(selector, value);
    IrPassing passing = selector->function->parameters.items[selector->parameter_count++];
    Placement placement = arm64_place_argument(&selector->parameters, passing);
    selector->arm64->frame.incoming_size = selector->parameters.stack_size;
    Place source = placement.first ? at_register(placement.first, 0)
                                   : incoming(selector, placement.stack_offset);
    Tracker *tracker = selector->arm64->tracker;
    if (tracker && inst->op == IR_PARAMETER)
        backend_track_parameter(tracker, value, placement.first, source.reference);
    if (inst->op == IR_PARAMETER)
        return placement.first ? receive_scalar(selector, value, placement.first)
                               : arm64_load(selector, inst->type, inst->type, source, NO_REGISTER);
    const IrValue *variables = part_variables(selector, inst->a);
    for (uint32_t i = 0; tracker && variables && i < placement.count; i++)
        backend_track_parameter(tracker, variables[i], placement.first + i, 0);
    Place object = variables ? (Place){0} : arm64_place_at(selector, inst->a, 0, 0);
    if (placement.is_indirect && !placement.first)
        source = at_register(arm64_load(selector, IR_I64, IR_I64, source, NO_REGISTER), 0);
    if (placement.is_indirect || !placement.first)
        arm64_fill(selector, object, &source, passing.aggregate->size);
    else
        receive_parts(selector, &placement, variables, object);
    return NO_REGISTER;
}

void arm64_select_va_start(Selector *selector, IrValue list) {
    const AbiState *named = &selector->parameters;
    Place fields = arm64_place_at(selector, list, 0, 0);
    const Place tops[] = {incoming(selector, named->stack_size),
                          at_object(selector->save_area, SAVED_INTEGERS_SIZE),
                          at_object(selector->save_area, SAVE_AREA_SIZE)};
    for (int64_t i = 0; i < (int64_t)COUNT_OF(tops); i++)
        arm64_store(selector, moved(fields, VA_STACK + i * WORD), WORD,
                    arm64_address_of(selector, tops[i], NO_REGISTER));
    uint32_t integers = (named->integer_count - ARGUMENT_REGISTER_COUNT) * WORD;
    uint32_t floats = (named->float_count - ARGUMENT_REGISTER_COUNT) * QUADWORD;
    MachineInst both =
        with_number(operation(FORM_CONSTANT, WORD, ZR, ZR), (uint64_t)floats << 32 | integers);
    arm64_store(selector, moved(fields, VA_INTEGER_OFFSET), WORD,
                arm64_produce(selector, IR_I64, NO_REGISTER, both));
}

Register arm64_select_alloca(Selector *selector, IrValue size) {
    Frame *frame = &selector->arm64->frame;
    frame->has_pointer = frame->is_dynamic = frame->has_alloca = true;
    MachineInst pad =
        with_immediate(FORM_ADD_IMM, WORD, arm64_use(selector, size), STACK_ALIGNMENT - 1);
    MachineInst cut =
        operation(FORM_AND_IMM, WORD, arm64_produce(selector, IR_I64, NO_REGISTER, pad), ZR);
    Register whole =
        arm64_produce(selector, IR_I64, NO_REGISTER, with_number(cut, -STACK_ALIGNMENT));
    MachineInst lower = operation(FORM_SUB_EXTEND, WORD, SP, whole);
    lower.detail = UXTX;
    if (selector->function->options & CODE_PROBE_STACK)
        arm64_add(selector, operation(FORM_PROBE, WORD, whole, ZR));
    else
        arm64_produce(selector, IR_I64, SP, lower);
    return arm64_address_of(selector, at_object(OUTGOING_END, 0), NO_REGISTER);
}

/* ---- Calls ---- */

/* The callee may change its copy, which lasts only for the call. So the first copies of all calls
 * share a frame object, as do the second ones. Gives the address.
 */
static Register copy_for_callee(Selector *selector, Cargo *cargo, IrValue value, uint64_t size) {
    Arm64 *arm64 = selector->arm64;
    Place source = arm64_place_at(selector, value, 0, 0);
    if (cargo->copy_count == selector->argument_copies.count)
        VECTOR_PUSH(&arm64->arena, selector->argument_copies, arm64_add_object(arm64, 0, QUADWORD));
    Place copy = at_object(selector->argument_copies.items[cargo->copy_count++], 0);
    FrameObject *object = &arm64->frame.objects.items[copy.reference];
    object->size = MAX(object->size, size);
    arm64_fill(selector, copy, &source, size);
    return arm64_address_of(selector, copy, NO_REGISTER);
}

static void send_argument(Selector *selector, Cargo *cargo, AbiState *state, IrPassing passing,
                          IrValue value) {
    Placement placement = arm64_place_argument(state, passing);
    Place target = at_register(SP, (int64_t)placement.stack_offset);
    if (placement.is_indirect) {
        Register address = copy_for_callee(selector, cargo, value, passing.aggregate->size);
        if (placement.first)
            stow(cargo, placement.first, address, IR_NONE);
        else
            arm64_store(selector, target, WORD, address);
    } else if (placement.first) {
        send(selector, cargo, &placement, value, passing.aggregate);
    } else if (passing.aggregate) {
        Place source = arm64_place_at(selector, value, 0, 0);
        arm64_fill(selector, target, &source, placement.size);
    } else {
        arm64_store(selector, target, placement.size, arm64_use_or_zero(selector, value));
    }
}

/* `form` is for a callee with a name, and the next one for any other. The target of a tail call
 * must outlast the epilogue.
 */
static void transfer(Selector *selector, const IrInst *inst, Cargo *cargo, FormId form) {
    Frame *frame = &selector->arm64->frame;
    AbiState state = {0};
    cargo->copy_count = 0;
    for (uint32_t i = IR_FIRST_ARGUMENT; i < inst->count; i++)
        send_argument(selector, cargo, &state,
                      ir_argument_passing(selector->function, inst->call, i),
                      inst->call->operands[i]);
    frame->outgoing_size = MAX(frame->outgoing_size, state.stack_size);
    IrValue callee = inst->call->operands[IR_CALLEE];
    const IrInst *leaf = ir_of(selector, callee);
    bool is_tail = form == FORM_TAIL_CALL;
    MachineInst call = {.form = form, .mode = MODE_CALLEE, .reference = callee};
    if (leaf->op != IR_SYMBOL || !leaf->symbol->is_function || leaf->addend ||
        leaf->symbol->avoids_plt || (selector->function->options & CODE_NO_PLT))
        call = operation(form + 1, WORD, arm64_use(selector, callee), ZR);
    RegisterSet reads = unload(selector, cargo);
    if (is_tail && call.registers[1])
        call.registers[1] = arm64_copy(selector, SECOND_SCRATCH, call.registers[1]);
    call.flags = is_tail ? 0 : MACHINE_CALL;
    arm64_add(selector, call);
    RegisterSet spoiled = selector->clobbered & ~arm64_spared_by_call(selector->function, inst);
    selector->arm64->spoiled_by_tail_calls |= is_tail ? spoiled : 0;
    arm64_constrain(selector, (MachineConstraint){reads, is_tail ? 0 : spoiled,
                                                  ir_returns_twice(selector->function, inst)});
    frame->has_calls |= !is_tail;
}

bool arm64_select_tail_call(Selector *selector, IrValue value) {
    const IrFunction *function = selector->function;
    const IrInst *inst = ir_of(selector, value),
                 *next = ir_of(selector, function->places[value].next);
    bool is_possible = next->op == IR_RETURN && (!next->a || next->a == value) &&
                       !inst->call->result && !function->result.aggregate &&
                       !(inst->call->flags & (IR_CALL_CATCHES | IR_CALL_RETURNS_TWICE)) &&
                       !(function->options & CODE_NO_SIBLING_CALLS);
    AbiState state = {0};
    for (uint32_t i = IR_FIRST_ARGUMENT; i < inst->count && is_possible; i++)
        is_possible = !arm64_place_argument(&state, ir_argument_passing(function, inst->call, i))
                           .is_indirect &&
                      !state.stack_size;
    if (is_possible)
        transfer(selector, inst, &(Cargo){0}, FORM_TAIL_CALL);
    return is_possible;
}

Register arm64_select_call(Selector *selector, IrValue value) {
    Arm64 *arm64 = selector->arm64;
    const IrInst *inst = ir_of(selector, value);
    IrValue address = inst->call->operands[IR_RESULT_ADDRESS];
    Placement result = arm64_place_result((IrPassing){inst->type, inst->call->result});
    const IrValue *variables = part_variables(selector, address);
    Cargo cargo;
    cargo.registers = 0;
    Place object = {0};
    if (result.is_indirect)
        stow_value(selector, &cargo, X8, address);
    else if (address && !variables)
        object = arm64_place_at(selector, address, 0, 0);
    transfer(selector, inst, &cargo, FORM_BL);
    if (inst->call->flags & IR_CALL_CATCHES) {
        VECTOR_LAST(arm64->machine.insts).form = FORM_CATCHING_CALL;
        arm64->frame.exception_object =
            arm64_place_at(selector, arm64->frame.exception_word, 0, 0).reference;
        arm64->layout.has_inner_labels = true;
    }
    if ((selector->function->options & CODE_MARK_TARGETS) &&
        ir_returns_twice(selector->function, inst))
        VECTOR_LAST(arm64->machine.insts).flags |= RETURNS_BY_JUMP;
    if (address && !result.is_indirect)
        receive_parts(selector, &result, variables, object);
    return address || !result.count ? NO_REGISTER : receive_scalar(selector, value, result.first);
}

void arm64_select_return(Selector *selector, IrValue value) {
    IrPassing passing = selector->function->result;
    Placement result = arm64_place_result(passing);
    Cargo cargo;
    cargo.registers = 0;
    if (value && result.is_indirect) {
        Place source = arm64_place_at(selector, value, 0, 0);
        arm64_fill(selector, at_register(selector->result_address, 0), &source,
                   passing.aggregate->size);
    } else if (value) {
        send(selector, &cargo, &result, value, passing.aggregate);
    }
    RegisterSet reads = unload(selector, &cargo);
    arm64_add(selector, (MachineInst){.form = FORM_RET});
    arm64_constrain(selector, (MachineConstraint){.reads = reads});
}
