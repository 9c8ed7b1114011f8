/* Describes how a value of each type is passed and returned: as one scalar, or as an aggregate
 * whose members the calling convention can sort into registers.
 */
#include "lower/lowering.h"

typedef VECTOR(IrMember) Members;

/* ---- Vectors ---- */

uint32_t lower_widest_vector(const Lowering *lower) {
    if (lower->function.options & CODE_NO_VECTOR_REGISTERS)
        return 0;
    return lower->types->target->cpu->vector_size(lower->function.source->features);
}

IrType lower_type_of_bytes(uint64_t size) {
    return size >= IR_SMALLEST_VECTOR ? ir_vector_of_size(size)
           : size == sizeof(double)   ? IR_F64
                                      : ir_integer_of_size(size);
}

/* What a register would carry the vector as, given one so wide. gcc keeps some in memory always:
 * those of one floating lane, and those of large lanes, but for a single __int128.
 */
static IrType carrier_within(const Type *vector, uint32_t widest) {
    bool is_floating = type_is_floating(vector->base);
    if (vector->size > widest || (vector->length == 1 ? is_floating : vector->base->size > 8))
        return IR_VOID;
    return is_floating && vector->size == sizeof(float) ? IR_F32
                                                        : lower_type_of_bytes(vector->size);
}

IrType lower_carrier(const Lowering *lower, const Type *vector) {
    return carrier_within(vector, lower_widest_vector(lower));
}

/* Whether the type is a vector, or has one that is as large as itself. */
static bool is_filled_by_vector(const Type *type) {
    if (type->kind == TYPE_ARRAY)
        return type->length == 1 && is_filled_by_vector(type->base);
    for (uint32_t i = 0; type_is_record(type) && i < type->record->count; i++) {
        const Type *member = type->record->members[i].type;
        if (member->size == type->size && is_filled_by_vector(member))
            return true;
    }
    return type->kind == TYPE_VECTOR;
}

/* On AArch64, gcc passes these where the standard does not say. */
static void refuse_odd_vector(Lowering *lower, const Type *type, Location location) {
    const Target *target = lower->types->target;
    if (type->kind == TYPE_VECTOR && target->has_homogeneous_aggregates &&
        type_is_floating(type->base) &&
        (type->size < 8 || (type->length == 1 && type->size == IR_SMALLEST_VECTOR)))
        diag_report(lower->diag, location, DIAG_NOT_ON_MACHINE, "passing this kind of vector",
                    target->name);
}

/* ---- Aggregates ---- */

/* AAPCS64 takes a record's alignment from its members, whatever the record itself asks for. */
static uint32_t passing_alignment(const Lowering *lower, const Type *type) {
    if (!lower->types->target->has_homogeneous_aggregates || !type_is_record(type))
        return type->unqualified->alignment;
    uint32_t alignment = 1;
    for (uint32_t i = 0; i < type->record->count; i++) {
        const Member *member = &type->record->members[i];
        alignment = MAX(alignment,
                        MAX(member->alignment, member->is_bit_field ? member->type->alignment : 1));
    }
    return alignment;
}

static const IrAggregate *new_aggregate(Lowering *lower, const Type *type, Members members) {
    IrAggregate aggregate = {.size = type->size,
                             .alignment = passing_alignment(lower, type),
                             .is_complex = type->kind == TYPE_COMPLEX,
                             .member_count = members.count,
                             .members = members.items};
    return arena_copy(&lower->unit->arena, &aggregate, sizeof aggregate);
}

static void add_scalar(Lowering *lower, Members *members, IrType type, uint64_t offset) {
    VECTOR_PUSH(&lower->unit->arena, *members, (IrMember){(uint32_t)offset, {.type = type}});
}

static void add_number(Lowering *lower, Members *members, const Type *type, uint64_t offset) {
    static const IrAggregate half = {.size = 2, .alignment = 2, .is_float = true};
    if (type_is_half(type))
        VECTOR_PUSH(&lower->unit->arena, *members, (IrMember){(uint32_t)offset, {IR_I64, &half}});
    else
        add_scalar(lower, members, lower_memory_type(type), offset);
}

static bool holds_only_floats(IrPassing passing) {
    for (uint32_t i = 0; passing.aggregate && i < passing.aggregate->member_count; i++)
        if (!holds_only_floats(passing.aggregate->members[i].passing))
            return false;
    return passing.aggregate || ir_is_float(passing.type);
}

/* gcc checks only the first element's alignment, so a later one of an odd size goes in pieces. */
static void add_odd_element(Lowering *lower, Members *members, const Type *type, uint64_t offset) {
    const Type *inner = type;
    while (inner->kind == TYPE_ARRAY)
        inner = inner->base;
    bool is_floating = holds_only_floats(lower_passing(lower, inner));
    const Type *piece = lower_basic_type(lower, is_floating ? TYPE_FLOAT16 : TYPE_UNSIGNED_CHAR);
    for (uint64_t at = 0; at + piece->size <= type->size; at += piece->size)
        add_number(lower, members, piece, offset + at);
}

static void add_member(Lowering *lower, Members *members, const Type *type, uint64_t offset) {
    if (type->size == 0)
        return;
    if (type->kind == TYPE_ARRAY) {
        uint64_t step = type->base->size;
        for (uint64_t at = 0; at < type->size; at += step) {
            if (at == 0 || is_power_of_two(step))
                add_member(lower, members, type->base, offset + at);
            else
                add_odd_element(lower, members, type->base, offset + at);
        }
    } else if (type->kind == TYPE_VECTOR && lower->types->target->has_homogeneous_aggregates &&
               (type->size == 8 || type->size == 16)) {
        IrAggregate vector = {.size = type->size, .alignment = type->size, .is_float = true};
        IrPassing passing = {IR_I64, arena_copy(&lower->unit->arena, &vector, sizeof vector)};
        VECTOR_PUSH(&lower->unit->arena, *members, (IrMember){(uint32_t)offset, passing});
    } else if (type->kind == TYPE_VECTOR && lower->types->target->has_homogeneous_aggregates) {
        add_scalar(lower, members, IR_U8, offset);
    } else if (type->kind == TYPE_VECTOR) {
        add_scalar(lower, members, carrier_within(type, IR_LARGEST_VECTOR), offset);
    } else if (type_is_record(type) || lower_is_pair(type)) {
        IrMember member = {(uint32_t)offset, lower_passing(lower, type)};
        VECTOR_PUSH(&lower->unit->arena, *members, member);
    } else {
        add_number(lower, members, type, offset);
    }
}

/* gcc sees a union's bit-field, even one of width 0, as the smallest integer that holds it. */
static void add_bit_field(Lowering *lower, Members *members, const Member *member, bool in_union) {
    int width = member->bit_width;
    if (in_union) {
        uint32_t size = width > 32 ? 8 : width > 16 ? 4 : width > 8 ? 2 : 1;
        add_scalar(lower, members, lower_bytes_type(size), 0);
    }
    for (int bit = 0; width && bit < member->bit_offset + width; bit += 8)
        add_scalar(lower, members, IR_U8, member->offset + bit / 8);
}

static const IrAggregate *with_members(Lowering *lower, const Type *type) {
    Members members = {0};
    for (uint32_t i = 0; i < type->record->count; i++) {
        const Member *member = &type->record->members[i];
        if (member->is_bit_field)
            add_bit_field(lower, &members, member, type->kind == TYPE_UNION);
        else
            add_member(lower, &members, member->type, member->offset);
    }
    return new_aggregate(lower, type, members);
}

static bool is_small(const Lowering *lower, const Type *type) {
    return type->size <= lower->types->target->largest_aggregate_in_registers;
}

/* How it travels in a function that has no wide registers. */
static const IrAggregate *describe_record(Lowering *lower, const Type *type) {
    Record *record = type->record;
    if (!record->lowered)
        record->lowered =
            (void *)(is_small(lower, type) ? with_members(lower, type)
                                           : new_aggregate(lower, type, (Members){0}));
    return record->lowered;
}

static bool may_use_wide_register(const Lowering *lower, const Type *type) {
    return !is_small(lower, type) && type->size <= lower_widest_vector(lower) &&
           is_filled_by_vector(type);
}

static const IrAggregate *describe_wide_record(Lowering *lower, const Type *type) {
    const IrAggregate *known = map_get(&lower->wide_aggregates, (uintptr_t)type->record);
    if (!known) {
        known = with_members(lower, type);
        map_put(&lower->arena, &lower->wide_aggregates, (uintptr_t)type->record, (void *)known);
    }
    return known;
}

/* This serves a wide _BitInt too, which is never small. */
static const IrAggregate *describe_vector(Lowering *lower, const Type *type) {
    Members members = {0};
    if (is_small(lower, type))
        add_member(lower, &members, type, 0);
    return new_aggregate(lower, type, members);
}

static const IrAggregate *describe_pair(Lowering *lower, const Type *type) {
    bool is_complex = type->kind == TYPE_COMPLEX;
    const IrAggregate **known =
        &lower->pairs[is_complex][is_complex ? type->base->kind : type->precision > 0];
    if (!*known) {
        Members members = {0};
        add_number(lower, &members, type, 0);
        add_number(lower, &members, type, type->size / 2);
        *known = new_aggregate(lower, type, members);
    }
    return *known;
}

IrPassing lower_passing(Lowering *lower, const Type *type) {
    if (UNLIKELY(type->is_variable)) /* see gnu/variable_record.c */
        return (IrPassing){IR_I64, NULL};
    if (type_is_record(type))
        return (IrPassing){IR_I64, may_use_wide_register(lower, type)
                                       ? describe_wide_record(lower, type)
                                       : describe_record(lower, type)};
    if (lower_is_aggregate(lower, type))
        return (IrPassing){IR_I64, describe_vector(lower, type)};
    if (lower_is_pair(type))
        return (IrPassing){IR_I64, describe_pair(lower, type)};
    return (IrPassing){lower_held_type(lower, type), NULL};
}

/* A variadic function does not save the upper parts of wide registers. */
IrPassing lower_unnamed_passing(Lowering *lower, const Type *type) {
    refuse_odd_vector(lower, type, lower->ir.location);
    if (is_small(lower, type) || !type_is_record_or_vector(type))
        return lower_passing(lower, type);
    return (IrPassing){IR_I64,
                       (type_is_record(type) ? describe_record : describe_vector)(lower, type)};
}

/* ---- Calls between functions for different processors ---- */

static uint32_t widest_vector_of(const Lowering *lower, const Symbol *function) {
    return lower->types->target->cpu->vector_size(
        check_features_of(lower->options.language, function));
}

/* Whether it travels in a register of the `wide` size, but in memory for want of one. */
static bool depends_on_width(const Type *type, uint32_t narrow, uint32_t wide) {
    return type->size > MAX(narrow, IR_SMALLEST_VECTOR) && type->size <= wide &&
           is_filled_by_vector(type) && (type->kind != TYPE_VECTOR || carrier_within(type, wide));
}

/* Of any other function, another unit, a later declaration or the loader has the last word. */
static bool has_settled_features(const Symbol *function) {
    const Attributes *attributes = function->attributes;
    if (attributes->alias || attributes->clones)
        return false;
    return (function->is_defined && function->linkage != LINKAGE_EXTERNAL) ||
           (attributes->flags & ATTRIBUTE_ALWAYS_INLINE);
}

bool lower_is_too_wide_for(const Lowering *lower, const Symbol *callee, const Type *type) {
    return callee && has_settled_features(callee) &&
           depends_on_width(type, widest_vector_of(lower, callee), lower_widest_vector(lower));
}

static bool refuse_if_too_wide(Lowering *lower, const Symbol *callee, const Type *type,
                               Location location) {
    if (!depends_on_width(type, lower_widest_vector(lower), widest_vector_of(lower, callee)))
        return false;
    diag_report(lower->diag, location, DIAG_REGISTERS_TOO_NARROW, callee->name->text,
                (unsigned)type->size, lower->function.source->symbol->name->text);
    return true;
}

void lower_check_passing(Lowering *lower, const Symbol *callee, const Type *type,
                         Location location) {
    /* A call of an always_inline function with more features is an error already. One in a clone
     * may be reached only in the clones that have the registers.
     */
    bool is_known = lower->ir.block && !lower->is_cloning && callee && callee->attributes->cpu &&
                    !(callee->attributes->flags & ATTRIBUTE_ALWAYS_INLINE);
    bool is_refused = is_known && refuse_if_too_wide(lower, callee, type->base, location);
    for (uint32_t i = 0; is_known && !is_refused && i < type->parameter_count; i++)
        is_refused = refuse_if_too_wide(lower, callee, type->parameters[i], location);
    if (!is_refused)
        lower_warn_of_passing(lower, callee, type, location);
}

/* ---- -Wpsabi ---- */

static void check_vector(Lowering *lower, const Type *type, const char *how, Location location) {
    refuse_odd_vector(lower, type, location);
    bool depends = type->kind == TYPE_VECTOR && !is_small(lower, type) &&
                   carrier_within(type, IR_LARGEST_VECTOR) && !lower_carrier(lower, type);
    if (depends && !lower->has_warned_of_passing) {
        lower->has_warned_of_passing = true;
        diag_report(lower->diag, location, DIAG_VECTOR_IN_MEMORY, (unsigned)type->size, how);
    }
}

/* Within the unit, each direct call is mended or refused. */
void lower_warn_of_passing(Lowering *lower, const Symbol *function, const Type *type,
                           Location location) {
    if (function && (function->linkage != LINKAGE_EXTERNAL || function->is_inline_only))
        return;
    check_vector(lower, type->base, "returned", location);
    for (uint32_t i = 0; i < type->parameter_count; i++)
        check_vector(lower, type->parameters[i], "passed", location);
}
