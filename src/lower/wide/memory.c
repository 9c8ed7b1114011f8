/* Wide integers in memory: constants, objects and bit-fields. */
#include "lower/symbols.h"
#include "lower/wide/words.h"

Value lower_wide_literal(Lowering *lower, const Type *type, uint64_t low, uint64_t high) {
    const Type *pair = lower_basic_type(lower, TYPE_INT128);
    return lower_wide_convert(lower, lower_literal(lower, pair, low, high), pair, type);
}

Value lower_wide_constant(Lowering *lower, const AstExpr *expr) {
    uint64_t *words = ARENA_ARRAY(&lower->scratch, uint64_t, expr->type->size / sizeof *words);
    for (uint32_t i = 0; i < expr->arguments.count; i++)
        words[i] = expr->arguments.items[i]->bits[0];
    return lower_scalar(lower_read_only(lower, words, expr->type->size, expr->type->alignment));
}

static uint64_t bytes_touched(const Member *field) {
    return (field->bit_offset + field->bit_width + 7U) / 8;
}

static Value field_value(Lowering *lower, const Place *place, Wide bits, int64_t position) {
    const Type *type = place->type;
    Wide field = wide_extract(lower, bits, wide_word(lower, position), place->member->bit_width,
                              type->is_unsigned);
    return wide_to_integer(lower, field, type);
}

/* In an object, the bits above the width may be anything. */
Value lower_wide_load(Lowering *lower, const Place *place) {
    const Type *type = place->type;
    bool is_field = lower_is_bit_field(place);
    uint64_t size = is_field ? bytes_touched(place->member) : type->size;
    Wide copy = wide_new(lower, is_field ? 8 * (uint32_t)size : type->precision, type->is_unsigned);
    lower_copy_memory(lower, copy.address, lower_address(lower, place), size,
                      place->qualifiers & TYPE_VOLATILE);
    return is_field ? field_value(lower, place, copy, place->member->bit_offset)
                    : lower_scalar(wide_wrap(lower, copy).address);
}

Value lower_wide_cut_to_bit_field(Lowering *lower, const Place *place, Value value) {
    return field_value(lower, place, wide_of(place->type, value), 0);
}

/* Gives the bytes that are about to be stored the neighbours' bits that `mask` picks in one. */
static void keep_neighbours(Lowering *lower, const Place *place, Wide bytes, int64_t offset,
                            uint8_t mask) {
    IrBuilder *ir = &lower->ir;
    if (!mask)
        return;
    IrAccess own = {.base = bytes.address, .type = IR_U8, .offset = offset};
    IrValue kept = ir_immediate(ir, IR_AND, ir_load(ir, lower_access(place, IR_U8, offset)), mask);
    ir_store(ir, own, ir_binary(ir, IR_OR, kept, ir_load(ir, own)));
}

void lower_wide_store(Lowering *lower, const Place *place, Value value) {
    uint64_t size = place->type->size;
    Wide bytes = wide_of(place->type, value);
    if (lower_is_bit_field(place)) {
        const Member *field = place->member;
        uint32_t end = field->bit_offset + field->bit_width;
        size = bytes_touched(field);
        bytes = wide_extract(lower, bytes, wide_word(lower, -field->bit_offset), end, true);
        keep_neighbours(lower, place, bytes, 0, (1U << field->bit_offset) - 1);
        keep_neighbours(lower, place, bytes, (int64_t)size - 1, end % 8 ? UINT8_MAX << end % 8 : 0);
    }
    lower_copy_memory(lower, lower_address(lower, place), bytes.address, size,
                      place->qualifiers & TYPE_VOLATILE);
}
