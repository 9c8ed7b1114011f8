/* Writes one iteration of a vector loop.
 *
 * Every node has the same number of lanes. Wide lanes may so need several registers, which are its
 * pieces; narrow ones may fill only the start of one.
 */
#ifndef LRCC_OPT_VECTOR_EMIT_H
#define LRCC_OPT_VECTOR_EMIT_H

#include "opt/vector/plan.h"

enum { MOST_PIECES = 16, LANE_SIZES = 4 };

/* A phi of the vector loop. */
typedef struct Carried {
    IrValue phi, start, next;
} Carried;

/* The bytes that addresses with this step have moved. */
typedef struct Displacement {
    int64_t step;
    IrValue bytes;
} Displacement;

typedef struct Emitter {
    Plan *plan;
    IrFunction *function;
    uint32_t register_size, lanes;
    IrBuilder setup, body, finish; /* before the loop, the loop, and after it */
    IrValue first, iteration;      /* the number of the first lane's, at the start and now */
    IrValue **pieces;              /* by node; then by the size of lane, and by number */
    VECTOR(Carried) carried;
    VECTOR(Displacement) displacements;
    VECTOR(IrValue) totals; /* by reduction: what this loop has gathered */
} Emitter;

static inline const IrVectorMachine *emit_machine(const Emitter *emitter) {
    return emitter->plan->pass->optimizer->options.vectors;
}

static inline uint32_t piece_bytes(const Emitter *emitter, uint32_t size) {
    return MIN(emitter->lanes * size, emitter->register_size);
}

static inline uint32_t piece_count(const Emitter *emitter, uint32_t size) {
    return emitter->lanes * size / piece_bytes(emitter, size);
}

static inline IrType piece_type(const Emitter *emitter, uint32_t size) {
    return ir_vector_of_size(MAX(piece_bytes(emitter, size), IR_SMALLEST_VECTOR));
}

static inline IrType lane_of(const Node *node, uint32_t size) {
    return ir_is_float(node->type) ? node->type : ir_integer_of_size(size);
}

/* Part of a register moves as a float, so that it never leaves the vector registers. */
static inline IrType type_of_bytes(uint32_t bytes) {
    return bytes >= IR_SMALLEST_VECTOR ? ir_vector_of_size(bytes)
           : bytes == 8                ? IR_F64
           : bytes == 4                ? IR_F32
                                       : IR_U16;
}

/* ---- emit.c ---- */

void emit_iteration(Emitter *emitter);

/* A piece of a node in its own size, unless it is an invariant, a load or an induction variable. */
IrValue emit_operation(Emitter *emitter, Node *node, uint32_t index);

/* A phi that starts with this value, and that gains `gain` each time round. */
IrValue emit_counter(Emitter *emitter, IrType lane, IrValue start, IrValue gain);

/* ---- resize.c ---- */

/* Where a piece is kept once it has been written. */
IrValue *emit_slot(Emitter *emitter, const Node *node, uint32_t size, uint32_t index);

/* A piece of a node, in lanes of any size. */
IrValue emit_piece(Emitter *emitter, Node *node, uint32_t size, uint32_t index);

IrValue emit_saturation(Emitter *emitter, const Node *node, uint32_t index);
IrValue emit_conversion(Emitter *emitter, const Node *node, uint32_t index);

/* The lanes of the low or the high halves, by turns, within each 16 bytes. */
IrValue emit_unpack(IrBuilder *builder, IrType lane, IrValue a, IrValue b, bool is_high);

/* ---- emit_memory.c ---- */

/* The size of the lanes that a load gives. It may extend them as it goes. */
uint32_t emit_loaded_size(const Emitter *emitter, const Node *node);

/* Fills in at least that piece. */
void emit_load(Emitter *emitter, Node *node, uint32_t index);
void emit_stores(Emitter *emitter);

/* ---- interleave.c. Both work within each 16 bytes, on `count` vectors in place. ---- */

void emit_deinterleave(Emitter *emitter, IrType lane, IrValue *vectors, uint32_t count);
void emit_interleave(Emitter *emitter, IrType lane, IrValue *vectors, uint32_t count);

#endif
