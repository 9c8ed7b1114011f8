/* Which constants an instruction can hold, and what the others cost. */
#include "arm64/private.h"

int arm64_constant_length(uint64_t number, uint32_t width) {
    int length = MIN(count_halfwords(number, width, 0), count_halfwords(number, width, UINT16_MAX));
    return length <= 1 || target_arm64_mask_code(number, width) >= 0 ? 1 : length;
}

static bool is_addend_or_opposite(uint64_t number) {
    return target_arm64_is_addend((int64_t)number) || target_arm64_is_addend((int64_t)-number);
}

/* x < 4097 is x <= 4096. The neighbour of a constant at the end of its type's range fits nothing.
 */
bool arm64_fit_comparison(IrCondition *condition, int64_t *number) {
    static const struct {
        uint8_t condition;
        int8_t step;
    } neighbours[IR_CONDITION_COUNT] = {
        [IR_LT] = {IR_LE, -1},  [IR_GE] = {IR_GT, -1},   [IR_GT] = {IR_GE, 1},
        [IR_LE] = {IR_LT, 1},   [IR_ULT] = {IR_ULE, -1}, [IR_UGE] = {IR_UGT, -1},
        [IR_UGT] = {IR_UGE, 1}, [IR_ULE] = {IR_ULT, 1}};
    if (is_addend_or_opposite(*number))
        return true;
    uint64_t neighbour = (uint64_t)*number + neighbours[*condition].step;
    if (!is_addend_or_opposite(neighbour))
        return false;
    *number = (int64_t)neighbour;
    *condition = neighbours[*condition].condition;
    return true;
}

bool arm64_is_immediate(const IrInst *user, uint32_t operand, const IrInst *constant) {
    int64_t number = constant->bits;
    IrCondition condition = user->detail;
    if (!ir_is_integer(constant->type)) /* a store takes its bits from an integer register */
        return user->op == IR_STORE || (user->op == IR_COMPARE && !number);
    switch (user->op) {
    case IR_STORE: return !number;
    case IR_SELECT: return number >= -1 && number <= 1;
    case IR_ADD:
    case IR_SUB: return operand == 1 && is_addend_or_opposite(number);
    case IR_COMPARE: return operand == 1 && arm64_fit_comparison(&condition, &number);
    case IR_MUL: return arm64_is_shift_and_add(number);
    case IR_AND:
    case IR_OR:
    case IR_XOR: return target_arm64_mask_code(number, ir_type_size(constant->type)) >= 0;
    default: return operand == 1 && ir_has_trait(user, IR_SHIFTS);
    }
}
