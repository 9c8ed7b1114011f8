/* __builtin_clear_padding: zeros each bit of an object that is no part of its value. */
#include "lower/builtin/builtin.h"

enum { LARGEST_ELEMENT = 1 << 24 };

static void mark_bits(uint8_t *mask, uint64_t first, uint64_t count) {
    for (uint64_t bit = first; bit < first + count; bit++)
        mask[bit / 8] |= 1U << bit % 8;
}

/* Sets the bits that hold the value. In a union, those of any member count. */
static void mark_value(uint8_t *mask, const Type *type) {
    if (type_is_record(type)) {
        const Member *members = type->record->members;
        for (const Member *member = members; member < members + type->record->count; member++) {
            if (!member->is_bit_field)
                mark_value(mask + member->offset, member->type);
            else if (member->name)
                mark_bits(mask + member->offset, member->bit_offset, member->bit_width);
        }
    } else if (type->kind == TYPE_ARRAY || type->kind == TYPE_COMPLEX ||
               type->kind == TYPE_VECTOR) {
        for (uint64_t offset = 0; offset < type->size; offset += type->base->size)
            mark_value(mask + offset, type->base);
    } else {
        mark_bits(mask, 0,
                  type_is_floating(type)  ? (uint64_t)float_sign_position(type_format(type)) + 1
                  : type_is_integer(type) ? type_width(type)
                                          : 8 * type->size);
    }
}

static void clear_element(Lowering *lower, IrValue address, const Type *type) {
    IrBuilder *ir = &lower->ir;
    uint8_t *mask = ARENA_ARRAY(&lower->scratch, uint8_t, type->size + 1);
    mark_value(mask, type);
    mask[type->size] = UINT8_MAX; /* it ends the last run */
    for (int64_t offset = 0; offset < (int64_t)type->size; offset++) {
        int64_t start = offset;
        while (!mask[offset])
            offset++;
        if (offset > start)
            lower_zero_memory(lower, ir_immediate(ir, IR_ADD, address, start), offset - start,
                              false);
        IrAccess byte = {address, IR_U8, .offset = offset};
        if (mask[offset] != UINT8_MAX)
            ir_store(ir, byte, ir_immediate(ir, IR_AND, ir_load(ir, byte), mask[offset]));
    }
}

static void clear_array(Lowering *lower, IrValue start, IrValue size, const Type *element) {
    Loop loop = lower_begin_count(lower, size, (int64_t)element->size);
    clear_element(lower, ir_binary(&lower->ir, IR_ADD, start, loop.index), element);
    lower_end_loop(lower, loop);
}

void lower_clear_padding(Lowering *lower, const AstExpr *pointer) {
    const Type *type = pointer->type->base, *element = type;
    while (element->kind == TYPE_ARRAY)
        element = element->base;
    IrValue address = lower_snapshot(lower, lower_value(lower, pointer)).first;
    if (element->is_variable || element->size > LARGEST_ELEMENT)
        diag_report(lower->diag, pointer->location, DIAG_UNSUPPORTED,
                    "clearing the padding of a struct of variable size, or of over 16 MiB,");
    else if (type == element)
        clear_element(lower, address, type);
    else
        clear_array(lower, address, lower_size_of(lower, type), element);
}
