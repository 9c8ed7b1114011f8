/* Inlining: chooses the calls to replace with a copy of the callee's body.
 *
 * A small callee is always worth it, and a larger one if the source asks, the call is hot, or
 * constant arguments are likely to shrink it. A static function with one caller moves there whole.
 * A call that stays still tells its caller if it always gives one constant, never returns, or
 * leaves memory alone. A call through a parameter is considered too, once inlining has shown which
 * function that is. Needs frequencies.
 *
 * With a profile, a hot call may add much more, and one that seldom ran adds nothing.
 */
#include "opt/calls/calls.h"

/* Sizes, in rough machine instructions, of what may be added for one call. */
enum {
    PLAIN_GROWTH = 14,
    LEAF_GROWTH = 30, /* for a callee without calls, whose caller may then have none */
    HOT_GROWTH = 40,
    REQUESTED_GROWTH = 70,
    CONSTANT_ARGUMENT_BONUS = 5,
    LOOP_PENALTY = 12, /* later passes copy a loop, and beside it a call costs little */
    LARGEST_MOVED_BODY = 2500
};
enum { MEASURED_HOT_GROWTH = 200, LARGEST_HOT_CALLER = 16000 };
enum { LARGEST_CALLER = 6000, LARGEST_ADDED_FRAME = 512, DEEPEST_REVEALED_CALL = 4 };
static const float COLD_FREQUENCY = 0.01F, HOT_FREQUENCY = 0.25F;

typedef struct Inliner {
    Pass *pass;
    IrFunction *caller;
    uint32_t size;
    bool is_wrapper; /* so small that it will be inlined in turn, at several calls */
    uint32_t clock;
    uint32_t depth; /* in copies; 0 for one of the caller's own calls */
} Inliner;

static bool never_ran(const Inliner *inliner, const IrBlock *block) {
    const IrProfile *profile = &inliner->caller->profile;
    return profile->is_known && profile->calls * block->frequency < 0.1F;
}

/* A callee that moved there would crowd the code that does run. */
static bool is_rare(const Inliner *inliner, const IrBlock *block) {
    return inliner->caller->profile.calls > 0 && block->frequency < COLD_FREQUENCY &&
           !ir_is_hot(inliner->caller, block);
}

static uint32_t allowed_growth(const Inliner *inliner, const IrInst *call, const Summary *summary,
                               const IrBlock *block) {
    const IrSymbol *callee = summary->body->symbol;
    const OptOptions *options = &inliner->pass->optimizer->options;
    float frequency = block->frequency;
    bool is_hot = ir_is_hot(inliner->caller, block);
    if (options->small || options->debug ||
        (!is_hot && (frequency < COLD_FREQUENCY || callee->is_cold || never_ran(inliner, block))))
        return 0;
    if (!callee->is_inline && (inliner->caller->options & CODE_NO_INLINE_FUNCTIONS))
        return 0;
    uint32_t growth = is_hot                                      ? MEASURED_HOT_GROWTH
                      : callee->is_inline                         ? REQUESTED_GROWTH
                      : block->loop && frequency >= HOT_FREQUENCY ? HOT_GROWTH
                      : summary->has_calls                        ? PLAIN_GROWTH
                                                                  : LEAF_GROWTH;
    for (uint32_t i = IR_FIRST_ARGUMENT; i < call->count; i++) {
        const IrInst *argument = &inliner->caller->insts[call->call->operands[i]];
        bool is_known = argument->op == IR_CONSTANT || argument->op == IR_SLOT ||
                        (argument->op == IR_SYMBOL && argument->symbol->is_function);
        growth += is_known ? CONSTANT_ARGUMENT_BONUS : 0;
    }
    return growth * options->level / 2;
}

/* A copy is compiled by the caller's options, so those must be its own. Nor may it turn a call that
 * catches into many, which would each need a test.
 */
static bool suits_caller(const Inliner *inliner, const IrInst *call, const Summary *summary) {
    const IrFunction *caller = inliner->caller;
    const IrFunction *callee = summary->body;
    bool is_protected = caller->options & (CODE_PROTECT_ARRAYS | CODE_PROTECT_ALL);
    return callee->options == caller->options && !(caller->options & CODE_NO_INLINE) &&
           !(caller->options & CODE_UNOPTIMIZED) &&
           (!is_protected || callee->symbol->is_unguarded == caller->symbol->is_unguarded) &&
           !(summary->has_calls && (call->call->flags & IR_CALL_CATCHES));
}

/* The one reference to a function that is called in a copy may be in many other copies. */
static bool is_only_call(const Inliner *inliner, const Summary *summary, const IrSymbol *callee) {
    return !inliner->depth && summary_has_one_caller(summary, callee);
}

static bool is_worth_inlining(const Inliner *inliner, const IrInst *call, const Summary *summary,
                              const IrBlock *block) {
    const IrSymbol *callee = summary->body->symbol;
    CodeOptions refusals = callee->is_inline ? 0 : inliner->caller->options;
    uint32_t growth = summary->size - MIN(summary->size, inst_size(call) + 1);
    uint32_t largest = ir_is_hot(inliner->caller, block) ? LARGEST_HOT_CALLER : LARGEST_CALLER;
    if (summary->frame_size > LARGEST_ADDED_FRAME ||
        (inliner->size + growth > largest && growth > PLAIN_GROWTH))
        return false;
    bool moves = is_only_call(inliner, summary, callee) &&
                 !(refusals & CODE_NO_INLINE_CALLED_ONCE) &&
                 !inliner->pass->optimizer->options.debug && !callee->is_cold &&
                 !inliner->is_wrapper && !is_rare(inliner, block);
    if (moves)
        return growth <= LARGEST_MOVED_BODY;
    growth += summary->has_loops && !callee->is_inline ? LOOP_PENALTY : 0;
    return !(refusals & CODE_NO_INLINE_SMALL) &&
           growth <= allowed_growth(inliner, call, summary, block);
}

static bool should_inline(const Inliner *inliner, const IrInst *call, const Summary *summary,
                          const IrBlock *block) {
    if (!summary->can_inline || (summary->body->features & ~inliner->caller->features))
        return false;
    if (summary->body->symbol->always_inline)
        return true;
    return inliner->pass->optimizer->options.level > 0 && suits_caller(inliner, call, summary) &&
           (summary->lacks_constants || is_worth_inlining(inliner, call, summary, block));
}

/* The call gets a new value, and the old one becomes the constant. */
static void use_known_result(IrFunction *caller, IrValue site, IrInst result) {
    IrBuilder builder = builder_before(caller, site);
    ir_emit(&builder, caller->insts[site]);
    IrValue constant = ir_constant(caller, result.type, result.bits);
    caller->insts[site] = (IrInst){.op = IR_COPY, .type = result.type, .a = constant};
}

static void end_path_at(Pass *pass, IrValue site) {
    IrFunction *caller = pass->function;
    IrBuilder builder = {caller, ir_block_of(caller, site), IR_NONE, caller->places[site].location};
    ir_place_block(caller, ir_split_block(caller, site));
    ir_end(&builder, IR_UNREACHABLE, IR_NONE);
    pass_forget_flow(pass);
}

/* A call that catches may seem to return, whatever its callee does. */
static bool use_known_outcome(Pass *pass, IrValue site, IrInst outcome) {
    IrFunction *caller = pass->function;
    if (outcome.op == IR_NOP || !caller->is_ssa)
        return false;
    if (outcome.op == IR_CONSTANT) {
        use_known_result(caller, site, outcome);
        return true;
    }
    bool goes_on = !(caller->insts[site].call->flags & IR_CALL_CATCHES) &&
                   caller->insts[caller->places[site].next].op != IR_UNREACHABLE;
    if (goes_on)
        end_path_at(pass, site);
    return goes_on;
}

static bool consider_call(Inliner *inliner, IrValue site, const IrBlock *block);

/* Looks at the copied calls, from value `first` on, that the callee could not inline itself: those
 * through a parameter, and those of always_inline functions that need more features than it had.
 */
static void consider_revealed_calls(Inliner *inliner, IrValue first, const IrBlock *block) {
    IrFunction *caller = inliner->caller;
    if (inliner->depth == DEEPEST_REVEALED_CALL)
        return;
    inliner->depth++;
    for (IrValue value = caller->value_count; value-- > first;) {
        if (caller->insts[value].op != IR_CALL)
            continue;
        IrValue *operand = &caller->insts[value].call->operands[IR_CALLEE];
        IrValue callee = *operand;
        while (caller->insts[callee].op == IR_COPY)
            callee = caller->insts[callee].a;
        const IrSymbol *symbol = caller->insts[callee].symbol;
        if (caller->insts[callee].op != IR_SYMBOL ||
            (callee == *operand && !(symbol->always_inline && caller->features)))
            continue;
        *operand = callee;
        consider_call(inliner, value, block);
    }
    inliner->depth--;
}

static bool consider_call(Inliner *inliner, IrValue site, const IrBlock *block) {
    IrFunction *caller = inliner->caller;
    const IrInst *call = &caller->insts[site];
    const IrSymbol *callee = call->op == IR_CALL ? direct_callee(caller, call) : NULL;
    if (!callee || !summary_of_callee(inliner->pass, callee))
        return false;
    Optimizer *optimizer = inliner->pass->optimizer;
    Summary *summary = summary_of(optimizer, callee);
    if (!call_matches(caller, call, summary->body))
        return false;
    if (!should_inline(inliner, call, summary, block)) {
        if (!(call->call->flags & IR_CALL_CATCHES))
            call->call->flags |= summary->effects.call_flags;
        return use_known_outcome(inliner->pass, site, summary->outcome);
    }
    inliner->size += summary->size;
    caller->options |= summary->body->options & CODE_NO_CONTRACTION; /* of an always_inline one */
    IrValue first_copied = caller->value_count;
    inline_call(inliner->pass, site, summary->body, &inliner->clock);
    arena_reset(inliner->pass->arena);
    if (is_only_call(inliner, summary, callee) && optimizer->options.level > 0) {
        ir_function_free(summary->body);
        summary->body = NULL;
        summary->references.count = 0;
    }
    consider_revealed_calls(inliner, first_copied, block);
    return true;
}

/* A wrapper is a tiny static function with several callers. A large callee must not move into it,
 * or the wrapper could no longer be inlined, nor its callers see what it returns.
 */
static bool is_wrapper(Pass *pass, uint32_t size) {
    const IrSymbol *symbol = pass->function->symbol;
    return size <= PLAIN_GROWTH && ir_symbol_is_internal(symbol) && !symbol->never_inline &&
           summary_of(pass->optimizer, symbol)->reference_count > 1;
}

/* Calls are taken last to first, so that splitting a block at each moves each instruction once. */
bool inline_calls(Pass *pass) {
    IrFunction *caller = pass->function;
    Inliner inliner = {.pass = pass, .caller = caller, .size = body_size(caller)};
    inliner.is_wrapper = is_wrapper(pass, inliner.size);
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
