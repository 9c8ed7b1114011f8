/* Seeded property tests of src/base: random operations, checked against plain arrays and libc.
 *
 * Usage: base_properties SEED
 */
#include "base/base.h"

#include <inttypes.h>
#include <stdio.h>

#define REQUIRE(condition) \
    ((condition) ? (void)0 : internal_error("line %d: %s", __LINE__, #condition))

enum { STEPS = 20000 };

typedef struct Random {
    uint64_t state;
} Random;

/* SplitMix64, by Steele, Lea and Flood. */
static uint64_t random_word(Random *random) {
    uint64_t word = random->state += 0x9e3779b97f4a7c15U;
    word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9U;
    word = (word ^ (word >> 27)) * 0x94d049bb133111ebU;
    return word ^ (word >> 31);
}

/* Below 2^bits, with every magnitude about equally likely. */
static uint64_t random_size(Random *random, unsigned bits) {
    unsigned shift = 63 - random_word(random) % bits;
    return random_word(random) >> shift;
}

static void arena_objects_stay_apart(Random *random) {
    enum { COUNT = 500 };
    Arena arena = {0};
    for (int round = 0; round < 4; round++) {
        uint8_t *objects[COUNT];
        size_t sizes[COUNT];
        for (int i = 0; i < COUNT; i++) {
            sizes[i] = random_size(random, i % 100 ? 12 : 23);
            objects[i] = arena_zeroed(&arena, sizes[i]);
            REQUIRE((uintptr_t)objects[i] % 8 == 0);
            for (size_t at = 0; at < sizes[i]; at++)
                REQUIRE(objects[i][at] == 0);
            memset(objects[i], 1 + i % 255, sizes[i]);
        }
        for (int i = 0; i < COUNT; i++)
            for (size_t at = 0; at < sizes[i]; at++)
                REQUIRE(objects[i][at] == 1 + i % 255);
        arena_reset(&arena);
    }
    arena_free(&arena);
}

static void vector_is_a_stack_in(Random *random, Arena *arena) {
    VECTOR(uint64_t) vector = {0};
    uint64_t model[STEPS];
    uint32_t count = 0;
    for (int step = 0; step < STEPS; step++) {
        uint64_t word = random_word(random);
        if (count && word % 3 == 0) {
            REQUIRE(VECTOR_POP(vector) == model[--count]);
        } else {
            VECTOR_PUSH(arena, vector, word);
            model[count++] = word;
        }
    }
    uint32_t seen = 0;
    VECTOR_EACH (item, vector)
        REQUIRE(seen < count && *item == model[seen++]);
    REQUIRE(seen == count);
    if (!arena)
        free(vector.items);
}

static void vector_is_a_stack(Random *random) {
    Arena arena = {0};
    vector_is_a_stack_in(random, &arena);
    vector_is_a_stack_in(random, NULL);
    arena_free(&arena);
}

static void map_gives_the_last_value(Random *random) {
    enum { KEYS = 4096 };
    char values[STEPS];
    for (unsigned shift = 0; shift <= 52; shift += 13) { /* keys that differ in any few bits */
        Arena arena = {0};
        Map map = {0};
        void *model[KEYS] = {0};
        uint32_t count = 0;
        for (int step = 0; step < STEPS; step++) {
            uint64_t key = random_size(random, 12);
            REQUIRE(map_get(&map, key << shift) == model[key]);
            count += !model[key];
            model[key] = &values[step];
            map_put(&arena, &map, key << shift, model[key]);
        }
        REQUIRE(map.count == count);
        arena_free(&arena);
    }
}

/* The bits of a number, after its leading 1, spell a name of NULs and letters. */
static void names_are_equal_by_spelling(Random *random) {
    enum { BITS = 18 };
    NameTable table = {0};
    Name **model = memory_zeroed(sizeof(Name *) << BITS);
    uint32_t count = 0;
    for (int step = 0; step < 5 * STEPS; step++) {
        uint64_t number = 1 | random_size(random, BITS);
        char text[BITS];
        size_t length = 0;
        for (uint64_t rest = number; rest > 1; rest >>= 1)
            text[length++] = rest & 1 ? 'a' : '\0';
        Name *name = name_intern(&table, text, length);
        REQUIRE(name->length == length && memcmp(name->text, text, length) == 0);
        REQUIRE(name->text[length] == '\0' && !name->macro && !name->keyword);
        REQUIRE(!model[number] || model[number] == name);
        count += !model[number];
        model[number] = name;
    }
    REQUIRE(table.count == count);
    free(model);
    name_table_free(&table);
}

static void buffer_agrees_with_stdio(Random *random) {
    Buffer buffer = {0};
    char *model;
    size_t length;
    FILE *stream = open_memstream(&model, &length);
    buffer_decimal(&buffer, INT64_MIN);
    fprintf(stream, "%" PRId64, INT64_MIN);
    for (int step = 0; step < STEPS; step++) {
        int64_t number = (int64_t)(random_size(random, 64) * (step % 2 ? 1 : UINT64_MAX));
        int width = (int)random_size(random, 10);
        buffer_decimal(&buffer, number);
        buffer_char(&buffer, ' ');
        buffer_printf(&buffer, "%*d", width, step);
        buffer_string(&buffer, "\n");
        fprintf(stream, "%" PRId64 " %*d\n", number, width, step);
    }
    fclose(stream);
    REQUIRE(buffer.length == length && strcmp(buffer_text(&buffer), model) == 0);
    free(model);
    buffer_free(&buffer);
}

static void each_bit_visits_the_mask(Random *random) {
    for (int step = 0; step < STEPS; step++) {
        uint64_t mask = random_size(random, 64);
        uint64_t seen = 0;
        EACH_BIT (bit, mask) {
            REQUIRE(seen >> bit == 0);
            seen |= (uint64_t)1 << bit;
        }
        REQUIRE(seen == mask);
    }
}

int main(int argc, char **argv) {
    static void (*const properties[])(Random *) = {
        arena_objects_stay_apart,    vector_is_a_stack,        map_gives_the_last_value,
        names_are_equal_by_spelling, buffer_agrees_with_stdio, each_bit_visits_the_mask};
    REQUIRE(argc == 2);
    Random random = {strtoull(argv[1], NULL, 10)};
    for (size_t i = 0; i < COUNT_OF(properties); i++)
        properties[i](&random);
    printf("%zu properties hold\n", COUNT_OF(properties));
    return 0;
}
