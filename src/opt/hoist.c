/* Loop-invariant code motion: what is the same on every trip is computed once, in the preheader.
 * Inner loops go first, so a value can climb out of several.
 *
 * A load moves only if nothing in the loop may write its bytes, and either it cannot fault or the
 * loop is sure to make it anyway. Keeps the flow.
 */
#include "opt/pass.h"

enum { MOST_WRITERS = 100 };

typedef struct Hoister {
    Pass *pass;
    Aliasing aliasing;
    const IrLoop *loop;
    VECTOR(IrValue) writers;
    const IrBlock *surely_run; /* the last block that runs before any exit, repeat or call */
    bool has_call;
} Hoister;

static void survey_loop(Hoister *hoister) {
    const IrFunction *function = hoister->pass->function;
    const IrDominators *tree = &hoister->pass->flow.dominators;
    const IrLoop *loop = hoister->loop;
    hoister->writers.count = 0;
    hoister->surely_run = NULL;
    hoister->has_call = false;
    for (uint32_t index = loop->first; index < loop->end; index++) {
        const IrBlock *block = function->layout.items[index];
        IR_EACH_INST (value, function, block) {
            if (is_writer(&function->insts[value]))
                VECTOR_PUSH(hoister->pass->arena, hoister->writers, value);
            hoister->has_call |=
                function->insts[value].op == IR_CALL && !is_const_call(&function->insts[value]);
        }
        VECTOR_EACH (edge, block->successors) {
            if (edge->block->index > index && ir_loop_contains(loop, edge->block))
                continue;
            if (!hoister->surely_run)
                hoister->surely_run = block;
            while (!ir_dominates(tree, hoister->surely_run, block))
                hoister->surely_run = tree->parent[hoister->surely_run->id];
        }
    }
}

static bool cannot_fault(const IrFunction *function, const IrInst *load) {
    const IrInst *base = &function->insts[load->a];
    if (base->op != IR_SLOT && (base->op != IR_SYMBOL || base->symbol->linkage == IR_WEAK))
        return false;
    int64_t start = (int64_t)base->addend + load->offset;
    uint64_t size = base->op == IR_SLOT  ? base->slot->size
                    : base->symbol->data ? base->symbol->data->size
                                         : 0;
    return start == 0 || (start > 0 && (uint64_t)start + ir_type_size(load->detail) <= size);
}

static bool is_unchanged(const Hoister *hoister, const IrInst *load) {
    Extent extent = extent_of(&hoister->aliasing, load);
    if (hoister->writers.count > MOST_WRITERS)
        return extent.is_constant;
    VECTOR_EACH (writer, hoister->writers)
        if (may_write(&hoister->aliasing, *writer, &extent))
            return false;
    return true;
}

static bool can_hoist(const Hoister *hoister, IrValue value, bool is_surely_run) {
    IrFunction *function = hoister->pass->function;
    IrInst *inst = &function->insts[value];
    bool is_load = inst->op == IR_LOAD && !ir_has_effect(inst);
    if (!is_load && !ir_has_trait(inst, IR_PURE) && !is_const_call(inst))
        return false;
    IR_EACH_OPERAND (operand, inst)
        if (!is_invariant(function, hoister->loop, *operand))
            return false;
    if (is_load)
        return (is_surely_run || cannot_fault(function, inst)) && is_unchanged(hoister, inst);
    /* A function of no arguments has none that could be out of its domain. */
    if (inst->op == IR_CALL)
        return is_surely_run || inst->count == IR_FIRST_ARGUMENT;
    /* Floating point may raise an exception, which the program can ask about. */
    if (may_trap(function, inst) || inst->op == IR_FDIV || inst->op == IR_SQRT)
        return is_surely_run;
    /* Across calls, a register is dearer than an addition. */
    return !hoister->has_call || inst->op != IR_ADD || !ir_is_constant(function, inst->b);
}

static bool hoist_from_loop(Hoister *hoister) {
    IrFunction *function = hoister->pass->function;
    const IrLoop *loop = hoister->loop;
    IrBlock *preheader = preheader_of(loop);
    bool changed = false;
    survey_loop(hoister);
    for (uint32_t index = loop->first; index < loop->end; index++) {
        const IrBlock *block = function->layout.items[index];
        if (block->loop != loop || block->frequency < preheader->frequency)
            continue;
        bool is_surely_run = !hoister->has_call && ir_dominates(&hoister->pass->flow.dominators,
                                                                block, hoister->surely_run);
        IR_EACH_INST (value, function, block) {
            if (!can_hoist(hoister, value, is_surely_run))
                continue;
            if (!is_surely_run)
                function->insts[value].flags &= ~IR_NO_WRAP;
            ir_unlink(function, value);
            ir_insert(function, preheader, preheader->last, value);
            changed = true;
        }
    }
    return changed;
}

bool hoist_invariants(Pass *pass) {
    if (!pass->flow.loops.count)
        return false;
    Hoister hoister = {.pass = pass, .aliasing = analyze_aliasing(pass)};
    bool changed = false;
    VECTOR_EACH (loop, pass->flow.loops) {
        hoister.loop = *loop;
        changed |= hoist_from_loop(&hoister);
    }
    return changed;
}
