/* Predictive commoning, in its simplest case: an iteration loads what an earlier one has just
 * stored, and must wait for it to pass through memory. A phi carries the value instead.
 *
 *     for (i = 1; i < n; i++)               for (t = a[0], i = 1; i < n; i++)
 *         a[i] = a[i - 1] + x;                  a[i] = t = t + x;
 *
 * Leaves dead code, and keeps the flow.
 */
#include "opt/loop/loop.h"

enum { MOST_LOADS = 16, LONGEST_DISTANCE = 3 };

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

/* The load that reads what `store` covers, so many bytes further back. */
static IrValue load_behind(LoopAnalysis *analysis, IrInst store, const Affine *stored,
                           uint64_t bytes) {
    IrFunction *function = analysis->function;
    int tried = 0;
    IR_EACH_INST (value, function, analysis->loop->header) {
        IrInst load = function->insts[value];
        Affine affine;
        if (load.op == IR_LOAD && load.detail == store.detail && tried++ < MOST_LOADS &&
            loop_find_affine(analysis, load, &affine) && affine.variable == stored->variable &&
            affine.base == stored->base && affine.stride == stored->stride &&
            affine.offset + bytes == stored->offset)
            return value;
    }
    return IR_NONE;
}

/* The first iteration's load moves to the preheader. Gives the phi that replaces it. */
static IrValue replace_by_phi(LoopAnalysis *analysis, IrValue load, IrValue address, IrValue next) {
    IrFunction *function = analysis->function;
    IrInst first = function->insts[load];
    first.a = address;
    first.offset = 0;
    IrBuilder builder = loop_preheader_builder(function, analysis->loop);
    IrValue initial = ir_emit(&builder, first);
    IrValue phi = ir_phi_new(function, analysis->loop->header, first.type);
    function->insts[phi].inputs[analysis->entry_edge] = initial;
    function->insts[phi].inputs[analysis->back_edge] = next;
    function->insts[load] = (IrInst){.op = IR_COPY, .type = first.type, .a = phi};
    return phi;
}

static bool reuse_in_loop(Pass *pass, const IrLoop *loop) {
    IrFunction *function = pass->function;
    LoopAnalysis analysis;
    Affine affine;
    IrValue value = loop_is_one_block(loop) ? only_store(function, loop->header) : IR_NONE;
    IrInst store = function->insts[value];
    if (!value || store.detail != ir_type(function, store.b) || ir_type_size(store.detail) > 8 ||
        !loop_analyze(&analysis, pass, loop) || !loop_find_affine(&analysis, store, &affine))
        return false;
    IrValue step = loop_affine_step(&analysis, &affine);
    int64_t step_size = ir_is_constant(function, step) ? function->insts[step].bits : 0;
    if (!ir_is_small_offset(step_size) || llabs(step_size) < ir_type_size(store.detail))
        return false;
    IrValue carried = store.b;
    for (uint64_t distance = 1; distance <= LONGEST_DISTANCE; distance++) {
        IrValue load = load_behind(&analysis, store, &affine, distance * step_size);
        if (!load)
            return distance > 1;
        IrValue offset =
            ir_constant(function, IR_I64, (int64_t)(affine.offset - distance * step_size));
        IrValue address =
            loop_precompute(&analysis, IR_ADD, loop_affine_start(&analysis, &affine), offset);
        carried = replace_by_phi(&analysis, load, address, carried);
    }
    return true;
}

bool reuse_across_iterations(Pass *pass) {
    bool changed = false;
    VECTOR_EACH (loop, pass->flow.loops)
        changed |= reuse_in_loop(pass, *loop);
    return changed;
}
