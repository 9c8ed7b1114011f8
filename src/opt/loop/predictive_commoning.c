/* Predictive commoning, in its simplest case: an iteration loads what an earlier one has just
 * stored, and must wait for it to pass through memory. A phi carries the value instead.
 *
 *     for (i = 1; i < n; i++)               for (t = a[0], i = 1; i < n; i++)
 *         a[i] = a[i - 1] + x;                  a[i] = t = t + x;
 *
 * Leaves dead code, and keeps the flow.
 */
#include "opt/loop/loop.h"

enum { MOST_ACCESSES = 24, LONGEST_DISTANCE = 3 };

typedef struct LoopAccess {
    IrValue value;
    Stream stream; /* with no start, if it is none */
} LoopAccess;

typedef struct Commoner {
    LoopAnalysis analysis;
    Aliasing *aliasing;
    VECTOR(LoopAccess) loads, stores;
} Commoner;

/* The block has stores, and nothing else that writes or that could end the program. */
static bool only_stores(const IrFunction *function, const IrBlock *block) {
    uint32_t store_count = 0;
    uint32_t load_count = 0;
    IR_EACH_INST (value, function, block) {
        const IrInst *inst = &function->insts[value];
        if (value != block->last && ir_has_effect(inst) &&
            (inst->op != IR_STORE || (inst->flags & IR_VOLATILE)))
            return false;
        store_count += inst->op == IR_STORE;
        load_count += inst->op == IR_LOAD;
    }
    return store_count && load_count && store_count + load_count <= MOST_ACCESSES;
}

static void list_accesses(Commoner *commoner) {
    IrFunction *function = commoner->analysis.function;
    Arena *arena = commoner->analysis.pass->arena;
    IR_EACH_INST (value, function, commoner->analysis.loop->header) {
        IrInst inst = function->insts[value];
        LoopAccess access = {.value = value};
        if (inst.op != IR_LOAD && inst.op != IR_STORE)
            continue;
        if (!loop_find_stream(&commoner->analysis, inst, &access.stream))
            access.stream.start = IR_NONE;
        if (inst.op == IR_LOAD)
            VECTOR_PUSH(arena, commoner->loads, access);
        else
            VECTOR_PUSH(arena, commoner->stores, access);
    }
}

/* The load that reads what `store` wrote so many iterations before. */
static const LoopAccess *load_behind(const Commoner *commoner, const LoopAccess *store,
                                     int64_t distance) {
    const IrInst *insts = commoner->analysis.function->insts;
    VECTOR_EACH (load, commoner->loads)
        if (insts[load->value].op == IR_LOAD &&
            insts[load->value].detail == insts[store->value].detail &&
            load->stream.start == store->stream.start && load->stream.step == store->stream.step &&
            load->stream.offset + distance * store->stream.step == store->stream.offset)
            return load;
    return NULL;
}

/* Whether another store may change an element while a phi carries it. */
static bool is_disturbed(Commoner *commoner, const LoopAccess *store) {
    Pass *pass = commoner->analysis.pass;
    VECTOR_EACH (other, commoner->stores) {
        if (other == store)
            continue;
        if (other->stream.start == store->stream.start &&
            other->stream.step == store->stream.step) {
            for (int64_t later = 0; later <= LONGEST_DISTANCE; later++)
                if (streams_meet(&other->stream, later, &store->stream))
                    return true;
            continue;
        }
        if (!commoner->aliasing->pass)
            *commoner->aliasing = alias_analyze(pass);
        MemoryLocation a = alias_location(commoner->aliasing, &pass->function->insts[store->value]);
        MemoryLocation b = alias_location(commoner->aliasing, &pass->function->insts[other->value]);
        if (alias_may_share_object(&a, &b))
            return true;
    }
    return false;
}

/* The first iteration's load moves to the preheader. Gives the phi that replaces it. */
static IrValue replace_by_phi(LoopAnalysis *analysis, const LoopAccess *load, IrValue next) {
    IrFunction *function = analysis->function;
    IrInst first = function->insts[load->value];
    first.a = load->stream.start;
    first.offset = (int32_t)load->stream.offset;
    IrBuilder builder = loop_preheader_builder(function, analysis->loop);
    IrValue initial = ir_emit(&builder, first);
    IrValue phi = ir_phi_new(function, analysis->loop->header, first.type);
    function->insts[phi].inputs[analysis->entry_edge] = initial;
    function->insts[phi].inputs[analysis->back_edge] = next;
    function->insts[load->value] = (IrInst){.op = IR_COPY, .type = first.type, .a = phi};
    return phi;
}

static bool reuse_stored(Commoner *commoner, const LoopAccess *store) {
    IrFunction *function = commoner->analysis.function;
    IrValue carried = function->insts[store->value].b;
    IrType type = function->insts[store->value].detail;
    if (!store->stream.start || type != ir_type(function, carried) || type == IR_F80 ||
        llabs(store->stream.step) < store->stream.size || !load_behind(commoner, store, 1) ||
        is_disturbed(commoner, store))
        return false;
    const LoopAccess *load;
    for (int64_t distance = 1;
         distance <= LONGEST_DISTANCE && (load = load_behind(commoner, store, distance));
         distance++)
        carried = replace_by_phi(&commoner->analysis, load, carried);
    return true;
}

bool reuse_across_iterations(Pass *pass) {
    Aliasing aliasing = {0};
    bool changed = false;
    VECTOR_EACH (loop, pass->flow.loops) {
        Commoner commoner = {.aliasing = &aliasing};
        if (!loop_is_one_block(*loop) || !only_stores(pass->function, (*loop)->header) ||
            !loop_analyze(&commoner.analysis, pass, *loop))
            continue;
        list_accesses(&commoner);
        VECTOR_EACH (store, commoner.stores)
            changed |= reuse_stored(&commoner, store);
    }
    return changed;
}
