/* Heap memory. Running out of it ends the process, so no caller has to check. */
#include "base/base.h"

#include <stdio.h>

static void *require(void *memory) {
    if (!memory) {
        fputs("lrcc: error: out of memory\n", stderr);
        exit(1);
    }
    return memory;
}

void *memory_zeroed(uint64_t size) {
    return require(size <= PTRDIFF_MAX ? calloc(1, MAX(size, 1)) : NULL);
}

void *memory_resize(void *memory, uint64_t size) {
    return require(size <= PTRDIFF_MAX ? realloc(memory, MAX(size, 1)) : NULL);
}

void *vector_grow(Arena *arena, void *items, uint32_t *capacity, size_t needed, size_t item_size) {
    size_t old_size = *capacity * item_size;
    uint64_t count = MAX(needed, MAX(2 * (uint64_t)*capacity, 4));
    if (count > UINT32_MAX)
        return require(NULL);
    *capacity = (uint32_t)count;
    if (!arena)
        return memory_resize(items, count * item_size);
    void *larger = arena_allocate(arena, count * item_size);
    return old_size ? memcpy(larger, items, old_size) : larger;
}
