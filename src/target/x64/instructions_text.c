/* Codes as the IR's text has them, such as "paddw 256 merge", and what the IR's verifier asks. */
#include "target/x64/private.h"

#include <ctype.h>
#include <strings.h>

static const struct {
    char word[8];
    X64Code bit;
} options[] = {{"256", X64_256},   {"512", X64_512},     {"merge", X64_MERGE},
               {"zero", X64_ZERO}, {"round", X64_ROUND}, {"memory", X64_MEMORY}};

static const char conditions[][20] = {
#define X(name) "IF_" #name,
    X64_CONDITIONS(X)
#undef X
};

static void write_lower_case(Buffer *out, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        buffer_char(out, (char)tolower(text[i]));
}

void x64_write_mnemonic(Buffer *out, X64Code code) {
    const char *name = x64_instruction(code)->name;
    write_lower_case(out, name, strcspn(name, "_"));
}

static void write_code(Buffer *out, X64Code code) {
    write_lower_case(out, x64_instruction(code)->name, strlen(x64_instruction(code)->name));
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (code & options[i].bit)
            buffer_printf(out, " %s", options[i].word);
    if (x64_code_has_condition(code)) {
        const char *word = conditions[x64_code_condition(code)];
        buffer_char(out, ' ');
        write_lower_case(out, word, strlen(word));
    }
}

static bool starts_with_word(const char *text, const char *word) {
    return strlen(word) == strcspn(text, " ") && strncasecmp(text, word, strlen(word)) == 0;
}

/* Gives 0 if there is no such option, or if the code already has one in its place. */
static X64Code option_named(const char *text, X64Code code) {
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (starts_with_word(text, options[i].word))
            return options[i].bit & ~code;
    for (uint32_t i = 0; i < X64_CONDITION_COUNT && !x64_code_has_condition(code); i++)
        if (starts_with_word(text, conditions[i]))
            return (i + 1) << X64_CONDITION_SHIFT;
    return 0;
}

static X64Code code_named(const char *text) {
    X64Code code = X64_INSTRUCTION_COUNT - 1;
    while (code && !starts_with_word(text, x64_instructions[code].name))
        code--;
    for (const char *space = text; code && (space = strchr(space, ' '));) {
        X64Code option = option_named(++space, code);
        code = option ? code | option : 0;
    }
    return code;
}

static bool suits(X64Code code, X64Operand operand, InstructionValue value, bool is_result) {
    if (!operand.place || !value.size)
        return !operand.place && !value.size;
    if (operand.place == X64_AT_MEM || operand.kind == X64_KIND_Q)
        return value.is_integer && value.size == 8;
    if (x64_kind_is_vector(operand.kind))
        return !value.is_integer;
    if (operand.kind == X64_KIND_MM || !value.is_integer)
        return false;
    if (operand.kind == X64_KIND_K)
        return true;
    uint32_t size = MAX(x64_register_size(code, operand.kind), 4);
    return is_result ? value.size == size : value.size >= size;
}

static bool has_effect(X64Code code, const X64Operand *operands, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (operands[i].place == X64_AT_MEM || operands[i].place == X64_AT_STORED)
            return true;
    return !count || !x64_result(code).place;
}

/* The conditions that follow from the shape's own operands, and that the selector can give. */
static bool can_have_condition(X64Code code) {
    X64Operand result = x64_shape(code)->result;
    return result.kind != X64_KIND_K && result.place != X64_AT_MEM && !(code & X64_MEMORY);
}

static bool is_well_typed(X64Code code, bool is_pure, InstructionValue result,
                          const InstructionValue *values, uint32_t count) {
    X64Operand operands[X64_MOST_OPERANDS];
    if (!~x64_needed_features(code) || x64_list_operands(code, operands) != count ||
        (is_pure && has_effect(code, operands, count)) ||
        (x64_code_has_condition(code) && !can_have_condition(code)))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (!suits(code, operands[i], values[i], false))
            return false;
    return suits(code, x64_result(code), result, true);
}

static bool needs_constant(X64Code code, uint32_t index) {
    X64Operand operands[X64_MOST_OPERANDS];
    if (index >= x64_list_operands(code, operands))
        return false;
    return operands[index].place == X64_AT_ROUNDING ||
           (operands[index].place == X64_AT_IMMEDIATE &&
            x64_shape(code)->immediate != X64_IMMEDIATE_COUNT);
}

const InstructionRules target_x64_instruction_rules = {write_code, code_named, is_well_typed,
                                                       needs_constant};
