/* Inlining: chooses the calls to replace with a copy of the callee's body.
 *
 * A small callee is always worth it, and a larger one if the source asks, the call is hot, or
 * constant arguments are likely to shrink it. A static function with one caller moves there whole.
 * Needs frequencies.
 */
#include "opt/pass.h"

/* Sizes, in rough machine instructions, of what may be added for one call. */
enum {
    PLAIN_GROWTH = 10,
    HOT_GROWTH = 30,
    REQUESTED_GROWTH = 70,
    CONSTANT_ARGUMENT_BONUS = 5,
    LARGEST_MOVED_BODY = 2500
};
enum { LARGEST_CALLER = 6000, LARGEST_ADDED_FRAME = 512 };
static const float COLD_FREQUENCY = 0.01F, HOT_FREQUENCY = 0.25F;

typedef struct Inliner {
    Pass *pass;
    IrFunction *caller;
    uint32_t size;
    uint32_t clock;
} Inliner;

static uint32_t allowed_growth(const Inliner *inliner, const IrInst *call, const IrSymbol *callee,
                               const IrBlock *block) {
    const OptOptions *options = &inliner->pass->optimizer->options;
    float frequency = block->frequency;
    if (options->small || options->debug || frequency < COLD_FREQUENCY || callee->is_cold)
        return 0;
    uint32_t growth = callee->is_inline                           ? REQUESTED_GROWTH
                      : block->loop && frequency >= HOT_FREQUENCY ? HOT_GROWTH
                                                                  : PLAIN_GROWTH;
    for (uint32_t i = IR_FIRST_ARGUMENT; i < call->count; i++) {
        IrOp op = inliner->caller->insts[call->call->operands[i]].op;
        growth += op == IR_CONSTANT || op == IR_SLOT ? CONSTANT_ARGUMENT_BONUS : 0;
    }
    return growth * options->level / 2;
}

static bool should_inline(const Inliner *inliner, const IrInst *call, const IrSymbol *callee,
                          const IrBlock *block) {
    Optimizer *optimizer = inliner->pass->optimizer;
    const Summary *summary = summary_of_callee(inliner->pass, callee);
    if (!summary || !summary->can_inline || !call_matches(inliner->caller, call, summary->body))
        return false;
    if (callee->always_inline)
        return true;
    if (optimizer->options.level == 0 || inliner->caller->calls_setjmp ||
        summary->frame_size > LARGEST_ADDED_FRAME)
        return false;
    uint32_t growth = summary->size - MIN(summary->size, inst_size(call) + 1);
    if (growth == 0)
        return true;
    if (inliner->size + growth > LARGEST_CALLER && growth > PLAIN_GROWTH)
        return false;
    if (is_only_caller(summary, callee) && !optimizer->options.debug && !callee->is_cold)
        return growth <= LARGEST_MOVED_BODY;
    return growth <= allowed_growth(inliner, call, callee, block);
}

static bool consider_call(Inliner *inliner, IrValue site, const IrBlock *block) {
    IrFunction *caller = inliner->caller;
    const IrInst *call = &caller->insts[site];
    const IrSymbol *callee = call->op == IR_CALL ? direct_callee(caller, call) : NULL;
    if (!callee || !should_inline(inliner, call, callee, block))
        return false;
    Optimizer *optimizer = inliner->pass->optimizer;
    Summary *summary = summary_of(optimizer, callee);
    inliner->size += summary->size;
    inline_call(inliner->pass, site, summary->body, &inliner->clock);
    if (is_only_caller(summary, callee) && optimizer->options.level > 0) {
        ir_function_free(summary->body);
        summary->body = NULL;
        summary->references.count = 0;
    }
    return true;
}

/* Calls are taken last to first, so that splitting a block at each moves each instruction once. */
bool inline_calls(Pass *pass) {
    IrFunction *caller = pass->function;
    Inliner inliner = {.pass = pass, .caller = caller, .size = body_size(caller)};
    VECTOR_EACH (slot, caller->slots)
        inliner.clock = (*slot)->layer ? MAX(inliner.clock, (*slot)->dies) : inliner.clock;
    bool changed = false;
    for (uint32_t index = 0, count = caller->layout.count; index < count; index++) {
        const IrBlock *block = caller->layout.items[index];
        for (IrValue value = block->last, previous; value; value = previous) {
            previous = caller->places[value].previous;
            changed |= consider_call(&inliner, value, block);
        }
    }
    return changed;
}
