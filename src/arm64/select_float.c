/* Arithmetic on floats and doubles. A long double has 128 bits, and is libgcc's business. */
#include "arm64/select.h"

/* A product that may be fused with the sum that uses it (C17 6.5p8), or NULL. */
static const IrInst *fusable_product(const Selector *selector, IrValue value) {
    return selector->arm64->optimize && !(selector->function->options & CODE_NO_CONTRACTION)
               ? subtree(selector, value, IR_MUL)
               : NULL;
}

static MachineInst on_operands(Selector *selector, FormId form, uint32_t width, IrValue a,
                               IrValue b, IrValue c) {
    MachineInst inst = operation(form, width, arm64_use(selector, a), ZR);
    inst.registers[2] = b ? arm64_use(selector, b) : ZR;
    inst.registers[3] = c ? arm64_use(selector, c) : ZR;
    return inst;
}

static MachineInst add_or_subtract(Selector *selector, const IrInst *inst, uint32_t width) {
    const IrInst *first = fusable_product(selector, inst->a);
    const IrInst *second = fusable_product(selector, inst->b);
    bool adds = inst->op == IR_ADD;
    if (first)
        return on_operands(selector, adds ? FORM_FMADD : FORM_FNMSUB, width, first->a, first->b,
                           inst->b);
    if (second)
        return on_operands(selector, adds ? FORM_FMADD : FORM_FMSUB, width, second->a, second->b,
                           inst->a);
    return on_operands(selector, adds ? FORM_FADD : FORM_FSUB, width, inst->a, inst->b, IR_NONE);
}

static MachineInst last_step(Selector *selector, const IrInst *inst) {
    static const uint8_t forms[IR_OP_COUNT] = {[IR_MUL] = FORM_FMUL,
                                               [IR_FDIV] = FORM_FDIV,
                                               [IR_NEG] = FORM_FNEG,
                                               [IR_FABS] = FORM_FABS,
                                               [IR_SQRT] = FORM_FSQRT,
                                               [IR_BITCAST] = FORM_FMOV_IN,
                                               [IR_INT_TO_FLOAT] = FORM_SCVTF,
                                               [IR_UINT_TO_FLOAT] = FORM_UCVTF,
                                               [IR_FLOAT_TO_FLOAT] = FORM_FCVT_TO_SINGLE};
    uint32_t width = ir_type_size(inst->type);
    if (inst->op == IR_CONSTANT)
        return with_number(operation(FORM_FLOAT_CONSTANT, width, ZR, ZR),
                           width == WORD ? (uint64_t)inst->bits : (uint32_t)inst->bits);
    if (inst->op == IR_ADD || inst->op == IR_SUB)
        return add_or_subtract(selector, inst, width);
    bool has_two_rows = ir_has_trait(inst, IR_CONVERTS) && inst->op != IR_BITCAST;
    return on_operands(selector, forms[inst->op] + (has_two_rows && width == WORD),
                       width_of(selector, inst->a), inst->a,
                       inst->op == IR_MUL || inst->op == IR_FDIV ? inst->b : IR_NONE, IR_NONE);
}

Register arm64_compute_float(Selector *selector, IrInst inst, Register wanted) {
    return arm64_produce(selector, inst.type, wanted, last_step(selector, &inst));
}

/* Lowering converts a _Float16 by calling libgcc, which here lacks those functions, since one
 * instruction does the work. Its bits travel as the low 16 of a float.
 */
Register arm64_convert_half(Selector *selector, const IrInst *call) {
    const IrInst *callee = ir_of(selector, call->call->operands[IR_CALLEE]);
    const char *name = callee->op == IR_SYMBOL ? callee->symbol->name : NULL;
    if (!name || call->count != IR_FIRST_ARGUMENT + 1 || !ir_is_float(call->type))
        return NO_REGISTER;
    bool widens = strcmp(name, "__extendhfsf2") == 0 || strcmp(name, "__extendhfdf2") == 0;
    if (!widens && strcmp(name, "__truncsfhf2") != 0 && strcmp(name, "__truncdfhf2") != 0)
        return NO_REGISTER;
    IrValue source = call->call->operands[IR_FIRST_ARGUMENT];
    Register single =
        arm64_produce(selector, IR_F32, NO_REGISTER,
                      on_operands(selector, widens ? FORM_FCVT_FROM_HALF : FORM_FCVT_TO_HALF,
                                  width_of(selector, source), source, IR_NONE, IR_NONE));
    return call->type == IR_F32 ? single
                                : arm64_produce(selector, IR_F64, NO_REGISTER,
                                                operation(FORM_FCVT_TO_DOUBLE, WORD, single, ZR));
}
