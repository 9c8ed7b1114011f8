/* An arena hands out memory by moving a pointer through chunks that double in size. */
#include "base/base.h"

enum { FIRST_CHUNK_SIZE = 1 << 10, LARGEST_ROUTINE_CHUNK_SIZE = 4 << 20 };

struct ArenaChunk {
    ArenaChunk *previous;
    size_t size;
    char bytes[];
};

void *arena_grow(Arena *arena, uint64_t size) {
    size_t routine = arena->chunks ? 2 * arena->chunks->size : FIRST_CHUNK_SIZE;
    uint64_t chunk_size = MAX(size, MIN(routine, LARGEST_ROUTINE_CHUNK_SIZE));
    ArenaChunk *chunk = memory_resize(NULL, sizeof *chunk + chunk_size);
    chunk->previous = arena->chunks;
    chunk->size = chunk_size;
    *arena = (Arena){chunk->bytes + size, chunk->bytes + chunk_size, chunk};
    return chunk->bytes;
}

char *arena_string(Arena *arena, const char *text, size_t length) {
    char *copy = arena_allocate(arena, length + 1);
    copy[length] = '\0';
    return length ? memcpy(copy, text, length) : copy;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    Buffer buffer = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&buffer, format, arguments);
    va_end(arguments);
    char *text = arena_string(arena, buffer.bytes, buffer.length);
    buffer_free(&buffer);
    return text;
}

static void free_chunks(ArenaChunk *chunk) {
    while (chunk) {
        ArenaChunk *previous = chunk->previous;
        free(chunk);
        chunk = previous;
    }
}

void arena_reset(Arena *arena) {
    ArenaChunk *newest = arena->chunks;
    if (!newest)
        return;
    free_chunks(newest->previous);
    newest->previous = NULL;
    arena->next = newest->bytes;
}

void arena_free(Arena *arena) {
    free_chunks(arena->chunks);
    *arena = (Arena){0};
}
