/* Indirect call promotion: a hot call that often reached one small function tests for it, and then
 * calls it by name, so that it can be inlined.
 *
 *     r = p(x);                             r = p == f ? f(x) : p(x);
 *
 * That function may come later in the source, so the caller is held back until the unit ends.
 */
#include "instrument/profile/private.h"

enum { MOST_TARGETS = 2, LARGEST_TARGET = 600 /* in values */ };
static const float LEAST_SHARE = 0.3F;

static bool is_hot(const IrFunction *function, float count) {
    return count >= function->profile.hot_count;
}

static void add_target(Profile *profile, const IrFunction *function, uint32_t key) {
    Callee *target = ARENA_NEW(&profile->arena, Callee);
    *target =
        (Callee){function->symbol, function->profile.calls, map_get(&profile->targets, key + 1)};
    map_put(&profile->arena, &profile->targets, key + 1, target);
}

bool promotion_take(Profile *profile, IrFunction *function, uint32_t identity) {
    if (!profile->options.promotes_calls || function->profile.calls == 0 ||
        function->symbol->is_inline_only || (function->options & CODE_UNOPTIMIZED))
        return false;
    if (function->value_count <= LARGEST_TARGET && is_hot(function, function->profile.calls))
        add_target(profile, function, targets_key(identity));
    const Counts *counts = map_get(&profile->counts, identity);
    Caller caller = {function, targets_find_sites(function, &profile->arena), &counts->targets};
    if (!caller.sites.count || counts->targets.count != caller.sites.count * SKETCH_SIZE)
        return false;
    VECTOR_PUSH(&profile->arena, profile->callers, caller);
    return true;
}

/* Gives the call through the pointer, which is a new value. */
static IrValue call_by_name(IrFunction *function, IrValue site, IrSymbol *callee,
                            const float *weights) {
    IrInst call = function->insts[site];
    IrBlock *head = ir_block_of(function, site), *rest = ir_split_block(function, site);
    IrBuilder builder = {function, head, IR_NONE, function->places[site].location};
    ir_unlink(function, site);
    IrValue address = ir_symbol_address(function, callee, 0);
    IrValue result = call.type ? ir_variable(function, call.type, NULL) : IR_NONE;
    IrBlock *arms[] = {ir_block_new(function), ir_block_new(function)};
    ir_branch(&builder, ir_compare(&builder, IR_EQ, call.call->operands[IR_CALLEE], address),
              arms[0], arms[1], 0);
    ir_set_weights(function, head, weights);

    IrInst direct = call;
    direct.call =
        arena_copy(&function->arena, call.call, sizeof(IrCall) + call.count * sizeof(IrValue));
    direct.call->operands[IR_CALLEE] = address;
    IrValue made = IR_NONE;
    for (size_t i = 0; i < COUNT_OF(arms); i++) {
        ir_start_block(&builder, arms[i]);
        made = ir_emit(&builder, i ? call : direct);
        if (result)
            ir_set(&builder, result, made);
        ir_jump(&builder, rest);
    }
    ir_place_block(function, rest);
    function->insts[site] =
        (IrInst){.op = result ? IR_COPY : IR_NOP, .type = call.type, .a = result};
    if (result)
        ir_insert(function, rest, rest->first, site);
    return made;
}

/* A pointer to a function that another may override need not lead to this unit's body. */
static bool may_be_overridden(const Profile *profile, const IrSymbol *symbol) {
    return symbol->linkage == IR_EXTERNAL
               ? profile->options.is_shared && symbol->visibility == IR_VISIBLE
               : !ir_symbol_is_internal(symbol);
}

/* The likeliest but for `taken`, with how often it was reached. */
static Callee likeliest(const Profile *profile, Estimates estimates, const IrSymbol *taken) {
    Callee best = {0};
    VECTOR_EACH (estimate, estimates) {
        const Callee *target = map_get(&profile->targets, estimate->key + 1);
        for (; target; target = target->next) {
            float count = MIN(estimate->count, target->count);
            if (count > best.count && target->symbol != taken &&
                targets_may_name(profile, target->symbol) &&
                !may_be_overridden(profile, target->symbol))
                best = (Callee){.symbol = target->symbol, .count = count};
        }
    }
    return best;
}

static void promote(Profile *profile, const Caller *caller, uint32_t number) {
    IrValue site = caller->sites.items[number];
    float left = targets_total(caller->sketches, number);
    const IrSymbol *taken = NULL;
    for (int i = 0; i < MOST_TARGETS && is_hot(caller->function, left); i++) {
        float least = LEAST_SHARE * left;
        Callee target = likeliest(
            profile, targets_estimate(caller->sketches, number, least, &profile->scratch), taken);
        arena_reset(&profile->scratch);
        if (target.count < least || !is_hot(caller->function, target.count))
            return;
        left -= target.count;
        site = call_by_name(caller->function, site, target.symbol, (float[]){target.count, left});
        taken = target.symbol;
    }
}

/* Calls are taken last to first, so that splitting a block at each moves each instruction once. */
void promotion_finish(Profile *profile, IrFunctions *functions) {
    VECTOR_EACH (caller, profile->callers) {
        for (uint32_t number = caller->sites.count; number-- > 0;)
            promote(profile, caller, number);
        VECTOR_PUSH(&profile->arena, *functions, caller->function);
    }
    profile->callers.count = 0;
}
