/* CODE_NO_SSE and CODE_NO_X87, for code such as a kernel's that may not touch those registers.
 *
 * Block copies and the variadic prologue do without them. Whatever else would use one is refused,
 * by a look at the selected instructions, so that no new way of using them can slip through.
 */
#include "x64/select.h"

static void refuse(X64 *x64, IrValue value, const char *registers) {
    Location location = x64->function->places[value].location;
    if (!x64->forbidden_use.text)
        x64->forbidden_use = (CodegenError){location ?: x64->function->location, registers};
}

void check_registers(Selector *selector, uint32_t start, IrValue value) {
    X64 *x64 = selector->x64;
    for (; start < x64->machine.insts.count; start++) {
        const MachineInst *inst = &x64->machine.insts.items[start];
        if (has_option(x64, CODE_NO_X87) && form_is_x87(inst->form))
            refuse(x64, value, "x87");
        for (uint32_t field = 0; field < MACHINE_OPERAND_COUNT; field++)
            if (has_option(x64, CODE_NO_SSE) && is_float_register(selector, inst->registers[field]))
                refuse(x64, value, "SSE");
    }
}

/* ---- Floats that are only moved, such as the members of a struct that is copied ---- */

static bool is_sse(IrType type) {
    return type == IR_F32 || type == IR_F64;
}

static IrType as_integer(IrType type) {
    return is_sse(type) ? ir_integer_of_size(ir_type_size(type)) : type;
}

static bool only_moves(IrOp op) {
    return op == IR_LOAD || op == IR_STORE || op == IR_SET || op == IR_COPY || op == IR_PHI ||
           op == IR_SELECT || op == IR_BITCAST;
}

static bool needs_sse(const IrFunction *function, IrInst *inst) {
    bool has_float = is_sse(inst->type);
    IR_EACH_OPERAND (operand, inst)
        has_float |= is_sse(ir_type(function, *operand));
    return has_float && !only_moves(inst->op);
}

/* It would be read from the part of the save area that the prologue has not filled. */
static bool is_sse_argument(IrPassing passing) {
    AbiState taken = {0};
    abi_place_argument(&taken, passing);
    return taken.float_count;
}

static void retype(IrFunction *function, IrValue value) {
    for (uint32_t i = 0; i < ir_operand_count(&function->insts[value]); i++) {
        IrValue operand = ir_operands(&function->insts[value])[i];
        IrInst source = function->insts[operand];
        if (source.op == IR_CONSTANT)
            operand = ir_constant(function, as_integer(source.type), source.bits);
        else
            function->insts[operand].type = as_integer(source.type);
        ir_operands(&function->insts[value])[i] = operand;
    }
    IrInst *inst = &function->insts[value];
    inst->type = as_integer(inst->type);
    if (inst->op == IR_LOAD || inst->op == IR_STORE)
        inst->detail = as_integer(inst->detail);
    else if (inst->op == IR_BITCAST)
        inst->op = IR_COPY;
}

void move_floats_as_integers(X64 *x64) {
    IrFunction *function = x64->function;
    bool can_retype = true;
    IR_EACH_BLOCK (block, function) {
        IR_EACH_INST (value, function, block) {
            IrInst *inst = &function->insts[value];
            can_retype &= !needs_sse(function, inst);
            if (inst->op == IR_VA_ARG && is_sse_argument(*inst->passing))
                refuse(x64, value, "SSE");
        }
    }
    if (can_retype)
        IR_EACH_BLOCK (block, function)
            IR_EACH_INST (value, function, block)
                retype(function, value);
}
