/* Part of ir.h: vectors, and the machine's own instructions. vector_ops.def has the operations.
 *
 * A vector's type is only its size, as a register's is. Each operation says how wide its lanes are,
 * so a cast from one vector to another is no operation at all.
 */
#ifndef LRCC_IR_VECTOR_H
#define LRCC_IR_VECTOR_H

#include "ir/function.h"

enum { IR_SMALLEST_VECTOR = 16, IR_LARGEST_VECTOR = 64 };

/* Of 16, 32 or 64 bytes. */
static inline IrType ir_vector_of_size(uint32_t size) {
    return size == 16 ? IR_V128 : size == 32 ? IR_V256 : IR_V512;
}

static inline IrType ir_half_vector(IrType vector) {
    return ir_vector_of_size(ir_type_size(vector) / 2);
}

/* Lanes are u8, u16, i32, i64, f32 or f64. Where the sign matters, the operation gives it. */
static inline bool ir_is_lane(IrType type) {
    return type == IR_U8 || type == IR_U16 || (type != IR_VOID && ir_fits_word(type));
}

/* Whether an operation on vectors names its lanes. */
bool ir_has_lanes(IrOp op);

static inline uint32_t ir_lane_count(IrType vector, IrType lane) {
    return ir_type_size(vector) / ir_type_size(lane);
}

/* The bits of one lane, with zeros above them. */
uint64_t ir_get_lane(const uint8_t *bytes, IrType lane, uint32_t index);
void ir_put_lane(uint8_t *bytes, IrType lane, uint32_t index, uint64_t bits);

/* Leaves: with a copy of these bytes, or with the same bits in each lane. */
IrValue ir_vector_constant(IrFunction *function, IrType type, const void *bytes);
IrValue ir_uniform_constant(IrFunction *function, IrType type, IrType lane, uint64_t bits);

/* Of any type but f80. */
IrValue ir_zero(IrFunction *function, IrType type);

/* The bytes of a constant vector, or NULL for any other value. */
static inline const uint8_t *ir_vector_bytes(const IrFunction *function, IrValue value) {
    const IrInst *inst = &function->insts[value];
    return inst->op == IR_VECTOR_CONSTANT ? inst->bytes : NULL;
}

/* Whether the value is a constant with the same bits in every lane, and what they are. */
bool ir_is_uniform(const IrFunction *function, IrValue value, IrType lane, uint64_t *bits);

/* ---- Building. Each folds constants. ---- */

/* An operation whose result has a's type. `b` is IR_NONE if it has one operand, and `lane` is void
 * for a bitwise one.
 */
IrValue ir_lanewise(IrBuilder *builder, IrOp op, IrType lane, IrValue a, IrValue b);
IrValue ir_vector_compare(IrBuilder *builder, IrCondition condition, IrType lane, IrValue a,
                          IrValue b);
IrValue ir_vector_select(IrBuilder *builder, IrType lane, IrValue mask, IrValue if_set,
                         IrValue if_clear);
IrValue ir_vector_convert(IrBuilder *builder, IrOp op, IrType type, IrType lane, IrValue a,
                          IrType from);

IrValue ir_splat(IrBuilder *builder, IrType type, IrType lane, IrValue scalar);
IrValue ir_extract(IrBuilder *builder, IrType lane, IrValue vector, uint32_t index);
IrValue ir_insert_lane(IrBuilder *builder, IrType lane, IrValue vector, IrValue scalar,
                       uint32_t index);

/* A vector of these scalars, one for each lane. Where one is IR_NONE, any value will do. */
IrValue ir_vector_of(IrBuilder *builder, IrType type, IrType lane, const IrValue *scalars);

/* With constant indexes, one for each lane. */
IrValue ir_shuffle(IrBuilder *builder, IrType lane, IrValue a, IrValue b, const uint8_t *indexes);

/* The lanes of the two low halves, by turns. */
IrValue ir_interleave(IrBuilder *builder, IrType lane, IrValue a, IrValue b);

/* The piece numbered `index` among those of this type. */
IrValue ir_vector_part(IrBuilder *builder, IrType type, IrValue vector, uint32_t index);
IrValue ir_vector_join(IrBuilder *builder, IrValue low, IrValue high);

/* ir_fold's part for the operations on vectors. */
IrValue ir_fold_vector(IrFunction *function, IrInst *inst);

/* What the vectorizer may ask of a back end. */
typedef struct IrVectorMachine {
    /* Of the vectors to use, in bytes; or 0. */
    uint32_t (*preferred_size)(const IrFunction *function);

    /* Builds what the machine does for an operation on vectors, and gives the result. IR_NONE means
     * that the operation is one instruction, or none.
     */
    IrValue (*expand)(IrBuilder *builder, IrInst inst);

    /* Whether a load or store can leave out the lanes of this size that a mask does not have. */
    bool (*has_masked_access)(const IrFunction *function, uint32_t lane_size);

    /* A load, if `stored` is IR_NONE. It gives zeros in the other lanes. */
    IrValue (*masked_access)(IrBuilder *builder, IrType lane, IrValue address, IrValue mask,
                             IrValue stored);

    /* One instruction widens either half of a vector, even as it multiplies; and one narrows. */
    bool resizes_directly;

    /* The code of an INTRINSIC that picks bytes from three vectors by a fourth; or 0. */
    uint32_t look_up_in_three;
} IrVectorMachine;

/* An INTRINSIC or INTRINSIC_EFFECT, to pass to ir_emit. Only the machine knows what `code` means.
 */
IrInst ir_intrinsic_new(IrFunction *function, IrOp op, IrType type, uint32_t code,
                        const IrValue *operands, uint32_t count);

/* Whether an operand of one must be a constant, and is none yet. */
bool ir_intrinsic_lacks_constant(const IrFunction *function, const IrInst *inst);

#endif
