/* Strength reduction of addresses: all that does not change is worked out before the loop.
 *
 *     for (j = 0; j < n; j++)               for (p = a + i*n, q = b, j = 0; j < n; j++, q += n)
 *         s += a[i * n + j] * b[j * n];         s += p[j] * *q;
 *
 * A stride that an address can scale by costs nothing, once the index has 64 bits. For any other,
 * the address becomes an induction variable itself. Leaves dead code, and keeps the flow.
 */
#include "opt/loop/loop.h"

/* Each takes a register all through the loop. */
enum { MOST_BASES = 8 };

/* Where the accesses that differ only in their offsets now get their address. */
typedef struct Base {
    Linear line;
    IrValue pointer; /* the new counter, if it has one */
} Base;

typedef struct Reducer {
    Induction induction;
    VECTOR(Base) bases;
    Counter *wide; /* by counter: its form in 64 bits, once it has one */
} Reducer;

/* `before` is where the step goes. */
static Counter add_counter(const Induction *induction, IrValue start, IrValue step,
                           IrValue before) {
    IrFunction *function = induction->function;
    IrValue phi = ir_phi_new(function, induction->loop->header, IR_I64);
    IrBuilder builder = builder_before(function, before);
    IrValue stepped = ir_binary(&builder, IR_ADD, phi, step);
    function->insts[phi].inputs[induction->entry] = start;
    function->insts[phi].inputs[!induction->entry] = stepped;
    return (Counter){phi, stepped, start, step};
}

static const Counter *wide_form(Reducer *reducer, const Counter *counter) {
    Induction *induction = &reducer->induction;
    Counter *wide = &reducer->wide[counter - induction->counters.items];
    if (ir_type(induction->function, counter->phi) == IR_I64)
        return counter;
    if (!wide->phi) {
        IrValue start = prewiden(induction, counter->start);
        *wide = add_counter(induction, start, prewiden(induction, counter->step), counter->stepped);
    }
    return wide;
}

static const IrBlock *latch_of(const Induction *induction) {
    return ir_predecessor(induction->loop->header, !induction->entry);
}

static bool is_scale(const IrFunction *function, IrValue stride) {
    const IrInst *inst = &function->insts[stride];
    return inst->op == IR_CONSTANT && is_power_of_two(inst->bits) &&
           (uint64_t)inst->bits <= 1 << LARGEST_INDEX_SHIFT;
}

/* A new counter costs every iteration an addition, so it must serve on every iteration. */
static const Base *base_for(Reducer *reducer, const Linear *line, const IrBlock *block) {
    Induction *induction = &reducer->induction;
    VECTOR_EACH (base, reducer->bases)
        if (base->line.counter == line->counter && base->line.base == line->base &&
            base->line.stride == line->stride)
            return base;
    Base base = {.line = *line};
    if (reducer->bases.count == MOST_BASES || (!line->work_count && line->sum_count < 2))
        return NULL;
    if (!is_scale(induction->function, line->stride)) {
        if (!ir_dominates(&induction->pass->flow.dominators, block, latch_of(induction)))
            return NULL;
        IrValue start = linear_start(induction, line);
        base.pointer =
            add_counter(induction, start, linear_step(induction, line), latch_of(induction)->last)
                .phi;
    }
    VECTOR_PUSH(induction->pass->arena, reducer->bases, base);
    return &VECTOR_LAST(reducer->bases);
}

/* Once a test has needed the counter's next value, using the old one would keep both alive. */
static bool is_after_step(const Induction *induction, const Counter *counter,
                          const IrBlock *block) {
    IrFunction *function = induction->function;
    const IrBlock *stepping = ir_block_of(function, counter->stepped);
    IrInst terminator = function->insts[stepping->last];
    return stepping != block && ir_dominates(&induction->pass->flow.dominators, stepping, block) &&
           terminator.op == IR_BRANCH && test_of(function, terminator.a).a == counter->stepped &&
           ir_is_constant(function, counter->step);
}

static void reduce_access(Reducer *reducer, const IrBlock *block, IrValue value) {
    IrFunction *function = reducer->induction.function;
    IrInst access = function->insts[value];
    Linear line;
    if (!find_linear(&reducer->induction, access.a, &line))
        return;
    bool uses_stepped =
        is_scale(function, line.stride) && is_after_step(&reducer->induction, line.counter, block);
    if (uses_stepped)
        line.offset -=
            (uint64_t)function->insts[line.stride].bits * function->insts[line.counter->step].bits;
    int64_t offset = (int64_t)(line.offset + access.offset);
    const Base *base = ir_is_small_offset(offset) ? base_for(reducer, &line, block) : NULL;
    if (!base)
        return;
    access.a = base->pointer;
    access.offset = (int32_t)offset;
    if (!access.a) {
        IrBuilder builder = builder_before(function, value);
        const Counter *wide = wide_form(reducer, line.counter);
        IrValue index =
            ir_binary(&builder, IR_MUL, uses_stepped ? wide->stepped : wide->phi, line.stride);
        access.a = ir_binary(&builder, IR_ADD, line.base, index);
    }
    function->insts[value] = access;
}

/* The narrow counter becomes the low half of the wide one, which takes no register of its own. */
static void retire_narrow_form(Reducer *reducer, const Counter *narrow, const Counter *wide) {
    IrFunction *function = reducer->induction.function;
    const IrLoop *loop = reducer->induction.loop;
    for (uint32_t index = loop->first; index < loop->end; index++) {
        IR_EACH_INST (value, function, function->layout.items[index]) {
            IrInst *inst = &function->insts[value];
            if (inst->op == IR_EXTEND && (inst->a == narrow->phi || inst->a == narrow->stepped) &&
                widens_with_sign(function, inst))
                *inst = (IrInst){.op = IR_COPY,
                                 .type = IR_I64,
                                 .a = inst->a == narrow->phi ? wide->phi : wide->stepped};
        }
    }
    function->insts[narrow->stepped] =
        (IrInst){.op = IR_TRUNCATE, .type = IR_I32, .a = wide->stepped};
    ir_unlink(function, narrow->phi);
    function->insts[narrow->phi] = (IrInst){.op = IR_TRUNCATE, .type = IR_I32, .a = wide->phi};
    ir_insert(function, loop->header, first_after_phis(function, loop->header), narrow->phi);
}

/* Across a call, registers are costlier than arithmetic. */
static bool has_call(const IrFunction *function, const IrLoop *loop) {
    for (uint32_t index = loop->first; index < loop->end; index++)
        IR_EACH_INST (value, function, function->layout.items[index])
            if (function->insts[value].op == IR_CALL)
                return true;
    return false;
}

static bool reduce_loop(Pass *pass, const IrLoop *loop) {
    IrFunction *function = pass->function;
    Reducer reducer = {0};
    const Induction *induction = &reducer.induction;
    if (!find_counters(&reducer.induction, pass, loop) || has_call(function, loop))
        return false;
    reducer.wide = ARENA_ARRAY(pass->arena, Counter, induction->counters.count);
    for (uint32_t index = loop->first; index < loop->end; index++) {
        const IrBlock *block = function->layout.items[index];
        IR_EACH_INST (value, function, block)
            if (function->insts[value].op == IR_LOAD || function->insts[value].op == IR_STORE)
                reduce_access(&reducer, block, value);
    }
    for (uint32_t i = 0; i < induction->counters.count; i++)
        if (reducer.wide[i].phi)
            retire_narrow_form(&reducer, &induction->counters.items[i], &reducer.wide[i]);
    return reducer.bases.count || induction->made.count;
}

bool reduce_strength(Pass *pass) {
    bool changed = false;
    VECTOR_EACH (loop, pass->flow.loops)
        changed |= reduce_loop(pass, *loop);
    return changed;
}
