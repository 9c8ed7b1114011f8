/* The stack protector's instructions. backend/stack_guard.c says where they go.
 *
 * The secret passes only through r11, which is zero afterwards. A virtual register would keep it,
 * for a callee to push, or might be spilled where an overrun could change both sides of the test.
 */
#include "x64/select.h"

/* Where glibc keeps the secret. */
static const RmOperand SECRET = {.mode = MODE_THREAD, .displacement = 0x28};

void select_canary_store(Selector *selector) {
    load_from(selector, IR_I64, IR_I64, SECRET, R11);
    store_register(selector, memory_at(selector, selector->x64->frame.guard, 0), 8, R11);
    load_integer(selector, R11, IR_I64, 0);
}

Condition select_canary_test(Selector *selector, IrValue canary) {
    load_from(selector, IR_I64, IR_I64, memory_at(selector, canary, 0), R11);
    add_inst(selector, FORM_SUB, 8, R11, SECRET);
    return IF_NE;
}
