/* Interning: a hash table with linear probing that maps each spelling to its one Name. */
#include "base/base.h"

enum { FIRST_CAPACITY = 4096 };

/* The hash sits beside the pointer, so that a probe seldom touches a Name it does not want. */
struct NameSlot {
    Name *name;
    uint32_t hash;
};

static uint64_t read_bytes(const char *text, size_t count) {
    uint64_t word = 0;
    memcpy(&word, text, count);
    return word;
}

/* Takes up to eight bytes a step. The last read may overlap the one before it. */
static uint32_t hash_text(const char *text, size_t length) {
    const uint64_t multiplier = 0x9e3779b97f4a7c15U;
    uint64_t hash = length * multiplier;
    if (length >= 8) {
        for (size_t i = 0; i + 8 < length; i += 8) {
            hash = (hash ^ read_bytes(text + i, 8)) * multiplier;
            hash ^= hash >> 29;
        }
        hash ^= read_bytes(text + length - 8, 8);
    } else if (length >= 4) {
        hash ^= read_bytes(text, 4) << 32 | read_bytes(text + length - 4, 4);
    } else if (length) {
        hash ^= read_bytes(text, 1) << 16 | read_bytes(text + length / 2, 1) << 8 |
                read_bytes(text + length - 1, 1);
    }
    return hash_word(hash);
}

static void grow(NameTable *table) {
    uint32_t capacity = MAX(FIRST_CAPACITY, 4 * table->capacity);
    NameSlot *slots = memory_zeroed(capacity * sizeof *slots);
    for (uint32_t i = 0; i < table->capacity; i++) {
        if (!table->slots[i].name)
            continue;
        uint32_t index = table->slots[i].hash & (capacity - 1);
        while (slots[index].name)
            index = (index + 1) & (capacity - 1);
        slots[index] = table->slots[i];
    }
    free(table->slots);
    table->slots = slots;
    table->capacity = capacity;
}

static Name *add(NameTable *table, NameSlot *slot, uint32_t hash, const char *text, size_t length) {
    Name *name = arena_allocate(&table->arena, sizeof *name + length + 1);
    *name = (Name){.length = (uint32_t)length};
    if (length)
        memcpy(name->text, text, length);
    name->text[length] = '\0';
    *slot = (NameSlot){name, hash};
    table->count++;
    return name;
}

Name *name_intern(NameTable *table, const char *text, size_t length) {
    if (UNLIKELY(2 * table->count >= table->capacity))
        grow(table);
    uint32_t hash = hash_text(text, length);
    for (uint32_t index = hash;; index++) {
        NameSlot *slot = &table->slots[index & (table->capacity - 1)];
        Name *name = slot->name;
        if (!name)
            return add(table, slot, hash, text, length);
        if (slot->hash == hash && name->length == length &&
            (!length || memcmp(name->text, text, length) == 0))
            return name;
    }
}

Name *name_intern_string(NameTable *table, const char *text) {
    return name_intern(table, text, strlen(text));
}

Name *name_next(const NameTable *table, uint32_t *cursor) {
    while (*cursor < table->capacity)
        if (table->slots[(*cursor)++].name)
            return table->slots[*cursor - 1].name;
    return NULL;
}

void name_table_free(NameTable *table) {
    free(table->slots);
    arena_free(&table->arena);
    *table = (NameTable){0};
}
