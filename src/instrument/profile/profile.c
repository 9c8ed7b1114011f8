/* Takes each function of a unit through whichever of notes, counters and feedback are asked for. */
#include "instrument/profile/private.h"

Profile *profile_new(IrUnit *unit, Diagnostics *diag, ProfileOptions options) {
    Profile *profile = memory_zeroed(sizeof *profile);
    *profile =
        (Profile){.unit = unit, .diag = diag, .options = options, .stamp = options.counts_targets};
    if (options.writes_notes)
        notes_begin(profile);
    if (options.data)
        counts_read(profile);
    return profile;
}

void profile_free(Profile *profile) {
    if (profile->target_counter.function && !profile->has_ended)
        ir_function_free(profile->target_counter.function);
    arena_free(&profile->arena);
    arena_free(&profile->scratch);
    buffer_free(&profile->notes);
    free(profile);
}

/* It comes from the name, so that a function keeps its counts while others are added or removed. */
static uint32_t identify(Profile *profile, const IrSymbol *symbol) {
    uint32_t identity = symbol->is_inline_only;
    for (const char *at = symbol->name; *at; at++)
        identity = profile_hash(identity, (unsigned char)*at);
    identity &= INT32_MAX;
    while (!identity || map_get(&profile->identities, identity))
        identity++;
    map_put(&profile->arena, &profile->identities, identity, profile);
    return identity;
}

/* gcc stamps its files with the time. A hash of the code keeps lrcc's output repeatable, and still
 * has libgcov start afresh once the program has been changed.
 */
static void add_to_stamp(Profile *profile, const Graph *graph, uint32_t identity) {
    const IrFunction *function = graph->function;
    uint32_t stamp = profile_hash(profile_hash(profile->stamp, identity), graph->checksum);
    for (IrValue value = 1; value < function->value_count; value++) {
        const IrInst *inst = &function->insts[value];
        stamp = profile_hash(stamp, inst->header);
        if (inst->op == IR_CONSTANT)
            stamp = profile_hash(stamp, hash_word((uint64_t)inst->bits));
    }
    profile->stamp = stamp;
}

/* The C library's headers have bodies that are only inlined, and are no part of the program. */
static bool can_count(Profile *profile, const IrFunction *function) {
    const IrSymbol *symbol = function->symbol;
    return function->end && !symbol->skips_counters && !symbol->is_naked &&
           !((symbol->is_inline_only || symbol->always_inline) &&
             diag_in_system_header(profile->diag, function->location));
}

static void add_counters(Profile *profile, const Graph *graph, uint32_t identity) {
    CountedFunction counted = {graph->function->symbol, identity, graph->checksum,
                               .arcs = counters_add(profile, graph)};
    if (profile->options.counts_targets)
        targets_count(profile, graph->function, &counted);
    VECTOR_PUSH(&profile->arena, profile->counted, counted);
}

/* Says whether the function is held back. */
static bool take_graph(Profile *profile, const Graph *graph) {
    uint32_t identity = identify(profile, graph->function->symbol);
    add_to_stamp(profile, graph, identity);
    if (profile->options.writes_notes)
        notes_add(profile, graph, identity);
    if (profile->has_counts)
        feedback_apply(profile, graph, identity);
    if (profile->options.adds_counters)
        add_counters(profile, graph, identity);
    return promotion_take(profile, graph->function, identity);
}

static void remove_marks(IrFunction *function) {
    IR_EACH_BLOCK (block, function)
        IR_EACH_INST (value, function, block)
            if (function->insts[value].op == IR_STOP &&
                function->insts[value].detail == IR_STATEMENT_MARK)
                ir_unlink(function, value);
}

bool profile_function(Profile *profile, IrFunction *function, bool is_wanted) {
    bool is_held = false;
    if (profile->options.counts_targets || profile->has_counts)
        targets_note_addresses(profile, function);
    if (is_wanted && can_count(profile, function)) {
        Graph graph = graph_of(function, &profile->scratch);
        is_held = take_graph(profile, &graph);
        arena_reset(&profile->scratch);
    }
    if (profile->options.adds_counters)
        counters_revise_calls(profile, function);
    remove_marks(function);
    return is_held;
}

IrFunctions profile_finish(Profile *profile) {
    VECTOR_EACH (symbol, profile->unused) /* only now, since lowering may revise a symbol */
        (*symbol)->is_cold = true;
    if (profile->options.writes_notes)
        notes_finish(profile);
    IrFunctions functions = {0};
    targets_note_addresses_in_data(profile);
    promotion_finish(profile, &functions);
    profile->has_ended = true;
    if (profile->target_counter.function)
        VECTOR_PUSH(&profile->arena, functions, targets_build_counter(profile));
    if (profile->counted.count)
        register_counters(profile, &functions);
    return functions;
}

Buffer *profile_notes(Profile *profile) {
    return &profile->notes;
}
