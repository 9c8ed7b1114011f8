/* Inline assembly in the IR: making an ASM, cutting up its template, and checking the two agree. */
#include "ir/text.h"

const char *const ir_asm_kind_words[] = {"register", "memory", "constant", "flag", NULL};

IrInst ir_asm_new(IrFunction *function, const IrAsm *assembly, const IrValue *values,
                  uint32_t count) {
    IrInst inst = ir_call_new(function, IR_VOID, count);
    inst.op = IR_ASM;
    inst.count = count;
    inst.call->assembly = assembly;
    for (uint32_t i = 0; i < count; i++)
        inst.call->operands[i] = values[i];
    return inst;
}

IrAsmPiece ir_asm_next_piece(const char **text) {
    const char *at = *text;
    if (at[0] != '%' || (at[1] != '[' && at[1] != '=')) {
        at += at[0] == '%' && at[1] == '%';
        *text = at + 1 + strcspn(at + 1, "%");
        return (IrAsmPiece){.text = at, .length = *text - at};
    }
    *text = at + 2;
    if (at[1] == '=')
        return (IrAsmPiece){.modifier = '='};
    IrAsmPiece piece = {0};
    if (at[2] > '9')
        piece.modifier = *(*text)++;
    char *end;
    piece.index = (uint32_t)strtoul(*text, &end, 10);
    *text = end + (*end == ']');
    return piece;
}

/* Whether a value of this type can be in the operand's place. */
static bool suits_place(const AsmRules *rules, const IrAsmOperand *operand, IrType type) {
    if (operand->kind != IR_ASM_REGISTER)
        return operand->kind == IR_ASM_MEMORY ? type == IR_I64 : ir_is_integer(type);
    switch (target_register_class(rules, operand->place)) {
    case ASM_CLASS_STACK: return type == IR_F80;
    case ASM_CLASS_VECTOR: return type == IR_F32 || type == IR_F64 || ir_is_vector(type);
    case ASM_CLASS_GENERAL: break;
    }
    return ir_is_integer(type) && is_power_of_two(operand->size);
}

static bool is_operand_well_formed(const AsmRules *rules, const IrAsmOperand *operand,
                                   IrType input) {
    if (input && !suits_place(rules, operand, input))
        return false;
    if (operand->kind == IR_ASM_REGISTER)
        return input || operand->is_output;
    return operand->kind == IR_ASM_FLAG
               ? operand->is_output && operand->place < rules->condition_count
               : input && !operand->is_output;
}

static bool is_template_well_formed(const IrAsm *assembly, uint32_t count) {
    for (const char *at = assembly->text; *at;) {
        IrAsmPiece piece = ir_asm_next_piece(&at);
        if (piece.length || piece.modifier == '=')
            continue;
        if (piece.index >= (piece.modifier == 'l' ? assembly->label_count : count) ||
            (piece.modifier && piece.modifier == assembly->rules->size_modifier &&
             !is_power_of_two(assembly->operands[piece.index].size)))
            return false;
    }
    return !assembly->label_count ||
           (count && assembly->operands[count - 1].kind == IR_ASM_REGISTER);
}

bool ir_asm_is_well_formed(const IrFunction *function, IrValue value) {
    const IrInst *inst = &function->insts[value];
    const IrAsm *assembly = inst->call->assembly;
    for (uint32_t i = 0; i < inst->count; i++) {
        const IrAsmOperand *operand = &assembly->operands[i];
        if (!is_operand_well_formed(assembly->rules, operand,
                                    ir_type(function, inst->call->operands[i])))
            return false;
        if (!operand->is_output)
            continue;
        value = function->places[value].next;
        const IrInst *output = &function->insts[value];
        if (output->op != IR_ASM_OUTPUT || !suits_place(assembly->rules, operand, output->type))
            return false;
    }
    return function->insts[function->places[value].next].op != IR_ASM_OUTPUT &&
           inst->type == IR_VOID && is_template_well_formed(assembly, inst->count);
}
