/* Predictive commoning, in its simplest case: an iteration loads what an earlier one has just
 * stored, and must wait for it to pass through memory. A phi carries the value instead.
 *
 *     for (i = 1; i < n; i++)               for (t = a[0], i = 1; i < n; i++)
 *         a[i] = a[i - 1] + x;                  a[i] = t = t + x;
 *
 * Leaves dead code, and keeps the flow.
 */
#include "opt/loop/loop.h"

enum { MOST_LOADS = 16, MOST_CARRIED = 3 };

/* The block has one store, and nothing else that writes or that could end the program. */
static IrValue only_store(const IrFunction *function, const IrBlock *block) {
    IrValue store = IR_NONE;
    IR_EACH_INST (value, function, block) {
        const IrInst *inst = &function->insts[value];
        if (value == block->last || !ir_has_effect(inst))
            continue;
        if (store || inst->op != IR_STORE || (inst->flags & IR_VOLATILE))
            return IR_NONE;
        store = value;
    }
    return store;
}

/* The load that reads what `store` covers, `distance` bytes further back. */
static IrValue load_behind(Induction *induction, IrInst store, const Linear *stored,
                           uint64_t distance) {
    IrFunction *function = induction->function;
    int tried = 0;
    IR_EACH_INST (value, function, induction->loop->header) {
        IrInst load = function->insts[value];
        Linear line;
        if (load.op == IR_LOAD && load.detail == store.detail && tried++ < MOST_LOADS &&
            find_linear(induction, load.a, &line) && line.counter == stored->counter &&
            line.base == stored->base && line.stride == stored->stride &&
            line.offset + load.offset + distance == stored->offset + store.offset)
            return value;
    }
    return IR_NONE;
}

/* The first iteration's load moves to the preheader. Gives the phi that replaces it. */
static IrValue carry_round(Induction *induction, IrValue load, IrValue address, IrValue next) {
    IrFunction *function = induction->function;
    IrInst first = function->insts[load];
    first.a = address;
    first.offset = 0;
    IrBuilder builder = builder_before(function, loop_preheader(induction->loop)->last);
    IrValue initial = ir_emit(&builder, first);
    IrValue phi = ir_phi_new(function, induction->loop->header, first.type);
    function->insts[phi].inputs[induction->entry] = initial;
    function->insts[phi].inputs[!induction->entry] = next;
    function->insts[load] = (IrInst){.op = IR_COPY, .type = first.type, .a = phi};
    return phi;
}

static bool carry_in_loop(Pass *pass, const IrLoop *loop) {
    IrFunction *function = pass->function;
    Induction induction;
    Linear line;
    IrValue value = loop->end - loop->first == 1 ? only_store(function, loop->header) : IR_NONE;
    IrInst store = function->insts[value];
    if (!value || store.detail != ir_type(function, store.b) || ir_type_size(store.detail) > 8 ||
        !find_counters(&induction, pass, loop) || !find_linear(&induction, store.a, &line))
        return false;
    IrValue step = linear_step(&induction, &line);
    int64_t pace = ir_is_constant(function, step) ? function->insts[step].bits : 0;
    if (!ir_is_small_offset(pace) || llabs(pace) < ir_type_size(store.detail))
        return false;
    IrValue carried = store.b;
    for (uint64_t trips = 1; trips <= MOST_CARRIED; trips++) {
        IrValue load = load_behind(&induction, store, &line, trips * pace);
        if (!load)
            return trips > 1;
        IrValue offset =
            ir_constant(function, IR_I64, (int64_t)(line.offset + store.offset - trips * pace));
        IrValue address = precompute(&induction, IR_ADD, linear_start(&induction, &line), offset);
        carried = carry_round(&induction, load, address, carried);
    }
    return true;
}

bool reuse_across_iterations(Pass *pass) {
    bool changed = false;
    VECTOR_EACH (loop, pass->flow.loops)
        changed |= carry_in_loop(pass, *loop);
    return changed;
}
