/* Makes and verifies the CHECK instructions that check.h describes. */
#include "ir/ir.h"

const char *const ir_check_words[] = {[IR_CHECK_IF] = "if",
                                      [IR_CHECK_ADD] = "add",
                                      [IR_CHECK_SUB] = "sub",
                                      [IR_CHECK_MUL] = "mul",
                                      [IR_CHECK_STEP] = "step",
                                      [IR_CHECK_ALIGNED] = "aligned",
                                      [IR_CHECK_POINTER] = "pointer",
                                      [IR_CHECK_ACCESS] = "access",
                                      [IR_CHECK_RANGE] = "range",
                                      [IR_CHECK_RACE] = "race",
                                      [IR_CHECK_SCOPE_START] = "scope_start",
                                      [IR_CHECK_SCOPE_END] = "scope_end",
                                      NULL};

IrInst ir_check_new(IrFunction *function, IrCheck check) {
    IrValue operands[] = {check.handler, check.record, check.a, check.b, check.c};
    function->has_checks = true;
    return ir_intrinsic_new(function, IR_CHECK, IR_VOID,
                            check.kind | (check.recovers ? IR_CHECK_RECOVERS : 0), operands,
                            COUNT_OF(operands));
}

void ir_emit_scope_mark(IrBuilder *builder, IrCheckKind kind, IrValue slot) {
    ir_emit(builder, ir_check_new(builder->function, (IrCheck){kind, .a = slot}));
}

bool ir_is_within_object(const IrInst *leaf, int64_t offset, uint64_t size) {
    if (leaf->op != IR_SLOT && (leaf->op != IR_SYMBOL || leaf->symbol->linkage == IR_WEAK))
        return false;
    uint64_t room = leaf->op == IR_SLOT  ? leaf->slot->size
                    : leaf->symbol->data ? leaf->symbol->data->size
                                         : leaf->symbol->declared_size;
    return size <= room && (uint64_t)(leaf->addend + offset) <= room - size;
}

bool ir_is_copied_operand(const IrFunction *function, const IrInst *inst, uint32_t index) {
    if (inst->op != IR_CALL)
        return inst->op == IR_RETURN && function->result.aggregate;
    return index == IR_RESULT_ADDRESS ||
           (index >= IR_FIRST_ARGUMENT &&
            ir_argument_passing(function, inst->call, index).aggregate);
}

static bool is_symbol_or_none(const IrFunction *function, IrValue value) {
    return !value || function->insts[value].op == IR_SYMBOL;
}

static bool is_small_constant(const IrFunction *function, IrValue value) {
    return ir_is_constant(function, value) && ir_is_integer(ir_type(function, value)) &&
           ir_is_small_offset(function->insts[value].bits);
}

static bool has_right_operands(const IrFunction *function, IrCheck check) {
    IrType a = ir_type(function, check.a), b = ir_type(function, check.b);
    bool has_constants =
        is_small_constant(function, check.b) && is_small_constant(function, check.c);
    int64_t size = has_constants ? function->insts[check.c].bits : 0;
    switch (check.kind) {
    case IR_CHECK_IF:
        return ir_is_integer(ir_type(function, check.c)) && (!a || ir_is_integer(a)) &&
               (!b || ir_is_integer(b));
    case IR_CHECK_ADD:
    case IR_CHECK_SUB:
    case IR_CHECK_MUL: return ir_is_integer(a) && a == b;
    case IR_CHECK_STEP: return a == IR_I64 && b == IR_I64;
    case IR_CHECK_ALIGNED:
    case IR_CHECK_POINTER: return a == IR_I64 && has_constants;
    case IR_CHECK_ACCESS:
        return a == IR_I64 && check.handler && size > 0 && size <= IR_SHADOW_GRANULE &&
               is_power_of_two(size);
    case IR_CHECK_RANGE:
    case IR_CHECK_RACE: return a == IR_I64 && check.handler && size > 0;
    case IR_CHECK_SCOPE_START:
    case IR_CHECK_SCOPE_END: return function->insts[check.a].op == IR_SLOT;
    case IR_CHECK_KIND_COUNT: break;
    }
    return false;
}

bool ir_check_is_well_typed(const IrFunction *function, const IrInst *inst) {
    if (inst->count != IR_CHECK_OPERAND_COUNT || inst->type != IR_VOID)
        return false;
    IrCheck check = ir_check_of(inst);
    return is_symbol_or_none(function, check.handler) &&
           is_symbol_or_none(function, check.record) && has_right_operands(function, check);
}
