/* What the files that rewrite operations on vectors share. */
#ifndef LRCC_X64_VECTOR_PRIVATE_H
#define LRCC_X64_VECTOR_PRIVATE_H

#include "target/x64/x64.h"
#include "x64/vector/vector.h"

/* Most instructions for wider registers do the same in each 16 bytes. */
enum { XMM_SIZE = 16, YMM_SIZE = 32, ZMM_SIZE = 64 };

/* The operation at hand. */
typedef struct Rewriter {
    IrBuilder *builder;
    IrFunction *function;
    IrInst inst;
    IrType type, lane; /* of its widest vector, and of its result's lanes */
    uint32_t size, lane_size;
} Rewriter;

/* An instruction for each size of lane: 1, 2, 4 and 8 bytes. */
typedef uint16_t Family[4];

static inline X64Code member(const Rewriter *rewriter, const Family family) {
    return family[__builtin_ctz(rewriter->lane_size)];
}

/* Whether the processor has this instruction, for the operation's widest vector. */
static inline bool has(const Rewriter *rewriter, X64Code code) {
    return code && x64_has_instruction(rewriter->function->features,
                                       code | x64_length_code(rewriter->size));
}

/* Whether it has SSE2's instructions on such lanes at that length too. */
static inline bool has_integers(const Rewriter *rewriter, uint32_t lane_size) {
    return has(rewriter, lane_size < 4 ? X64_PADDB : X64_PADDD);
}

IrValue add_intrinsic(const Rewriter *rewriter, IrType type, X64Code code, const IrValue *operands,
                      uint32_t count);

/* The instruction at that length, with a result of the given type, or of that vector's. */
#define INTRINSIC_AS(rewriter, type, code, ...)                         \
    add_intrinsic(rewriter, type, code, (const IrValue[]){__VA_ARGS__}, \
                  sizeof((const IrValue[]){__VA_ARGS__}) / sizeof(IrValue))
#define INTRINSIC(rewriter, code, ...) INTRINSIC_AS(rewriter, (rewriter)->type, code, __VA_ARGS__)

static inline IrValue number(const Rewriter *rewriter, int64_t value) {
    return ir_constant(rewriter->function, IR_I32, value);
}

static inline IrValue uniform(const Rewriter *rewriter, IrType lane, uint64_t bits) {
    return ir_uniform_constant(rewriter->function, rewriter->type, lane, bits);
}

static inline IrValue bitwise(const Rewriter *rewriter, IrOp op, IrValue a, IrValue b) {
    return ir_lanewise(rewriter->builder, op, IR_VOID, a, b);
}

static inline IrValue shifted(const Rewriter *rewriter, IrOp op, IrType lane, IrValue a,
                              int64_t count) {
    return ir_lanewise(rewriter->builder, op, lane, a, number(rewriter, count));
}

static inline IrValue widened(const Rewriter *rewriter, IrType type, IrValue value) {
    return ir_type(rewriter->function, value) == type
               ? value
               : ir_unary(rewriter->builder, IR_VWIDEN, type, value);
}

/* The immediate of pshufd and its kin. */
static inline IrValue order(const Rewriter *rewriter, int first, int second, int third,
                            int fourth) {
    return number(rewriter, first | second << 2 | third << 4 | fourth << 6);
}

static inline IrValue by_halves(const Rewriter *rewriter) {
    return backend_vector_by_halves(rewriter->builder, rewriter->inst);
}

/* arithmetic.c */
IrValue rewrite_arithmetic(const Rewriter *rewriter);
IrValue rewrite_bitwise(const Rewriter *rewriter);
IrValue rewrite_shift(const Rewriter *rewriter);
IrValue rewrite_comparison(const Rewriter *rewriter);
IrValue rewrite_select(const Rewriter *rewriter);

/* lanes.c */
IrValue rewrite_splat(const Rewriter *rewriter);
IrValue rewrite_extraction(const Rewriter *rewriter);
IrValue rewrite_insertion(const Rewriter *rewriter);
IrValue rewrite_join(const Rewriter *rewriter);

/* special.c, narrow.c, convert.c, shuffle.c and variable_shuffle.c */
IrValue rewrite_special(const Rewriter *rewriter);
IrValue rewrite_narrowing(const Rewriter *rewriter);
IrValue rewrite_conversion(const Rewriter *rewriter);
IrValue rewrite_constant_shuffle(const Rewriter *rewriter);
IrValue rewrite_variable_shuffle(const Rewriter *rewriter);

/* One instruction that takes any lanes of a and b by their indexes, or IR_NONE. */
IrValue permute(const Rewriter *rewriter, uint32_t lane_size, IrValue a, IrValue b,
                IrValue indexes);

#endif
