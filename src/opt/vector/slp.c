/* The straight-line vectorizer: statements that do the same to neighbouring members become one.
 * This is superword-level parallelism (Larsen and Amarasinghe, 2000), found from the stores up.
 *
 *     p->x = q->x * s;  p->y = q->y * s;          p->xyzw = q->xyzw * (s, s, s, s);
 *     p->z = q->z * s;  p->w = q->w * s;
 *
 *     slp.c          neighbouring stores are seeds
 *     slp_packs.c    what they store is followed back, for as long as the lanes do the same
 *     slp_emit.c     that becomes the loop vectorizer's nodes, and so a draft of vector code
 *     slp_replace.c  the draft replaces the scalar code, if it is shorter
 *
 * Keeps the flow.
 */
#include "opt/vector/slp.h"

#include <stdlib.h>

enum { MOST_SEEDS_AT_ONCE = 16, LEAST_GAIN = 2, LEAST_GAIN_OF_PAIR = 4 };

typedef VECTOR(Seed) Seeds;

static IrType stored_type(const Region *region, IrValue store) {
    IrType type = region->function->insts[store].detail;
    return ir_is_float(type) ? type : ir_integer_of_size(ir_type_size(type));
}

/* Integers have more units to run on than vectors, and get through memory sooner. */
static uint32_t least_gain(const Region *region, const IrValue *stores, uint32_t count) {
    return count == 2 && !ir_is_float(stored_type(region, stores[0])) ? LEAST_GAIN_OF_PAIR
                                                                      : LEAST_GAIN;
}

/* ---- Seeds ---- */

/* Constants are left to store merging. */
static bool make_seed(Packer *packer, const IrValue *stores, uint32_t count, Seed *seed) {
    Region *region = packer->region;
    const IrFunction *function = region->function;
    if (count < (ir_is_narrow(stored_type(region, stores[0])) ? 4 : 2))
        return false;
    IrValue stored[MOST_LANES];
    for (uint32_t i = 0; i < count; i++) {
        stored[i] = function->insts[stores[i]].b;
        if (ir_type(function, stored[i]) != ir_type(function, stored[0]))
            return false;
    }
    seed->pack = slp_pack(packer, stored, count);
    if (seed->pack->kind == PACK_CONSTANTS ||
        seed->pack->gain + (int)count - 1 < (int)least_gain(region, stores, count))
        return false;
    seed->stores = region_group(region, stores, count);
    seed->position = region->positions[seed->stores.last];
    return region_can_combine(region, &seed->stores);
}

/* The widest seed at the start of a list of stores. */
static bool first_seed(Packer *packer, const IrValue *stores, uint32_t most, Seed *seed) {
    Region *region = packer->region;
    IrType type = stored_type(region, stores[0]);
    uint32_t register_size =
        region->pass->optimizer->options.vectors->preferred_size(region->function);
    most = MIN(most, MIN(register_size / ir_type_size(type), MOST_LANES));
    uint32_t count = 1;
    while (count < most && stored_type(region, stores[count]) == type &&
           accesses_are_adjacent(region->function, stores[count - 1], stores[count]))
        count++;
    for (count = 1U << (31 - __builtin_clz(count)); count > 1; count /= 2)
        if (make_seed(packer, stores, count, seed))
            return true;
    return false;
}

static int compare_seeds(const void *left, const void *right) {
    return ((const Seed *)left)->position < ((const Seed *)right)->position ? -1 : 1;
}

static Seeds find_seeds(Packer *packer) {
    Region *region = packer->region;
    Seeds seeds = {0};
    for (uint32_t i = 0; i + 1 < region->stores.count; i++) {
        Seed seed;
        if (first_seed(packer, region->stores.items + i, region->stores.count - i, &seed)) {
            VECTOR_PUSH(region->pass->arena, seeds, seed);
            i += seed.stores.count - 1;
        }
    }
    if (seeds.count)
        qsort(seeds.items, seeds.count, sizeof(Seed), compare_seeds);
    return seeds;
}

/* ---- Attempts ---- */

static void remark(const Region *region, const Seed *seed) {
    const OptOutput *output = &region->pass->optimizer->output;
    output->remark(output->context, region->function->places[seed->stores.last].location, true,
                   arena_printf(region->pass->arena, "statements vectorized: %u stores at once",
                                seed->stores.count));
}

static bool vectorize_together(Region *region, const Seed *seeds, uint32_t count) {
    uint32_t gain = count * least_gain(region, seeds->stores.members, seeds->stores.count);
    for (uint32_t i = 0; i < count; i++)
        region_plan(region, &seeds[i].stores, true);
    Draft draft;
    bool is_done =
        slp_emit(region, seeds, count, &draft) && slp_replace(region, seeds, count, &draft, gain);
    for (uint32_t i = 0; i < count; i++) {
        region_plan(region, &seeds[i].stores, false);
        if (is_done && region->pass->optimizer->output.remark)
            remark(region, &seeds[i]);
    }
    return is_done;
}

/* A processor may have an operation only for smaller vectors. */
static bool vectorize_alone(Packer *packer, const Seed *seed) {
    if (vectorize_together(packer->region, seed, 1))
        return true;
    bool changed = false;
    uint32_t count = seed->stores.count / 2;
    for (uint32_t first = 0; seed->stores.size > IR_SMALLEST_VECTOR && first <= count;
         first += count) {
        Seed half;
        changed |= make_seed(packer, seed->stores.members + first, count, &half) &&
                   vectorize_together(packer->region, &half, 1);
    }
    return changed;
}

static bool are_alike(const Region *region, const Seed *a, const Seed *b) {
    return a->stores.count == b->stores.count &&
           stored_type(region, a->stores.last) == stored_type(region, b->stores.last);
}

/* Seeds are first tried together: scalar work that they share is saved only if all do without it.
 */
static bool vectorize_region(Region *region) {
    Packer packer = {region, .budget = 2 * (region->next_position - region->first_position)};
    Seeds seeds = find_seeds(&packer);
    bool changed = false;
    for (uint32_t first = 0, count; first < seeds.count; first += count) {
        const Seed *batch = seeds.items + first;
        for (count = 1; count < MIN(seeds.count - first, MOST_SEEDS_AT_ONCE) &&
                        are_alike(region, batch, batch + count);)
            count++;
        if (count > 1 && vectorize_together(region, batch, count))
            changed = true;
        else
            for (uint32_t i = 0; i < count; i++)
                changed |= vectorize_alone(&packer, batch + i);
    }
    return changed;
}

bool vectorize_statements(Pass *pass) {
    const OptOptions *options = &pass->optimizer->options;
    return !options->small && !(pass->function->options & CODE_NO_SLP_VECTORS) &&
           options->vectors->preferred_size(pass->function) &&
           regions_visit(pass, vectorize_region);
}
