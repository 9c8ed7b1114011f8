/* Loop-invariant code motion: what is the same on every iteration is computed once, in the
 * preheader. Inner loops go first, so a value can climb out of several.
 *
 * Whatever can fault, trap, raise a floating-point exception or fail to return moves only if the
 * first iteration is sure to run it, before anything that can be seen. A load also needs nothing in
 * the loop to write its bytes. Keeps the flow.
 */
#include "opt/loop/loop.h"

enum { MOST_WRITERS = 100 };

typedef struct Hoister {
    Pass *pass;
    Aliasing aliasing;
    const IrLoop *loop;
    VECTOR(IrValue) writers;
    const IrBlock *surely_run; /* the last block that runs before any exit or repeat */
    bool has_call;
} Hoister;

static void survey_loop(Hoister *hoister) {
    const IrFunction *function = hoister->pass->function;
    const IrLoop *loop = hoister->loop;
    hoister->writers.count = 0;
    hoister->surely_run = loop_last_sure_block(hoister->pass, loop);
    hoister->has_call = false;
    LOOP_EACH_BLOCK (block, function, loop) {
        IR_EACH_INST (value, function, block) {
            if (is_writer(&function->insts[value]))
                VECTOR_PUSH(hoister->pass->arena, hoister->writers, value);
            hoister->has_call |=
                function->insts[value].op == IR_CALL && !is_const_call(&function->insts[value]);
        }
    }
}

/* An object of unknown size may have none: the linker's marks are declared like any other. */
static bool cannot_fault(const IrFunction *function, const IrInst *load) {
    const IrInst *base = &function->insts[load->a];
    uint64_t size = alias_object_size(base);
    int64_t start = size ? (int64_t)base->addend + load->offset : -1;
    return start >= 0 && (uint64_t)start + ir_type_size(load->detail) <= size;
}

/* The C library's functions behind `errno` and <ctype.h>, which only give an address. */
static bool always_returns(const IrFunction *function, const IrInst *call) {
    static const char *const names[] = {"__errno_location", "__ctype_b_loc", "__ctype_tolower_loc",
                                        "__ctype_toupper_loc"};
    const IrSymbol *callee = is_const_call(call) ? direct_callee(function, call) : NULL;
    if (!callee || callee->linkage != IR_EXTERNAL || callee->is_defined)
        return false;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(callee->name, names[i]) == 0)
            return true;
    return false;
}

/* Whether the program may end here, or look at what has happened so far. */
static bool may_stop_at(const IrFunction *function, const IrInst *inst) {
    const IrSymbol *callee = is_const_call(inst) ? direct_callee(function, inst) : NULL;
    return (inst->flags & IR_VOLATILE) ||
           (runs_other_code(inst) && !(callee && callee->is_library));
}

static bool is_unchanged(const Hoister *hoister, const IrInst *load) {
    MemoryLocation location = alias_location(&hoister->aliasing, load);
    if (hoister->writers.count > MOST_WRITERS)
        return location.is_constant;
    VECTOR_EACH (writer, hoister->writers)
        if (alias_may_write(&hoister->aliasing, *writer, &location))
            return false;
    return true;
}

static bool can_hoist(const Hoister *hoister, IrValue value, bool is_surely_run) {
    IrFunction *function = hoister->pass->function;
    IrInst *inst = &function->insts[value];
    bool is_load = inst->op == IR_LOAD && !ir_has_effect(inst);
    if (!is_load && !is_pure(inst) && !is_const_call(inst))
        return false;
    IR_EACH_OPERAND (operand, inst)
        if (!loop_is_invariant(function, hoister->loop, *operand))
            return false;
    if (is_load)
        return (is_surely_run || cannot_fault(function, inst)) && is_unchanged(hoister, inst);
    if (inst->op == IR_CALL)
        return is_surely_run || always_returns(function, inst);
    if (may_trap(function, inst) || may_raise(function, inst))
        return is_surely_run;
    /* Across calls, a register is costlier than an addition. */
    return !hoister->has_call || inst->op != IR_ADD || !ir_is_constant(function, inst->b);
}

/* The layout has every block that can run before another on the first iteration ahead of it. */
static bool hoist_from_loop(Hoister *hoister) {
    IrFunction *function = hoister->pass->function;
    const IrLoop *loop = hoister->loop;
    IrBlock *preheader = loop_preheader(loop);
    bool changed = false;
    bool may_have_stopped = false;
    survey_loop(hoister);
    LOOP_EACH_BLOCK (block, function, loop) {
        bool is_frequent = block->loop == loop && block->frequency >= preheader->frequency;
        bool is_on_every_path =
            ir_dominates(&hoister->pass->flow.dominators, block, hoister->surely_run);
        if (!is_frequent && may_have_stopped)
            continue;
        IR_EACH_INST (value, function, block) {
            IrInst *inst = &function->insts[value];
            bool is_surely_run = is_on_every_path && !may_have_stopped;
            if (!is_frequent || !can_hoist(hoister, value, is_surely_run)) {
                may_have_stopped |= may_stop_at(function, inst);
                continue;
            }
            if (!is_surely_run)
                inst->flags &= ~IR_NO_WRAP;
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
    Hoister hoister = {.pass = pass, .aliasing = alias_analyze(pass)};
    bool changed = false;
    VECTOR_EACH (loop, pass->flow.loops) {
        hoister.loop = *loop;
        changed |= hoist_from_loop(&hoister);
    }
    return changed;
}
