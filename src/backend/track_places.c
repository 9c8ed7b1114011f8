/* Variable tracking (track.h): which value each register and spill slot holds where each block
 * starts.
 *
 * The allocated code is run on the names of values, as the allocator's checker does. A value stays
 * in a place after its last use, until something else is written there, so a debugger sees more
 * than the live ranges. At a join a place keeps its value only if all the ways in agree.
 */
#include "backend/track.h"

typedef struct Solver {
    Tracker *tracker;
    uint32_t *first_probes; /* by block index, and one more for the end */
    bool *is_pending;       /* by block index */
    PlaceSet *phi_places;   /* by block index */
    Content **on_exit;      /* by block index. A successor with no other way in shares it. */
} Solver;

static Content *copy_of(const Tracker *tracker, Content *target, const Content *source) {
    target = target ?: ARENA_UNCLEARED(tracker->arena, Content, tracker->place_count);
    return memcpy(target, source, tracker->place_count * sizeof(Content));
}

static void run_block(const Solver *solver, uint32_t block) {
    const Tracker *tracker = solver->tracker;
    const TrackedInst *inst = &tracker->insts[tracker->block_starts[block]];
    const TrackedInst *end = &tracker->insts[tracker->block_starts[block + 1]];
    if (inst + 1 == end && !inst->clobbers) {
        solver->on_exit[block] = tracker->contents[block];
        return;
    }
    Content *contents = solver->on_exit[block] =
        copy_of(tracker, solver->on_exit[block], tracker->contents[block]);
    for (; inst < end; inst++) {
        EACH_BIT (place, inst->clobbers)
            contents[place] = 0;
        if (inst->target != NO_PLACE)
            contents[inst->target] = track_result(tracker, inst, contents);
    }
}

/* Gives their places. */
static PlaceSet add_phis(const Solver *solver, uint32_t block, Content *contents) {
    const Tracker *tracker = solver->tracker;
    PlaceSet places = 0;
    for (uint32_t i = solver->first_probes[block]; i < solver->first_probes[block + 1]; i++) {
        const RegisterProbe *probe = &tracker->machine->probes.items[i];
        for (size_t side = 0; side < COUNT_OF(probe->places); side++) {
            uint32_t place = track_place_of(tracker, probe->places[side]);
            if (place != NO_PLACE) {
                contents[place] = 2 * tracker->phis.items[i];
                places |= (PlaceSet)1 << place;
            }
        }
    }
    return places;
}

/* Says whether the block's start may have changed. */
static bool flow_into(const Solver *solver, const IrBlock *block, Content *incoming) {
    const Tracker *tracker = solver->tracker;
    uint32_t index = block->index;
    Content *known = tracker->contents[index];
    if (block->predecessors.count == 1 &&
        solver->first_probes[index] == solver->first_probes[index + 1]) {
        tracker->contents[index] = incoming;
        return true;
    }
    if (!known) {
        tracker->contents[index] = copy_of(tracker, NULL, incoming);
        solver->phi_places[index] = add_phis(solver, index, tracker->contents[index]);
        return true;
    }
    Content lost = 0;
    EACH_BIT (place, track_differences(tracker, known, incoming) & ~solver->phi_places[index]) {
        lost |= known[place];
        known[place] = 0;
    }
    return lost;
}

static Content *on_entry(const Tracker *tracker) {
    Content *contents = ARENA_ARRAY(tracker->arena, Content, tracker->place_count);
    VECTOR_EACH (parameter, tracker->parameters)
        if (track_place_of(tracker, parameter->physical) != NO_PLACE)
            contents[track_place_of(tracker, parameter->physical)] = 2 * parameter->value;
    return contents;
}

/* Each loop is settled before the walk goes on, so what follows it is walked once. */
void track_find_contents(Tracker *tracker) {
    const IrFunction *function = tracker->function;
    uint32_t count = function->layout.count;
    Solver solver = {tracker, ARENA_ARRAY(tracker->arena, uint32_t, count + 1),
                     ARENA_ARRAY(tracker->arena, bool, count),
                     ARENA_UNCLEARED(tracker->arena, PlaceSet, count),
                     ARENA_ARRAY(tracker->arena, Content *, count)};
    VECTOR_EACH (probe, tracker->machine->probes)
        solver.first_probes[probe->block + 1]++;
    for (uint32_t index = 0; index < count; index++)
        solver.first_probes[index + 1] += solver.first_probes[index];
    tracker->contents = ARENA_ARRAY(tracker->arena, Content *, count);
    tracker->contents[0] = on_entry(tracker);
    solver.is_pending[0] = true;
    for (uint32_t index = 0, next; index < count; index = next) {
        next = index + 1;
        if (!solver.is_pending[index])
            continue;
        solver.is_pending[index] = false;
        run_block(&solver, index);
        VECTOR_EACH (edge, function->layout.items[index]->successors) {
            if (flow_into(&solver, edge->block, solver.on_exit[index])) {
                solver.is_pending[edge->block->index] = true;
                next = MIN(next, edge->block->index);
            }
        }
    }
}
