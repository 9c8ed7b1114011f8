/* Turns an initializer's stores into its final form, where a later one overrides an earlier.
 *
 * For a static object each constant is written straight into a buffer of its bytes, so a million
 * elements take no more room than they will in the program. Addresses, and the values for an
 * automatic object, are kept in a list. If any came out of order, that is sorted, and overridden
 * stores are dropped.
 */
#include "check/initializer/store.h"
#include "check/constant/constant.h"

/* A larger buffer comes from calloc, whose pages cost nothing until they are touched. */
enum { LARGE_DATA = 64 << 10, LARGEST_DATA = 1 << 30 };

static void grow_data(Stores *stores, uint64_t needed) {
    Checker *checker = stores->checker;
    uint64_t capacity = MAX(needed, MAX(2 * stores->capacity, 64));
    if (needed <= stores->result->size)
        capacity = MIN(MAX(capacity, LARGE_DATA), stores->result->size);
    Arena *arena = stores->is_lasting ? &checker->types.arena : &checker->ast->arena;
    uint8_t *data = capacity > LARGE_DATA ? memory_zeroed(capacity) : arena_zeroed(arena, capacity);
    if (stores->data)
        memcpy(data, stores->data, stores->result->byte_count);
    if (capacity > LARGE_DATA)
        VECTOR_PUSH(NULL, checker->large_buffers, data);
    stores->data = data;
    stores->capacity = capacity;
}

/* The address of `size` bytes in the buffer, which grows to hold them. */
static uint8_t *data_at(Stores *stores, uint64_t offset, uint64_t size) {
    if (offset + size > stores->capacity || !stores->data)
        grow_data(stores, offset + size);
    stores->result->byte_count = MAX(stores->result->byte_count, offset + size);
    return stores->data + offset;
}

static void clear_data(Stores *stores, uint64_t offset, uint64_t size) {
    uint64_t count = stores->result->byte_count;
    if (offset < count)
        memset(stores->data + offset, 0, MIN(size, count - offset));
}

/* Zeros at the end are left out, so that an object of nothing else takes no room in the file. */
static void write_bytes(Stores *stores, uint64_t offset, const void *bytes, uint64_t size) {
    bool is_zero = offset >= stores->result->byte_count;
    for (uint64_t i = 0; is_zero && i < size; i++)
        is_zero = !((const uint8_t *)bytes)[i];
    if (size && !is_zero)
        memcpy(data_at(stores, offset, size), bytes, size);
}

static void write_bit_field(Stores *stores, const Store *store, BigInt value) {
    const Member *field = store->member;
    uint8_t *bytes = data_at(stores, store->offset, (field->bit_offset + field->bit_width + 7) / 8);
    for (unsigned i = 0, bit = field->bit_offset; i < field->bit_width; i++, bit++)
        bytes[bit / 8] = (bytes[bit / 8] & ~(1U << bit % 8)) |
                         (unsigned)(big_word(value, i / 64) >> i % 64 & 1) << bit % 8;
}

static void keep(Stores *stores, Store store) {
    store.order = stores->kept.count;
    VECTOR_PUSH(&stores->checker->ast->arena, stores->kept, store);
}

static void write_address(Stores *stores, InitialAddress address) {
    memset(data_at(stores, address.offset, address.size), 0, address.size);
    keep(stores, (Store){.offset = address.offset, .size = address.size, .address = address});
}

static void write_copy(Stores *stores, const Store *store, ConstantSlice source) {
    clear_data(stores, store->offset, store->size);
    write_bytes(stores, store->offset, source.bytes, source.byte_count);
    for (uint32_t i = 0; i < source.address_count; i++) {
        InitialAddress address = source.addresses[i];
        address.offset += store->offset - source.offset;
        write_address(stores, address);
    }
}

static bool write_vector(Stores *stores, const Store *store) {
    uint8_t *bytes = memory_zeroed(store->size);
    bool is_constant = constant_evaluate_vector(store->value, CONST_OBJECTS_TOO, bytes);
    write_bytes(stores, store->offset, bytes, store->size);
    free(bytes);
    return is_constant;
}

/* For a bit-field, or a _BitInt that is too wide for a Constant. */
static bool write_integer(Stores *stores, const Store *store) {
    Arena *arena = &stores->checker->ast->arena;
    BigInt value;
    if (!wide_evaluate(arena, store->value, CONST_OBJECTS_TOO, &value))
        return false;
    if (store->member)
        write_bit_field(stores, store, value);
    else
        write_bytes(stores, store->offset,
                    big_wrap(arena, value, 8 * (uint32_t)store->size, false).words, store->size);
    return true;
}

/* Gives false if the value is not constant. */
static bool write_constant(Stores *stores, const Store *store) {
    const AstExpr *value = store->value;
    Constant constant;
    if (store->member || UNLIKELY(type_is_wide(value->type)))
        return write_integer(stores, store);
    if (is_literal(value)) {
        write_bytes(stores, store->offset, value->bits, store->size);
    } else if (value->kind == EXPR_STRING) {
        write_bytes(stores, store->offset, value->string->bytes, store->size);
    } else if (value->kind == EXPR_COMPOUND_LITERAL &&
               value->literal->symbol->storage == STORAGE_STATIC) {
        /* GNU C lets a compound literal stand for its braces. */
        write_copy(stores, store, constant_slice(value->literal->initializer, 0, store->size));
    } else if (value->type->kind == TYPE_VECTOR) {
        return write_vector(stores, store);
    } else if (type_is_record(value->type)) {
        ConstantSlice source;
        if (!constant_find_slice(value, CONST_OBJECTS_TOO, &source))
            return false;
        write_copy(stores, store, source);
    } else if (!constant_evaluate(value, CONST_OBJECTS_TOO, &constant)) {
        return false;
    } else if (constant.base) {
        write_address(stores, (InitialAddress){store->offset, (uint32_t)store->size, constant.base,
                                               constant.minus, (int64_t)constant.real.integer});
    } else {
        const Type *part = value->type->kind == TYPE_COMPLEX ? value->type->base : value->type;
        for (uint64_t at = 0; at < store->size; at += part->size) {
            uint64_t bits[2];
            scalar_encode(at ? constant.imaginary : constant.real, bits);
            write_bytes(stores, store->offset + at, bits, part->size);
        }
    }
    return true;
}

/* Whether the union held another member until now. */
static bool changes_selection(Stores *stores, const Store *store) {
    Arena *arena = &stores->checker->ast->arena;
    Map *by_offset = map_get(&stores->selections, (uintptr_t)store->record);
    if (!by_offset) {
        by_offset = ARENA_NEW(arena, Map);
        map_put(arena, &stores->selections, (uintptr_t)store->record, by_offset);
    }
    const Member *earlier = map_get(by_offset, store->offset);
    map_put(arena, by_offset, store->offset, (void *)store->member);
    return earlier && earlier != store->member;
}

/* An object too large for a buffer may still have `= {0}`. */
static void refuse_unless_zero(Stores *stores, Store store) {
    Stores trial = {stores->checker, &(Initializer){.size = store.size}, .is_static = true};
    store.offset = 0;
    if (stores->data || !write_constant(&trial, &store) || trial.data)
        FAIL(stores->checker, store.value, IMAGE_TOO_LARGE);
}

void store_apply(Stores *stores, const Store *store) {
    bool overrides = store->offset < stores->end;
    if (store->kind == STORE_SELECT && !changes_selection(stores, store))
        return;
    stores->has_overridden |= overrides;
    if (overrides && (store->kind != STORE_VALUE || (stores->is_static && !store->member)))
        keep(stores, (Store){.kind = STORE_CLEAR, .offset = store->offset, .size = store->size});
    if (store->kind != STORE_VALUE) {
        clear_data(stores, store->offset, store->size);
        return;
    }
    stores->end = MAX(stores->end, store->offset + store->size);
    if (is_error(store->value))
        return;
    if (!stores->is_static)
        keep(stores, *store);
    else if (MAX(stores->end, stores->result->size) > LARGEST_DATA)
        refuse_unless_zero(stores, *store);
    else if (!write_constant(stores, store))
        FAIL(stores->checker, store->value, INITIALIZER_NOT_CONSTANT);
}

/* ---- Overrides ---- */

static unsigned __int128 first_bit(const Store *store) {
    return (unsigned __int128)store->offset * 8 + (store->member ? store->member->bit_offset : 0);
}

static unsigned __int128 end_bit(const Store *store) {
    return first_bit(store) +
           (store->member ? store->member->bit_width : (unsigned __int128)store->size * 8);
}

/* By where they start. Of those that start together the widest is first, and then the latest. */
static int compare_stores(const void *first, const void *second) {
    const Store *a = first, *b = second;
    if (first_bit(a) != first_bit(b))
        return first_bit(a) < first_bit(b) ? -1 : 1;
    if (end_bit(a) != end_bit(b))
        return end_bit(a) > end_bit(b) ? -1 : 1;
    return a->order > b->order ? -1 : 1;
}

/* Once sorted, the stores that cover the current one form a stack, with the latest on top. A store
 * loses to a later one that covers it. As in gcc, a whole struct also loses to a later store into a
 * part of it, but a string does not.
 */
static void drop_overridden(Stores *stores) {
    qsort(stores->kept.items, stores->kept.count, sizeof(Store), compare_stores);
    VECTOR(Store *) covering = {0};
    VECTOR_EACH (store, stores->kept) {
        while (covering.count && end_bit(VECTOR_LAST(covering)) <= first_bit(store))
            covering.count--;
        Store *outer = covering.count ? VECTOR_LAST(covering) : NULL;
        if (outer && outer->order > store->order) {
            store->kind = STORE_CLEAR;
            continue;
        }
        if (outer && outer->kind == STORE_VALUE &&
            (stores->is_static || outer->value->kind != EXPR_STRING))
            outer->kind = STORE_CLEAR;
        VECTOR_PUSH(&stores->checker->ast->arena, covering, store);
    }
}

void store_finish(Stores *stores) {
    Initializer *result = stores->result;
    Arena *arena = &stores->checker->ast->arena;
    if (stores->has_overridden && stores->kept.count)
        drop_overridden(stores);
    result->bytes = stores->data;
    uint64_t covered = 0;
    VECTOR_EACH (store, stores->kept) {
        if (store->kind != STORE_VALUE)
            continue;
        if (stores->is_static) {
            VECTOR_PUSH(arena, result->addresses, store->address);
        } else {
            VECTOR_PUSH(arena, result->values,
                        (InitialValue){store->offset, store->size, store->member, store->value});
            covered += store->member ? 0 : store->size;
        }
    }
    result->needs_zeroing =
        !stores->is_static && (covered != result->size || stores->has_overridden);
}
