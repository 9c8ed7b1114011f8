/* Strength reduction of addresses: all that does not change is worked out before the loop.
 *
 *     for (j = 0; j < n; j++)               for (p = a + i*n, q = b, j = 0; j < n; j++, q += n)
 *         s += a[i * n + j] * b[j * n];         s += p[j] * *q;
 *
 * A stride that an address can scale by costs nothing, once the index has 64 bits. For any other,
 * the address becomes an induction variable itself. Leaves dead code, and keeps the flow.
 */
#include "opt/loop/loop.h"

/* Each base takes a register all through the loop. Even if it is spilled, one that stays still is
 * cheaper than the arithmetic that it saves.
 */
enum { MOST_BASES = 32, MOST_WITH_POINTERS = 8 };
enum { DEEPEST_INDEX = 3 };

/* Where the accesses that differ only in their offsets now get their address. */
typedef struct Base {
    Affine affine;
    IrValue pointer; /* the new induction variable, if it has one */
} Base;

typedef struct Reducer {
    LoopAnalysis analysis;
    VECTOR(Base) bases;
    InductionVariable *wide; /* by variable: its form in 64 bits, once it has one */
} Reducer;

/* `before` is where the step goes. */
static InductionVariable add_variable(const LoopAnalysis *analysis, IrValue start, IrValue step,
                                      IrValue before) {
    IrFunction *function = analysis->function;
    IrValue phi = ir_phi_new(function, analysis->loop->header, IR_I64);
    IrBuilder builder = builder_before(function, before);
    IrValue next = ir_binary(&builder, IR_ADD, phi, step);
    function->insts[phi].inputs[analysis->entry_edge] = start;
    function->insts[phi].inputs[analysis->back_edge] = next;
    return (InductionVariable){phi, next, start, step};
}

static const InductionVariable *wide_form(Reducer *reducer, const InductionVariable *variable) {
    LoopAnalysis *analysis = &reducer->analysis;
    InductionVariable *wide = &reducer->wide[variable - analysis->variables.items];
    if (ir_type(analysis->function, variable->phi) == IR_I64)
        return variable;
    if (!wide->phi) {
        IrValue start = loop_precompute_wide(analysis, variable->start);
        *wide = add_variable(analysis, start, loop_precompute_wide(analysis, variable->step),
                             variable->next);
    }
    return wide;
}

static bool is_scale(const IrFunction *function, IrValue stride) {
    const IrInst *inst = &function->insts[stride];
    return inst->op == IR_CONSTANT && is_power_of_two(inst->bits) &&
           (uint64_t)inst->bits <= 1 << LARGEST_INDEX_SHIFT;
}

/* A new induction variable costs an addition on every iteration, so it must serve on each. */
static const Base *base_for(Reducer *reducer, const Affine *affine, const IrBlock *block) {
    LoopAnalysis *analysis = &reducer->analysis;
    VECTOR_EACH (base, reducer->bases)
        if (base->affine.variable == affine->variable && base->affine.base == affine->base &&
            base->affine.stride == affine->stride)
            return base;
    Base base = {.affine = *affine};
    if (reducer->bases.count == MOST_BASES || (!affine->work_count && affine->sum_count < 2))
        return NULL;
    if (!is_scale(analysis->function, affine->stride)) {
        if (reducer->bases.count >= MOST_WITH_POINTERS ||
            !ir_dominates(&analysis->pass->flow.dominators, block, analysis->latch))
            return NULL;
        IrValue start = loop_affine_start(analysis, affine);
        base.pointer =
            add_variable(analysis, start, loop_affine_step(analysis, affine), analysis->latch->last)
                .phi;
    }
    VECTOR_PUSH(analysis->pass->arena, reducer->bases, base);
    return &VECTOR_LAST(reducer->bases);
}

/* Whether the address is worked out from this value, as in a[++i]. */
static bool is_made_from(const IrFunction *function, IrValue address, IrValue value, int depth) {
    const IrInst *inst = &function->insts[address];
    if (address == value || !depth || !is_pure(inst) || ir_has_trait(inst, IR_LIST))
        return address == value;
    return is_made_from(function, inst->a, value, depth - 1) ||
           (ir_ops[inst->op].operand_count > 1 &&
            is_made_from(function, inst->b, value, depth - 1));
}

/* Once a test has needed the variable's next value, using the old one would keep both alive. So it
 * would in a search such as `while (a[++i] < x)`, whose step cannot move down.
 */
static bool is_after_step(const LoopAnalysis *analysis, const InductionVariable *variable,
                          const IrBlock *block, IrValue address) {
    IrFunction *function = analysis->function;
    const IrBlock *stepping = ir_block_of(function, variable->next);
    IrInst terminator = function->insts[stepping->last];
    if (!ir_is_constant(function, variable->step) || terminator.op != IR_BRANCH)
        return false;
    if (test_of(function, terminator.a).a != variable->next)
        return loop_is_one_block(analysis->loop) &&
               is_made_from(function, address, variable->next, DEEPEST_INDEX);
    return stepping != block && ir_dominates(&analysis->pass->flow.dominators, stepping, block);
}

static void reduce_access(Reducer *reducer, const IrBlock *block, IrValue value) {
    IrFunction *function = reducer->analysis.function;
    IrInst access = function->insts[value];
    Affine affine;
    if (!loop_find_affine(&reducer->analysis, access, &affine))
        return;
    bool uses_next = is_scale(function, affine.stride) &&
                     is_after_step(&reducer->analysis, affine.variable, block, access.a);
    if (uses_next)
        affine.offset -= (uint64_t)function->insts[affine.stride].bits *
                         function->insts[affine.variable->step].bits;
    int64_t offset = (int64_t)affine.offset;
    const Base *base = ir_is_small_offset(offset) ? base_for(reducer, &affine, block) : NULL;
    if (!base)
        return;
    access.a = base->pointer;
    access.offset = (int32_t)offset;
    if (!access.a) {
        IrBuilder builder = builder_before(function, value);
        const InductionVariable *wide = wide_form(reducer, affine.variable);
        IrValue index =
            ir_binary(&builder, IR_MUL, uses_next ? wide->next : wide->phi, affine.stride);
        access.a = ir_binary(&builder, IR_ADD, affine.base, index);
    }
    function->insts[value] = access;
}

/* Induction variable widening: the narrow one becomes the low half of the wide one, which takes no
 * register of its own.
 */
static void retire_narrow_form(Reducer *reducer, const InductionVariable *narrow,
                               const InductionVariable *wide) {
    IrFunction *function = reducer->analysis.function;
    const IrLoop *loop = reducer->analysis.loop;
    LOOP_EACH_BLOCK (block, function, loop) {
        IR_EACH_INST (value, function, block) {
            IrInst *inst = &function->insts[value];
            if (inst->op == IR_EXTEND && (inst->a == narrow->phi || inst->a == narrow->next) &&
                widens_with_sign(function, inst))
                *inst = (IrInst){.op = IR_COPY,
                                 .type = IR_I64,
                                 .a = inst->a == narrow->phi ? wide->phi : wide->next};
        }
    }
    function->insts[narrow->next] = (IrInst){.op = IR_TRUNCATE, .type = IR_I32, .a = wide->next};
    ir_unlink(function, narrow->phi);
    function->insts[narrow->phi] = (IrInst){.op = IR_TRUNCATE, .type = IR_I32, .a = wide->phi};
    ir_insert(function, loop->header, first_after_phis(function, loop->header), narrow->phi);
}

/* Across a call, registers are costlier than arithmetic. */
static bool reduce_loop(Pass *pass, const IrLoop *loop) {
    IrFunction *function = pass->function;
    Reducer reducer = {0};
    const LoopAnalysis *analysis = &reducer.analysis;
    if (!loop_analyze(&reducer.analysis, pass, loop) || loop_has_call(function, loop))
        return false;
    reducer.wide = ARENA_ARRAY(pass->arena, InductionVariable, analysis->variables.count);
    LOOP_EACH_BLOCK (block, function, loop) {
        IR_EACH_INST (value, function, block)
            if (function->insts[value].op == IR_LOAD || function->insts[value].op == IR_STORE)
                reduce_access(&reducer, block, value);
    }
    for (uint32_t i = 0; i < analysis->variables.count; i++)
        if (reducer.wide[i].phi)
            retire_narrow_form(&reducer, &analysis->variables.items[i], &reducer.wide[i]);
    return reducer.bases.count || analysis->precomputed.count;
}

bool reduce_strength(Pass *pass) {
    bool changed = false;
    VECTOR_EACH (loop, pass->flow.loops)
        changed |= reduce_loop(pass, *loop);
    return changed;
}
