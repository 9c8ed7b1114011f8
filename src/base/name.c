/* Interning: a hash table with linear probing that maps each spelling to its one Name.
 *
 * A processor cannot foresee a name's length, so each loop over its bytes would end in a wrongly
 * predicted branch. Instead the first NAME_PADDING bytes, which are nearly always all, are hashed
 * and compared as whole words, with zeros after the end. Names are stored with those zeros.
 */
#include "base/base.h"

enum { FIRST_CAPACITY = 16384, WORD = sizeof(uint64_t) };

typedef struct Head {
    uint64_t first, second, third;
} Head;

_Static_assert(sizeof(Head) == NAME_PADDING, "a head is what may be read");

static inline uint64_t read_word(const void *bytes) {
    uint64_t word;
    memcpy(&word, bytes, WORD);
    return word;
}

static inline Head read_head(const char *text, size_t length) {
    static const Head ones_then_zeros[2] = {{UINT64_MAX, UINT64_MAX, UINT64_MAX}};
    const char *mask = (const char *)ones_then_zeros + sizeof(Head) - MIN(length, sizeof(Head));
    return (Head){read_word(text) & read_word(mask),
                  read_word(text + WORD) & read_word(mask + WORD),
                  read_word(text + 2 * WORD) & read_word(mask + 2 * WORD)};
}

static inline bool has_head(const Name *name, Head head, size_t length) {
    return !((read_word(name->text) ^ head.first) | (read_word(name->text + WORD) ^ head.second) |
             (read_word(name->text + 2 * WORD) ^ head.third) | (name->length ^ length));
}

/* The last word of a long text may overlap the one before it. */
static inline uint32_t hash_text(Head head, const char *text, size_t length) {
    const uint64_t multiplier = 0xff51afd7ed558ccdU;
    uint64_t hash = head.first + head.second * multiplier + head.third * (multiplier * multiplier);
    for (size_t i = sizeof head; i < length; i += WORD)
        hash = (hash ^ hash >> 29) * multiplier + read_word(text + MIN(i, length - WORD));
    return hash_word(hash);
}

/* The slot that has this name, or the empty one where it belongs. */
static inline Name **find(const NameTable *table, Head head, const char *text, size_t length) {
    for (uint32_t index = hash_text(head, text, length);; index++) {
        Name **slot = &table->slots[index & (table->capacity - 1)];
        if (!*slot || (has_head(*slot, head, length) &&
                       (length <= sizeof head || memcmp((*slot)->text, text, length) == 0)))
            return slot;
    }
}

static void grow(NameTable *table) {
    NameTable old = *table;
    table->capacity = MAX(FIRST_CAPACITY, 4 * old.capacity);
    table->slots = memory_zeroed(table->capacity * sizeof(Name *));
    uint32_t cursor = 0;
    for (Name *name; (name = name_next(&old, &cursor));)
        *find(table, read_head(name->text, name->length), name->text, name->length) = name;
    free(old.slots);
}

__attribute__((noinline)) static Name *find_or_add(NameTable *table, const char *text,
                                                   size_t length, Head head) {
    if (UNLIKELY(2 * table->count >= table->capacity))
        grow(table);
    Name **slot = find(table, head, text, length);
    if (*slot)
        return *slot;
    Name *name = arena_allocate(&table->arena, sizeof *name + MAX(length + 1, sizeof head));
    *name = (Name){.length = (uint32_t)length};
    memcpy(name->text, &head, sizeof head);
    if (length > sizeof head)
        memcpy(name->text, text, length);
    name->text[length] = '\0';
    table->count++;
    return *slot = name;
}

Name *name_intern_padded(NameTable *table, const char *text, size_t length) {
    Head head = read_head(text, length);
    if (LIKELY(length <= sizeof head && table->slots)) {
        Name *name = table->slots[hash_text(head, text, length) & (table->capacity - 1)];
        if (LIKELY(name && has_head(name, head, length)))
            return name;
    }
    return find_or_add(table, text, length, head);
}

Name *name_intern(NameTable *table, const char *text, size_t length) {
    Head head = {0};
    if (length)
        memcpy(&head, text, MIN(length, sizeof head));
    return find_or_add(table, text, length, head);
}

Name *name_intern_string(NameTable *table, const char *text) {
    return name_intern(table, text, strlen(text));
}

Name *name_next(const NameTable *table, uint32_t *cursor) {
    while (*cursor < table->capacity)
        if (table->slots[(*cursor)++])
            return table->slots[*cursor - 1];
    return NULL;
}

void name_table_free(NameTable *table) {
    free(table->slots);
    arena_free(&table->arena);
    *table = (NameTable){0};
}
