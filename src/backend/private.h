/* What the files that expand operations share. */
#ifndef LRCC_BACKEND_PRIVATE_H
#define LRCC_BACKEND_PRIVATE_H

#include "backend/backend.h"

/* Replaces the SWITCH that ends the block. The new blocks are placed. */
void expand_switch(IrBuilder *builder, Arena *arena, IrBlock *block);

/* Gives its slot, which the first call makes. */
IrValue exception_word(IrFunction *function, Frame *frame);

/* Expansion leaves copies of the slot's address. This saves loads and stores going through them. */
void address_exception_word(IrFunction *function, const Frame *frame);

#endif
