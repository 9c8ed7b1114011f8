/* How C's values, objects and types are held in the IR. */
#ifndef LRCC_LOWER_VALUE_H
#define LRCC_LOWER_VALUE_H

#include "lower/lower.h"

/* A C value. Most scalars are just `first`, and a struct or union is its address. An __int128 is
 * its low and high halves, and a complex number its real and imaginary parts. An integer narrower
 * than int is always held extended to i32. half.c and wide/ tell how _Float16 and a wide _BitInt
 * are held.
 */
typedef struct Value {
    IrValue first, second;
} Value;

typedef struct TypedValue {
    const Type *type;
    Value value;
} TypedValue;

/* What an lvalue designates (a "place", as Rust's compiler says): IR variables, or memory. */
typedef struct Place {
    const Type *type;
    Value at; /* the variables, or in `first` an address, to which `offset` is added */
    int64_t offset;
    const Member *member; /* if the object is a member of a struct or union */
    uint8_t qualifiers;
    bool is_variable;
    bool is_lane;       /* only the part at `offset` of that variable, which holds a vector */
    bool is_register;   /* a global register variable: `first` is the register's number */
    bool has_container; /* of a bit-field: see lower_has_container */
    bool holds_address; /* of a symbol's own place: it is a pointer to the object */
    bool may_alias;     /* reached through a union or a may_alias type, so its type tells nothing */
} Place;

static inline Value lower_scalar(IrValue value) {
    return (Value){value, IR_NONE};
}

static inline Place lower_memory_place(const Type *type, IrValue address) {
    return (Place){.type = type, .at = {.first = address}, .qualifiers = type->qualifiers};
}

static inline bool lower_is_bit_field(const Place *place) {
    return place->member && place->member->is_bit_field;
}

/* ---- Types ---- */

static inline bool lower_is_pair(const Type *type) {
    return type_is_int128(type) || type->kind == TYPE_COMPLEX;
}

/* An integer of at most 64 bits, or a pointer. */
static inline bool lower_is_word(const Type *type) {
    return (type_is_integer(type) && type->size <= 8) || type->kind == TYPE_POINTER;
}

/* How a scalar, or each half of a pair, lies in memory. For a struct or union, its address. */
static inline IrType lower_memory_type(const Type *type) {
    switch (type->kind) {
    case TYPE_VOID: return IR_VOID;
    case TYPE_BOOL:
    case TYPE_CHAR:
    case TYPE_SIGNED_CHAR:
    case TYPE_UNSIGNED_CHAR: return type->is_unsigned ? IR_U8 : IR_S8;
    case TYPE_SHORT: return IR_S16;
    case TYPE_UNSIGNED_SHORT:
    case TYPE_FLOAT16: return IR_U16;
    case TYPE_INT:
    case TYPE_UNSIGNED_INT: return IR_I32;
    case TYPE_FLOAT:
    case TYPE_FLOAT32: return IR_F32;
    case TYPE_FLOAT32X:
    case TYPE_DOUBLE:
    case TYPE_FLOAT64: return IR_F64;
    case TYPE_FLOAT64X:
    case TYPE_LONG_DOUBLE: return type_is_binary128(type) ? IR_V128 : IR_F80;
    case TYPE_FLOAT128: return IR_V128;
    case TYPE_COMPLEX: return lower_memory_type(type->base);
    default: return IR_I64;
    }
}

static inline IrType lower_value_type(const Type *type) {
    return UNLIKELY(type_is_half(type)) ? IR_F32 : ir_widened(lower_memory_type(type));
}

/* The unsigned integer in memory of 1, 2, 4 or 8 bytes. */
static inline IrType lower_bytes_type(uint64_t size) {
    return size == 1 ? IR_U8 : size == 2 ? IR_U16 : size == 4 ? IR_I32 : IR_I64;
}

#endif
