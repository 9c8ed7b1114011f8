/* A function while its text is being read. */
#ifndef LRCC_IR_READ_BODY_H
#define LRCC_IR_READ_BODY_H

#include "ir/read.h"

/* What a name in the text stands for. */
typedef struct Binding {
    const IrToken *first_use;
    bool is_defined;
    IrValue value;
    IrSlot *slot;
    IrBlock *block;
    uint32_t block_number; /* in the layout */
} Binding;

typedef struct PhiInput {
    Binding *from;
    IrValue value;
} PhiInput;

typedef struct Phi {
    const IrToken *token;
    VECTOR(PhiInput) inputs;
    IrValue value;
} Phi;

typedef struct Body {
    IrReader *reader;
    IrFunction *function;
    IrBlock *block; /* NULL after a terminator */
    Map values, slots, blocks;
    VECTOR(Binding *) bindings;
    VECTOR(Phi) phis;
    VECTOR(IrBlock *) edges; /* pairs: from, to */
} Body;

/* read_function.c. `names` is one of the body's three maps. */
Binding *ir_body_look_up(Body *body, Map *names, const IrToken *token);
Binding *ir_body_define(Body *body, Map *names, const IrToken *token);
const IrToken *ir_body_read_name(Body *body);

/* read_inst.c */
IrValue ir_read_operand(Body *body);
void ir_read_assignment(Body *body);
void ir_read_instruction(Body *body);
IrValue ir_body_append(Body *body, IrInst inst, IrValue value);
void ir_body_add_edge(Body *body, IrBlock *target);

#endif
