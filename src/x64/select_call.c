/* Calls, parameters and returns: moves values to and from the places that abi.c gives them.
 *
 * Physical registers are loaded last before a call and emptied first after it, so that they are
 * busy for as short a time as can be.
 */
#include "x64/select.h"
#include "x64/vector/vector.h"

/* The registers that a call or a return is about to need, each from a value or from a register. */
typedef struct Outgoing {
    uint32_t count;
    bool has_wide_vector;
    struct {
        Register physical, source;
        IrValue leaf;
    } items[INTEGER_ARGUMENT_COUNT + FLOAT_ARGUMENT_COUNT +
            2]; /* the callee and the static chain */
} Outgoing;

static AbiPlacement place_argument(AbiState *state, IrPassing argument) {
    return UNLIKELY(state->is_microsoft) ? microsoft_place_argument(state, argument)
                                         : abi_place_argument(state, argument);
}

static IrType part_type(AbiPart part) {
    if (part.reg < XMM0)
        return IR_I64;
    return part.size < 8 ? IR_F32 : part.size == 8 ? IR_F64 : ir_vector_of_size(part.size);
}

/* _Float16 members can leave 2 or 6 bytes for an SSE register, which no load or store moves. */
static bool is_odd_float(AbiPart part) {
    return part.reg >= XMM0 && part.size % 4;
}

/* Reads exactly the part's bytes, since those after an object may not be readable. */
static Register load_part(Selector *selector, RmOperand object, AbiPart part) {
    static const uint8_t types[] = {[1] = IR_U8, [2] = IR_U16, [4] = IR_U32, [8] = IR_I64};
    RmOperand rm = displaced(object, part.offset);
    if (is_odd_float(part)) {
        Register bits = load_part(selector, object, (AbiPart){RAX, part.offset, part.size});
        Register number = new_register(selector, IR_F64);
        add_inst(selector, FORM_MOVQ_IN, 8, number, in_register(bits));
        return number;
    }
    if (part.reg >= XMM0)
        return load_from(selector, part_type(part), part_type(part), rm, NO_REGISTER);
    uint32_t piece = 1U << (31 - __builtin_clz(part.size));
    Register low = load_from(selector, IR_I64, types[piece], rm, NO_REGISTER);
    if (piece < part.size) {
        Register high = load_from(selector, IR_I64, types[piece], displaced(rm, part.size - piece),
                                  NO_REGISTER);
        add_with_immediate(selector, FORM_SHL, 8, in_register(high),
                           8 * (int64_t)(part.size - piece));
        add_inst(selector, FORM_OR, 8, low, in_register(high));
    }
    return low;
}

/* May change `source`. */
static void store_part(Selector *selector, RmOperand object, AbiPart part, Register source) {
    if (is_odd_float(part)) {
        Register bits = new_register(selector, IR_I64);
        add_inst(selector, FORM_MOVQ_OUT, 8, source, in_register(bits));
        store_part(selector, object, (AbiPart){RAX, part.offset, part.size}, bits);
        return;
    }
    RmOperand rm = displaced(object, part.offset);
    uint32_t piece = 1U << (31 - __builtin_clz(part.size));
    store_register(selector, rm, piece, source);
    if (piece < part.size && part.reg < XMM0) {
        add_with_immediate(selector, FORM_SHR, 8, in_register(source),
                           8 * (int64_t)(part.size - piece));
        store_register(selector, displaced(rm, part.size - piece), piece, source);
    }
}

static const IrValue *parts_of(const Selector *selector, IrValue address) {
    return backend_part_variables(&selector->x64->promoted, selector->function, address);
}

static void send_register(Outgoing *outgoing, Register physical, Register source, IrValue leaf) {
    outgoing->items[outgoing->count].physical = physical;
    outgoing->items[outgoing->count].source = source;
    outgoing->items[outgoing->count++].leaf = leaf;
}

static void send_scalar(Selector *selector, Outgoing *outgoing, Register physical, IrValue value) {
    if (ir_has_trait(inst_of(selector, value), IR_LEAF))
        send_register(outgoing, physical, NO_REGISTER, value);
    else
        send_register(outgoing, physical, use_value(selector, value), IR_NONE);
}

static void send(Selector *selector, Outgoing *outgoing, const AbiPlacement *placement,
                 IrValue value, bool is_aggregate) {
    outgoing->has_wide_vector |= placement->parts[0].size > IR_SMALLEST_VECTOR;
    const IrValue *scalars = is_aggregate ? parts_of(selector, value) : &value;
    if (scalars) {
        for (uint32_t i = 0; i < placement->part_count; i++)
            send_scalar(selector, outgoing, placement->parts[i].reg, scalars[i]);
        return;
    }
    RmOperand object = memory_at(selector, value, 0);
    for (const AbiPart *part = placement->parts; part < placement->parts + placement->part_count;
         part++)
        send_register(outgoing, part->reg, load_part(selector, object, *part), IR_NONE);
}

/* Constants go last: loading one frees no register. Gives the registers that it filled. */
static RegisterSet fill_registers(Selector *selector, const Outgoing *outgoing) {
    RegisterSet filled = 0;
    for (uint32_t i = outgoing->count; i-- > 0;) {
        IrValue leaf = outgoing->items[i].leaf;
        filled |= REGISTER_BIT(outgoing->items[i].physical);
        if (!leaf)
            add_copy(selector, outgoing->items[i].physical, outgoing->items[i].source);
        else if (inst_of(selector, leaf)->op == IR_VARIABLE)
            move_value(selector, outgoing->items[i].physical, leaf);
    }
    for (uint32_t i = 0; i < outgoing->count; i++) {
        IrValue leaf = outgoing->items[i].leaf;
        if (leaf && inst_of(selector, leaf)->op != IR_VARIABLE)
            move_value(selector, outgoing->items[i].physical, leaf);
    }
    return filled;
}

static void clear_upper_halves(const Selector *selector, const Outgoing *outgoing) {
    if (selector->has_wide_vectors && !outgoing->has_wide_vector)
        VECTOR_LAST(selector->machine->insts).flags |= CLEARS_UPPER_HALVES;
}

static Register receive_scalar(Selector *selector, IrValue value, Register physical) {
    if (!selector->values[value].use_count)
        return NO_REGISTER;
    Register reg = new_register(selector, inst_of(selector, value)->type);
    add_copy(selector, reg, physical);
    return reg;
}

static void receive_part(Selector *selector, IrValue variable, Register physical) {
    Register reg = use_value(selector, variable);
    add_copy(selector, reg, physical);
    if (selector->x64->tracker)
        backend_track_result(selector->x64->tracker, variable, reg);
}

/* ---- Entry ---- */

static void save_argument_registers(Selector *selector) {
    AbiState named = selector->parameters;
    VECTOR_EACH (parameter, selector->function->parameters)
        abi_place_argument(&named, *parameter);
    selector->save_area =
        frame_add_object(selector->x64, (FrameObject){.size = SAVE_AREA_SIZE, .alignment = 16});
    for (int32_t i = (int32_t)named.integer_count; i < INTEGER_ARGUMENT_COUNT; i++)
        store_register(selector, in_frame(selector->save_area, 8 * i), 8, abi_integer_arguments[i]);
    if (has_option(selector->x64, CODE_NO_SSE))
        return;
    for (int32_t i = (int32_t)named.float_count; i < FLOAT_ARGUMENT_COUNT; i++)
        store_register(selector, in_frame(selector->save_area, SAVED_INTEGERS_SIZE + 16 * i), 16,
                       XMM0 + i);
}

void select_entry(Selector *selector) {
    selector->has_wide_vectors = has_wide_vectors(selector->function);
    if (selector->has_wide_vectors)
        selector->x64->frame.can_realign = can_realign_frame(selector->function);
    selector->result = abi_place_result(&selector->parameters, selector->function->result);
    if (selector->result.kind == ABI_MEMORY) {
        selector->result_address = new_register(selector, IR_I64);
        add_copy(selector, selector->result_address, RDI);
    }
    if (UNLIKELY(selector->function->is_microsoft))
        microsoft_enter(selector);
    else if (selector->function->is_variadic)
        save_argument_registers(selector);
    if (selector->x64->frame.guard)
        select_canary_store(selector);
    align_large_slots(selector);
}

static uint32_t incoming_object(Selector *selector, uint64_t stack_offset, const IrSlot *slot) {
    return frame_add_object(
        selector->x64,
        (FrameObject){.slot = slot, .is_incoming = true, .offset = (int64_t)stack_offset});
}

/* An aggregate on the stack is the callee's own, so its slot can simply be where it is. But there
 * an array would be above the canary, and could be overrun unseen.
 */
static void receive_aggregate(Selector *selector, IrValue slot, const AbiPlacement *placement) {
    const IrInst *leaf = inst_of(selector, slot);
    if (placement->kind == ABI_MEMORY) {
        SlotState *state = &selector->slots[leaf->slot->index];
        bool fits = leaf->slot->alignment <= placement->alignment &&
                    leaf->slot->size <= placement->size &&
                    !(leaf->slot->holds_array && selector->x64->frame.guard);
        uint32_t object =
            incoming_object(selector, placement->stack_offset, fits ? leaf->slot : NULL);
        if (fits)
            *state = (SlotState){.object = object};
        else
            VECTOR_PUSH(&selector->x64->arena, selector->late_copies,
                        (LateCopy){slot, object, placement->size});
    }
    const IrValue *variables = parts_of(selector, slot);
    for (uint32_t i = 0; i < placement->part_count; i++) {
        AbiPart part = placement->parts[i];
        if (variables && selector->x64->tracker)
            backend_track_parameter(selector->x64->tracker, variables[i], part.reg, 0);
        if (variables)
            add_copy(selector, use_value(selector, variables[i]), part.reg);
        else
            store_part(selector, memory_at(selector, slot, 0), part, part.reg);
    }
}

static Register receive(Selector *selector, IrValue value, const AbiPlacement *placement) {
    const IrInst *inst = inst_of(selector, value);
    if (inst->op == IR_RECEIVE) {
        receive_aggregate(selector, inst->a, placement);
        return NO_REGISTER;
    }
    bool is_in_register = placement->kind == ABI_REGISTERS;
    Register physical = is_in_register ? placement->parts[0].reg : NO_REGISTER;
    uint32_t object = is_in_register ? 0 : incoming_object(selector, placement->stack_offset, NULL);
    if (selector->x64->tracker)
        backend_track_parameter(selector->x64->tracker, value, physical, object);
    if (is_in_register)
        return receive_scalar(selector, value, physical);
    if (inst->type == IR_F80)
        selector->values[value].home = object;
    else if (selector->values[value].use_count)
        return load_from(selector, inst->type, inst->type, in_frame(object, 0), NO_REGISTER);
    return NO_REGISTER;
}

Register select_parameter(Selector *selector, IrValue value) {
    IrPassing passing = selector->function->parameters.items[selector->parameter_count++];
    AbiPlacement placement = place_argument(&selector->parameters, passing);
    selector->x64->frame.incoming_size = selector->parameters.stack_size;
    Register reg = receive(selector, value, &placement);
    if (selector->parameter_count == selector->function->parameters.count)
        VECTOR_EACH (copy, selector->late_copies)
            copy_bytes(selector, memory_at(selector, copy->slot, 0), in_frame(copy->object, 0),
                       copy->size);
    return reg;
}

static void store_address(Selector *selector, RmOperand target, RmOperand source) {
    Register address = new_register(selector, IR_I64);
    add_inst(selector, FORM_LEA, 8, address, source);
    store_register(selector, target, 8, address);
}

void select_va_start(Selector *selector, IrValue list) {
    const AbiState *named = &selector->parameters;
    RmOperand fields = memory_at(selector, list, 0);
    if (named->is_microsoft) {
        store_address(selector, fields, microsoft_variable_arguments(selector));
        return;
    }
    add_with_immediate(selector, FORM_MOV_IMM, 4, displaced(fields, VA_INTEGER_OFFSET),
                       8 * (int64_t)named->integer_count);
    add_with_immediate(selector, FORM_MOV_IMM, 4, displaced(fields, VA_FLOAT_OFFSET),
                       SAVED_INTEGERS_SIZE + 16 * (int64_t)named->float_count);
    store_address(selector, displaced(fields, VA_OVERFLOW_AREA),
                  select_stack_argument(selector, named->stack_size));
    store_address(selector, displaced(fields, VA_SAVE_AREA), in_frame(selector->save_area, 0));
}

/* ---- Calls ---- */

/* rsp must stay as aligned as the most demanding argument of any call. */
static int64_t call_alignment(const Selector *selector) {
    const IrFunction *function = selector->function;
    uint32_t alignment = STACK_ALIGNMENT;
    for (const IrInst *inst = function->insts; inst < function->insts + function->value_count;
         inst++)
        for (uint32_t i = IR_FIRST_ARGUMENT; inst->op == IR_CALL && i < inst->count; i++) {
            IrPassing passing = ir_argument_passing(function, inst->call, i);
            alignment = MAX(alignment, passing.aggregate ? passing.aggregate->alignment
                                                         : ir_type_size(passing.type));
        }
    return alignment;
}

Register select_alloca(Selector *selector, IrValue size) {
    selector->x64->frame.has_pointer = selector->x64->frame.is_dynamic = true;
    selector->x64->frame.has_alloca = true;
    if (!selector->alloca_alignment)
        selector->alloca_alignment = call_alignment(selector);
    if (has_option(selector->x64, CODE_PROBE_STACK)) {
        move_value(selector, R11, size);
        add_bare(selector, FORM_PROBE);
        constrain(selector, REGISTER_BIT(R11), REGISTER_BIT(R11));
        selector->x64->layout.has_inner_labels = true;
    } else {
        add_inst(selector, FORM_SUB, 8, RSP, in_register(use_value(selector, size)));
    }
    add_with_immediate(selector, FORM_AND_IMM, 8, in_register(RSP), -selector->alloca_alignment);
    Register address = new_register(selector, IR_I64);
    add_inst(selector, FORM_LEA, 8, address, in_frame(OUTGOING_END, 0));
    return address;
}

static void send_arguments(Selector *selector, const IrInst *inst, AbiState *state,
                           Outgoing *outgoing) {
    Frame *frame = &selector->x64->frame;
    for (uint32_t i = IR_FIRST_ARGUMENT; i < inst->count; i++) {
        IrValue value = inst->call->operands[i];
        IrPassing passing = ir_argument_passing(selector->function, inst->call, i);
        AbiPlacement placement = place_argument(state, passing);
        RmOperand target = at_address(RSP, (int32_t)placement.stack_offset);
        if (placement.kind == ABI_REGISTERS)
            send(selector, outgoing, &placement, value, passing.aggregate);
        else if (passing.aggregate)
            copy_bytes(selector, target, memory_at(selector, value, 0), placement.size);
        else
            store_value(selector, target, passing.type, value);
    }
    frame->outgoing_size = MAX(frame->outgoing_size, state->stack_size);
    frame->outgoing_alignment = MAX(frame->outgoing_alignment, state->stack_alignment);
    if (state->stack_alignment > STACK_ALIGNMENT)
        frame->has_pointer = frame->is_dynamic = true;
}

/* A tail call's target must outlast the epilogue, so it goes in a register that is not restored. */
static void transfer(Selector *selector, const IrInst *inst, const AbiState *state,
                     Outgoing *outgoing, bool is_tail) {
    IrValue callee = inst->call->operands[IR_CALLEE];
    const IrInst *leaf = inst_of(selector, callee);
    bool is_direct = leaf->op == IR_SYMBOL && leaf->symbol->is_function && !leaf->addend;
    if (!is_direct && is_tail)
        send_scalar(selector, outgoing, R11, callee);
    RmOperand target = is_direct ? callee_operand(selector, callee)
                       : is_tail ? in_register(R11)
                                 : operand_for(selector, callee, 8);
    RegisterSet reads = fill_registers(selector, outgoing);
    if ((inst->call->flags & IR_CALL_VARIADIC) && state->is_microsoft) {
        reads = microsoft_repeat_floats(selector, reads);
    } else if (inst->call->flags & IR_CALL_VARIADIC) {
        load_integer(selector, RAX, IR_I32, state->float_count);
        reads |= REGISTER_BIT(RAX);
    }
    FormId form = (is_tail ? FORM_TAIL_CALL : FORM_CALL) + (target.mode != MODE_CALLEE);
    add_inst(selector, form, 8, NO_REGISTER, target)->flags = is_tail ? 0 : MACHINE_CALL;
    RegisterSet spoiled = spoiled_by_call(selector->function, inst);
    selector->x64->spoiled_by_tail_calls |= is_tail ? spoiled : 0;
    constrain(selector, reads, is_tail ? 0 : spoiled);
    VECTOR_LAST(selector->machine->constraints).returns_twice =
        ir_returns_twice(selector->function, inst);
    clear_upper_halves(selector, outgoing);
    selector->x64->frame.has_calls |= !is_tail;
}

bool select_tail_call(Selector *selector, IrValue value) {
    const IrInst *inst = inst_of(selector, value);
    const IrInst *next = inst_of(selector, selector->function->places[value].next);
    IrPassing result = selector->function->result;
    if (next->op != IR_RETURN || inst->call->result || result.aggregate ||
        (next->a ? next->a != value : inst->type == IR_F80 || result.type == IR_F80) ||
        (inst->call->flags & (IR_CALL_MICROSOFT | IR_CALL_UNTRACKED | IR_CALL_RETURNS_BY_JUMP)) ||
        has_option(selector->x64, CODE_NO_SIBLING_CALLS))
        return false;
    AbiState state = {0};
    for (uint32_t i = IR_FIRST_ARGUMENT; i < inst->count; i++)
        if (abi_place_argument(&state, ir_argument_passing(selector->function, inst->call, i))
                .kind != ABI_REGISTERS)
            return false;
    state = (AbiState){0};
    Outgoing outgoing = {.count = 0};
    send_arguments(selector, inst, &state, &outgoing);
    transfer(selector, inst, &state, &outgoing, true);
    return true;
}

/* Gives the latest instruction, a call, a landing pad. */
static void catch_exceptions(Selector *selector, const AbiPlacement *result) {
    X64 *x64 = selector->x64;
    MachineInst *call = &VECTOR_LAST(x64->machine.insts);
    call->form = FORM_CATCHING_CALL;
    call->immediate = result->kind == ABI_X87 ? (int32_t)result->part_count : 0;
    x64->frame.exception_object = memory_at(selector, x64->frame.exception_word, 0).reference;
    x64->layout.has_inner_labels = true;
}

Register select_call(Selector *selector, IrValue value) {
    const IrInst *inst = inst_of(selector, value);
    IrValue result_address = inst->call->operands[IR_RESULT_ADDRESS];
    AbiState state = inst->call->flags & IR_CALL_MICROSOFT ? microsoft_start() : (AbiState){0};
    Outgoing outgoing;
    outgoing.count = outgoing.has_wide_vector = 0;
    AbiPlacement result = abi_place_result(&state, (IrPassing){inst->type, inst->call->result});
    const IrValue *variables = parts_of(selector, result_address);
    RmOperand object = {0};
    if (result.kind == ABI_MEMORY)
        send_scalar(selector, &outgoing, RDI, result_address);
    else if (result_address && !variables)
        object = memory_at(selector, result_address, 0);
    send_arguments(selector, inst, &state, &outgoing);
    transfer(selector, inst, &state, &outgoing, false);
    if (UNLIKELY(selector->x64->options.tracks_branches))
        select_tracking(selector, inst->call->flags);
    if (inst->call->flags & IR_CALL_CATCHES)
        catch_exceptions(selector, &result);

    if (result.kind == ABI_X87 && !result_address)
        object = long_double_home(selector, value);
    for (uint32_t i = 0; i < result.part_count; i++) {
        if (result.kind == ABI_X87)
            add_inst(selector, FORM_FSTP_80, 0, NO_REGISTER, displaced(object, 16 * (int64_t)i));
        else if (variables)
            receive_part(selector, variables[i], result.parts[i].reg);
        else if (result_address)
            store_part(selector, object, result.parts[i], result.parts[i].reg);
        else
            return receive_scalar(selector, value, result.parts[i].reg);
    }
    return NO_REGISTER;
}

/* A function may end without the value that it promised, but the x87 stack must still hold one. */
void select_return(Selector *selector, IrValue value) {
    const AbiPlacement *result = &selector->result;
    bool is_aggregate = selector->function->result.aggregate;
    Outgoing outgoing;
    outgoing.count = outgoing.has_wide_vector = 0;
    if (result->kind == ABI_MEMORY) {
        if (value)
            copy_bytes(selector, at_address(selector->result_address, 0),
                       memory_at(selector, value, 0), result->size);
        send_register(&outgoing, RAX, selector->result_address, IR_NONE);
    } else if (result->kind == ABI_REGISTERS) {
        if (value)
            send(selector, &outgoing, result, value, is_aggregate);
    } else if (value && !is_aggregate) {
        push_long_double(selector, value);
    } else {
        RmOperand object = value ? memory_at(selector, value, 0) : pool_constant(selector, 16, 0);
        for (uint32_t i = result->part_count; i-- > 0;)
            add_inst(selector, FORM_FLD_80, 0, NO_REGISTER,
                     displaced(object, value ? 16 * (int64_t)i : 0));
    }
    RegisterSet reads = fill_registers(selector, &outgoing);
    add_bare(selector, FORM_RET);
    constrain(selector, reads, 0);
    clear_upper_halves(selector, &outgoing);
}
