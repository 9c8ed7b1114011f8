/* The constants and jump tables in a function's pool. Until the blocks are laid out, a table's
 * entries are their indexes.
 */
#include "backend/backend.h"

uint32_t backend_pool_constant(ObjCode *code, Arena *arena, Map *known, uint32_t size,
                               uint64_t low_bits) {
    uint32_t *item = map_get(known, low_bits);
    if (!item || code->pool.items[*item].size != size) {
        item = arena_copy(arena, &code->pool.count, sizeof *item);
        map_put(arena, known, low_bits, item);
        VECTOR_PUSH(NULL, code->pool, (ObjPoolItem){.size = size, .bits = {low_bits}});
    }
    return *item;
}

uint32_t backend_add_jump_table(ObjCode *code, Arena *arena, const IrBlock *block,
                                const IrCases *cases) {
    uint32_t count = (uint32_t)cases->items[cases->count - 1].high + 1;
    uint32_t *entries = ARENA_UNCLEARED(arena, uint32_t, count);
    const IrCase *arm = cases->items;
    for (uint32_t i = 0; i < count; i++) {
        arm += arm->high < i;
        entries[i] = ir_successor(block, arm->low <= i ? arm->successor : 0)->index;
    }
    VECTOR_PUSH(NULL, code->pool, (ObjPoolItem){.label_count = count, .labels = entries});
    return code->pool.count - 1;
}

void backend_finish_jump_tables(const BlockLayout *layout, ObjCode *code) {
    VECTOR_EACH (item, code->pool) {
        if (item->size)
            continue;
        uint32_t *labels = ARENA_UNCLEARED(layout->arena, uint32_t, item->label_count);
        for (uint32_t i = 0; i < item->label_count; i++)
            labels[i] = layout->blocks[layout->blocks[item->labels[i]].target].label;
        item->labels = labels;
    }
}
