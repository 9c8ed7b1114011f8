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
    Register sources[ARM64_REGISTER_COUNT];
    IrValue leaves[ARM64_REGISTER_COUNT];
} Cargo;

static void stow(Cargo *cargo, Register physical, Register source, IrValue leaf) {
    cargo->registers |= (uint64_t)REGISTER_BIT(physical);
    cargo->sources[physical - X0] = source;
    cargo->leaves[physical - X0] = leaf;
}

static void stow_value(Chooser *chooser, Cargo *cargo, Register physical, IrValue value) {
    const IrInst *inst = ir_of(chooser, value);
    bool waits = ir_has_trait(inst, IR_LEAF) && inst->op != IR_VARIABLE;
    stow(cargo, physical, waits ? NO_REGISTER : arm64_use(chooser, value), value);
}

static RegisterSet unload(Chooser *chooser, const Cargo *cargo) {
    EACH_BIT (number, cargo->registers)
        if (cargo->sources[number])
            arm64_copy(chooser, X0 + number, cargo->sources[number]);
    EACH_BIT (number, cargo->registers)
        if (!cargo->sources[number])
            arm64_move(chooser, X0 + number, cargo->leaves[number]);
    return cargo->registers;
}

/* ---- Aggregates in registers. A part of an odd size is two accesses that overlap. ---- */

static uint32_t largest_access(uint32_t size) {
    return 1U << (31 - __builtin_clz(size));
}

static Register load_part(Chooser *chooser, Place place, uint32_t size, bool is_float) {
    uint32_t piece = largest_access(size);
    place.form = is_float ? FORM_LDR_FLOAT : FORM_LDR;
    place.width = piece;
    IrType type = !is_float ? IR_I64 : size > WORD ? IR_V128 : IR_F64;
    Register low = arm64_produce(chooser, type, NO_REGISTER, place);
    if (piece == size)
        return low;
    Register high = arm64_produce(chooser, type, NO_REGISTER, moved(place, size - piece));
    MachineInst join = operation(FORM_ORR, WORD, low, high);
    join.immediate = 8 * (int32_t)(size - piece);
    return arm64_produce(chooser, type, NO_REGISTER, join);
}

static void store_part(Chooser *chooser, Place place, uint32_t size, Register source) {
    uint32_t piece = largest_access(size);
    arm64_store(chooser, place, piece, source);
    if (piece == size)
        return;
    MachineInst shift = with_immediate(FORM_LSR, WORD, source, 8 * (int64_t)(size - piece));
    arm64_store(chooser, moved(place, size - piece), piece,
                arm64_produce(chooser, IR_I64, NO_REGISTER, shift));
}

static const IrValue *part_variables(const Chooser *chooser, IrValue address) {
    return backend_part_variables(&chooser->arm64->promoted, chooser->function, address);
}

static void send(Chooser *chooser, Cargo *cargo, const Placement *placement, IrValue value,
                 bool is_aggregate) {
    const IrValue *scalars = is_aggregate ? part_variables(chooser, value) : &value;
    Place object = scalars ? (Place){0} : arm64_place_at(chooser, value, 0, 0);
    for (uint32_t i = 0; i < placement->count; i++)
        if (scalars)
            stow_value(chooser, cargo, placement->first + i, scalars[i]);
        else
            stow(cargo, placement->first + i,
                 load_part(chooser, moved(object, (int64_t)i * placement->part_size),
                           part_size(placement, i), placement->is_float),
                 IR_NONE);
}

static void receive_parts(Chooser *chooser, const Placement *placement, const IrValue *variables,
                          Place object) {
    for (uint32_t i = 0; i < placement->count; i++)
        if (variables)
            arm64_copy(chooser, arm64_use(chooser, variables[i]), placement->first + i);
        else
            store_part(chooser, moved(object, (int64_t)i * placement->part_size),
                       part_size(placement, i), placement->first + i);
}

static Register receive_scalar(Chooser *chooser, IrValue value, Register physical) {
    if (!chooser->values[value].use_count)
        return NO_REGISTER;
    return arm64_copy(chooser, arm64_new_register(chooser, ir_of(chooser, value)->type), physical);
}

/* ---- Entry ---- */

static void save_argument_registers(Chooser *chooser) {
    AbiState named = {0};
    VECTOR_EACH (parameter, chooser->function->parameters)
        arm64_place_argument(&named, *parameter);
    uint32_t area = chooser->save_area = arm64_add_object(chooser->arm64, SAVE_AREA_SIZE, QUADWORD);
    for (int64_t i = named.integer_count; i < ARGUMENT_REGISTER_COUNT; i++)
        arm64_store(chooser, at_object(area, i * WORD), WORD, X0 + i);
    for (int64_t i = named.float_count; i < ARGUMENT_REGISTER_COUNT; i++)
        arm64_store(chooser, at_object(area, SAVED_INTEGERS_SIZE + i * QUADWORD), QUADWORD, V0 + i);
}

void arm64_select_entry(Chooser *chooser) {
    if (arm64_place_result(chooser->function->result).is_indirect)
        chooser->result_address = arm64_copy(chooser, arm64_new_register(chooser, IR_I64), X8);
    if (chooser->function->is_variadic)
        save_argument_registers(chooser);
    if (chooser->arm64->frame.guard)
        arm64_store_canary(chooser);
    arm64_align_large_slots(chooser);
}

static Place incoming(Chooser *chooser, uint64_t offset) {
    FrameObject object = {.is_incoming = true, .offset = (int64_t)offset};
    return at_object(
        backend_add_frame_object(&chooser->arm64->frame, &chooser->arm64->arena, object), 0);
}

Register arm64_select_parameter(Chooser *chooser, IrValue value) {
    const IrInst *inst = ir_of(chooser, value);
    IrPassing passing = chooser->function->parameters.items[chooser->parameter_count++];
    Placement placement = arm64_place_argument(&chooser->parameters, passing);
    chooser->arm64->frame.incoming_size = chooser->parameters.stack_size;
    Place source = placement.first ? at_register(placement.first, 0)
                                   : incoming(chooser, placement.stack_offset);
    if (inst->op == IR_PARAMETER)
        return placement.first ? receive_scalar(chooser, value, placement.first)
                               : arm64_load(chooser, inst->type, inst->type, source, NO_REGISTER);
    const IrValue *variables = part_variables(chooser, inst->a);
    Place object = variables ? (Place){0} : arm64_place_at(chooser, inst->a, 0, 0);
    if (placement.is_indirect && !placement.first)
        source = at_register(arm64_load(chooser, IR_I64, IR_I64, source, NO_REGISTER), 0);
    if (placement.is_indirect || !placement.first)
        arm64_fill(chooser, object, &source, passing.aggregate->size);
    else
        receive_parts(chooser, &placement, variables, object);
    return NO_REGISTER;
}

void arm64_select_va_start(Chooser *chooser, IrValue list) {
    const AbiState *named = &chooser->parameters;
    Place fields = arm64_place_at(chooser, list, 0, 0);
    const Place tops[] = {incoming(chooser, named->stack_size),
                          at_object(chooser->save_area, SAVED_INTEGERS_SIZE),
                          at_object(chooser->save_area, SAVE_AREA_SIZE)};
    for (int64_t i = 0; i < (int64_t)COUNT_OF(tops); i++)
        arm64_store(chooser, moved(fields, VA_STACK + i * WORD), WORD,
                    arm64_address_of(chooser, tops[i], NO_REGISTER));
    uint32_t integers = (named->integer_count - ARGUMENT_REGISTER_COUNT) * WORD;
    uint32_t floats = (named->float_count - ARGUMENT_REGISTER_COUNT) * QUADWORD;
    MachineInst both =
        with_number(operation(FORM_CONSTANT, WORD, ZR, ZR), (uint64_t)floats << 32 | integers);
    arm64_store(chooser, moved(fields, VA_INTEGER_OFFSET), WORD,
                arm64_produce(chooser, IR_I64, NO_REGISTER, both));
}

Register arm64_select_alloca(Chooser *chooser, IrValue size) {
    Frame *frame = &chooser->arm64->frame;
    frame->has_pointer = frame->is_dynamic = frame->has_alloca = true;
    MachineInst lower = operation(FORM_SUB_EXTEND, WORD, SP, arm64_use(chooser, size));
    lower.detail = UXTX;
    Register bottom = arm64_produce(chooser, IR_I64, NO_REGISTER, lower);
    arm64_produce(chooser, IR_I64, SP,
                  with_number(operation(FORM_AND_IMM, WORD, bottom, ZR), -STACK_ALIGNMENT));
    return arm64_address_of(chooser, at_object(OUTGOING_END, 0), NO_REGISTER);
}

/* ---- Calls ---- */

/* The callee may change its copy. Gives the address. */
static Register copy_for_callee(Chooser *chooser, IrValue value, uint64_t size) {
    Place source = arm64_place_at(chooser, value, 0, 0);
    Place copy = at_object(arm64_add_object(chooser->arm64, size, QUADWORD), 0);
    arm64_fill(chooser, copy, &source, size);
    return arm64_address_of(chooser, copy, NO_REGISTER);
}

static void send_argument(Chooser *chooser, Cargo *cargo, AbiState *state, IrPassing passing,
                          IrValue value) {
    Placement placement = arm64_place_argument(state, passing);
    Place target = at_register(SP, (int64_t)placement.stack_offset);
    if (placement.is_indirect) {
        Register address = copy_for_callee(chooser, value, passing.aggregate->size);
        if (placement.first)
            stow(cargo, placement.first, address, IR_NONE);
        else
            arm64_store(chooser, target, WORD, address);
    } else if (placement.first) {
        send(chooser, cargo, &placement, value, passing.aggregate);
    } else if (passing.aggregate) {
        Place source = arm64_place_at(chooser, value, 0, 0);
        arm64_fill(chooser, target, &source, placement.size);
    } else {
        arm64_store(chooser, target, placement.size, arm64_use_or_zero(chooser, value));
    }
}

/* `form` is for a callee with a name, and the next one for any other. The target of a tail call
 * must outlast the epilogue.
 */
static void transfer(Chooser *chooser, const IrInst *inst, Cargo *cargo, FormId form) {
    Frame *frame = &chooser->arm64->frame;
    AbiState state = {0};
    for (uint32_t i = IR_FIRST_ARGUMENT; i < inst->count; i++)
        send_argument(chooser, cargo, &state, ir_argument_passing(chooser->function, inst->call, i),
                      inst->call->operands[i]);
    frame->outgoing_size = MAX(frame->outgoing_size, state.stack_size);
    IrValue callee = inst->call->operands[IR_CALLEE];
    const IrInst *leaf = ir_of(chooser, callee);
    bool is_tail = form == FORM_TAIL_CALL;
    MachineInst call = {.form = form, .mode = MODE_CALLEE, .reference = callee};
    if (leaf->op != IR_SYMBOL || !leaf->symbol->is_function || leaf->addend ||
        leaf->symbol->avoids_plt || (chooser->function->options & CODE_NO_PLT))
        call = operation(form + 1, WORD, arm64_use(chooser, callee), ZR);
    RegisterSet reads = unload(chooser, cargo);
    if (is_tail && call.registers[1])
        call.registers[1] = arm64_copy(chooser, SECOND_SCRATCH, call.registers[1]);
    call.flags = is_tail ? 0 : MACHINE_CALL;
    arm64_add(chooser, call);
    arm64_constrain(chooser, (MachineConstraint){reads, is_tail ? 0 : chooser->clobbered,
                                                 ir_returns_twice(chooser->function, inst)});
    frame->has_calls |= !is_tail;
}

bool arm64_select_tail_call(Chooser *chooser, IrValue value) {
    const IrFunction *function = chooser->function;
    const IrInst *inst = ir_of(chooser, value),
                 *next = ir_of(chooser, function->places[value].next);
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
        transfer(chooser, inst, &(Cargo){0}, FORM_TAIL_CALL);
    return is_possible;
}

Register arm64_select_call(Chooser *chooser, IrValue value) {
    Arm64 *arm64 = chooser->arm64;
    const IrInst *inst = ir_of(chooser, value);
    IrValue address = inst->call->operands[IR_RESULT_ADDRESS];
    Placement result = arm64_place_result((IrPassing){inst->type, inst->call->result});
    const IrValue *variables = part_variables(chooser, address);
    Cargo cargo;
    cargo.registers = 0;
    Place object = {0};
    if (result.is_indirect)
        stow_value(chooser, &cargo, X8, address);
    else if (address && !variables)
        object = arm64_place_at(chooser, address, 0, 0);
    transfer(chooser, inst, &cargo, FORM_BL);
    if (inst->call->flags & IR_CALL_CATCHES) {
        VECTOR_LAST(arm64->machine.insts).form = FORM_CATCHING_CALL;
        arm64->frame.exception_object =
            arm64_place_at(chooser, arm64->frame.exception_word, 0, 0).reference;
        arm64->layout.has_inner_labels = true;
    }
    if (address && !result.is_indirect)
        receive_parts(chooser, &result, variables, object);
    return address || !result.count ? NO_REGISTER : receive_scalar(chooser, value, result.first);
}

void arm64_select_return(Chooser *chooser, IrValue value) {
    IrPassing passing = chooser->function->result;
    Placement result = arm64_place_result(passing);
    Cargo cargo;
    cargo.registers = 0;
    if (value && result.is_indirect) {
        Place source = arm64_place_at(chooser, value, 0, 0);
        arm64_fill(chooser, at_register(chooser->result_address, 0), &source,
                   passing.aggregate->size);
    } else if (value) {
        send(chooser, &cargo, &result, value, passing.aggregate);
    }
    RegisterSet reads = unload(chooser, &cargo);
    arm64_add(chooser, (MachineInst){.form = FORM_RET});
    arm64_constrain(chooser, (MachineConstraint){.reads = reads});
}
