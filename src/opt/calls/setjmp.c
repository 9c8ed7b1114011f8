/* Prepares a function that calls setjmp, so that no other pass need know of the second return.
 *
 * longjmp comes back from any later call, by an edge that the flow graph lacks. Values are put back
 * as they were by the register allocator, which is all that C asks (C17 7.13.2.1p3). But programs
 * count on seeing the latest assignment too, as does a goto from a nested function. So a variable
 * that may change after the call is written through to memory, and read back where it returns.
 *
 *     if (setjmp(b)) return n;              r = setjmp(b); n = home; if (r) return n;
 *     n = f(); g(n);                        n = f(); home = n; g(n);
 *
 * Slots that last through the call are made to escape, so they are up to date at every other call.
 * Needs the flow, and keeps it.
 */
#include "opt/calls/calls.h"
#include "opt/scalar/scalar.h"

/* Past this many loads after all the calls together, the variables just live in memory. */
enum { MOST_RELOADS = 1 << 14 };

typedef VECTOR(IrValue) Values;

typedef struct Preparation {
    Pass *pass;
    IrFunction *function;
    Values calls;
    Values variables; /* that may change after a call */
    IrValue *homes;   /* by variable */
    uint32_t old_value_count, old_slot_count;
} Preparation;

static IrValue home_of(const Preparation *work, IrValue value) {
    return value < work->old_value_count ? work->homes[value] : IR_NONE;
}

/* Gives a home to each variable that is set from `value` to the end of its block. */
static void note_assignments(Preparation *work, IrValue value) {
    IrFunction *function = work->function;
    for (; value; value = function->places[value].next) {
        IrInst inst = function->insts[value];
        if (inst.op != IR_SET || work->homes[inst.a])
            continue;
        work->homes[inst.a] = new_home(function, ir_type(function, inst.a));
        VECTOR_PUSH(work->pass->arena, work->variables, inst.a);
    }
}

static void find_changing_variables(Preparation *work) {
    Arena *arena = work->pass->arena;
    bool *is_reached = ARENA_ARRAY(arena, bool, work->function->blocks.count);
    VECTOR(IrValue) pending = {0};
    const IrBlock *previous = NULL;
    VECTOR_EACH (call, work->calls) {
        if (ir_block_of(work->function, *call) != previous)
            VECTOR_PUSH(arena, pending, *call);
        previous = ir_block_of(work->function, *call);
    }
    while (pending.count) {
        IrValue start = VECTOR_POP(pending);
        note_assignments(work, start);
        VECTOR_EACH (edge, ir_block_of(work->function, start)->successors) {
            if (!is_reached[edge->block->id])
                VECTOR_PUSH(arena, pending, edge->block->first);
            is_reached[edge->block->id] = true;
        }
    }
}

static void let_slots_escape(const Preparation *work) {
    IrFunction *function = work->function;
    IrValue start = function->layout.items[0]->first;
    while (function->insts[start].op == IR_PARAMETER || function->insts[start].op == IR_RECEIVE)
        start = function->places[start].next;
    IrValue outlet = new_home(function, IR_I64);
    for (uint32_t i = 0; i < work->old_slot_count; i++) {
        IrSlot *slot = function->slots.items[i];
        if (!slot->dies)
            store_at_home(function, outlet, ir_slot_address(function, slot, 0), start);
    }
}

/* These accesses are not volatile yet, so that the needless ones can be found dead. */
static IrAccess access_to_home(const Preparation *work, IrValue variable) {
    return (IrAccess){.base = work->homes[variable], .type = ir_type(work->function, variable)};
}

static void read_from_homes(const Preparation *work, IrValue user) {
    IrFunction *function = work->function;
    uint32_t count = ir_operand_count(&function->insts[user]);
    for (uint32_t i = function->insts[user].op == IR_SET; i < count; i++) {
        IrValue operand = ir_operands(&function->insts[user])[i];
        if (!home_of(work, operand))
            continue;
        IrValue reader = reader_of(function, user, i);
        IrBuilder builder = builder_before(function, reader);
        IrValue loaded = ir_load(&builder, access_to_home(work, operand));
        ir_operands(&function->insts[user])[i] = loaded;
    }
}

static void write_through(const Preparation *work, bool reads_too) {
    IrFunction *function = work->function;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            if (reads_too)
                read_from_homes(work, value);
            IrInst inst = function->insts[value];
            IrBuilder builder = builder_before(function, value);
            if (inst.op == IR_SET && home_of(work, inst.a))
                ir_store(&builder, access_to_home(work, inst.a), inst.b);
        }
    }
}

static void reload_after(const Preparation *work, IrValue call) {
    IrFunction *function = work->function;
    IrValue next = function->places[call].next;
    while (function->insts[next].op == IR_ASM_OUTPUT)
        next = function->places[next].next;
    IrBuilder builder = builder_before(function, next);
    VECTOR_EACH (variable, work->variables)
        ir_set(&builder, *variable, ir_load(&builder, access_to_home(work, *variable)));
}

static void make_homes_volatile(const Preparation *work) {
    IrFunction *function = work->function;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            IrInst *inst = &function->insts[value];
            if ((inst->op == IR_LOAD || inst->op == IR_STORE) &&
                function->insts[inst->a].op == IR_SLOT &&
                function->insts[inst->a].slot->index >= work->old_slot_count)
                inst->flags |= IR_VOLATILE;
        }
    }
}

bool prepare_for_setjmp(Pass *pass) {
    IrFunction *function = pass->function;
    Preparation work = {.pass = pass,
                        .function = function,
                        .homes = ARENA_ARRAY(pass->arena, IrValue, function->value_count),
                        .old_value_count = function->value_count,
                        .old_slot_count = function->slots.count};
    IR_EACH_BLOCK (block, function)
        IR_EACH_INST (value, function, block)
            if (ir_returns_twice(function, &function->insts[value]))
                VECTOR_PUSH(pass->arena, work.calls, value);
    if (!work.calls.count)
        return false;
    find_changing_variables(&work);
    let_slots_escape(&work);
    bool are_too_many = (uint64_t)work.calls.count * work.variables.count > MOST_RELOADS;
    write_through(&work, are_too_many);
    if (!are_too_many)
        VECTOR_EACH (call, work.calls)
            reload_after(&work, *call);
    construct_ssa(pass);
    remove_dead_code(pass);
    make_homes_volatile(&work);
    return true;
}
