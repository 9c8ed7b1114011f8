/* Describes how a value of each type is passed and returned: as one scalar, or as an aggregate
 * whose members the calling convention can sort into registers.
 */
#include "lower/lowering.h"

typedef VECTOR(IrMember) Members;

static const IrAggregate *new_aggregate(Lowering *lower, const Type *type, Members members) {
    IrAggregate aggregate = {.size = type->size,
                             .alignment = type->unqualified->alignment,
                             .is_complex = type->kind == TYPE_COMPLEX,
                             .member_count = members.count,
                             .members = members.items};
    return arena_copy(&lower->unit->arena, &aggregate, sizeof aggregate);
}

static void add_scalar(Lowering *lower, Members *members, IrType type, uint64_t offset) {
    VECTOR_PUSH(&lower->unit->arena, *members, (IrMember){(uint32_t)offset, {.type = type}});
}

static void add_member(Lowering *lower, Members *members, const Type *type, uint64_t offset) {
    if (type->size == 0)
        return;
    if (type->kind == TYPE_ARRAY) {
        /* gcc checks only the first element's alignment. Elements of an odd size hold integers. */
        uint64_t step = type->base->size;
        for (uint64_t at = 0; at < type->size; at += step) {
            if (at == 0 || is_power_of_two(step))
                add_member(lower, members, type->base, offset + at);
            else
                for (uint64_t byte = 0; byte < step; byte++)
                    add_scalar(lower, members, IR_U8, offset + at + byte);
        }
    } else if (type->kind == TYPE_VECTOR) {
        IrType held = type->size == 16  ? IR_V128
                      : type->size == 8 ? IR_F64
                                        : lower_bytes_type(type->size);
        add_scalar(lower, members, held, offset);
    } else if (type_is_record(type) || lower_is_pair(type)) {
        IrMember member = {(uint32_t)offset, lower_passing(lower, type)};
        VECTOR_PUSH(&lower->unit->arena, *members, member);
    } else {
        add_scalar(lower, members, lower_memory_type(type), offset);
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

static const IrAggregate *describe_record(Lowering *lower, const Type *type) {
    Record *record = type->record;
    if (record->lowered)
        return record->lowered;
    Members members = {0};
    bool may_use_registers = type->size <= lower->types->target->largest_aggregate_in_registers;
    for (uint32_t i = 0; i < record->count && may_use_registers; i++) {
        const Member *member = &record->members[i];
        if (member->is_bit_field)
            add_bit_field(lower, &members, member, type->kind == TYPE_UNION);
        else
            add_member(lower, &members, member->type, member->offset);
    }
    record->lowered = (void *)new_aggregate(lower, type, members);
    return record->lowered;
}

static const IrAggregate *describe_pair(Lowering *lower, const Type *type) {
    bool is_complex = type->kind == TYPE_COMPLEX;
    const IrAggregate **known =
        &lower->pairs[is_complex][is_complex ? type->base->kind : type->precision > 0];
    if (!*known) {
        Members members = {0};
        add_scalar(lower, &members, lower_memory_type(type), 0);
        add_scalar(lower, &members, lower_memory_type(type), type->size / 2);
        *known = new_aggregate(lower, type, members);
    }
    return *known;
}

IrPassing lower_passing(Lowering *lower, const Type *type) {
    if (type_is_record(type))
        return (IrPassing){IR_I64, describe_record(lower, type)};
    if (type->kind == TYPE_VECTOR) {
        Members members = {0};
        add_member(lower, &members, type, 0);
        return (IrPassing){IR_I64, new_aggregate(lower, type, members)};
    }
    if (lower_is_pair(type))
        return (IrPassing){IR_I64, describe_pair(lower, type)};
    return (IrPassing){lower_value_type(type), NULL};
}
