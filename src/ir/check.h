/* Part of ir.h: CHECK, the instruction for a sanitizer's test.
 *
 * A sanitized program tests something every few instructions. As branches and calls, those would
 * multiply the blocks, and the time of every pass. So a test, with the call that reports its
 * failure, is one instruction without successors. The back end puts the call out of line, and makes
 * it change no register.
 */
#ifndef LRCC_IR_CHECK_H
#define LRCC_IR_CHECK_H

#include "ir/function.h"

/* A CHECK's operands. The first two are SYMBOLs. Without a handler, a failure traps. */
enum { IR_HANDLER, IR_RECORD, IR_CHECKED_A, IR_CHECKED_B, IR_CHECKED_C, IR_CHECK_OPERAND_COUNT };

typedef enum IrCheckKind {
    /* These call handler(record, a, b). */
    IR_CHECK_IF,  /* fails if c is not 0. a and b are integers, or none. */
    IR_CHECK_ADD, /* fails if a + b overflows as a signed number; and so on */
    IR_CHECK_SUB,
    IR_CHECK_MUL,
    IR_CHECK_STEP, /* fails if the signed b takes address a past an end. Passes a + b for b. */
    /* Fails if a has a bit of constant b. If the optimizer finds the object that a points into, it
     * adds a test that constant c bytes are left there.
     */
    IR_CHECK_ALIGNED,
    IR_CHECK_POINTER, /* the same, or if a is null */

    /* These are about c bytes at a + b, for constants b and c. They call handler(a + b, c). */
    IR_CHECK_ACCESS, /* fails if 1, 2, 4 or 8 aligned bytes are poisoned in the shadow memory */
    IR_CHECK_RANGE,  /* fails if the first or the last byte is */
    IR_CHECK_RACE,   /* always calls */

    /* These test nothing. They say that the variable in slot a comes into scope, or leaves it. */
    IR_CHECK_SCOPE_START,
    IR_CHECK_SCOPE_END,
    IR_CHECK_KIND_COUNT
} IrCheckKind;

/* With the kind, in the `code`: the handler returns, and the program goes on. */
enum { IR_CHECK_RECOVERS = 1 << 8 };

/* Each byte of shadow memory tells of 8 bytes: 0 if all may be used, 1 to 7 if so many of the first
 * may, or else a negative number (Serebryany and others, "AddressSanitizer", 2012).
 */
enum { IR_SHADOW_SHIFT = 3, IR_SHADOW_GRANULE = 1 << IR_SHADOW_SHIFT };

typedef struct IrCheck {
    IrCheckKind kind;
    bool recovers;
    IrValue handler, record, a, b, c;
} IrCheck;

static inline IrCheck ir_check_of(const IrInst *inst) {
    const IrValue *operands = inst->call->operands;
    return (IrCheck){inst->call->code % IR_CHECK_RECOVERS,
                     inst->call->code & IR_CHECK_RECOVERS,
                     operands[IR_HANDLER],
                     operands[IR_RECORD],
                     operands[IR_CHECKED_A],
                     operands[IR_CHECKED_B],
                     operands[IR_CHECKED_C]};
}

static inline bool ir_check_is_of_memory(IrCheckKind kind) {
    return kind == IR_CHECK_ACCESS || kind == IR_CHECK_RANGE || kind == IR_CHECK_RACE;
}

static inline bool ir_check_marks_scope(IrCheckKind kind) {
    return kind == IR_CHECK_SCOPE_START || kind == IR_CHECK_SCOPE_END;
}

IrInst ir_check_new(IrFunction *function, IrCheck check);

void ir_emit_scope_mark(IrBuilder *builder, IrCheckKind kind, IrValue slot);

/* Whether `size` bytes at a SLOT or SYMBOL, plus `offset`, are sure to lie in its object. */
bool ir_is_within_object(const IrInst *leaf, int64_t offset, uint64_t size);

/* Whether an operand is the address of an aggregate that a call or a return only copies. */
bool ir_is_copied_operand(const IrFunction *function, const IrInst *inst, uint32_t index);

bool ir_check_is_well_typed(const IrFunction *function, const IrInst *inst);

extern const char *const ir_check_words[];

#endif
