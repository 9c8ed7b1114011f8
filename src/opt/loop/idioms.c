/* Loop idiom recognition: memset or memmove does most of a long loop that only fills or copies.
 *
 *     do a[i] = 0;                          if (n - i > 16) memset(&a[i], 0, ...), i = n - 1;
 *     while (++i < n);                      do a[i] = 0; while (++i < n);
 *
 * The loop stays: for the last iteration, for short runs, and for a copy that reads what it wrote.
 */
#include "opt/loop/loop.h"

enum { FEWEST_ITERATIONS = 16 };

typedef struct Idiom {
    LoopAnalysis analysis;
    IrValue store, load; /* no load, for a fill */
    int64_t size;
    Affine target, source;
} Idiom;

/* The block must do nothing else that can be seen. */
static bool find_accesses(Idiom *idiom, const IrBlock *block) {
    const IrFunction *function = idiom->analysis.function;
    IR_EACH_INST (value, function, block) {
        const IrInst *inst = &function->insts[value];
        IrValue *role = inst->op == IR_STORE ? &idiom->store : &idiom->load;
        if (inst->op != IR_STORE && inst->op != IR_LOAD) {
            if (value != block->last && inst->op != IR_PHI && !is_pure(inst))
                return false;
        } else if (*role || (inst->flags & IR_VOLATILE)) {
            return false;
        } else {
            *role = value;
        }
    }
    return idiom->store != IR_NONE;
}

/* Whether each iteration's access follows right after the one before. */
static bool has_unit_stride(Idiom *idiom, IrValue value, Affine *affine) {
    IrFunction *function = idiom->analysis.function;
    IrInst access = function->insts[value];
    if (ir_type_size(access.detail) != idiom->size || access.detail == IR_F80 ||
        !loop_find_affine(&idiom->analysis, access, affine))
        return false;
    return loop_affine_step(&idiom->analysis, affine) == ir_constant(function, IR_I64, idiom->size);
}

/* What memset is to be given, or IR_NONE if the bytes of the stored value differ. */
static IrValue fill_byte(const Idiom *idiom, IrValue stored) {
    IrFunction *function = idiom->analysis.function;
    IrInst inst = function->insts[stored];
    if (inst.op != IR_CONSTANT)
        return idiom->size == 1 && inst.type == IR_I32 &&
                       loop_is_invariant(function, idiom->analysis.loop, stored)
                   ? stored
                   : IR_NONE;
    uint64_t differing = (inst.bits & UINT8_MAX) * (UINT64_MAX / UINT8_MAX) ^ inst.bits;
    return differing << (64 - 8 * idiom->size)
               ? IR_NONE
               : ir_constant(function, IR_I32, inst.bits & UINT8_MAX);
}

static IrValue first_address(Idiom *idiom, IrBuilder *builder, const Affine *affine) {
    return ir_immediate(builder, IR_ADD, loop_affine_start(&idiom->analysis, affine),
                        (int64_t)affine->offset);
}

static bool is_fill_or_copy(Idiom *idiom, Pass *pass, const IrLoop *loop) {
    if (!loop_is_one_block(loop) || !loop_analyze(&idiom->analysis, pass, loop) ||
        idiom->analysis.has_other_phis || !find_accesses(idiom, loop->header))
        return false;
    IrInst store = pass->function->insts[idiom->store];
    idiom->size = ir_type_size(store.detail);
    if (idiom->size > 8 || (idiom->load ? store.b != idiom->load : !fill_byte(idiom, store.b)))
        return false;
    return has_unit_stride(idiom, idiom->store, &idiom->target) &&
           (!idiom->load || has_unit_stride(idiom, idiom->load, &idiom->source));
}

static bool add_library_call(Idiom *idiom) {
    LoopAnalysis *analysis = &idiom->analysis;
    IrFunction *function = analysis->function;
    BackEdgeCount repeats;
    if (!loop_count_back_edges(analysis, &repeats))
        return false;
    IrSymbol *callee =
        library_function(analysis->pass->optimizer, idiom->load ? LIBRARY_MEMMOVE : LIBRARY_MEMSET);
    if (!callee)
        return false;
    IrBuilder builder = loop_preheader_builder(function, analysis->loop);
    IrValue target = first_address(idiom, &builder, &idiom->target);
    IrValue second = idiom->load ? first_address(idiom, &builder, &idiom->source)
                                 : fill_byte(idiom, function->insts[idiom->store].b);
    builder = loop_add_fast_path(analysis, repeats.count, FEWEST_ITERATIONS);
    IrValue none = ir_constant(function, IR_I64, 0);
    IrValue skipped = ir_select(&builder, repeats.is_valid, repeats.count, none);
    if (idiom->load) {
        IrValue lead = ir_binary(&builder, IR_SUB, target, second);
        IrValue length = ir_immediate(&builder, IR_MUL, repeats.count, idiom->size);
        skipped = ir_select(&builder, ir_compare(&builder, IR_UGE, lead, length), skipped, none);
    }
    IrValue operands[] = {ir_symbol_address(function, callee, 0), IR_NONE, target, second,
                          ir_immediate(&builder, IR_MUL, skipped, idiom->size)};
    IrInst call = ir_call_new(function, IR_I64, COUNT_OF(operands) - IR_FIRST_ARGUMENT);
    memcpy(call.call->operands, operands, sizeof operands);
    loop_skip_iterations(analysis, &builder, skipped);
    ir_emit(&builder, call);
    analysis->latch->weights = NULL;
    analysis->loop->header->runs_briefly = !idiom->load;
    return true;
}

bool recognize_loop_idioms(Pass *pass) {
    if (pass->optimizer->options.small || (pass->function->options & CODE_NO_LIBRARY_LOOPS))
        return false;
    bool changed = false;
    VECTOR_EACH (loop, pass->flow.loops) {
        Idiom idiom = {0};
        float trips = loop_measured_trips(pass->function, *loop);
        if ((trips == 0 || 2 * trips >= FEWEST_ITERATIONS) && is_fill_or_copy(&idiom, pass, *loop))
            changed |= add_library_call(&idiom);
    }
    if (changed)
        pass_forget_flow(pass);
    return changed;
}
