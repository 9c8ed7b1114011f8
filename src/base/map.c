/* A hash table with linear probing, kept at most half full. A null value marks a free entry. */
#include "base/base.h"

static MapEntry *find(const Map *map, uint64_t key) {
    for (uint32_t index = hash_word(key);; index++) {
        MapEntry *entry = &map->entries[index & (map->capacity - 1)];
        if (!entry->value || entry->key == key)
            return entry;
    }
}

void *map_get(const Map *map, uint64_t key) {
    return map->count ? find(map, key)->value : NULL;
}

static void grow(Arena *arena, Map *map) {
    Map old = *map;
    map->capacity = MAX(16, 2 * old.capacity);
    map->entries = ARENA_ARRAY(arena, MapEntry, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].value)
            *find(map, old.entries[i].key) = old.entries[i];
}

void map_put(Arena *arena, Map *map, uint64_t key, void *value) {
    if (2 * map->count >= map->capacity)
        grow(arena, map);
    MapEntry *entry = find(map, key);
    map->count += !entry->value;
    *entry = (MapEntry){key, value};
}
