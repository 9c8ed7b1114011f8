/* Where the operands of an asm go (the GCC manual, "Constraints for asm Operands").
 *
 * A constraint lists the places that an operand may have. The first choice is a constant, then a
 * register, then memory. Registers are handed out here, the most constrained operand first, so that
 * the register allocator sees an asm as it sees a call: copies to and from fixed registers.
 */
#include "check/constant/constant.h"
#include "check/gnu/asm.h"

#define BIT ASM_REGISTER_BIT

typedef struct Constraint {
    AsmRegisters registers;
    bool allows_memory;
    bool allows_constant; /* of some sort, which optimization may yet make of the operand */
    bool takes_constant;  /* and the operand is one of that sort already */
    bool is_pair;
    bool is_reserved; /* its register is for nothing else, before or after */
    int flag;         /* the condition that "@cc" names, or -1 */
    const char *fault;
} Constraint;

/* ---- Reading one alternative ---- */

/* As in gcc, an asm sees a narrow constant as signed. */
static __int128 value_seen(const AstExpr *integer) {
    int spare = integer->type->size < 4 ? 64 - 8 * (int)integer->type->size : 0;
    return spare ? (int64_t)(integer->bits[0] << spare) >> spare : integer_value(integer);
}

static void read_constant_letter(Constraint *constraint, const AsmRules *rules,
                                 const AsmLetter *letter, const AstExpr *value) {
    if (value->kind == EXPR_INTEGER)
        constraint->takes_constant |= target_letter_takes(rules, letter, value_seen(value));
    else if (*letter->name == 'X')
        constraint->takes_constant |= value->type->kind == TYPE_FUNCTION;
    else
        constraint->allows_constant = true;
}

static void read_letter(Constraint *constraint, const AsmRules *rules, const AstAsmOperand *operand,
                        const char **text) {
    const AsmLetter *letter = target_find_letter(rules, *text);
    *text += letter ? strlen(letter->name) : 1;
    if (!letter) {
        constraint->fault = "lrcc does not know one of its letters";
        return;
    }
    const Type *type = operand->value->type;
    constraint->registers |=
        letter->registers | (letter->flags & ASM_ALLOWS_GENERAL ? rules->general : 0);
    constraint->allows_memory |= (letter->flags & ASM_ALLOWS_MEMORY) != 0;
    constraint->is_pair |=
        (letter->flags & ASM_ALLOWS_PAIR) && type_is_integer(type) && type->size == 16;
    if ((letter->flags & ASM_ALLOWS_CONSTANT) && !operand->is_output)
        read_constant_letter(constraint, rules, letter, operand->value);
}

static void read_tie(Constraint *constraint, const AsmOperands *operands, AstAsmOperand *input,
                     const char **text) {
    uint32_t number = asm_read_reference(operands, text);
    if (input->is_output || number >= operands->output_count)
        constraint->fault = "only an input may name an output, and that must exist";
    else
        input->tied = operands->items[number];
}

/* Those registers that can hold a value of this type. */
static AsmRegisters registers_for(const AsmOperands *operands, const Type *type) {
    bool is_pointer = type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION;
    uint64_t size = is_pointer ? 8 : type->is_complete && type->kind != TYPE_VOID ? type->size : 0;
    if (type->kind == TYPE_FLOAT16) /* it is held as a float is */
        return target_registers_for(operands->rules, sizeof(float), false, operands->features);
    if (size > 16 && type->kind != TYPE_VECTOR)
        return 0;
    return target_registers_for(operands->rules, size,
                                type_is_floating(type) && !type_is_binary128(type),
                                operands->features);
}

static Constraint read_constraint(const AsmOperands *operands, AstAsmOperand *operand,
                                  const char *text) {
    Constraint constraint = {.flag = -1};
    operand->tied = NULL;
    operand->is_early = false;
    while (*text && *text != ',') {
        if (strncmp(text, "@cc", 3) == 0 && !operand->is_read) {
            size_t length = strcspn(text + 3, ",");
            constraint.flag = operands->rules->condition_named(text + 3, length);
            text += 3 + length;
        } else if (strchr("0123456789[", *text)) {
            read_tie(&constraint, operands, operand, &text);
        } else if (strchr("=+&%?!* \t", *text)) {
            operand->is_early |= *text++ == '&';
        } else {
            read_letter(&constraint, operands->rules, operand, &text);
        }
    }
    constraint.registers &= registers_for(operands, operand->value->type);
    /* Few instructions take a 64-bit constant. */
    if (constraint.registers && constraint.takes_constant && operand->value->kind == EXPR_INTEGER)
        constraint.takes_constant = fits_int32((int64_t)integer_value(operand->value));
    return constraint;
}

/* ---- Choosing an alternative ---- */

/* NULL if there are not so many. */
static const char *alternative_of(const AstAsmOperand *operand, uint32_t number) {
    const char *text = operand->constraint->string->bytes;
    for (; text && number; number--)
        text = strchr(text, ',') ? strchr(text, ',') + 1 : NULL;
    return text;
}

static bool is_met(const Constraint *constraint, const AstAsmOperand *operand) {
    return constraint->registers || constraint->allows_memory || constraint->takes_constant ||
           constraint->is_pair || operand->tied ||
           (constraint->flag >= 0 && type_is_integer(operand->value->type));
}

/* Takes the first in which every operand has a place, or else the very first. */
static void choose_alternative(const AsmOperands *operands, Constraint *constraints) {
    for (uint32_t number = 0;; number++) {
        bool is_last = false, suits_all = true;
        for (uint32_t i = 0; i < operands->count; i++)
            is_last |= !alternative_of(operands->items[i], number);
        for (uint32_t i = 0; i < operands->count; i++) {
            AstAsmOperand *operand = operands->items[i];
            constraints[i] =
                read_constraint(operands, operand, alternative_of(operand, is_last ? 0 : number));
            suits_all &= is_met(&constraints[i], operand) && !constraints[i].fault;
        }
        if (suits_all || is_last)
            return;
    }
}

/* ---- Handing out registers ---- */

/* An output may share a register with an input, unless it is written before all are read. */
typedef struct RegisterUse {
    const AsmRules *rules;
    AsmRegisters before, after; /* the instructions run */
    AsmRegisters popped;        /* the stack registers among the clobbers */
    uint32_t placed;            /* the operands that have a register, by bit */
} RegisterUse;

/* Prefers one that nothing shares, and that the function need not save. Gives -1 if none is free.
 */
static int take_register(RegisterUse *used, AsmRegisters allowed, bool is_read, bool is_written) {
    AsmRegisters preserved = used->rules->preserved;
    AsmRegisters usable = allowed & ~(is_read ? used->before : 0) & ~(is_written ? used->after : 0);
    AsmRegisters unshared = usable & ~used->before & ~used->after;
    AsmRegisters best = unshared & ~preserved ? unshared & ~preserved
                        : unshared            ? unshared
                                              : usable;
    if (!best)
        return -1;
    used->before |= is_read ? best & -best : 0;
    used->after |= is_written ? best & -best : 0;
    return __builtin_ctzll(best);
}

static const AstAsmOperand *tied_input(const AsmOperands *operands, const AstAsmOperand *output) {
    for (uint32_t i = operands->output_count; i < operands->count; i++)
        if (operands->items[i]->tied == output)
            return operands->items[i];
    return NULL;
}

/* The operand whose value is in this one's place when the instructions start, or NULL. */
static const AstAsmOperand *read_in_place_of(const AsmOperands *operands,
                                             const AstAsmOperand *operand) {
    return operand->is_read ? operand : tied_input(operands, operand);
}

static bool is_busy_before(const AsmOperands *operands, const AstAsmOperand *operand) {
    return operand->is_early || read_in_place_of(operands, operand);
}

/* An input that finds no free register may use one that holds its value already. */
static int share_register(const RegisterUse *used, const AsmOperands *operands,
                          const AstAsmOperand *input, AsmRegisters allowed) {
    EACH_BIT (i, used->placed) {
        const AstAsmOperand *other = operands->items[i], *read = read_in_place_of(operands, other);
        if (other->kind == ASM_REGISTER && (allowed & ~used->rules->stack & BIT(other->place)) &&
            read && !other->is_early && !operands->frame_registers[i] &&
            asm_is_same_operand(read->value, input->value))
            return other->place;
    }
    return -1;
}

static bool give_register(RegisterUse *used, const AsmOperands *operands, AstAsmOperand *operand,
                          const Constraint *constraint) {
    const AsmRules *rules = operands->rules;
    bool is_read = is_busy_before(operands, operand) || constraint->is_reserved;
    bool is_written = operand->is_output || constraint->is_reserved;
    AsmRegisters allowed = constraint->registers;
    if (constraint->is_pair)
        allowed = take_register(used, BIT(rules->pair_high), is_read, is_written) < 0
                      ? 0
                      : BIT(rules->pair_low);
    if (allowed & ~rules->stack) {
        allowed &= ~rules->stack;
    } else { /* inputs fill a stack of registers from the top, and outputs go on top of those */
        is_read = read_in_place_of(operands, operand);
        allowed &= ~(is_written ? used->after : used->before);
        if (constraint->registers ==
            rules->stack) /* only one that names its register may be popped */
            allowed &= ~used->popped;
        allowed &= -allowed;
    }
    int number = take_register(used, allowed, is_read, is_written);
    if (number < 0 && !is_written && !constraint->is_pair)
        number = share_register(used, operands, operand, allowed);
    operand->kind = constraint->is_pair ? ASM_REGISTER_PAIR : ASM_REGISTER;
    operand->place = (uint8_t)MAX(number, 0);
    return number >= 0;
}

/* Low for an operand with few registers to choose from, or that cannot share one. */
static uint32_t priority_of(const AsmOperands *operands, const AstAsmOperand *operand,
                            const Constraint *constraint) {
    uint32_t choices = constraint->allows_memory ? 64 : __builtin_popcountll(constraint->registers);
    return 2 * choices + !(operand->is_output && is_busy_before(operands, operand));
}

static const char *place_operand(RegisterUse *used, const AsmOperands *operands,
                                 AstAsmOperand *operand, const Constraint *constraint) {
    const AstExpr *value = operand->value;
    bool wants_register = constraint->registers || constraint->is_pair;
    if (constraint->fault || operand->tied)
        return constraint->fault;
    if (constraint->flag >= 0 && type_is_integer(value->type)) {
        operand->kind = ASM_FLAG;
        operand->place = (uint8_t)constraint->flag;
    } else if (constraint->takes_constant) {
        operand->kind = ASM_CONSTANT;
    } else if (wants_register && give_register(used, operands, operand, constraint)) {
        return NULL;
    } else if (constraint->allows_memory) {
        /* A tied input that is another object has to be copied in. */
        const AstAsmOperand *input = tied_input(operands, operand);
        bool needs_copy = input && !asm_is_same_operand(input->value, value);
        if (needs_copy && !wants_register)
            return "it is in memory, so only the same object can be tied to it";
        bool has_no_memory = value->kind == EXPR_NAME && check_is_global_register(value->symbol);
        bool is_in_place = value->is_lvalue && !has_no_memory && !convert_bit_field_of(value) &&
                           !needs_copy && !(wants_register && value->type->kind == TYPE_ARRAY);
        operand->kind = is_in_place ? ASM_MEMORY : ASM_TEMPORARY;
    } else if (constraint->allows_constant && !wants_register) {
        operand->kind = ASM_CONSTANT;
    } else {
        return wants_register ? "no register is left for it"
                              : "it allows no place that suits the operand";
    }
    return NULL;
}

static int register_of(const AsmRules *rules, const AstExpr *value) {
    return value->kind == EXPR_NAME ? check_register_of(rules, value->symbol) : -1;
}

/* `register long x asm("NAME")` is in that register when it is an operand, and only then. But the
 * template relies on the constraint, so one that excludes the register wins.
 */
static void pin_register_variable(AsmOperands *operands, uint32_t index, Constraint *constraint) {
    const AstAsmOperand *operand = operands->items[index], *input = tied_input(operands, operand);
    const AsmRules *rules = operands->rules;
    int number = register_of(rules, operand->value);
    if (number < 0 && input)
        number = register_of(rules, input->value);
    if (number < 0 || operand->tied)
        return;
    if (target_is_frame_register(rules, number) &&
        !(rules->frame.implied_by & ~constraint->registers)) {
        operands->frame_registers[index] = (uint8_t)number;
        constraint->is_reserved = true;
    } else if ((constraint->registers & BIT(number)) ||
               ((rules->named_only & BIT(number)) && (constraint->registers & rules->general))) {
        constraint->registers = BIT(number);
    } else {
        return;
    }
    constraint->allows_memory = constraint->allows_constant = false;
}

/* ---- The operands' expressions ---- */

static bool suits_register(const AsmOperands *operands, const Type *type, int number) {
    const AsmRules *rules = operands->rules;
    return registers_for(operands, type) &
           (rules->named_only & BIT(number) ? rules->general : BIT(number));
}

static const char *follow_tie(const AsmOperands *operands, AstAsmOperand *input) {
    const AstAsmOperand *output = input->tied, *first = read_in_place_of(operands, output);
    const Type *type = input->value->type;
    input->kind = output->kind;
    input->place = output->place;
    bool suits = output->kind == ASM_REGISTER
                     ? suits_register(operands, type, output->place)
                     : output->kind != ASM_FLAG && type->size == output->value->type->size &&
                           (output->kind != ASM_REGISTER_PAIR || type_is_integer(type));
    bool is_free = first == input || asm_is_same_operand(first->value, input->value);
    return suits && is_free ? NULL : "the operand cannot share that output's place";
}

/* Only the optimizer makes a constant of `__builtin_constant_p(x) ? x : 0`. For a function that is
 * not optimized, the value without its help goes in front, as the left of an implicit comma.
 */
static AstExpr *with_unoptimized_value(Checker *checker, AstExpr *value) {
    Constant constant;
    if (value->kind == EXPR_INTEGER || !type_is_integer(value->type) ||
        !constant_evaluate(value, CONST_OBJECTS_TOO, &constant) || constant.base)
        return value;
    AstExpr *number = make_integer(checker, value->location, value->type, constant.real.integer);
    return make_comma(checker, number, value);
}

static bool finish_operand(Checker *checker, AstAsmOperand *operand) {
    AstExpr *value = operand->value;
    if (operand->kind == ASM_MEMORY && !operand->tied) {
        convert_note_address_taken(value);
        return true;
    }
    if (operand->is_output && !check_modifiable(checker, value))
        return false;
    value = operand->value = convert_to_value(checker, value);
    bool is_word = value->type->size <= 8 &&
                   (type_is_integer(value->type) || value->type->kind == TYPE_POINTER);
    if (!is_error(value) &&
        (value->type->kind == TYPE_VOID || (operand->kind == ASM_CONSTANT && !is_word)))
        value = FAIL(checker, value, BAD_CONSTRAINT, operand->constraint->string->bytes,
                     "it does not suit the operand's type");
    if (!is_error(value) && operand->kind == ASM_CONSTANT)
        operand->value = with_unoptimized_value(checker, value);
    return !is_error(value);
}

/* Operands on a stack of registers must leave no gap at its top. */
static bool fills_stack_top(const AsmOperands *operands) {
    AsmRegisters stack = operands->rules->stack, top = stack & -stack, inputs = 0, outputs = 0;
    for (uint32_t i = 0; i < operands->count; i++) {
        const AstAsmOperand *operand = operands->items[i];
        AsmRegisters bit = operand->kind == ASM_REGISTER ? BIT(operand->place) & stack : 0;
        inputs |= operand->is_read ? bit : 0;
        outputs |= operand->is_output ? bit : 0;
    }
    return !stack || (is_power_of_two(inputs + top) && is_power_of_two(outputs + top));
}

static bool report_fault(Checker *checker, const AstAsmOperand *operand, const char *fault) {
    if (fault)
        REPORT(checker, operand->constraint->location, BAD_CONSTRAINT,
               operand->constraint->string->bytes, fault);
    return fault;
}

static const char *read_direction(AstAsmOperand *operand, bool is_output) {
    const char *text = operand->constraint->string->bytes;
    operand->is_output = is_output;
    operand->is_read = !is_output || strchr(text, '+');
    if (is_output != (strpbrk(text, "=+") != NULL))
        return is_output ? "an output needs '=' or '+'" : "an input may not have '=' or '+'";
    return NULL;
}

static bool place_by_priority(Checker *checker, RegisterUse *used, AsmOperands *operands) {
    Constraint constraints[MOST_ASM_OPERANDS];
    uint32_t priorities[MOST_ASM_OPERANDS];
    AsmRegisters fixed = checker->fixed_registers | checker->language->fixed_registers;
    choose_alternative(operands, constraints);
    for (uint32_t i = 0; i < operands->count; i++) {
        pin_register_variable(operands, i, &constraints[i]);
        constraints[i].registers = constraints[i].registers & ~fixed ?: constraints[i].registers;
        priorities[i] = priority_of(operands, operands->items[i], &constraints[i]);
    }
    for (uint32_t placed = 0; placed < operands->count; placed++) {
        uint32_t next = 0;
        for (uint32_t i = 1; i < operands->count; i++)
            next = priorities[i] < priorities[next] ? i : next;
        priorities[next] = UINT32_MAX;
        AstAsmOperand *operand = operands->items[next];
        if (report_fault(checker, operand,
                         place_operand(used, operands, operand, &constraints[next])))
            return false;
        used->placed |= operand->tied ? 0 : 1U << next;
    }
    return true;
}

bool asm_place_operands(Checker *checker, AstAsm *assembly, AsmOperands *operands) {
    for (uint32_t i = 0; i < operands->count; i++)
        if (report_fault(checker, operands->items[i],
                         read_direction(operands->items[i], i < operands->output_count)))
            return false;
    /* To clobber an input on a stack of registers is to pop it. */
    const AsmRules *rules = operands->rules;
    AsmRegisters lost = assembly->clobbered & ~rules->stack;
    RegisterUse used = {rules, lost, lost, assembly->clobbered & rules->stack, 0};
    if (!place_by_priority(checker, &used, operands))
        return false;
    for (uint32_t i = 0; i < operands->count; i++) {
        AstAsmOperand *operand = operands->items[i];
        if (operand->tied && report_fault(checker, operand, follow_tie(operands, operand)))
            return false;
    }
    for (uint32_t i = 0; i < operands->count; i++)
        if (!finish_operand(checker, operands->items[i]))
            return false;
    int choice = assembly->is_goto ? take_register(&used, rules->general, false, true) : 0;
    assembly->choice_register = (uint8_t)choice;
    if (choice >= 0 && fills_stack_top(operands))
        return true;
    REPORT(checker, assembly->template->location, BAD_ASM,
           choice < 0
               ? "it leaves no register for its jumps"
               : arena_printf(&checker->ast->arena, "its operands leave a gap on the %s's stack",
                              rules->stack_name));
    return false;
}
