/* Working through vectors of any size: a register's worth at a time, or a lane at a time.
 *
 *     Steps steps = steps_over(...);
 *     Pieces a = pieces_of(...), result = pieces_new(...);
 *     while (steps_next(lower, &steps))
 *         ... pieces_read(lower, &a, ..., steps.index) ... pieces_write(lower, &result, ...);
 *     return pieces_finish(lower, &result);
 *
 * A few steps are written out. For many, the body is lowered once, inside a loop.
 */
#ifndef LRCC_LOWER_PIECES_H
#define LRCC_LOWER_PIECES_H

#include "lower/vector/vector.h"

enum { MOST_WRITTEN_STEPS = 16 };

typedef struct Steps {
    uint64_t count, done;
    uint32_t lanes; /* in each */
    IrValue index;  /* an i64: a constant, or the loop's variable */
    IrBlock *top;   /* of the loop */
} Steps;

/* A vector that is being read or made. A scalar stands for one that has it in every lane. */
typedef struct Pieces {
    const Type *type;
    Value value;
    bool is_in_memory; /* so `value` is its address */
    IrType part_type;  /* what has been written of a held one, in order */
    IrValue *parts;
} Pieces;

static inline const Type *pieces_element(const Type *type) {
    return type->kind == TYPE_VECTOR ? type->base : type;
}

/* The IR's lane for this element, or IR_VOID if it has none. */
IrType pieces_lane(const Type *element);

/* How many of a vector's lanes one register has room for, at this many bytes each. It may be 0. */
uint32_t pieces_lanes_that_fit(const Lowering *lower, const Type *vector, uint64_t lane_size);

/* The IR's vector with room for so many bytes. */
static inline IrType pieces_register(uint64_t size) {
    return ir_vector_of_size(MAX(size, IR_SMALLEST_VECTOR));
}

/* Puts a value of any smaller type at the start of an IR vector. */
IrValue pieces_widen(Lowering *lower, IrType type, IrValue value);

/* The first bytes of an IR vector, as a value of this type in memory. */
IrValue pieces_narrow(Lowering *lower, IrType type, IrValue vector);

static inline Steps steps_over(const Type *vector, uint32_t lanes) {
    return (Steps){.count = vector->length / lanes, .lanes = lanes};
}

static inline bool steps_loop(const Steps *steps) {
    return steps->count > MOST_WRITTEN_STEPS;
}

bool steps_next(Lowering *lower, Steps *steps);

/* It takes memory to use an index that is no constant, or a single lane that the IR lacks. */
Pieces pieces_of(Lowering *lower, const Type *type, Value value, bool needs_memory);
Pieces pieces_new(Lowering *lower, const Type *type, bool needs_memory);
Value pieces_finish(Lowering *lower, const Pieces *made);

/* Piece number `index` among those of so many lanes, as an IR vector. If that has room to spare,
 * `repeats` fills it with copies, so that floating work there raises no flag of its own.
 */
IrValue pieces_read(Lowering *lower, const Pieces *source, uint32_t lanes, IrValue index,
                    bool repeats);
void pieces_write(Lowering *lower, Pieces *made, uint32_t lanes, IrValue index, IrValue vector);

/* One lane, as a scalar of the element's type. */
Value pieces_read_lane(Lowering *lower, const Pieces *source, IrValue index);
void pieces_write_lane(Lowering *lower, Pieces *made, IrValue index, Value value);

/* ---- divide.c ---- */

/* The scalar's value, if pieces_divide can divide by it. Otherwise 0. */
uint64_t pieces_easy_divisor(const Lowering *lower, const Type *element, IrValue scalar);

/* `op` is DIVIDE or REMAINDER, and `a` an IR vector. */
IrValue pieces_divide(Lowering *lower, AstExprKind op, const Type *element, IrValue a,
                      uint64_t divisor);

#endif
