/* A loop that stores to one address on every trip, and never looks there, stores once on leaving.
 * With the loads gone already (loads.c), that keeps a total in a register while the loop adds to
 * it.
 */
#include "opt/pass.h"

enum { MOST_ACCESSES = 32, MOST_EXITS = 2 };

typedef struct Survey {
    VECTOR(IrValue) accesses;
    VECTOR(IrEdge) exits; /* each as its block and the number of the successor */
    bool has_fixed_store;
} Survey;

/* Fails if the loop touches memory by other means than plain loads and stores. */
static bool survey_loop(Pass *pass, const IrLoop *loop, Survey *survey) {
    const IrFunction *function = pass->function;
    for (uint32_t index = loop->first; index < loop->end; index++) {
        IrBlock *block = function->layout.items[index];
        IR_EACH_INST (value, function, block) {
            const IrInst *inst = &function->insts[value];
            if (inst->op != IR_LOAD && inst->op != IR_STORE) {
                if (ir_has_trait(inst, IR_READS | IR_WRITES) || inst->op == IR_JUMP_INDIRECT)
                    return false;
                continue;
            }
            if (inst->flags & IR_VOLATILE)
                return false;
            VECTOR_PUSH(pass->arena, survey->accesses, value);
            survey->has_fixed_store |=
                inst->op == IR_STORE && is_invariant(function, loop, inst->a);
        }
        for (uint32_t i = 0; i < block->successors.count; i++)
            if (!ir_loop_contains(loop, ir_successor(block, i)))
                VECTOR_PUSH(pass->arena, survey->exits, (IrEdge){block, i});
    }
    return survey->has_fixed_store && survey->accesses.count <= MOST_ACCESSES &&
           survey->exits.count > 0 && survey->exits.count <= MOST_EXITS;
}

static bool can_sink(const Aliasing *aliasing, const IrLoop *loop, const Survey *survey,
                     IrValue value) {
    const IrFunction *function = aliasing->pass->function;
    const IrInst *store = &function->insts[value];
    if (store->op != IR_STORE || !is_invariant(function, loop, store->a))
        return false;
    VECTOR_EACH (exit, survey->exits)
        if (!ir_dominates(&aliasing->pass->flow.dominators, ir_block_of(function, value),
                          exit->block))
            return false;
    Extent stored = extent_of(aliasing, store);
    VECTOR_EACH (other, survey->accesses) {
        Extent touched = extent_of(aliasing, &function->insts[*other]);
        if (*other != value && may_overlap(&stored, &touched))
            return false;
    }
    return true;
}

static bool sink_from_loop(const Aliasing *aliasing, const IrLoop *loop, const Survey *survey) {
    IrFunction *function = aliasing->pass->function;
    VECTOR(IrValue) sunk = {0};
    VECTOR_EACH (value, survey->accesses)
        if (can_sink(aliasing, loop, survey, *value))
            VECTOR_PUSH(aliasing->pass->arena, sunk, *value);
    if (!sunk.count)
        return false;
    VECTOR_EACH (exit, survey->exits) {
        IrBlock *outside = ir_split_edge(function, exit->block, exit->index);
        ir_place_block(function, outside);
        IrBuilder builder = builder_before(function, outside->last);
        VECTOR_EACH (value, sunk)
            ir_emit(&builder, function->insts[*value]);
    }
    VECTOR_EACH (value, sunk)
        delete_value(function, *value);
    return true;
}

bool sink_stores(Pass *pass) {
    Aliasing aliasing = {0};
    bool changed = false;
    VECTOR_EACH (loop, pass->flow.loops) {
        Survey survey = {0};
        if (!(*loop)->is_innermost || !survey_loop(pass, *loop, &survey))
            continue;
        if (!aliasing.pass)
            aliasing = analyze_aliasing(pass);
        changed |= sink_from_loop(&aliasing, *loop, &survey);
    }
    if (changed)
        forget_flow(pass);
    return changed;
}
