/* A binary heap, for the searches that try the cheapest thing first. */
#include "private.h"

static bool is_before(const Heap *heap, uint32_t first, uint32_t second) {
    const HeapEntry *a = &heap->entries.items[first], *b = &heap->entries.items[second];
    if (a->cost != b->cost)
        return a->cost < b->cost;
    return heap->break_tie ? heap->break_tie(a->item, b->item) < 0 : a->arrival < b->arrival;
}

void heap_push(Arena *arena, Heap *heap, double cost, void *item) {
    VECTOR_PUSH(arena, heap->entries, (HeapEntry){cost, heap->arrivals++, item});
    for (uint32_t i = heap->entries.count - 1; i && is_before(heap, i, (i - 1) / 2);
         i = (i - 1) / 2)
        SWAP(heap->entries.items[i], heap->entries.items[(i - 1) / 2]);
}

void *heap_pop(Heap *heap) {
    if (!heap->entries.count)
        return NULL;
    HeapEntry *entries = heap->entries.items;
    void *cheapest = entries[0].item;
    entries[0] = VECTOR_POP(heap->entries);
    for (uint32_t i = 0, child; (child = 2 * i + 1) < heap->entries.count; i = child) {
        child += child + 1 < heap->entries.count && is_before(heap, child + 1, child);
        if (!is_before(heap, child, i))
            break;
        SWAP(entries[i], entries[child]);
    }
    return cheapest;
}
