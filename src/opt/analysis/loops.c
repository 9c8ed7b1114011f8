/* The shape of a loop: how it is entered and left, and what it holds. */
#include "opt/analysis/analysis.h"

uint32_t loop_entry_edge(const IrLoop *loop) {
    uint32_t index = 0;
    while (ir_loop_contains(loop, ir_predecessor(loop->header, index)))
        index++;
    return index;
}
