/* What every stage builds on: arenas, vectors, maps, interned names, output buffers and threads.
 *
 * Nothing here returns NULL for lack of memory: the process says so and exits.
 */
#ifndef LRCC_BASE_H
#define LRCC_BASE_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define SWAP(a, b)                 \
    do {                           \
        __typeof__(a) held_ = (a); \
        (a) = (b);                 \
        (b) = held_;               \
    } while (0)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Loops over the numbers of the bits set in `mask`, lowest first. */
#define EACH_BIT(bit, mask)                 \
    for (uint64_t bit##_rest = (mask), bit; \
         bit##_rest && ((bit) = __builtin_ctzll(bit##_rest), true); bit##_rest &= bit##_rest - 1)

static inline uint64_t align_up(uint64_t value, uint64_t alignment) {
    return (value + alignment - 1) & ~(alignment - 1);
}

static inline bool is_power_of_two(uint64_t value) {
    return value && !(value & (value - 1));
}

static inline bool fits_int8(int64_t value) {
    return value >= INT8_MIN && value <= INT8_MAX;
}

static inline bool fits_int32(int64_t value) {
    return value >= INT32_MIN && value <= INT32_MAX;
}

/* ---- Faults and fatal signals ---- */

enum { FAULT_STATUS = 4 };

/* Reports a fault in lrcc itself, and exits with that status. */
_Noreturn void internal_error(const char *format, ...) PRINTF_LIKE(1);

/* Says what this thread is working on, for the report of a fault. NULLs say nothing. */
void fault_note_activity(const char *stage, const char *function);

/* Makes a crash an internal error too. */
void fault_report_crashes(void);

/* A fault in these bytes, below a stack that a limit made small, is lack of memory and no crash. */
void fault_note_stack_guard(const void *start, size_t size);

/* Has `clean_up` called if a signal ends the process. It runs in a handler, on any thread. */
void fault_on_fatal_signal(void (*clean_up)(void *context), void *context);

/* For a new thread: calls `run` so that even the overflow of its stack reaches the handlers. */
void fault_run_with_signal_stack(void (*run)(void *context), void *context);

/* ---- The heap: release with free() ---- */

/* Sizes have 64 bits here and in arenas, so that a 32-bit host runs out rather than wraps round. */
void *memory_zeroed(uint64_t size);
void *memory_resize(void *memory, uint64_t size);

/* The lesser of `ulimit -v` and `ulimit -d`, or SIZE_MAX. Both count memory that is only reserved,
 * so whatever reserves more than it needs must ask this first.
 */
size_t memory_limit(void);

/* ---- Arenas: many small objects that die together. A zeroed Arena is empty. ---- */

typedef struct ArenaChunk ArenaChunk;
typedef struct Arena {
    char *next, *end;
    ArenaChunk *chunks;
} Arena;

void *arena_grow(Arena *arena, uint64_t size);

/* The memory is not cleared, and is aligned to 8 bytes only. */
static inline void *arena_allocate(Arena *arena, uint64_t size) {
    size = align_up(size, 8);
    if (UNLIKELY(size >= (uintptr_t)arena->end - (uintptr_t)arena->next))
        return arena_grow(arena, size);
    void *memory = arena->next;
    arena->next += size;
    return memory;
}

static inline void *arena_zeroed(Arena *arena, uint64_t size) {
    return memset(arena_allocate(arena, size), 0, size);
}

#define SIZE_OF_MANY(Type, count) ((uint64_t)sizeof(Type) * (count))
#define ARENA_NEW(arena, Type) ((Type *)arena_zeroed(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_zeroed(arena, SIZE_OF_MANY(Type, count)))
#define ARENA_UNCLEARED(arena, Type, count) \
    ((Type *)arena_allocate(arena, SIZE_OF_MANY(Type, count)))

static inline void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_allocate(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_string(Arena *arena, const char *text, size_t length);
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2);

/* Forgets every object, but keeps memory for the next ones. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

/* ---- Vectors. A zeroed one is empty. It grows in an arena, or on the heap if that is NULL. ----
 */

#define VECTOR(Type)              \
    struct {                      \
        Type *items;              \
        uint32_t count, capacity; \
    }

void *vector_grow(Arena *arena, void *items, uint32_t *capacity, size_t needed, size_t item_size);

#define VECTOR_RESERVE(arena, vector, needed)                                                     \
    (UNLIKELY((needed) > (vector).capacity)                                                       \
         ? (void)((vector).items = vector_grow(arena, (vector).items, &(vector).capacity, needed, \
                                               sizeof(__typeof__(*(vector).items))))              \
         : (void)0)

/* Adds one uncleared item and gives its address. */
#define VECTOR_APPEND(arena, vector) \
    (VECTOR_RESERVE(arena, vector, (size_t)(vector).count + 1), &(vector).items[(vector).count++])

/* The item must not depend on this vector. */
#define VECTOR_PUSH(arena, vector, ...) ((void)(*VECTOR_APPEND(arena, vector) = (__VA_ARGS__)))
/* For a copy of a vector: gives it items of its own. */
#define VECTOR_DETACH(arena, vector)                                                              \
    ((vector).items =                                                                             \
         arena_copy(arena, (vector).items, (vector).count * sizeof(__typeof__(*(vector).items))), \
     (vector).capacity = (vector).count)

#define VECTOR_POP(vector) ((vector).items[--(vector).count])
#define VECTOR_LAST(vector) ((vector).items[(vector).count - 1])

/* Points `item` at each item in turn. The vector must not grow meanwhile. */
#define VECTOR_EACH(item, vector)                                                       \
    for (__typeof__(*(vector).items) *item = (vector).items,                            \
                                     *item##_end = item ? item + (vector).count : NULL; \
         item != item##_end; item++)

/* ---- Maps from 64-bit keys to non-null pointers. A zeroed one is empty. ---- */

typedef struct MapEntry {
    uint64_t key;
    void *value;
} MapEntry;

typedef struct Map {
    MapEntry *entries;
    uint32_t count, capacity;
} Map;

void *map_get(const Map *map, uint64_t key);
void map_put(Arena *arena, Map *map, uint64_t key, void *value);

static inline uint32_t hash_word(uint64_t word) {
    return (uint32_t)(((word ^ (word >> 32)) * 0x9e3779b97f4a7c15U) >> 32);
}

/* ---- Names: equal spellings share one record, so names compare by address ---- */

/* Each stage hangs what it knows about a name here, so that no stage looks it up again. */
typedef struct Name {
    struct Macro *macro;      /* preprocessor: the current definition */
    struct Binding *ordinary; /* scopes: the innermost object, function, typedef or enumerator */
    struct Binding *tag;      /* scopes: the innermost struct, union or enum */
    uint32_t length;
    uint16_t keyword;  /* parser: the token code, or 0 */
    uint8_t directive; /* preprocessor: the directive so named, or 0 */
    bool is_typedef;   /* parser: whether it names a type here */
    char text[];       /* ends with a NUL, and may hold others; at least NAME_PADDING bytes */
} Name;

/* A zeroed NameTable is empty. */
typedef struct NameTable {
    Arena arena;
    Name **slots;
    uint32_t count, capacity;
} NameTable;

Name *name_intern(NameTable *table, const char *text, size_t length);
Name *name_intern_string(NameTable *table, const char *text);

/* The same but faster, if NAME_PADDING bytes may be read at `text`, whatever the length. */
enum { NAME_PADDING = 24 };
Name *name_intern_padded(NameTable *table, const char *text, size_t length);

/* Each name in turn, then NULL. The cursor starts at 0. */
Name *name_next(const NameTable *table, uint32_t *cursor);
void name_table_free(NameTable *table);

/* ---- Buffers: growing bytes or text on the heap. A zeroed one is empty. ---- */

typedef struct Buffer {
    char *bytes;
    size_t length, capacity;
} Buffer;

void buffer_grow(Buffer *buffer, size_t extra);

/* Makes room for `extra` more bytes and gives their address. The length stays. */
static inline char *buffer_reserve(Buffer *buffer, size_t extra) {
    if (UNLIKELY(extra >= buffer->capacity - buffer->length))
        buffer_grow(buffer, extra);
    return buffer->bytes + buffer->length;
}

static inline void buffer_append(Buffer *buffer, const void *bytes, size_t length) {
    if (length)
        memcpy(buffer_reserve(buffer, length), bytes, length);
    buffer->length += length;
}

static inline void buffer_char(Buffer *buffer, char character) {
    *buffer_reserve(buffer, 1) = character;
    buffer->length++;
}

static inline void buffer_string(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_decimal(Buffer *buffer, int64_t value);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments);

/* The contents with a NUL after them, valid until the next change. */
const char *buffer_text(Buffer *buffer);

/* Writes out the contents and empties the buffer. On failure, errno says why. */
bool buffer_flush(Buffer *buffer, int descriptor);
void buffer_free(Buffer *buffer);

/* ---- Thread pools. Only the thread that made a pool, its owner, calls these, but for one. ---- */

enum { MOST_WORKERS = 16 }; /* the owner is worker 0 */

/* The caller fills in the first three fields, and zeroes the rest. */
typedef struct Job {
    void (*run)(struct Job *job, uint32_t worker); /* on any thread; jobs start in order */
    void (*deliver)(struct Job *job); /* then on the owner's, in order; may free it, or be NULL */
    uint32_t effort;                  /* roughly, in microseconds */
    bool is_done;
    struct Job *next;
} Job;

typedef struct ThreadPoolOptions {
    bool (*may_start_thread)(void *context); /* is asked before each; NULL never allows it */
    void *context;
    size_t stack_size;
} ThreadPoolOptions;

typedef struct ThreadPool ThreadPool;

ThreadPool *thread_pool_new(ThreadPoolOptions options);
void thread_pool_free(ThreadPool *pool); /* once every job has been delivered */

/* Tells of work to come. Threads start only when there has been enough to pay for them. */
void thread_pool_expect(ThreadPool *pool, uint64_t effort, uint32_t most_workers);
bool thread_pool_has_threads(const ThreadPool *pool);

/* Without threads, the job is run and delivered at once. */
void thread_pool_submit(ThreadPool *pool, Job *job);

/* A running job may call this, to wait for an earlier one to end. */
void thread_pool_await(ThreadPool *pool, const Job *job);

/* Both deliver what is ready. The first runs jobs only if many wait; the second, until none do. */
void thread_pool_poll(ThreadPool *pool);
void thread_pool_finish(ThreadPool *pool);

/* ---- JSON. Each function adds the comma that it needs. The key is NULL in an array. ---- */

void json_open(Buffer *out, const char *key, char bracket);
void json_number(Buffer *out, const char *key, int64_t number);
void json_true(Buffer *out, const char *key);
void json_bytes(Buffer *out, const char *key, const char *text, size_t length);

/* Writes nothing for NULL. */
void json_text(Buffer *out, const char *key, const char *text);

/* An array of items that are JSON already. */
void json_array(Buffer *out, const char *key, const Buffer *items);

/* A finished document as an HTML script element with this id. */
void json_script(Buffer *out, const char *id, const Buffer *document);

/* Text inside one of DOT's quoted strings. */
void json_dot_text(Buffer *out, const char *text, size_t length);

/* How many bytes the character at `text` takes, or 0 if it is not UTF-8. */
size_t utf8_length(const char *text, size_t room);

#endif
