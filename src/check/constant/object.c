/* Reading an object's value at compile time, from the bytes and addresses of its initializer.
 *
 * A constexpr object is a constant, and so is each part of it (C23 6.6p7). GNU C also lets a static
 * initializer read a string literal, or any const object that has been given a static initializer.
 */
#include "check/constant/constant.h"

/* ---- Keeping ---- */

/* What an address points into, copied out of the tree. A compound literal's initializer may go with
 * the tree, since the literal is lowered along with the first object that points to it.
 */
static const AstExpr *lasting_base(Arena *arena, const AstExpr *base) {
    AstExpr *copy = arena_copy(arena, base, sizeof *base);
    if (base->kind == EXPR_STRING) {
        copy->string = ARENA_NEW(arena, AstString);
        copy->string->size = base->string->size;
        copy->string->bytes = arena_copy(arena, base->string->bytes, base->string->size);
    } else if (base->kind == EXPR_COMPOUND_LITERAL) {
        copy->literal = arena_copy(arena, base->literal, sizeof(AstLiteral));
    }
    return copy;
}

static Initializer *lasting_copy(Arena *arena, const Initializer *initializer) {
    Initializer *data = arena_copy(arena, initializer, sizeof *initializer);
    data->addresses.items =
        arena_copy(arena, data->addresses.items, data->addresses.count * sizeof(InitialAddress));
    VECTOR_EACH (address, data->addresses)
        address->base = lasting_base(arena, address->base);
    return data;
}

bool constant_object_is_fixed(const Symbol *symbol) {
    return (symbol->type->qualifiers & (TYPE_CONST | TYPE_VOLATILE)) == TYPE_CONST &&
           !(symbol->attributes->flags & ATTRIBUTE_WEAK);
}

/* What a function declares is out of scope by the time that its tree is released. */
void constant_keep_object(Checker *checker, Symbol *symbol, const Initializer *initializer) {
    if (symbol->is_constexpr && initializer->addresses.count)
        REPORT(checker, symbol->location, CANNOT_INITIALIZE, check_name_text(symbol->name),
               "a constexpr pointer must be null");
    symbol->static_value =
        checker->function ? initializer : lasting_copy(&checker->types.arena, initializer);
}

/* ---- Finding ---- */

static const Symbol *object_at(const Constant *address) {
    const AstExpr *base = address->base;
    return base->kind == EXPR_NAME               ? base->symbol
           : base->kind == EXPR_COMPOUND_LITERAL ? base->literal->symbol
                                                 : NULL;
}

ConstantSlice constant_slice(const Initializer *data, uint64_t offset, uint64_t size) {
    const InitialAddress *all = data->addresses.items;
    uint32_t first = 0;
    for (uint32_t end = data->addresses.count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (all[middle].offset + all[middle].size <= offset)
            first = middle + 1;
        else
            end = middle;
    }
    ConstantSlice part = {.offset = offset};
    while (first + part.address_count < data->addresses.count &&
           all[first + part.address_count].offset < offset + size)
        part.address_count++;
    if (part.address_count)
        part.addresses = all + first;
    if (offset < data->byte_count) {
        part.bytes = data->bytes + offset;
        part.byte_count = MIN(data->byte_count - offset, size);
    }
    return part;
}

/* Only the linker knows the bytes of an address, so it can be read only whole. */
static bool splits_address(const ConstantSlice *part, uint64_t size) {
    if (!part->address_count)
        return false;
    const InitialAddress *last = &part->addresses[part->address_count - 1];
    return part->addresses->offset < part->offset ||
           last->offset + last->size > part->offset + size;
}

bool constant_find_slice(const AstExpr *lvalue, Leniency leniency, ConstantSlice *part) {
    Constant address;
    if ((lvalue->type->qualifiers & TYPE_VOLATILE) ||
        !constant_evaluate_address(lvalue, leniency, &address) || !address.base)
        return false;
    const Symbol *object = object_at(&address);
    const Initializer *data = NULL;
    Initializer string = {0};
    if (object && (object->is_constexpr || leniency == CONST_OBJECTS_TOO)) {
        data = object->static_value;
    } else if (address.base->kind == EXPR_STRING && leniency != ONLY_CONSTANTS) {
        string.bytes = (const uint8_t *)address.base->string->bytes;
        string.size = string.byte_count = address.base->string->size;
        data = &string;
    }
    const Member *field = convert_bit_field_of(lvalue);
    uint64_t size = field ? (field->bit_offset + field->bit_width + 7U) / 8 : lvalue->type->size;
    uint64_t offset = (uint64_t)address.real.integer;
    if (!data || offset > data->size || size > data->size - offset)
        return false;
    *part = constant_slice(data, offset, size);
    return !splits_address(part, size);
}

/* ---- Reading ---- */

static Scalar read_scalar(const ConstantSlice *part, uint64_t first, uint32_t width, Type *type) {
    unsigned __int128 bits = 0;
    for (uint64_t bit = first + width; bit-- > first;) {
        bool is_set = bit / 8 < part->byte_count && (part->bytes[bit / 8] >> bit % 8 & 1);
        bool is_sign = bit + 1 == first + width && !type->is_unsigned;
        bits = is_sign ? -(unsigned __int128)is_set : bits << 1 | is_set;
    }
    return scalar_decode(type, bits);
}

bool constant_load(const AstExpr *lvalue, Leniency leniency, Constant *result) {
    Type *type = lvalue->type;
    ConstantSlice part;
    if (!type_is_scalar(type) || !constant_find_slice(lvalue, leniency, &part))
        return false;
    const Member *field = convert_bit_field_of(lvalue);
    if (part.address_count) {
        const InitialAddress *address = part.addresses;
        *result = (Constant){.real.integer = (uint64_t)address->addend,
                             .base = address->base,
                             .minus = address->minus};
        return !field && address->size == type->size &&
               (type->kind == TYPE_POINTER || type_is_integer(type));
    }
    if (field) {
        *result = (Constant){.real = read_scalar(&part, field->bit_offset, field->bit_width, type)};
    } else if (type->kind == TYPE_COMPLEX) {
        uint32_t width = type_width(type->base);
        *result = (Constant){.real = read_scalar(&part, 0, width, type->base),
                             .imaginary = read_scalar(&part, width, width, type->base)};
    } else {
        *result = (Constant){.real = read_scalar(&part, 0, type_width(type), type)};
    }
    return true;
}
