/* Where the members of a struct or union lie: the rules of the System V ABIs, with GNU
 * C's `packed`, `aligned` and `#pragma pack`.
 */
#include "types/types.h"

/* A record with more members than this gets a table for finding them. */
enum { FEW_MEMBERS = 12 };

/* The first free bit. It is kept in two parts because a size in bits can overflow. */
typedef struct Cursor {
    uint64_t byte;
    uint32_t bit;
} Cursor;

static uint64_t bytes_touched(Cursor cursor) {
    return cursor.byte + (cursor.bit > 0);
}

static Cursor aligned(Cursor cursor, uint32_t alignment) {
    return (Cursor){align_up(bytes_touched(cursor), alignment), 0};
}

static uint32_t limited(uint32_t alignment, Packing packing) {
    return packing.limit ? MIN(alignment, packing.limit) : alignment;
}

static uint32_t member_alignment(const Member *member, Packing packing) {
    /* To a bit-field's struct, #pragma pack counts for more than `packed`. */
    bool is_packed = member->is_packed && !(member->is_bit_field && packing.limit);
    return limited(MAX(member->alignment, is_packed ? 1 : member->type->alignment), packing);
}

/* Unless packed, a bit-field may not touch more aligned units than an object of its type would. */
static Cursor bit_field_start(const Member *member, Cursor cursor, Packing packing) {
    uint32_t unit = member->type->alignment;
    if (!member->bit_width)
        return aligned(cursor, MAX(unit, member->alignment));
    if (member->alignment)
        cursor = aligned(cursor, limited(member->alignment, packing));
    uint64_t end = cursor.byte % unit * 8 + cursor.bit + member->bit_width;
    bool straddles = (end + 8ULL * unit - 1) / (8ULL * unit) > member->type->size / unit;
    return straddles && !member->is_packed && !packing.limit ? aligned(cursor, unit) : cursor;
}

/* Gives the cursor after the member. */
static Cursor place(Member *member, Cursor cursor, Packing packing) {
    uint32_t alignment = member_alignment(member, packing);
    cursor = member->is_bit_field ? bit_field_start(member, cursor, packing)
                                  : aligned(cursor, alignment);
    member->alignment = alignment;
    member->offset = cursor.byte;
    member->bit_offset = cursor.bit;
    member->is_packed |=
        alignment < member->type->alignment || (member->is_bit_field && packing.limit);
    if (!member->is_bit_field)
        return (Cursor){cursor.byte + member->type->size, 0};
    uint32_t bits = cursor.bit + member->bit_width;
    return (Cursor){cursor.byte + bits / 8, bits % 8};
}

static bool is_anonymous(const Member *member) {
    return !member->name && !member->is_bit_field;
}

/* Enters the name of `member`, or all the names within it, as leading to `owner`. */
static void index_names(Types *types, Record *record, Member *owner, const Member *member) {
    if (member->name)
        map_put(&types->arena, &record->by_name, (uintptr_t)member->name, owner);
    for (uint32_t i = 0; is_anonymous(member) && i < member->type->record->count; i++)
        index_names(types, record, owner, &member->type->record->members[i]);
}

static bool holds_const(const Type *type) {
    while (type->kind == TYPE_ARRAY)
        type = type->base;
    return (type->qualifiers & TYPE_CONST) ||
           (type_is_record(type) && type->record->has_const_member);
}

static Record *new_record(Types *types, const Member *members, uint32_t count) {
    Record *record = ARENA_NEW(&types->arena, Record);
    record->members = arena_copy(&types->arena, members, count * sizeof *members);
    record->count = count;
    for (Member *member = record->members; member < record->members + count; member++) {
        record->has_const_member |= holds_const(member->type);
        record->has_array |= type_holds_array(member->type);
        record->has_flexible_array |=
            !member->type->is_complete ||
            (type_is_record(member->type) && member->type->record->has_flexible_array);
        if (count > FEW_MEMBERS)
            index_names(types, record, member, member);
    }
    return record;
}

bool type_complete_record(Types *types, Type *type, Member *members, uint32_t count,
                          Packing packing) {
    uint64_t size = 0;
    uint32_t alignment = MAX(packing.alignment, 1);
    Cursor cursor = {0};
    for (Member *member = members; member < members + count && size <= INT64_MAX; member++) {
        cursor = place(member, type->kind == TYPE_UNION ? (Cursor){0} : cursor, packing);
        size = MAX(size, bytes_touched(cursor));
        if (member->name || !member->is_bit_field || types->target->unnamed_bit_fields_align)
            alignment = MAX(alignment, member->alignment);
    }
    bool fits = size <= INT64_MAX && align_up(size, alignment) <= INT64_MAX;
    Record *record = new_record(types, members, count);
    for (Type *variant = type; variant; variant = variant->next_variant) {
        variant->size = fits ? align_up(size, alignment) : 0;
        variant->alignment = MAX(variant->alignment, alignment);
        variant->record = record;
        variant->is_complete = true;
        variant->may_alias |= type->may_alias;
        variant->is_transparent |= type->is_transparent;
    }
    return fits;
}

void type_complete_enum(Type *type, const Type *underlying) {
    for (Type *variant = type; variant; variant = variant->next_variant) {
        variant->kind = underlying->kind;
        variant->size = underlying->size;
        variant->alignment = underlying->alignment;
        variant->is_unsigned = underlying->is_unsigned;
        variant->is_complete = true;
    }
}

const Member *type_find_member(const Type *type, const Name *name) {
    const Record *record = type->record;
    if (record->count > FEW_MEMBERS)
        return map_get(&record->by_name, (uintptr_t)name);
    for (const Member *member = record->members; member < record->members + record->count; member++)
        if (member->name == name || (is_anonymous(member) && type_find_member(member->type, name)))
            return member;
    return NULL;
}
