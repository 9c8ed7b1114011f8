/* Part of obj.h: where the variables of an optimized function are, and what its calls pass. */
#ifndef LRCC_OBJ_TRACKING_H
#define LRCC_OBJ_TRACKING_H

#include "ir/ir.h"

/* An expression is a run of terms in postfix order. As in a register, the bits of a result above
 * its size may be anything. Registers have DWARF's numbers.
 */
typedef enum ObjTermKind {
    OBJ_TERM_REGISTER,    /* what register `number` holds */
    OBJ_TERM_ENTRY_VALUE, /* what it held when the function was entered */
    OBJ_TERM_CONSTANT,    /* `bits` */
    OBJ_TERM_SYMBOL,      /* the address of `symbol`, plus `number` */
    OBJ_TERM_FRAME,       /* as an ObjSlot: `bits` is the offset, and `number` the alignment */
    OBJ_TERM_LOAD,        /* `number` bytes from an address */
    OBJ_TERM_OPERATION,   /* as in the IR. `type` is that of the first operand. */

    /* In a variable's location, one of these ends each piece. `number` is the piece's size, or 0 if
     * it is the whole variable.
     */
    OBJ_TERM_IS_VALUE,
    OBJ_TERM_IS_ADDRESS,
    OBJ_TERM_IS_MISSING
} ObjTermKind;

typedef struct ObjTerm {
    uint8_t kind, op, type, detail;
    int32_t number;
    union {
        int64_t bits;
        const IrSymbol *symbol;
    };
} ObjTerm;

/* Whether an OBJ_TERM_OPERATION can have this operation and type. */
bool obj_can_compute(IrOp op, IrType type);

typedef struct ObjExpression {
    uint32_t first, count; /* in ObjTracking.terms */
} ObjExpression;

/* Twice an index in ObjTracking.offsets; plus 1 for the address one byte further on. */
typedef uint32_t ObjPoint;

typedef struct ObjRange {
    ObjPoint start, end;
    ObjExpression location;
    uint32_t next; /* the same variable's, or 0 */
} ObjRange;

typedef struct ObjVariable {
    const IrScope *scope;
    const IrNamedObject *object;
    uint32_t first_range;
} ObjVariable;

typedef struct ObjArgument {
    int32_t register_number;
    ObjExpression value;
} ObjArgument;

typedef struct ObjCall {
    ObjPoint return_address; /* for a tail call too, the end of the instruction */
    const IrSymbol *callee;  /* or NULL, and then perhaps its address is `target` */
    ObjExpression target;
    uint32_t first_argument, argument_count;
    bool is_tail_call;
} ObjCall;

typedef struct ObjTracking {
    VECTOR(uint32_t) offsets; /* in the body, rising */
    VECTOR(ObjTerm) terms;
    VECTOR(ObjRange) ranges; /* from 1 on */
    VECTOR(ObjVariable) variables;
    VECTOR(ObjArgument) arguments;
    VECTOR(ObjCall) calls;
} ObjTracking;

#endif
