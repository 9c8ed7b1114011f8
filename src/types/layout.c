/* Where the members of a struct or union lie: the rules of the System V ABIs, with GNU
 * C's `packed`, `aligned`, `#pragma pack` and `ms_struct`.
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
static Cursor place_at(Member *member, Cursor cursor, uint32_t alignment, Packing packing) {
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

typedef struct Extent {
    uint64_t size;
    uint32_t alignment;
} Extent;

static Extent lay_out(const Types *types, const Record *record, bool is_union) {
    Packing packing = record->packing;
    Extent extent = {0, 1};
    Cursor cursor = {0};
    for (uint32_t i = 0; i < record->count && extent.size <= INT64_MAX; i++) {
        Member *member = &record->members[i];
        uint32_t alignment = member_alignment(member, packing);
        cursor = is_union               ? (Cursor){0}
                 : member->is_bit_field ? bit_field_start(member, cursor, packing)
                                        : aligned(cursor, alignment);
        cursor = place_at(member, cursor, alignment, packing);
        extent.size = MAX(extent.size, bytes_touched(cursor));
        if (member->name || !member->is_bit_field || types->target->unnamed_bit_fields_align)
            extent.alignment = MAX(extent.alignment, alignment);
        if (member->is_bit_field && !member->bit_width && types->target->unnamed_bit_fields_align)
            extent.alignment = MAX(extent.alignment, member->type->alignment); /* even if packed */
    }
    return extent;
}

/* Under ms_struct, `unit` is the size of the type of the bit-field just before, or 0. */
static uint64_t microsoft_start(const Member *member, Cursor cursor, uint64_t end, uint64_t unit,
                                Packing packing) {
    uint32_t asked = limited(MAX(member->alignment, 1), packing);
    /* gcc asks this of the last bit in use, and not of the end of its unit. */
    if (cursor.bit || cursor.byte % asked)
        end = align_up(end, asked);
    bool stays = member->is_bit_field && (unit ? member->type->size == unit : !member->bit_width);
    return stays || member->is_packed ? end
                                      : align_up(end, limited(member->type->alignment, packing));
}

/* There a bit-field takes a whole unit of its type, which those that follow share only if their
 * types have the same size. One of width 0 counts only after another bit-field.
 */
static Extent lay_out_microsoft(const Record *record, bool is_union) {
    Packing packing = record->packing;
    Extent extent = {0, 1};
    Cursor cursor = {0};
    uint64_t unit = 0;
    for (uint32_t i = 0; i < record->count && extent.size <= INT64_MAX; i++) {
        Member *member = &record->members[i];
        uint32_t width = member->bit_width;
        uint64_t size = member->type->size;
        bool is_packed = member->is_packed && (width || !member->is_bit_field);
        uint32_t alignment =
            limited(MAX(member->alignment, is_packed ? 1 : member->type->alignment), packing);
        if (!member->is_bit_field || (width ? !is_packed : unit > 0))
            extent.alignment = MAX(extent.alignment, alignment);
        if (is_union) {
            cursor = (Cursor){0};
            extent.size = MAX(extent.size, member->is_bit_field ? (width + 7) / 8 : size);
        } else if (!width || size != unit || cursor.bit + width > 8 * (extent.size - cursor.byte)) {
            cursor = (Cursor){microsoft_start(member, cursor, extent.size, unit, packing), 0};
            extent.size = cursor.byte + (width || !member->is_bit_field ? size : 0);
        }
        unit = width && !is_union ? size : 0;
        cursor = place_at(member, cursor, alignment, packing);
        member->is_packed |= unit && extent.size % unit; /* by a packed neighbour */
    }
    return extent;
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
    Record *record = new_record(types, members, count);
    record->packing = packing;
    bool is_union = type->kind == TYPE_UNION;
    Extent extent = UNLIKELY(packing.is_microsoft) ? lay_out_microsoft(record, is_union)
                                                   : lay_out(types, record, is_union);
    uint64_t size = extent.size;
    uint32_t alignment = MAX(extent.alignment, packing.alignment);
    bool fits = size <= INT64_MAX && align_up(size, alignment) <= INT64_MAX;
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
