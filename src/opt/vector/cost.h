/* What vector code costs, by the instructions that the back end would make of it. */
#ifndef LRCC_OPT_VECTOR_COST_H
#define LRCC_OPT_VECTOR_COST_H

#include "opt/vector/vector.h"

/* A division or a square root, in plain instructions. */
enum { DIVISION_COST = 4 };

/* Of a block of the function's, which need not be in its layout. */
uint32_t cost_of_block(Pass *pass, const IrBlock *block);

bool cost_has_byte_shuffle(Pass *pass);

#endif
