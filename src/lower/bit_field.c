/* Bit-fields: shifts and masks over just the bytes that a field touches.
 *
 * A wider access could run past the end of a packed struct, or undo another thread's store to the
 * next member (C17 3.14). So the bytes are taken in pieces of 8, 4, 2 and 1; nearly always one.
 * A field of an __int128 is treated as two fields, one for each half.
 *
 * A device's registers may allow only one width. So on Arm, a volatile field is reached through its
 * whole *container*, the aligned object of its type, where that is safe (AAPCS64, "Volatile
 * bit-fields").
 */
#include "lower/lowering.h"
#include "lower/wide/wide.h"

/* Up to 64 bits, starting `start` bits into the place. They are worked on in an i32 or i64. */
typedef struct Field {
    const Place *place;
    int start, width;
    IrType type;
    bool is_signed;
    int container; /* its size, if that is the one piece */
} Field;

static uint64_t end_of(const Member *member) {
    return member->offset + (member->is_bit_field
                                 ? (member->bit_offset + member->bit_width + 7U) / 8
                                 : member->type->size);
}

bool lower_has_container(const Type *record, const Member *member) {
    uint64_t size = member->type->size, start = member->offset / size * size;
    if (member->is_packed || size > 8 || member->type->alignment < size ||
        start + size > record->size)
        return false;
    if (record->kind == TYPE_UNION)
        return true;
    const Member *first = record->record->members, *end = first + record->record->count;
    for (const Member *next = member; next > first && end_of(next - 1) > start; next--)
        if (!next[-1].bit_width)
            return false;
    for (const Member *next = member; next < end && next->offset < start + size; next++)
        if (!next->bit_width)
            return false;
    return true;
}

static Field field_half(const Place *place, int half) {
    int width = place->member->bit_width - 64 * half;
    bool is_whole = place->has_container && (place->qualifiers & TYPE_VOLATILE);
    return (Field){.place = place,
                   .start = place->member->bit_offset + 64 * half,
                   .width = MIN(width, 64),
                   .type = lower_value_type(place->type),
                   .is_signed = !place->type->is_unsigned,
                   .container = is_whole ? (int)place->member->type->size : 0};
}

static int spare_bits(Field field) {
    return 8 * (int)ir_type_size(field.type) - field.width;
}

static uint64_t low_bits(int count) {
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static int first_byte(Field field) {
    return field.container ? -(int)(field.place->member->offset % field.container)
                           : field.start / 8;
}

/* The size of the piece that starts at this byte, or 0 past the field's end. */
static int piece_size(Field field, int byte) {
    if (field.container)
        return byte == first_byte(field) ? field.container : 0;
    int left = (field.start + field.width + 7) / 8 - byte;
    return left >= 8 ? 8 : left >= 4 ? 4 : MIN(left, 2);
}

static IrValue load_piece(Lowering *lower, Field field, int byte, int size) {
    IrValue piece = ir_load(&lower->ir, lower_access(field.place, lower_bytes_type(size), byte));
    return size < 8 && field.type == IR_I64 ? ir_extend(&lower->ir, IR_I64, IR_U32, piece) : piece;
}

/* To the left, or by a negative count to the right. */
static IrValue shift(Lowering *lower, IrValue value, int count) {
    return ir_immediate(&lower->ir, count < 0 ? IR_SHR : IR_SHL, value, abs(count));
}

/* A signed field is gathered at the top of the word, so that shifting it down extends its sign. */
static IrValue load_field(Lowering *lower, Field field) {
    IrBuilder *ir = &lower->ir;
    int position = field.is_signed ? spare_bits(field) : 0;
    IrValue bits = lower_constant(lower, field.type, 0);
    for (int byte = first_byte(field), size; (size = piece_size(field, byte)); byte += size) {
        IrValue piece = load_piece(lower, field, byte, size);
        bits = ir_binary(ir, IR_OR, bits, shift(lower, piece, 8 * byte - field.start + position));
    }
    if (field.is_signed)
        return ir_immediate(ir, IR_SAR, bits, position);
    bool ends_with_byte = !field.container && (field.start + field.width) % 8 == 0;
    return ends_with_byte ? bits : ir_immediate(ir, IR_AND, bits, (int64_t)low_bits(field.width));
}

static void store_field(Lowering *lower, Field field, IrValue value) {
    IrBuilder *ir = &lower->ir;
    for (int byte = first_byte(field), size; (size = piece_size(field, byte)); byte += size) {
        int position = field.start - 8 * byte;
        uint64_t mask =
            low_bits(MIN(position + field.width, 8 * size)) & ~low_bits(MAX(position, 0));
        IrValue piece = shift(lower, value, position);
        if (mask != low_bits(8 * size)) {
            piece = ir_immediate(ir, IR_AND, piece, (int64_t)mask);
            IrValue old = load_piece(lower, field, byte, size);
            piece = ir_binary(ir, IR_OR, ir_immediate(ir, IR_AND, old, (int64_t)~mask), piece);
        }
        ir_store(ir, lower_access(field.place, lower_bytes_type(size), byte), piece);
    }
}

static IrValue cut_field(Lowering *lower, Field field, IrValue value) {
    if (!field.is_signed)
        return ir_immediate(&lower->ir, IR_AND, value, (int64_t)low_bits(field.width));
    return ir_immediate(&lower->ir, IR_SAR, shift(lower, value, spare_bits(field)),
                        spare_bits(field));
}

static bool has_two_halves(const Place *place) {
    return place->member->bit_width > 64;
}

/* The value of a field that has only a low half. */
static Value extended(Lowering *lower, const Place *place, IrValue low) {
    if (!type_is_int128(place->type))
        return lower_scalar(low);
    TypeKind half = place->type->is_unsigned ? TYPE_UNSIGNED_LONG : TYPE_LONG;
    return lower_convert(lower, lower_scalar(low), lower_basic_type(lower, half), place->type);
}

Value lower_load_bit_field(Lowering *lower, const Place *place) {
    IrValue low = load_field(lower, field_half(place, 0));
    if (has_two_halves(place))
        return (Value){low, load_field(lower, field_half(place, 1))};
    return extended(lower, place, low);
}

void lower_store_bit_field(Lowering *lower, const Place *place, Value value) {
    store_field(lower, field_half(place, 0), value.first);
    if (has_two_halves(place))
        store_field(lower, field_half(place, 1), value.second);
}

Value lower_cut_to_bit_field(Lowering *lower, const Place *place, Value value) {
    if (type_is_wide(place->type))
        return lower_wide_cut_to_bit_field(lower, place, value);
    if (has_two_halves(place))
        return (Value){value.first, cut_field(lower, field_half(place, 1), value.second)};
    return extended(lower, place, cut_field(lower, field_half(place, 0), value.first));
}
