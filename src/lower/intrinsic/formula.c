/* Reads an intrinsic's formula, and builds the IR as it goes. A formula looks like C:
 *
 *     t = _other(a, b), store.f64(c, t), BLEND(t, a, 1)
 *
 * The letters from `a` on are the parameters, and any other letter can be assigned. The last value
 * is the result, or the last few are the vectors of a struct. A name is one of three things:
 *
 *     store     an operation that any machine has: see operation.c
 *     _other    or else another intrinsic
 *     BLEND     an instruction of this machine
 *
 * One without parentheses is applied to all the parameters, so most formulas are just a name.
 * Of alternatives, as in `vshl or SHIFT`, the first is taken whose operations have the
 * constants that they need.
 *
 * Values are converted to the type that their user wants, by operation_convert. An instruction's
 * result has that type from the start, unless a suffix such as `.i32` gives it another.
 */
#include "lower/intrinsic/private.h"

#include <ctype.h>

/* What a name in a formula has been found to be. */
typedef struct Word {
    const Intrinsic *intrinsic;
    const FormulaOperation *operation;
    IntrinsicInstruction instruction; /* if it is neither */
} Word;

typedef struct Formula {
    Lowering *lower;
    const Intrinsic *intrinsic;
    const IrValue *arguments;
    const char *at;
    bool has_failed; /* in this alternative */
    IrValue letters['z' - 'a' + 1];
    IrValue latest[MOST_INTRINSIC_PARTS]; /* of the values between commas; the last comes first */
} Formula;

typedef struct Operands {
    IrValue items[MOST_INTRINSIC_PARAMETERS];
    uint32_t count;
} Operands;

static const Word *look_up(Lowering *lower, const Name *name) {
    Word *word = map_get(&lower->formula_words, (uintptr_t)name);
    if (word)
        return word;
    const IntrinsicRules *rules = lower->types->target->intrinsics;
    word = ARENA_NEW(&lower->arena, Word);
    if (isupper(name->text[0]))
        word->instruction = rules->instruction(name->text);
    else if (name->text[0] == '_' || !(word->operation = operation_find(name->text)))
        word->intrinsic = rules->find(&lower->arena, name->text);
    if (!isupper(name->text[0]) && !word->intrinsic && !word->operation)
        internal_error("a formula has the unknown name %s", name->text);
    map_put(&lower->arena, &lower->formula_words, (uintptr_t)name, word);
    return word;
}

const Intrinsic *formula_find_intrinsic(Lowering *lower, const Name *name) {
    return look_up(lower, name)->intrinsic;
}

static bool accept(Formula *formula, char punctuator) {
    formula->at += *formula->at == ' ';
    if (*formula->at != punctuator)
        return false;
    formula->at++;
    formula->at += *formula->at == ' ';
    return true;
}

static const Name *read_name(Formula *formula) {
    const char *start = formula->at;
    while (isalnum(*formula->at) || *formula->at == '_')
        formula->at++;
    return name_intern(formula->lower->names, start, formula->at - start);
}

static IrType read_type(Formula *formula) {
    static const char words[IR_TYPE_COUNT][5] = {
        [IR_VOID] = "void", [IR_U8] = "u8",     [IR_U16] = "u16",
        [IR_I32] = "i32",   [IR_I64] = "i64",   [IR_F32] = "f32",
        [IR_F64] = "f64",   [IR_V128] = "v128", [IR_V256] = "v256"};
    const Name *word = read_name(formula);
    for (IrType type = 0; type < IR_TYPE_COUNT; type++)
        if (strcmp(word->text, words[type]) == 0)
            return type;
    internal_error("a formula has the unknown type %s", word->text);
}

static IrValue read_value(Formula *formula, IrType wanted, bool is_outermost);

/* An intrinsic says what types it wants. Any other operand is taken to be like the result. */
static void read_operands(Formula *formula, const Intrinsic *callee, IrType type,
                          Operands *operands) {
    operands->count = 0;
    if (!accept(formula, '(')) {
        for (uint32_t i = 0; i < formula->intrinsic->parameter_count; i++)
            if (!formula->intrinsic->parameters[i].is_added)
                operands->items[operands->count++] = formula->arguments[i];
        return;
    }
    for (; !accept(formula, ')'); accept(formula, ',')) {
        if (callee && operands->count < callee->parameter_count)
            type = operation_type(callee->parameters[operands->count].type);
        operands->items[operands->count++] = read_value(formula, type, false);
    }
}

static void add_operands(const Formula *formula, const char *letters, uint32_t index,
                         Operands *operands) {
    for (; *letters; letters++, index++) {
        IrValue *place = &operands->items[index];
        memmove(place + 1, place, (operands->count++ - index) * sizeof *place);
        *place = formula->letters[*letters - 'a'];
    }
}

static IrValue emit_instruction(Formula *formula, IntrinsicInstruction instruction, IrType type,
                                Operands *operands, bool is_outermost) {
    Lowering *lower = formula->lower;
    if (is_outermost) {
        instruction.code |= formula->intrinsic->added_code;
        add_operands(formula, formula->intrinsic->added_first, 0, operands);
        add_operands(formula, formula->intrinsic->added_last, operands->count, operands);
    }
    EACH_BIT (i, instruction.vector_operands)
        operands->items[i] = operation_convert(lower, operands->items[i], IR_V128);
    type = instruction.gives_vector ? IR_V128 : type;
    uint32_t size = MAX(ir_type_size(type), IR_SMALLEST_VECTOR);
    for (uint32_t i = 0; i < operands->count; i++)
        size = MAX(size, ir_type_size(ir_type(lower->ir.function, operands->items[i])));
    const IntrinsicRules *rules = lower->types->target->intrinsics;
    instruction.code |= rules->code_for_size ? rules->code_for_size(size) : 0;
    IrInst inst = ir_intrinsic_new(
        lower->ir.function, instruction.has_effect ? IR_INTRINSIC_EFFECT : IR_INTRINSIC,
        ir_widened(type), instruction.code, operands->items, operands->count);
    if (instruction.has_effect || !instruction.raises_floating_flags)
        return ir_emit(&lower->ir, inst);
    inst.detail = IR_F32;
    return lower_floating_operation(lower, inst);
}

static IrValue read_application(Formula *formula, const Name *name, IrType wanted,
                                bool is_outermost) {
    Lowering *lower = formula->lower;
    const Word *word = look_up(lower, name);
    bool has_suffix = accept(formula, '.');
    IrType suffix = has_suffix ? read_type(formula) : IR_VOID;
    Operands operands;
    read_operands(formula, word->intrinsic, wanted, &operands);
    if (word->operation) {
        IrType lane = operation_type((IntrinsicType){.scalar = formula->intrinsic->lane});
        Application use = {wanted, lane, suffix, operands.items, operands.count};
        IrValue value = operation_apply(lower, word->operation, use);
        formula->has_failed = !value && operation_needs_constant(word->operation);
        return value;
    }
    if (!word->intrinsic)
        return emit_instruction(formula, word->instruction, has_suffix ? suffix : wanted, &operands,
                                is_outermost);
    if (operands.count != word->intrinsic->parameter_count)
        internal_error("%s gives %s too many or too few operands", formula->intrinsic->name,
                       name->text);
    IrValue results[MOST_INTRINSIC_PARTS] = {0};
    formula_apply(lower, word->intrinsic, operands.items, results);
    return results[0];
}

static IrValue read_value(Formula *formula, IrType wanted, bool is_outermost) {
    if (isdigit(*formula->at) || *formula->at == '-') {
        char *end;
        int64_t number = strtoll(formula->at, &end, 0);
        formula->at = end;
        return lower_constant(formula->lower, fits_int32(number) ? IR_I32 : IR_I64, number);
    }
    const Name *name = read_name(formula);
    if (name->length != 1)
        return read_application(formula, name, wanted, is_outermost);
    IrValue *letter = &formula->letters[name->text[0] - 'a'];
    if (accept(formula, '='))
        *letter = read_value(formula, wanted, false);
    return *letter;
}

static void read_alternative(Formula *formula, const char *text) {
    formula->at = text;
    formula->has_failed = false;
    do {
        memmove(formula->latest + 1, formula->latest, sizeof formula->latest - sizeof(IrValue));
        formula->latest[0] = read_value(formula, operation_type(formula->intrinsic->result), true);
    } while (!formula->has_failed && accept(formula, ','));
    if (!formula->has_failed)
        return;
    const char *next = strstr(text, " or ");
    if (!next)
        internal_error("no alternative of %s applies", formula->intrinsic->name);
    read_alternative(formula, next + strlen(" or "));
}

/* An instruction that gives a mask has cleared the bits above it already. But one before `first`
 * made an argument, and may have had any width.
 */
static IrValue convert_result(Lowering *lower, IrValue value, IrType type, IrValue first) {
    if (type == IR_VOID)
        return IR_NONE;
    const IrInst *inst = &lower->ir.function->insts[value];
    bool is_ready = value >= first && inst->op == IR_INTRINSIC && inst->type == ir_widened(type);
    return is_ready ? value : operation_convert(lower, value, type);
}

void formula_apply(Lowering *lower, const Intrinsic *intrinsic, IrValue *arguments,
                   IrValue *results) {
    Formula formula = {.lower = lower, .intrinsic = intrinsic, .arguments = arguments};
    for (uint32_t i = 0; i < intrinsic->parameter_count; i++) {
        const IntrinsicParameter *parameter = &intrinsic->parameters[i];
        arguments[i] =
            operation_convert(lower, arguments[i], ir_widened(operation_type(parameter->type)));
        if (parameter->immediate && parameter->immediate->mask)
            arguments[i] =
                ir_immediate(&lower->ir, IR_AND, arguments[i], parameter->immediate->mask);
        if (parameter->letter)
            formula.letters[parameter->letter - 'a'] = arguments[i];
    }
    IrValue first = lower->ir.function->value_count;
    read_alternative(&formula, intrinsic->formula);
    for (uint32_t i = intrinsic_part_count(intrinsic->result); i-- > 0;)
        *results++ =
            convert_result(lower, formula.latest[i], operation_type(intrinsic->result), first);
}
