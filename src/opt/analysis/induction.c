/* Induction variables, and addresses as affine functions of them.
 *
 * An index is often computed in 32 bits and then widened. Signed overflow is undefined, so the same
 * sum in 64 bits gives the same address, and there its invariant terms can be gathered:
 *
 *     a[i * n + j + 1], in a loop over j, has base a + 4 * i * n, offset 4 and stride 4
 */
#include "opt/analysis/analysis.h"

enum { DEEPEST_EXPRESSION = 8, MOST_VARIABLES = 16, MOST_REMEMBERED = 128 };

bool loop_match_variable(const IrFunction *function, const IrLoop *loop, uint32_t back_edge,
                         IrValue phi, InductionVariable *variable) {
    if (function->insts[phi].op != IR_PHI || ir_block_of(function, phi) != loop->header)
        return false;
    const IrValue *inputs = function->insts[phi].inputs;
    const IrInst *sum = &function->insts[inputs[back_edge]];
    if (sum->op != IR_ADD || !ir_is_integer(sum->type) || (sum->a != phi && sum->b != phi))
        return false;
    *variable = (InductionVariable){.phi = phi,
                                    .next = inputs[back_edge],
                                    .start = inputs[loop_entry_edge(loop)],
                                    .step = sum->a == phi ? sum->b : sum->a};
    return loop_is_invariant(function, loop, variable->step);
}

static bool may_wrap_at_32_bits(const IrInst *inst) {
    return inst->type == IR_I32 && !(inst->flags & IR_NO_WRAP);
}

static bool analyze(LoopAnalysis *analysis, Pass *pass, const IrLoop *loop, bool may_assume) {
    IrFunction *function = pass->function;
    if (!loop->is_innermost || loop->header->predecessors.count != 2)
        return false;
    uint32_t entry_edge = loop_entry_edge(loop), back_edge = !entry_edge;
    *analysis = (LoopAnalysis){pass,
                               function,
                               loop,
                               entry_edge,
                               back_edge,
                               .latch = ir_predecessor(loop->header, back_edge),
                               .may_assume = may_assume};
    IR_EACH_PHI (phi, function, loop->header) {
        InductionVariable variable;
        if (analysis->variables.count < MOST_VARIABLES &&
            loop_match_variable(function, loop, back_edge, phi, &variable) &&
            (may_assume || !may_wrap_at_32_bits(&function->insts[variable.next])))
            VECTOR_PUSH(pass->arena, analysis->variables, variable);
        else
            analysis->has_other_phis = true;
    }
    return analysis->variables.count > 0;
}

bool loop_analyze(LoopAnalysis *analysis, Pass *pass, const IrLoop *loop) {
    return analyze(analysis, pass, loop, false);
}

/* The `stride` of `i += stride` or of `a[i * stride]`. That of `a[i * stride + j]` is a row's
 * length, and so seldom 1.
 */
static IrValue likely_unit(const LoopAnalysis *analysis) {
    IrFunction *function = analysis->function;
    const InductionVariable *variable = NULL;
    VECTOR_EACH (each, analysis->variables) {
        if (!ir_is_constant(function, each->step) && !is_pointer_step(&function->insts[each->next]))
            return each->step;
        variable = is_pointer_step(&function->insts[each->next]) ? variable : each;
    }
    IrValue product = IR_NONE;
    IR_EACH_INST (value, function, analysis->loop->header) {
        const IrInst *inst = &function->insts[value];
        if (product && inst->op == IR_ADD && !is_pointer_step(inst) &&
            (inst->a == product || inst->b == product))
            return IR_NONE;
        if (variable && inst->op == IR_MUL &&
            (inst->a == variable->phi || inst->b == variable->phi))
            product = value;
    }
    IrInst inst = function->insts[product];
    IrValue factor = product && inst.a == variable->phi ? inst.b : inst.a;
    return product && !ir_is_constant(function, factor) &&
                   loop_is_invariant(function, analysis->loop, factor)
               ? factor
               : IR_NONE;
}

bool loop_analyze_assuming(LoopAnalysis *analysis, Pass *pass, const IrLoop *loop) {
    if (!analyze(analysis, pass, loop, true))
        return false;
    analysis->unit = likely_unit(analysis);
    VECTOR_EACH (variable, analysis->variables)
        if (variable->step == analysis->unit)
            variable->step = ir_constant(pass->function, ir_type(pass->function, variable->phi), 1);
    return true;
}

/* ---- The preheader ---- */

static IrValue in_preheader(LoopAnalysis *analysis, IrInst inst) {
    IrFunction *function = analysis->function;
    IrValue folded = ir_fold(function, &inst);
    if (folded)
        return folded;
    VECTOR_EACH (precomputed, analysis->precomputed) {
        const IrInst *other = &function->insts[*precomputed];
        if (other->header == inst.header && other->a == inst.a && other->b == inst.b)
            return *precomputed;
    }
    IrBuilder builder = loop_preheader_builder(function, analysis->loop);
    IrValue value = ir_emit(&builder, inst);
    if (analysis->precomputed.count < MOST_REMEMBERED)
        VECTOR_PUSH(analysis->pass->arena, analysis->precomputed, value);
    return value;
}

IrValue loop_precompute(LoopAnalysis *analysis, IrOp op, IrValue a, IrValue b) {
    IrType type = ir_type(analysis->function, a);
    return in_preheader(analysis, (IrInst){.op = op, .type = type, .a = a, .b = b});
}

IrValue loop_precompute_wide(LoopAnalysis *analysis, IrValue value) {
    if (value == analysis->unit)
        return ir_constant(analysis->function, IR_I64, 1);
    if (ir_type(analysis->function, value) == IR_I64)
        return value;
    return in_preheader(analysis,
                        (IrInst){.op = IR_EXTEND, .type = IR_I64, .detail = IR_S32, .a = value});
}

IrValue loop_affine_start(LoopAnalysis *analysis, const Affine *affine) {
    IrValue start = loop_precompute_wide(analysis, affine->variable->start);
    return loop_precompute(analysis, IR_ADD, affine->base,
                           loop_precompute(analysis, IR_MUL, start, affine->stride));
}

IrValue loop_affine_step(LoopAnalysis *analysis, const Affine *affine) {
    return loop_precompute(analysis, IR_MUL, loop_precompute_wide(analysis, affine->variable->step),
                           affine->stride);
}

/* ---- Affine functions ---- */

static IrValue wide_constant(const LoopAnalysis *analysis, uint64_t bits) {
    return ir_constant(analysis->function, IR_I64, (int64_t)bits);
}

static Affine invariant_affine(LoopAnalysis *analysis, IrValue value) {
    IrValue zero = wide_constant(analysis, 0);
    if (value == analysis->unit)
        value = wide_constant(analysis, 1);
    if (ir_is_constant(analysis->function, value))
        return (Affine){
            .base = zero, .stride = zero, .offset = analysis->function->insts[value].bits};
    return (Affine){.base = loop_precompute_wide(analysis, value), .stride = zero};
}

static void scale(LoopAnalysis *analysis, Affine *affine, IrValue factor) {
    if (ir_is_constant(analysis->function, factor)) {
        affine->offset *= analysis->function->insts[factor].bits;
    } else {
        affine->base = loop_precompute(analysis, IR_ADD, affine->base,
                                       wide_constant(analysis, affine->offset));
        affine->offset = 0;
    }
    affine->base = loop_precompute(analysis, IR_MUL, affine->base, factor);
    affine->stride = loop_precompute(analysis, IR_MUL, affine->stride, factor);
}

static bool follow(LoopAnalysis *analysis, IrValue value, int depth, Affine *affine);

static bool follow_sum(LoopAnalysis *analysis, IrInst sum, int depth, Affine *affine) {
    Affine right;
    if (!follow(analysis, sum.a, depth, affine) || !follow(analysis, sum.b, depth, &right) ||
        (affine->variable && right.variable && affine->variable != right.variable))
        return false;
    affine->variable = affine->variable ?: right.variable;
    affine->may_wrap |= right.may_wrap;
    affine->base = loop_precompute(analysis, sum.op, affine->base, right.base);
    affine->stride = loop_precompute(analysis, sum.op, affine->stride, right.stride);
    affine->offset += sum.op == IR_ADD ? right.offset : -right.offset;
    bool is_addressable = sum.op == IR_ADD && sum.type == IR_I64;
    affine->sum_count +=
        right.sum_count + (is_addressable && !ir_is_constant(analysis->function, sum.b));
    affine->work_count += right.work_count + !is_addressable;
    return true;
}

static bool follow_product(LoopAnalysis *analysis, IrInst product, int depth, Affine *affine) {
    const IrFunction *function = analysis->function;
    if (product.op == IR_MUL && loop_is_invariant(function, analysis->loop, product.a))
        SWAP(product.a, product.b);
    IrInst right = function->insts[product.b];
    bool is_shift = product.op == IR_SHL;
    if (is_shift ? right.op != IR_CONSTANT || (uint64_t)right.bits > 30
                 : !loop_is_invariant(function, analysis->loop, product.b))
        return false;
    if (!follow(analysis, product.a, depth, affine))
        return false;
    scale(analysis, affine,
          is_shift ? wide_constant(analysis, UINT64_C(1) << right.bits)
                   : loop_precompute_wide(analysis, product.b));
    affine->work_count += !is_shift || right.bits > LARGEST_INDEX_SHIFT || product.type == IR_I32;
    return true;
}

static void assume_fit(LoopAnalysis *analysis, Affine *index, bool is_signed) {
    index->may_wrap = false;
    VECTOR_EACH (other, analysis->assumptions)
        if (other->index.variable == index->variable && other->index.base == index->base &&
            other->index.stride == index->stride && other->index.offset == index->offset &&
            other->is_signed == is_signed)
            return;
    VECTOR_PUSH(analysis->pass->arena, analysis->assumptions, (IndexAssumption){*index, is_signed});
}

static bool follow_extension(LoopAnalysis *analysis, IrInst inst, int depth, Affine *affine) {
    bool keeps_sign = widens_with_sign(analysis->function, &inst);
    if (ir_type_size(inst.detail) != 4 || (!keeps_sign && !analysis->may_assume) ||
        !follow(analysis, inst.a, depth, affine))
        return false;
    if (affine->may_wrap || !keeps_sign)
        assume_fit(analysis, affine, inst.detail == IR_S32);
    affine->work_count += inst.detail == IR_S32;
    return true;
}

static bool follow_operation(LoopAnalysis *analysis, IrInst inst, int depth, Affine *affine) {
    switch (inst.op) {
    case IR_ADD:
    case IR_SUB: return follow_sum(analysis, inst, depth, affine);
    case IR_MUL:
    case IR_SHL: return follow_product(analysis, inst, depth, affine);
    case IR_EXTEND: return follow_extension(analysis, inst, depth, affine);
    case IR_TRUNCATE: return follow(analysis, inst.a, depth, affine);
    default: return false;
    }
}

static bool follow(LoopAnalysis *analysis, IrValue value, int depth, Affine *affine) {
    const IrFunction *function = analysis->function;
    if (loop_is_invariant(function, analysis->loop, value)) {
        *affine = invariant_affine(analysis, value);
        return true;
    }
    VECTOR_EACH (variable, analysis->variables) {
        if (variable->phi == value) {
            *affine = (Affine){variable, wide_constant(analysis, 0), wide_constant(analysis, 1),
                               .may_wrap = may_wrap_at_32_bits(&function->insts[variable->next])};
            return true;
        }
    }
    IrInst inst = function->insts[value];
    bool may_wrap = may_wrap_at_32_bits(&inst);
    if (depth == 0 || (may_wrap && !analysis->may_assume) ||
        !follow_operation(analysis, inst, depth - 1, affine))
        return false;
    affine->may_wrap |= may_wrap;
    return true;
}

bool loop_find_affine(LoopAnalysis *analysis, IrInst access, Affine *affine) {
    if (!follow(analysis, access.a, DEEPEST_EXPRESSION, affine) || !affine->variable)
        return false;
    affine->offset += access.offset;
    return true;
}

bool loop_find_stream(LoopAnalysis *analysis, IrInst access, Stream *stream) {
    enum { LARGEST_STEP = 1 << 20 };
    IrFunction *function = analysis->function;
    *stream = (Stream){access.a, access.offset, .size = ir_type_size(access.detail)};
    if (!loop_is_invariant(function, analysis->loop, access.a)) {
        Affine affine;
        if (!loop_find_affine(analysis, access, &affine))
            return false;
        IrValue step = loop_affine_step(analysis, &affine);
        if (!ir_is_constant(function, step) || !ir_is_small_offset((int64_t)affine.offset))
            return false;
        stream->step = function->insts[step].bits;
        stream->offset = (int64_t)affine.offset;
        stream->start = loop_affine_start(analysis, &affine);
    }
    IrInst start = function->insts[stream->start];
    if (start.op == IR_SYMBOL || start.op == IR_SLOT) {
        stream->offset += start.addend;
        stream->start = start.op == IR_SYMBOL ? ir_symbol_address(function, start.symbol, 0)
                                              : ir_slot_address(function, start.slot, 0);
    }
    return ir_is_small_offset(stream->offset) && -LARGEST_STEP <= stream->step &&
           stream->step <= LARGEST_STEP;
}
