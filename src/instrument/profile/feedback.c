/* Works out every arc's count from the counters, and writes them on the function's edges.
 *
 * The optimizer takes them as odds and no more, so wrong ones can only make code slower.
 */
#include "instrument/profile/private.h"

/* What runs at least once for so many runs of the program's busiest arc is hot. */
enum { HOT_FRACTION = 20000 };

/* Counts wrap, so that no file can make them overflow. */
typedef struct Balance {
    uint64_t surplus;  /* of the known flow into a node, over that out of it */
    uint32_t unknowns; /* how many of its arcs are still to be worked out */
    uint32_t arcs;     /* their numbers, combined by exclusive or */
} Balance;

static void add_flow(Balance *balances, const Arc *arc, uint64_t count) {
    balances[arc->from].surplus -= count;
    balances[arc->to].surplus += count;
}

static void note_unknown(Balance *balances, const Arc *arc, uint32_t number, int change) {
    for (int end = 0; end < 2; end++) {
        Balance *balance = &balances[end ? arc->to : arc->from];
        balance->unknowns += change;
        balance->arcs ^= number;
    }
}

/* A leaf of the tree has one unknown arc, which must balance it. That may make another leaf. */
static uint64_t *solve(const Graph *graph, const Counts *counts, Arena *arena) {
    uint64_t *flows = ARENA_ARRAY(arena, uint64_t, graph->arcs.count);
    Balance *balances = ARENA_ARRAY(arena, Balance, graph->nodes.count);
    for (uint32_t number = 0, counter = 0; number < graph->arcs.count; number++) {
        const Arc *arc = &graph->arcs.items[number];
        if (arc->flags & ARC_ON_TREE)
            note_unknown(balances, arc, number, 1);
        else
            add_flow(balances, arc, flows[number] = counts_get(&counts->arcs, counter++));
    }
    for (uint32_t start = FIRST_NODE; start < graph->nodes.count; start++) {
        for (uint32_t node = start; node >= FIRST_NODE && balances[node].unknowns == 1;) {
            uint32_t number = balances[node].arcs;
            const Arc *arc = &graph->arcs.items[number];
            flows[number] = arc->from == node ? balances[node].surplus : -balances[node].surplus;
            add_flow(balances, arc, flows[number]);
            note_unknown(balances, arc, number, -1);
            node = arc->from == node ? arc->to : arc->from;
        }
    }
    return flows;
}

/* A fake arc's count is negative if its call has returned more than once. */
static bool adds_up(const Graph *graph, const uint64_t *flows) {
    for (uint32_t number = 0; number < graph->arcs.count; number++)
        if ((int64_t)flows[number] < 0 && !(graph->arcs.items[number].flags & ARC_FAKE))
            return false;
    return true;
}

static float count_of(uint64_t flow) {
    return (int64_t)flow < 0 ? 0 : (float)flow;
}

/* A block that never ran says nothing of its branch, which is left to be guessed. */
static void weigh_edges(Profile *profile, const Graph *graph, const Node *node,
                        const uint64_t *flows) {
    uint32_t count = node->block->successors.count;
    float *weights = ARENA_UNCLEARED(&profile->scratch, float, count);
    float total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += weights[i] = count_of(flows[node->first_arc + i]);
    if (total > 0)
        ir_set_weights(graph->function, node->block, weights);
}

static void annotate(Profile *profile, const Graph *graph, const uint64_t *flows) {
    IrFunction *function = graph->function;
    bool has_run = false;
    for (uint32_t number = 0; number < graph->arcs.count; number++)
        has_run |= count_of(flows[number]) > 0;
    if (!has_run && profile->options.is_partial)
        return;
    if (!has_run && !function->symbol->is_inline_only)
        VECTOR_PUSH(&profile->arena, profile->unused, function->symbol);
    function->profile =
        (IrProfile){.is_known = true,
                    .calls = has_run ? MAX(count_of(flows[0]), 1) : 0,
                    .hot_count = MAX((float)profile->largest_count / HOT_FRACTION, 2)};
    VECTOR_EACH (node, graph->nodes)
        if (node->block && node->last == node->block->last)
            weigh_edges(profile, graph, node, flows);
}

void feedback_apply(Profile *profile, const Graph *graph, uint32_t identity) {
    const IrFunction *function = graph->function;
    const char *name = function->symbol->name;
    const Counts *counts = map_get(&profile->counts, identity);
    if (!counts) {
        /* Whether such a body is lowered at all depends on the options. */
        if (!function->symbol->is_inline_only)
            diag_report(profile->diag, function->location, DIAG_PROFILE_LACKS_FUNCTION, name);
        return;
    }
    if (counts->checksum != graph->checksum || counts->arcs.count != graph->counter_count) {
        diag_report(profile->diag, function->location, DIAG_PROFILE_STALE, name);
        return;
    }
    const uint64_t *flows = solve(graph, counts, &profile->scratch);
    if (profile->options.corrects_counts || adds_up(graph, flows))
        annotate(profile, graph, flows);
    else
        diag_report(profile->diag, function->location, DIAG_PROFILE_INCONSISTENT, name);
}
