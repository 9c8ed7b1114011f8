/* The IR's operations on vectors, for x86-64.
 *
 * Each is rewritten as the machine's own instructions, or as simpler operations that are then
 * rewritten in turn. What remains for selection is intrinsics, and VWIDEN, VPART and VEXTRACT where
 * they take little or no work.
 */
#ifndef LRCC_X64_VECTOR_H
#define LRCC_X64_VECTOR_H

#include "backend/backend.h"

Expander expand_vector_operation;

/* Whether some value needs a register of more than 16 bytes. */
bool has_wide_vectors(const IrFunction *function);

/* Whether slots and spills may be aligned to such a register, by rounding the stack pointer. */
bool can_realign_frame(const IrFunction *function);

#endif
