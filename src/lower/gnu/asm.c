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
    IrAsm *target;
    VECTOR(Operand) operands;
    VECTOR(IrAsmOperand) described;
    VECTOR(IrValue) values;
} Statement;

static const Type *carrier_of(Lowering *lower, const AstAsmOperand *operand) {
    static const uint8_t integers[] = {[1] = TYPE_UNSIGNED_CHAR,
                                       [2] = TYPE_UNSIGNED_SHORT,
                                       [4] = TYPE_UNSIGNED_INT,
                                       [8] = TYPE_UNSIGNED_LONG};
    static const uint8_t floats[] = {[4] = TYPE_FLOAT, [8] = TYPE_DOUBLE, [16] = TYPE_FLOAT128};
    const Type *type = operand->value->type->unqualified;
    if (operand->kind == ASM_FLAG)
        return lower_basic_type(lower, TYPE_INT);
    if (operand->kind != ASM_REGISTER || (operand->place < ASM_XMM0 && lower_is_word(type)))
        return type;
    return lower_basic_type(lower, operand->place >= ASM_ST0    ? TYPE_LONG_DOUBLE
                                   : operand->place >= ASM_XMM0 ? floats[type->size]
                                                                : integers[type->size]);
}

/* The same bits as another type. The x87 and the flags convert the value instead. */
static Value carry(Lowering *lower, const AstAsmOperand *operand, Value value, const Type *from,
                   const Type *to) {
    if (from->kind == to->kind && !to->precision)
        return value;
    if (operand->kind == ASM_FLAG || operand->place >= ASM_ST0)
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
    bool is_optimized = lower->options.optimize && !lower->function.source->calls_setjmp &&
                        !(lower->ir.function->options & CODE_UNOPTIMIZED);
    bool has_both = operand->kind == ASM_CONSTANT && value->kind == EXPR_COMMA &&
                    value->is_implicit && value->left->kind == EXPR_INTEGER;
    return has_both && !is_optimized ? value->left : value;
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
    bool is_popped =
        source->place >= ASM_ST0 && (source->tied || (source->is_output && source->is_read));
    if (described.kind == IR_ASM_REGISTER &&
        (source->place >= ASM_ST0 ? is_popped : source->is_early))
        statement->target->clobbered |= UINT64_C(1) << source->place;
    if (source->kind == ASM_REGISTER_PAIR && source->is_early)
        statement->target->clobbered |= UINT64_C(1) << ASM_RDX;
}

/* Upper halves and the choice of label come last, since the template has no numbers for them. */
static void describe_all(Lowering *lower, Statement *statement, const AstAsm *assembly) {
    VECTOR_EACH (operand, statement->operands)
        describe_operand(lower, statement, operand);
    VECTOR_EACH (operand, statement->operands) {
        IrAsmOperand half = {IR_ASM_REGISTER, ASM_RDX, 8, operand->source->is_output};
        if (operand->source->kind == ASM_REGISTER_PAIR)
            describe(lower, statement, half, operand->value.second);
    }
    if (statement->target->label_count)
        describe(lower, statement,
                 (IrAsmOperand){IR_ASM_REGISTER, assembly->choice_register, 4, true}, IR_NONE);
    statement->target->operands = statement->described.items;
}

static void take_outputs(Lowering *lower, const Statement *statement) {
    VECTOR_EACH (operand, statement->operands) {
        const AstAsmOperand *source = operand->source;
        if (source->is_output && source->kind != ASM_MEMORY && source->kind != ASM_TEMPORARY)
            operand->value.first = lower_emit(lower, IR_ASM_OUTPUT,
                                              lower_value_type(carrier_of(lower, source)), IR_NONE);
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
    IrAsm *target = ARENA_NEW(arena, IrAsm);
    target->text = arena_string(arena, assembly->text, strlen(assembly->text));
    target->clobbered = assembly->clobbered;
    if (*target->text) {
        target->position = diag_position(lower->diag, assembly->template->location);
        target->label_count = assembly->labels.count;
        lower->unit->needs_assembler = true;
    }
    return target;
}

void lower_file_asm(Lowering *lower, const AstAsm *assembly) {
    if (*assembly->text)
        VECTOR_PUSH(&lower->unit->arena, lower->unit->assembly, new_asm(lower, assembly));
}

void lower_asm(Lowering *lower, const AstAsm *assembly) {
    Statement statement = {.target = new_asm(lower, assembly)};
    for (const AstAsmOperand *output = assembly->outputs; output; output = output->next)
        VECTOR_PUSH(&lower->scratch, statement.operands, (Operand){.source = output});
    for (const AstAsmOperand *input = assembly->inputs; input; input = input->next)
        VECTOR_PUSH(&lower->scratch, statement.operands, (Operand){.source = input});
    VECTOR_EACH (operand, statement.operands)
        evaluate(lower, &statement, operand);
    describe_all(lower, &statement, assembly);

    lower->ir.location = assembly->template->location;
    ir_emit(&lower->ir, ir_asm_new(lower->ir.function, statement.target, statement.values.items,
                                   statement.values.count));
    take_outputs(lower, &statement);
    IrValue choice =
        statement.target->label_count ? lower_emit(lower, IR_ASM_OUTPUT, IR_I32, IR_NONE) : IR_NONE;
    VECTOR_EACH (operand, statement.operands)
        if (operand->source->is_output && operand->source->kind != ASM_MEMORY)
            store_output(lower, operand);
    if (choice)
        jump_by_choice(lower, choice, assembly);
}

/* Programs read the stack and frame pointers through such a variable, without any asm. */
void lower_register_variable(Lowering *lower, const Symbol *symbol, const Place *place) {
    int number = check_register_of(symbol);
    if ((number != ASM_RSP && number != ASM_RBP) || !lower_is_word(place->type))
        return;
    IrValue pointer =
        lower_emit(lower, number == ASM_RSP ? IR_STACK_SAVE : IR_FRAME_ADDRESS, IR_I64, IR_NONE);
    const Type *word = lower_basic_type(lower, TYPE_UNSIGNED_LONG);
    lower_store(lower, place, lower_convert(lower, lower_scalar(pointer), word, place->type));
}

#define ALL_BUT_THE_FRAME (UINT32_MAX & ~(1U << ASM_RSP | 1U << ASM_RBP))

/* Makes the function save all its caller's registers, where a garbage collector can find them. */
void lower_unwind_init(Lowering *lower) {
    static const IrAsm clobber = {.text = "", .clobbered = ALL_BUT_THE_FRAME};
    lower_emit(lower, IR_FRAME_ADDRESS, IR_I64, IR_NONE); /* so that rbp is saved */
    ir_emit(&lower->ir, ir_asm_new(lower->ir.function, &clobber, NULL, 0));
}

/* ---- __builtin_setjmp and __builtin_longjmp ----
 *
 * As in gcc, the buffer holds the frame pointer, where to go on, and the stack pointer. All other
 * registers count as lost, so the function that calls the first saves them for its own caller.
 */

static void emit_on_buffer(Lowering *lower, const IrAsm *assembly, IrValue buffer) {
    lower->unit->needs_assembler = true;
    ir_emit(&lower->ir, ir_asm_new(lower->ir.function, assembly, &buffer, 1));
}

IrValue lower_setjmp(Lowering *lower, IrValue buffer) {
    static const IrAsmOperand in_and_out = {IR_ASM_REGISTER, ASM_RAX, 8, true};
    static const IrAsm save = {.text = "movq %%rbp, (%%rax); leaq .LJ%=(%%rip), %%rcx;"
                                       "movq %%rcx, 8(%%rax); movq %%rsp, 16(%%rax);"
                                       "movl $0, %%eax; jmp .LK%=; .LJ%=: movl $1, %%eax; .LK%=:",
                               .clobbered = ALL_BUT_THE_FRAME,
                               .operands = &in_and_out};
    lower_emit(lower, IR_FRAME_ADDRESS, IR_I64, IR_NONE); /* so that rbp is the frame pointer */
    emit_on_buffer(lower, &save, buffer);
    return lower_emit(lower, IR_ASM_OUTPUT, IR_I32, IR_NONE);
}

void lower_longjmp(Lowering *lower, IrValue buffer) {
    static const IrAsmOperand in = {IR_ASM_REGISTER, ASM_RAX, 8, false};
    static const IrAsm restore = {
        .text = "movq 8(%%rax), %%rcx; movq (%%rax), %%rbp; movq 16(%%rax), %%rsp; jmp *%%rcx",
        .operands = &in};
    emit_on_buffer(lower, &restore, buffer);
    ir_end(&lower->ir, IR_UNREACHABLE, IR_NONE);
}
