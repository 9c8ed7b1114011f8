/* Orders the copies that a block's phis stand for, which all happen at once on an edge.
 *
 * A copy may be made once nothing still has to read its target. When none can, the rest form
 * cycles, and saving one target in a new register opens its cycle.
 */
#include "backend/backend.h"

typedef struct Pending {
    RegisterCopy copy;
    struct Pending *overwriter; /* the copy whose target is this one's source */
    uint32_t reader_count;      /* of unmade copies that read this one's target */
    bool is_made;
} Pending;

/* Makes a copy if it is free to be made, then whichever that frees, and so on. */
static void make_chain(MachineFunction *function, Pending *pending) {
    while (pending && !pending->is_made && !pending->reader_count) {
        VECTOR_PUSH(NULL, function->insts,
                    regalloc_copy(pending->copy.target, pending->copy.source));
        pending->is_made = true;
        pending = pending->overwriter;
        if (pending)
            pending->reader_count--;
    }
}

void backend_copy_in_parallel(MachineFunction *function, Arena *arena, const RegisterCopy *copies,
                              uint32_t count) {
    Pending *all = ARENA_UNCLEARED(arena, Pending, count);
    Map by_target = {0};
    for (uint32_t i = 0; i < count; i++) {
        all[i] = (Pending){.copy = copies[i], .is_made = copies[i].target == copies[i].source};
        if (count > 1 && !all[i].is_made)
            map_put(arena, &by_target, copies[i].target, &all[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        all[i].overwriter = map_get(&by_target, copies[i].source);
        if (all[i].overwriter)
            all[i].overwriter->reader_count++;
    }
    for (uint32_t i = 0; i < count; i++)
        make_chain(function, &all[i]);

    for (Pending *pending = all; pending < all + count; pending++) {
        if (pending->is_made)
            continue;
        VirtualRegister source = *regalloc_register(function, pending->copy.source);
        Register saved = regalloc_new_register(function, source.class, source.size);
        VECTOR_PUSH(NULL, function->insts, regalloc_copy(saved, pending->copy.source));
        Pending *freed = pending->overwriter;
        freed->reader_count--;
        pending->copy.source = saved;
        pending->overwriter = NULL;
        make_chain(function, freed);
    }
}
