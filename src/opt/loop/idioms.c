/* Loop idiom recognition: memset or memmove does most of a long loop that only fills or copies.
 *
 *     do a[i] = 0;                          if (n - i > 16) memset(&a[i], 0, ...), i = n - 1;
 *     while (++i < n);                      do a[i] = 0; while (++i < n);
 *
 * The loop stays: for the last iteration, for short runs, and for a copy that reads what it wrote.
 */
#include "opt/loop/loop.h"

enum { FEWEST_TRIPS = 16 };

typedef struct Fill {
    Induction induction;
    IrValue store, load; /* no load, for a fill */
    int64_t size;
    Linear target, source;
} Fill;

/* The block must do nothing else that can be seen. */
static bool find_accesses(Fill *fill, const IrBlock *block) {
    const IrFunction *function = fill->induction.function;
    IR_EACH_INST (value, function, block) {
        const IrInst *inst = &function->insts[value];
        IrValue *role = inst->op == IR_STORE ? &fill->store : &fill->load;
        if (inst->op != IR_STORE && inst->op != IR_LOAD) {
            if (value != block->last && inst->op != IR_PHI && !is_pure(inst))
                return false;
        } else if (*role || (inst->flags & IR_VOLATILE)) {
            return false;
        } else {
            *role = value;
        }
    }
    return fill->store != IR_NONE;
}

/* Whether each iteration's access follows right after the one before. */
static bool walks_up(Fill *fill, IrValue value, Linear *line) {
    IrFunction *function = fill->induction.function;
    IrInst access = function->insts[value];
    if (ir_type_size(access.detail) != fill->size || access.detail == IR_F80 ||
        !find_linear(&fill->induction, access.a, line))
        return false;
    line->offset += access.offset;
    return linear_step(&fill->induction, line) == ir_constant(function, IR_I64, fill->size);
}

/* What memset is to be given, or IR_NONE if the bytes of the stored value differ. */
static IrValue fill_byte(const Fill *fill, IrValue stored) {
    IrFunction *function = fill->induction.function;
    IrInst inst = function->insts[stored];
    if (inst.op != IR_CONSTANT)
        return fill->size == 1 && inst.type == IR_I32 &&
                       loop_is_invariant(function, fill->induction.loop, stored)
                   ? stored
                   : IR_NONE;
    uint64_t differing = (inst.bits & UINT8_MAX) * (UINT64_MAX / UINT8_MAX) ^ inst.bits;
    return differing << (64 - 8 * fill->size)
               ? IR_NONE
               : ir_constant(function, IR_I32, inst.bits & UINT8_MAX);
}

/* The test for another iteration, as a counter's value on the first iteration against a fixed
 * bound. Gives the counter's step, or 0 if the test is not like that.
 */
static int64_t find_first_test(Induction *induction, Test *test) {
    IrFunction *function = induction->function;
    if (!test_on_edge(function, induction->loop->header->predecessors.items[!induction->entry],
                      test))
        return 0;
    if (loop_is_invariant(function, induction->loop, test->a))
        *test = (Test){ir_swap_condition(test->condition), test->b, test->a};
    VECTOR_EACH (counter, induction->counters) {
        if ((test->a != counter->phi && test->a != counter->stepped) ||
            !ir_is_constant(function, counter->step) ||
            !loop_is_invariant(function, induction->loop, test->b))
            continue;
        test->a = test->a == counter->phi
                      ? counter->start
                      : precompute(induction, IR_ADD, counter->start, counter->step);
        return function->insts[counter->step].bits;
    }
    return 0;
}

/* Gives how many times the loop will surely go round again, provided that `goes_on` is not 0. */
static IrValue count_repeats(Induction *induction, IrBuilder *builder, IrValue *goes_on) {
    Test test;
    int64_t step = find_first_test(induction, &test);
    uint64_t pace = step < 0 ? -(uint64_t)step : (uint64_t)step;
    if (!is_power_of_two(pace) || pace > INT16_MAX ||
        !ir_condition_holds(test.condition, step<0, step> 0))
        return IR_NONE;
    *goes_on = ir_compare(builder, test.condition, test.a, test.b);
    IrValue distance = step < 0 ? ir_binary(builder, IR_SUB, test.a, test.b)
                                : ir_binary(builder, IR_SUB, test.b, test.a);
    if (ir_type(induction->function, distance) == IR_I32)
        distance = ir_extend(builder, IR_I64, IR_U32, distance);
    return ir_immediate(builder, IR_SHR, distance, __builtin_ctzll(pace));
}

static IrValue first_address(Fill *fill, IrBuilder *builder, const Linear *line) {
    return ir_immediate(builder, IR_ADD, linear_start(&fill->induction, line),
                        (int64_t)line->offset);
}

/* Opens a block that runs ahead of the loop if it is long. Gives a builder at its end. */
static IrBuilder add_detour(Induction *induction, IrValue repeats) {
    IrFunction *function = induction->function;
    IrBlock *preheader = loop_preheader(induction->loop);
    IrBlock *join = ir_split_edge(function, preheader, 0);
    IrBuilder builder = builder_before(function, preheader->last);
    IrValue is_short =
        ir_compare(&builder, IR_ULT, repeats, ir_constant(function, IR_I64, FEWEST_TRIPS));
    function->insts[preheader->last] = (IrInst){.op = IR_BRANCH, .flags = IR_LIKELY, .a = is_short};
    ir_add_edge(function, preheader, join);
    IrBlock *detour = ir_split_edge(function, preheader, 1);
    ir_place_block(function, detour);
    ir_place_block(function, join);
    return builder_before(function, detour->last);
}

/* After the detour, each counter starts `skipped` steps further on. */
static void advance_counters(Induction *induction, IrBuilder *detour, IrValue skipped) {
    IrFunction *function = induction->function;
    VECTOR_EACH (counter, induction->counters) {
        IrType type = ir_type(function, counter->phi);
        IrValue gain =
            ir_binary(detour, IR_MUL, ir_reinterpret(detour, skipped, type), counter->step);
        IrValue moved = ir_binary(detour, IR_ADD, counter->start, gain);
        IrValue start = ir_phi_new(function, ir_successor(detour->block, 0), type);
        function->insts[start].inputs[0] = counter->start;
        function->insts[start].inputs[1] = moved;
        function->insts[counter->phi].inputs[induction->entry] = start;
    }
}

static bool is_fill_or_copy(Fill *fill, Pass *pass, const IrLoop *loop) {
    if (loop->end - loop->first != 1 || !find_counters(&fill->induction, pass, loop) ||
        fill->induction.has_other_phis || !find_accesses(fill, loop->header))
        return false;
    IrInst store = pass->function->insts[fill->store];
    fill->size = ir_type_size(store.detail);
    if (fill->size > 8 || (fill->load ? store.b != fill->load : !fill_byte(fill, store.b)))
        return false;
    return walks_up(fill, fill->store, &fill->target) &&
           (!fill->load || walks_up(fill, fill->load, &fill->source));
}

static bool speed_up(Fill *fill) {
    Induction *induction = &fill->induction;
    IrFunction *function = induction->function;
    IrBuilder builder = builder_before(function, loop_preheader(induction->loop)->last);
    IrValue goes_on;
    IrValue repeats = count_repeats(induction, &builder, &goes_on);
    IrSymbol *callee = repeats ? library_function(induction->pass->optimizer,
                                                  fill->load ? LIBRARY_MEMMOVE : LIBRARY_MEMSET)
                               : NULL;
    if (!callee)
        return false;
    IrValue target = first_address(fill, &builder, &fill->target);
    IrValue second = fill->load ? first_address(fill, &builder, &fill->source)
                                : fill_byte(fill, function->insts[fill->store].b);
    builder = add_detour(induction, repeats);
    IrValue none = ir_constant(function, IR_I64, 0);
    IrValue skipped = ir_select(&builder, goes_on, repeats, none);
    if (fill->load) {
        IrValue lead = ir_binary(&builder, IR_SUB, target, second);
        IrValue length = ir_immediate(&builder, IR_MUL, repeats, fill->size);
        skipped = ir_select(&builder, ir_compare(&builder, IR_UGE, lead, length), skipped, none);
    }
    IrValue operands[] = {ir_symbol_address(function, callee, 0), IR_NONE, target, second,
                          ir_immediate(&builder, IR_MUL, skipped, fill->size)};
    IrInst call = ir_call_new(function, IR_I64, COUNT_OF(operands) - IR_FIRST_ARGUMENT);
    memcpy(call.call->operands, operands, sizeof operands);
    advance_counters(induction, &builder, skipped);
    ir_emit(&builder, call);
    return true;
}

bool recognize_loop_idioms(Pass *pass) {
    if (pass->optimizer->options.small || (pass->function->options & CODE_NO_LIBRARY_LOOPS))
        return false;
    bool changed = false;
    VECTOR_EACH (loop, pass->flow.loops) {
        Fill fill = {0};
        if (is_fill_or_copy(&fill, pass, *loop))
            changed |= speed_up(&fill);
    }
    if (changed)
        pass_forget_flow(pass);
    return changed;
}
