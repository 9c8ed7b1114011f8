/* An asm statement: its inputs are evaluated, an ASM runs, and its outputs are stored.
 *
 * The checker has said where each operand goes. A value reaches a register as a `carrier`: a type
 * of the same bits that suits that kind of register.
 */
#include "lower/gnu/gnu.h"

typedef struct Operand {
    const AstAsmOperand *source;
    Place place;     /* of an output, or of an operand in memory */
    Place temporary; /* stands in for a value that has to be in memory */
    Value value;
} Operand;

typedef struct Statement {
    IrAsm *assembly;
    VECTOR(Operand) operands;
    VECTOR(IrAsmOperand) described;
    VECTOR(IrValue) values;
} Statement;

static const AsmRules *rules_of(const Lowering *lower) {
    return lower->types->target->assembly;
}

static AsmRegisterClass class_of(const Lowering *lower, const AstAsmOperand *operand) {
    return operand->kind == ASM_REGISTER ? target_register_class(rules_of(lower), operand->place)
                                         : ASM_CLASS_GENERAL;
}

static const Type *carrier_of(Lowering *lower, const AstAsmOperand *operand) {
    static const uint8_t integers[] = {[1] = TYPE_UNSIGNED_CHAR,
                                       [2] = TYPE_UNSIGNED_SHORT,
                                       [4] = TYPE_UNSIGNED_INT,
                                       [8] = TYPE_UNSIGNED_LONG};
    static const uint8_t floats[] = {
        [2] = TYPE_FLOAT16, [4] = TYPE_FLOAT, [8] = TYPE_DOUBLE, [16] = TYPE_FLOAT128};
    const Type *type = operand->value->type->unqualified;
    if (operand->kind == ASM_FLAG)
        return lower_basic_type(lower, TYPE_INT);
    if (operand->kind != ASM_REGISTER)
        return type;
    switch (class_of(lower, operand)) {
    case ASM_CLASS_STACK: return lower_basic_type(lower, TYPE_LONG_DOUBLE);
    case ASM_CLASS_VECTOR:
        if (lower_is_held_vector(lower, type) && type->size >= sizeof(double))
            return type;
        return lower_basic_type(lower, floats[type->size]);
    case ASM_CLASS_GENERAL: break;
    }
    return lower_is_word(type) ? type : lower_basic_type(lower, integers[type->size]);
}

/* The same bits as another type. A stack register and the flags convert the value instead. */
static Value carry(Lowering *lower, const AstAsmOperand *operand, Value value, const Type *from,
                   const Type *to) {
    if (from->kind == to->kind && !to->precision)
        return value;
    if (operand->kind == ASM_FLAG || class_of(lower, operand) == ASM_CLASS_STACK)
        return lower_convert(lower, value, from, to);
    Place bits = lower_spill(lower, from, value);
    bits.type = to;
    return lower_load(lower, &bits);
}

static Operand *operand_for(const Statement *statement, const AstAsmOperand *source) {
    Operand *operand = statement->operands.items;
    while (operand->source != source)
        operand++;
    return operand;
}

/* The checker may have put a constant's value without optimization in front of it. */
static const AstExpr *input_of(const Lowering *lower, const AstAsmOperand *operand) {
    const AstExpr *value = operand->value;
    bool has_both = operand->kind == ASM_CONSTANT && value->kind == EXPR_COMMA &&
                    value->is_implicit && value->left->kind == EXPR_INTEGER;
    return has_both && !lower_is_optimizing(lower) ? value->left : value;
}

static void evaluate(Lowering *lower, const Statement *statement, Operand *operand) {
    const AstAsmOperand *source = operand->source;
    const Type *type = source->value->type->unqualified;
    const Operand *output = source->tied ? operand_for(statement, source->tied) : NULL;
    if (source->is_output || (source->kind == ASM_MEMORY && !output)) {
        lower_find(lower, source->value, &operand->place);
        if (!operand->place.is_variable) /* another output may be the pointer to this one */
            operand->place.at = lower_snapshot(lower, operand->place.at);
        if (source->is_read && source->kind != ASM_MEMORY)
            operand->value = lower_load(lower, &operand->place);
    } else {
        operand->value = lower_value(lower, input_of(lower, source));
    }

    if (source->kind == ASM_MEMORY) {
        operand->value = lower_scalar(lower_address(lower, &(output ? output : operand)->place));
    } else if (source->kind == ASM_TEMPORARY) {
        operand->temporary = output ? output->temporary : lower_temporary(lower, type);
        operand->temporary.type = type;
        operand->temporary.may_alias = true;
        if (source->is_read)
            lower_store(lower, &operand->temporary, operand->value);
        operand->value = operand->temporary.at;
    } else if (source->is_read) {
        operand->value = carry(lower, source, operand->value, type, carrier_of(lower, source));
    }
    operand->value = lower_snapshot(lower, operand->value);
}

static void describe(Lowering *lower, Statement *statement, IrAsmOperand operand, IrValue value) {
    VECTOR_PUSH(&lower->unit->arena, statement->described, operand);
    VECTOR_PUSH(&lower->scratch, statement->values, value);
}

static void describe_operand(Lowering *lower, Statement *statement, const Operand *operand) {
    static const uint8_t kinds[] = {
        [ASM_REGISTER] = IR_ASM_REGISTER, [ASM_REGISTER_PAIR] = IR_ASM_REGISTER,
        [ASM_MEMORY] = IR_ASM_MEMORY,     [ASM_TEMPORARY] = IR_ASM_MEMORY,
        [ASM_CONSTANT] = IR_ASM_CONSTANT, [ASM_FLAG] = IR_ASM_FLAG};
    const AstAsmOperand *source = operand->source;
    IrAsmOperand described = {.kind = kinds[source->kind],
                              .place = source->place,
                              .size = (uint8_t)MIN(source->value->type->size, 8)};
    described.is_output = source->is_output && described.kind != IR_ASM_MEMORY;
    describe(lower, statement, described, operand->value.first);
    bool is_overwritten = source->tied || (source->is_output && source->is_read);
    if (described.kind == IR_ASM_REGISTER &&
        (class_of(lower, source) == ASM_CLASS_STACK ? is_overwritten : source->is_early))
        statement->assembly->clobbered |= ASM_REGISTER_BIT(source->place);
    if (source->kind == ASM_REGISTER_PAIR && source->is_early)
        statement->assembly->clobbered |= ASM_REGISTER_BIT(rules_of(lower)->pair_high);
}

/* Upper halves and the choice of label come last, since the template has no numbers for them. */
static void describe_all(Lowering *lower, Statement *statement, const AstAsm *assembly) {
    VECTOR_EACH (operand, statement->operands)
        describe_operand(lower, statement, operand);
    VECTOR_EACH (operand, statement->operands) {
        IrAsmOperand half = {IR_ASM_REGISTER, rules_of(lower)->pair_high, 8,
                             operand->source->is_output};
        if (operand->source->kind == ASM_REGISTER_PAIR)
            describe(lower, statement, half, operand->value.second);
    }
    if (statement->assembly->label_count)
        describe(lower, statement,
                 (IrAsmOperand){IR_ASM_REGISTER, assembly->choice_register, 4, true}, IR_NONE);
    statement->assembly->operands = statement->described.items;
}

static void take_outputs(Lowering *lower, const Statement *statement) {
    VECTOR_EACH (operand, statement->operands) {
        const AstAsmOperand *source = operand->source;
        if (source->is_output && source->kind != ASM_MEMORY && source->kind != ASM_TEMPORARY)
            operand->value.first = lower_emit(
                lower, IR_ASM_OUTPUT, lower_held_type(lower, carrier_of(lower, source)), IR_NONE);
    }
    VECTOR_EACH (operand, statement->operands)
        if (operand->source->is_output && operand->source->kind == ASM_REGISTER_PAIR)
            operand->value.second = lower_emit(lower, IR_ASM_OUTPUT, IR_I64, IR_NONE);
}

static void store_output(Lowering *lower, const Operand *operand) {
    const AstAsmOperand *source = operand->source;
    const Type *carrier = carrier_of(lower, source);
    Value value = operand->value;
    if (source->kind == ASM_TEMPORARY)
        value = lower_load(lower, &operand->temporary);
    else if (lower_is_word(carrier))
        value.first = lower_normalize(lower, carrier, value.first);
    value = carry(lower, source, value, carrier, operand->place.type->unqualified);
    lower_store(lower, &operand->place, value);
}

static void jump_by_choice(Lowering *lower, IrValue choice, const AstAsm *assembly) {
    IrSwitchArm *arms = ARENA_UNCLEARED(&lower->scratch, IrSwitchArm, assembly->labels.count);
    for (uint32_t i = 0; i < assembly->labels.count; i++)
        arms[i] = (IrSwitchArm){i + 1, i + 1, lower_new_block(lower)};
    IrBlock *onward = lower_new_block(lower);
    ir_switch(&lower->ir, choice, onward, arms, assembly->labels.count);
    for (AstStmt *jump = assembly->jumps; jump; jump = jump->next) {
        lower_join(lower, arms++->target);
        lower_statement(lower, jump);
    }
    lower_join(lower, onward);
}

static IrAsm *new_asm(Lowering *lower, const AstAsm *assembly) {
    Arena *arena = &lower->unit->arena;
    IrAsm *lowered = ARENA_NEW(arena, IrAsm);
    lowered->rules = rules_of(lower);
    lowered->text = arena_string(arena, assembly->text, strlen(assembly->text));
    lowered->clobbered = assembly->clobbered;
    if (*lowered->text) {
        lowered->position = diag_position(lower->diag, assembly->template->location);
        lowered->label_count = assembly->labels.count;
        lower->unit->needs_assembler = true;
    }
    return lowered;
}

void lower_file_asm(Lowering *lower, const AstAsm *assembly) {
    if (*assembly->text)
        VECTOR_PUSH(&lower->unit->arena, lower->unit->assembly, new_asm(lower, assembly));
}

void lower_asm(Lowering *lower, const AstAsm *assembly) {
    Statement statement = {.assembly = new_asm(lower, assembly)};
    for (const AstAsmOperand *output = assembly->outputs; output; output = output->next)
        VECTOR_PUSH(&lower->scratch, statement.operands, (Operand){.source = output});
    for (const AstAsmOperand *input = assembly->inputs; input; input = input->next)
        VECTOR_PUSH(&lower->scratch, statement.operands, (Operand){.source = input});
    VECTOR_EACH (operand, statement.operands)
        evaluate(lower, &statement, operand);
    describe_all(lower, &statement, assembly);

    lower->ir.location = assembly->template->location;
    ir_emit(&lower->ir, ir_asm_new(lower->ir.function, statement.assembly, statement.values.items,
                                   statement.values.count));
    take_outputs(lower, &statement);
    IrValue choice = statement.assembly->label_count
                         ? lower_emit(lower, IR_ASM_OUTPUT, IR_I32, IR_NONE)
                         : IR_NONE;
    VECTOR_EACH (operand, statement.operands)
        if (operand->source->is_output && operand->source->kind != ASM_MEMORY)
            store_output(lower, operand);
    if (choice)
        jump_by_choice(lower, choice, assembly);
}

static IrValue read_register(Lowering *lower, int number) {
    if (number == rules_of(lower)->frame.stack_pointer)
        return lower_emit(lower, IR_STACK_SAVE, IR_I64, IR_NONE);
    if (target_is_frame_register(rules_of(lower), number))
        return lower_emit(lower, IR_FRAME_ADDRESS, IR_I64, IR_NONE);
    IrAsmOperand output = {IR_ASM_REGISTER, number, 8, true};
    IrValue no_input = IR_NONE;
    lower_template(lower, (IrAsm){.text = "", .operands = &output}, &no_input, 1);
    return lower_emit(lower, IR_ASM_OUTPUT, IR_I64, IR_NONE);
}

/* Programs read a register through such a variable, without any asm: the stack pointer, say. */
void lower_register_variable(Lowering *lower, const Symbol *symbol, const Place *place) {
    const AsmRules *rules = rules_of(lower);
    int number = check_register_of(rules, symbol);
    if (number < 0 || !lower_is_word(place->type) ||
        !(target_is_frame_register(rules, number) || rules->general & ASM_REGISTER_BIT(number)))
        return;
    const Type *word = lower_basic_type(lower, TYPE_UNSIGNED_LONG);
    Value contents = lower_scalar(read_register(lower, number));
    lower_store(lower, place, lower_convert(lower, contents, word, place->type));
}

/* ---- Builtins that are pieces of assembly ---- */

void lower_template(Lowering *lower, IrAsm assembly, const IrValue *values, uint32_t count) {
    Arena *arena = &lower->unit->arena;
    assembly.rules = rules_of(lower);
    assembly.operands = arena_copy(arena, assembly.operands, count * sizeof *assembly.operands);
    lower->unit->needs_assembler |= *assembly.text != '\0';
    ir_emit(&lower->ir, ir_asm_new(lower->ir.function,
                                   arena_copy(arena, &assembly, sizeof assembly), values, count));
}

/* The buffer, if there is one, goes to the register where the target's templates look for it. */
static void emit_builtin(Lowering *lower, const char *text, IrValue buffer, bool returns) {
    const AsmRules *rules = rules_of(lower);
    IrAsmOperand operand = {IR_ASM_REGISTER, rules->jumps.buffer_register, 8, returns};
    IrAsm assembly = {.text = text,
                      .clobbered = returns ? rules->general | rules->vector | rules->mask : 0,
                      .operands = &operand};
    lower_template(lower, assembly, &buffer, buffer ? 1 : 0);
}

/* Makes the function save all its caller's registers, where a garbage collector can find them. */
void lower_unwind_init(Lowering *lower) {
    lower_emit(lower, IR_FRAME_ADDRESS, IR_I64, IR_NONE); /* so that the frame pointer is saved */
    emit_builtin(lower, "", IR_NONE, true);
}

void lower_speculation_barrier(Lowering *lower) {
    emit_builtin(lower, rules_of(lower)->speculation_barrier, IR_NONE, false);
}

static bool protects_flow(const Lowering *lower) {
    return lower->options.language->protects_branches || lower->options.language->protects_returns;
}

/* The buffer keeps only the frame's two registers. All others count as lost, so the function saves
 * them for its own caller.
 */
IrValue lower_setjmp(Lowering *lower, IrValue buffer) {
    lower_emit(lower, IR_FRAME_ADDRESS, IR_I64, IR_NONE); /* so that there is a frame pointer */
    const AsmJumps *jumps = &rules_of(lower)->jumps;
    lower_note_entry_point(lower);
    emit_builtin(lower, protects_flow(lower) ? jumps->protected_save : jumps->save, buffer, true);
    return lower_emit(lower, IR_ASM_OUTPUT, IR_I32, IR_NONE);
}

void lower_longjmp(Lowering *lower, IrValue buffer) {
    const AsmJumps *jumps = &rules_of(lower)->jumps;
    emit_builtin(lower, protects_flow(lower) ? jumps->protected_restore : jumps->restore, buffer,
                 false);
    ir_end(&lower->ir, IR_UNREACHABLE, IR_NONE);
}
