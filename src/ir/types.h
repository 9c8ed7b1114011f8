/* Part of ir.h: the types of values, the conditions that compare them, and memory orderings. */
#ifndef LRCC_IR_TYPES_H
#define LRCC_IR_TYPES_H

#include "base/base.h"

/* ---- Types ---- */

typedef enum IrType {
#define IR_TYPE(type, ...) IR_##type,
#include "ir/types.def"
#undef IR_TYPE
    IR_TYPE_COUNT
} IrType;

typedef enum IrTypeClass {
    IR_CLASS_NONE,
    IR_CLASS_INTEGER,
    IR_CLASS_FLOAT,
    IR_CLASS_VECTOR,
    IR_CLASS_NARROW
} IrTypeClass;

typedef struct IrTypeInfo {
    uint8_t size;
    uint8_t loads_as;
    uint8_t class;
} IrTypeInfo;

_Static_assert(IR_TYPE_COUNT <= UINT8_MAX + 1, "`loads_as` holds every type");

static inline IrTypeInfo ir_type_info(IrType type) {
    static const IrTypeInfo rows[IR_TYPE_COUNT] = {
#define IR_TYPE(type, text, size, loads_as, class) {size, IR_##loads_as, class},
#include "ir/types.def"
#undef IR_TYPE
    };
    return rows[type];
}

static inline uint32_t ir_type_size(IrType type) {
    return ir_type_info(type).size;
}

/* The type of a value that is loaded as, or extended from, this type. */
static inline IrType ir_widened(IrType type) {
    return ir_type_info(type).loads_as;
}

static inline bool ir_is_integer(IrType type) {
    return type == IR_I32 || type == IR_I64;
}

static inline bool ir_is_float(IrType type) {
    return ir_type_info(type).class == IR_CLASS_FLOAT;
}

static inline bool ir_is_vector(IrType type) {
    return ir_type_info(type).class == IR_CLASS_VECTOR;
}

static inline bool ir_is_narrow(IrType type) {
    return ir_type_info(type).class == IR_CLASS_NARROW;
}

/* Whether a constant can have this type. */
static inline bool ir_fits_word(IrType type) {
    return ir_type_size(type) <= sizeof(int64_t) && !ir_is_narrow(type);
}

static inline bool ir_is_signed(IrType narrow) {
    return narrow == IR_S8 || narrow == IR_S16 || narrow == IR_S32;
}

/* The unsigned type in memory of 1, 2, 4 or 8 bytes. */
static inline IrType ir_integer_of_size(uint64_t size) {
    return size == 1 ? IR_U8 : size == 2 ? IR_U16 : size == 4 ? IR_I32 : IR_I64;
}

/* What EXTEND makes of these bits. */
int64_t ir_extend_bits(IrType from, int64_t bits);

/* ---- Conditions ---- */

/* On floats, NE and the U conditions also hold for a NaN. So each has its exact opposite. */
typedef enum IrCondition {
    IR_EQ,
    IR_NE,
    IR_LT,
    IR_GE,
    IR_GT,
    IR_LE,
    IR_ULT,
    IR_UGE,
    IR_UGT,
    IR_ULE,
    IR_CONDITION_COUNT
} IrCondition;

static inline bool ir_is_equality(IrCondition condition) {
    return condition == IR_EQ || condition == IR_NE;
}

static inline bool ir_is_unsigned_condition(IrCondition condition) {
    return condition == IR_ULT || condition == IR_UGE || condition == IR_UGT || condition == IR_ULE;
}

typedef struct IrConditionInfo {
    uint8_t as_unsigned, swapped, opposite, float_opposite;
} IrConditionInfo;

static inline IrConditionInfo ir_condition_info(IrCondition condition) {
    /* clang-format off */
    static const IrConditionInfo rows[IR_CONDITION_COUNT] = {
        [IR_EQ]  = {IR_EQ,  IR_EQ,  IR_NE,  IR_NE},
        [IR_NE]  = {IR_NE,  IR_NE,  IR_EQ,  IR_EQ},
        [IR_LT]  = {IR_ULT, IR_GT,  IR_GE,  IR_UGE},
        [IR_GE]  = {IR_UGE, IR_LE,  IR_LT,  IR_ULT},
        [IR_GT]  = {IR_UGT, IR_LT,  IR_LE,  IR_ULE},
        [IR_LE]  = {IR_ULE, IR_GE,  IR_GT,  IR_UGT},
        [IR_ULT] = {IR_ULT, IR_UGT, IR_UGE, IR_GE},
        [IR_UGE] = {IR_UGE, IR_ULE, IR_ULT, IR_LT},
        [IR_UGT] = {IR_UGT, IR_ULT, IR_ULE, IR_LE},
        [IR_ULE] = {IR_ULE, IR_UGE, IR_UGT, IR_GT},
    };
    /* clang-format on */
    return rows[condition];
}

static inline IrCondition ir_unsigned_condition(IrCondition condition) {
    return ir_condition_info(condition).as_unsigned;
}

/* The condition that holds just when this one fails, for operands of this type. */
static inline IrCondition ir_negate_condition(IrCondition condition, IrType type) {
    return ir_is_integer(type) ? ir_condition_info(condition).opposite
                               : ir_condition_info(condition).float_opposite;
}

/* The condition that gives the same answer with the operands exchanged. */
static inline IrCondition ir_swap_condition(IrCondition condition) {
    return ir_condition_info(condition).swapped;
}

/* For integers, given as constants hold them. */
bool ir_condition_holds(IrCondition condition, int64_t a, int64_t b);
bool ir_float_condition_holds(IrCondition condition, double a, double b);

/* ---- Memory orderings (C17 7.17.3). Consume is treated as acquire. ---- */

typedef enum IrOrdering {
    IR_NOT_ATOMIC,
    IR_RELAXED,
    IR_ACQUIRE,
    IR_RELEASE,
    IR_ACQUIRE_RELEASE,
    IR_SEQUENTIAL
} IrOrdering;

#endif
