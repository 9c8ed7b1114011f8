/* Arithmetic on floats and doubles. A long double has 128 bits, and is libgcc's business. */
#include "arm64/select.h"

static const IrInst *fusable_product(const Selector *selector, IrValue value) {
    return arm64_may_contract(selector) ? subtree(selector, value, IR_MUL) : NULL;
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

/* One that would take several moves comes from the pool. */
static MachineInst constant(Selector *selector, uint64_t bits, uint32_t width) {
    Arm64 *arm64 = selector->arm64;
    if (arm64_constant_length(bits, width) == 1)
        return with_number(operation(FORM_FLOAT_CONSTANT, width, ZR, ZR), bits);
    return (MachineInst){.form = FORM_LOAD_POOL,
                         .flags = IN_POOL,
                         .width = width,
                         .mode = MODE_PAGE,
                         .reference = backend_pool_constant(&arm64->assembler.code, &arm64->arena,
                                                            &selector->pool, width, bits)};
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
        return constant(selector, width == WORD ? (uint64_t)inst->bits : (uint32_t)inst->bits,
                        width);
    const IrInst *extend =
        inst->op == IR_INT_TO_FLOAT ? subtree(selector, inst->a, IR_EXTEND) : NULL;
    if (extend && extend->detail == IR_U32)
        return on_operands(selector, FORM_UCVTF + (width == WORD), 4, extend->a, IR_NONE, IR_NONE);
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

/* ---- Calls that need none ---- */

/* Lowering converts a _Float16 by calling libgcc, which here lacks those functions, since one
 * instruction does the work. Its bits travel as the low 16 of a float.
 */
static Register convert_half(Selector *selector, const IrInst *call, const char *name) {
    if (call->count != IR_FIRST_ARGUMENT + 1)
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

/* None of these functions of <math.h> need set errno. */
static Register do_math(Selector *selector, const IrInst *call, const char *name) {
    static const struct {
        const char *stem;
        FormId form;
        uint32_t count;
    } functions[] = {{"floor", FORM_FRINTM, 1},     {"ceil", FORM_FRINTP, 1},
                     {"trunc", FORM_FRINTZ, 1},     {"round", FORM_FRINTA, 1},
                     {"roundeven", FORM_FRINTN, 1}, {"nearbyint", FORM_FRINTI, 1},
                     {"rint", FORM_FRINTX, 1},      {"fmax", FORM_FMAXNM, 2},
                     {"fmin", FORM_FMINNM, 2},      {"fma", FORM_FMADD, 3}};
    size_t i = 0;
    while (i < COUNT_OF(functions) && !ir_is_math_name(name, functions[i].stem, call->type))
        i++;
    if (i == COUNT_OF(functions) || call->count != IR_FIRST_ARGUMENT + functions[i].count)
        return NO_REGISTER;
    IrValue arguments[3] = {0};
    for (uint32_t at = 0; at < functions[i].count; at++) {
        arguments[at] = call->call->operands[IR_FIRST_ARGUMENT + at];
        if (ir_of(selector, arguments[at])->type != call->type)
            return NO_REGISTER;
    }
    return arm64_produce(selector, call->type, NO_REGISTER,
                         on_operands(selector, functions[i].form, ir_type_size(call->type),
                                     arguments[0], arguments[1], arguments[2]));
}

Register arm64_replace_call(Selector *selector, const IrInst *call) {
    const IrInst *callee = ir_of(selector, call->call->operands[IR_CALLEE]);
    if (!ir_is_float(call->type) || callee->op != IR_SYMBOL || !callee->symbol->name)
        return NO_REGISTER;
    Register half = convert_half(selector, call, callee->symbol->name);
    return half || !callee->symbol->is_library || (call->call->flags & IR_CALL_CATCHES)
               ? half
               : do_math(selector, call, callee->symbol->name);
}
