/* Induction variables: finds a loop's counters, and describes an address as a straight line in one.
 *
 * An index is often computed in 32 bits and then widened. Signed overflow is undefined, so the same
 * sum in 64 bits gives the same address, and there its invariant terms can be gathered.
 */
#include "opt/analysis/analysis.h"

enum { DEEPEST_EXPRESSION = 8, MOST_COUNTERS = 16, MOST_REMEMBERED = 64 };

static bool as_counter(const Induction *induction, IrValue phi, Counter *counter) {
    const IrFunction *function = induction->function;
    const IrValue *inputs = function->insts[phi].inputs;
    const IrInst *sum = &function->insts[inputs[!induction->entry]];
    if (sum->op != IR_ADD || (sum->a != phi && sum->b != phi))
        return false;
    *counter = (Counter){phi, inputs[!induction->entry], inputs[induction->entry],
                         sum->a == phi ? sum->b : sum->a};
    return loop_is_invariant(function, induction->loop, counter->step) &&
           (sum->type == IR_I64 || (sum->type == IR_I32 && (sum->flags & IR_NO_WRAP)));
}

bool find_counters(Induction *induction, Pass *pass, const IrLoop *loop) {
    if (!loop->is_innermost || loop->header->predecessors.count != 2)
        return false;
    *induction = (Induction){pass, pass->function, loop, .entry = loop_entry_edge(loop)};
    IR_EACH_PHI (phi, pass->function, loop->header) {
        Counter counter;
        if (induction->counters.count < MOST_COUNTERS && as_counter(induction, phi, &counter))
            VECTOR_PUSH(pass->arena, induction->counters, counter);
        else
            induction->has_other_phis = true;
    }
    return induction->counters.count > 0;
}

/* ---- The preheader ---- */

static IrValue in_preheader(Induction *induction, IrInst inst) {
    IrFunction *function = induction->function;
    IrValue folded = ir_fold(function, &inst);
    if (folded)
        return folded;
    VECTOR_EACH (made, induction->made) {
        const IrInst *other = &function->insts[*made];
        if (other->header == inst.header && other->a == inst.a && other->b == inst.b)
            return *made;
    }
    IrBuilder builder = builder_before(function, loop_preheader(induction->loop)->last);
    IrValue value = ir_emit(&builder, inst);
    if (induction->made.count < MOST_REMEMBERED)
        VECTOR_PUSH(induction->pass->arena, induction->made, value);
    return value;
}

IrValue precompute(Induction *induction, IrOp op, IrValue a, IrValue b) {
    IrType type = ir_type(induction->function, a);
    return in_preheader(induction, (IrInst){.op = op, .type = type, .a = a, .b = b});
}

IrValue prewiden(Induction *induction, IrValue value) {
    if (ir_type(induction->function, value) == IR_I64)
        return value;
    return in_preheader(induction,
                        (IrInst){.op = IR_EXTEND, .type = IR_I64, .detail = IR_S32, .a = value});
}

IrValue linear_start(Induction *induction, const Linear *linear) {
    IrValue start = prewiden(induction, linear->counter->start);
    return precompute(induction, IR_ADD, linear->base,
                      precompute(induction, IR_MUL, start, linear->stride));
}

IrValue linear_step(Induction *induction, const Linear *linear) {
    return precompute(induction, IR_MUL, prewiden(induction, linear->counter->step),
                      linear->stride);
}

/* ---- Straight lines ---- */

static IrValue wide_constant(const Induction *induction, uint64_t bits) {
    return ir_constant(induction->function, IR_I64, (int64_t)bits);
}

bool widens_with_sign(const IrFunction *function, const IrInst *inst) {
    if (inst->op != IR_EXTEND || ir_type(function, inst->a) != IR_I32)
        return false;
    return inst->detail == IR_S32 ||
           (inst->detail == IR_U32 &&
            ((inst->flags & IR_NO_WRAP) || is_nonnegative(function, inst->a)));
}

static Linear invariant_line(Induction *induction, IrValue value) {
    IrValue zero = wide_constant(induction, 0);
    if (ir_is_constant(induction->function, value))
        return (Linear){
            .base = zero, .stride = zero, .offset = induction->function->insts[value].bits};
    return (Linear){.base = prewiden(induction, value), .stride = zero};
}

static void scale(Induction *induction, Linear *line, IrValue factor) {
    if (ir_is_constant(induction->function, factor)) {
        line->offset *= induction->function->insts[factor].bits;
    } else {
        line->base =
            precompute(induction, IR_ADD, line->base, wide_constant(induction, line->offset));
        line->offset = 0;
    }
    line->base = precompute(induction, IR_MUL, line->base, factor);
    line->stride = precompute(induction, IR_MUL, line->stride, factor);
}

static bool follow(Induction *induction, IrValue value, int depth, Linear *line);

static bool follow_sum(Induction *induction, IrInst sum, int depth, Linear *line) {
    Linear right;
    if (!follow(induction, sum.a, depth, line) || !follow(induction, sum.b, depth, &right) ||
        (line->counter && right.counter && line->counter != right.counter))
        return false;
    line->counter = line->counter ?: right.counter;
    line->base = precompute(induction, sum.op, line->base, right.base);
    line->stride = precompute(induction, sum.op, line->stride, right.stride);
    line->offset += sum.op == IR_ADD ? right.offset : -right.offset;
    bool is_addressable = sum.op == IR_ADD && sum.type == IR_I64;
    line->sum_count +=
        right.sum_count + (is_addressable && !ir_is_constant(induction->function, sum.b));
    line->work_count += right.work_count + !is_addressable;
    return true;
}

static bool follow_product(Induction *induction, IrInst product, int depth, Linear *line) {
    const IrFunction *function = induction->function;
    if (product.op == IR_MUL && loop_is_invariant(function, induction->loop, product.a))
        SWAP(product.a, product.b);
    IrInst right = function->insts[product.b];
    bool is_shift = product.op == IR_SHL;
    if (is_shift ? right.op != IR_CONSTANT || (uint64_t)right.bits > 30
                 : !loop_is_invariant(function, induction->loop, product.b))
        return false;
    if (!follow(induction, product.a, depth, line))
        return false;
    scale(induction, line,
          is_shift ? wide_constant(induction, UINT64_C(1) << right.bits)
                   : prewiden(induction, product.b));
    line->work_count += !is_shift || right.bits > LARGEST_INDEX_SHIFT || product.type == IR_I32;
    return true;
}

static bool follow(Induction *induction, IrValue value, int depth, Linear *line) {
    const IrFunction *function = induction->function;
    if (loop_is_invariant(function, induction->loop, value)) {
        *line = invariant_line(induction, value);
        return true;
    }
    VECTOR_EACH (counter, induction->counters) {
        if (counter->phi == value) {
            *line = (Linear){counter, wide_constant(induction, 0), wide_constant(induction, 1),
                             .offset = 0};
            return true;
        }
    }
    IrInst inst = function->insts[value];
    if (depth-- == 0 || (inst.type == IR_I32 && !(inst.flags & IR_NO_WRAP)))
        return false;
    if (inst.op == IR_ADD || inst.op == IR_SUB)
        return follow_sum(induction, inst, depth, line);
    if (inst.op == IR_MUL || inst.op == IR_SHL)
        return follow_product(induction, inst, depth, line);
    if (!widens_with_sign(function, &inst) || !follow(induction, inst.a, depth, line))
        return false;
    line->work_count += inst.detail == IR_S32;
    return true;
}

bool find_linear(Induction *induction, IrValue address, Linear *linear) {
    return follow(induction, address, DEEPEST_EXPRESSION, linear) && linear->counter;
}
