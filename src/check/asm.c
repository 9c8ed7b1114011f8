/* GNU C's asm statements. Only a blank template is compiled: programs use one as a barrier, or to
 * hide a value from the optimizer.
 */
#include "check/checker.h"

static bool must_be_in_memory(const char *constraint) {
    return constraint[strspn(constraint, "=+&%moV<>")] == '\0';
}

static bool check_operand(Checker *checker, AstAsmOperand *operand, bool is_output) {
    const Name *constraint = check_string_text(checker, operand->constraint, "a constraint");
    AstExpr *value = operand->value = check_expr(checker, operand->value);
    if (!constraint || is_error(value))
        return false;
    if (is_output != (strpbrk(constraint->text, "=+") != NULL)) {
        REPORT(checker, operand->constraint->location, BAD_CONSTRAINT, constraint->text,
               is_output ? "an output needs '=' or '+'" : "an input may not have '=' or '+'");
        return false;
    }
    bool is_in_memory = must_be_in_memory(constraint->text);
    if (is_in_memory && (!value->is_lvalue || convert_bit_field_of(value)))
        REPORT(checker, value->location, BAD_CONSTRAINT, constraint->text,
               "the operand has no address");
    if (is_in_memory)
        convert_note_address_taken(value);
    else if (is_output)
        check_modifiable(checker, value);
    if (!is_in_memory)
        operand->value = convert_to_value(checker, value);
    return true;
}

/* An input whose constraint is a number, or a name in brackets, shares that output's place. */
static void tie(Checker *checker, const AstAsm *assembly, AstAsmOperand *input) {
    const char *constraint = input->constraint->string->bytes;
    const char *reference = strpbrk(constraint, "0123456789[");
    if (!reference)
        return;
    unsigned long index = 0, wanted = strtoul(reference, NULL, 10);
    for (input->tied = assembly->outputs; input->tied; input->tied = input->tied->next, index++) {
        const Name *name = input->tied->name;
        if (*reference != '[' ? index == wanted
                              : name && strncmp(reference + 1, name->text, name->length) == 0 &&
                                    reference[1 + name->length] == ']')
            return;
    }
    REPORT(checker, input->constraint->location, BAD_CONSTRAINT, constraint,
           "there is no such output");
}

void check_asm(Checker *checker, AstStmt *statement) {
    AstAsm *assembly = statement->assembly;
    const Name *template = check_string_text(checker, assembly->template, "an asm template");
    assembly->is_blank = !template || !template->text[strspn(template->text, " \t\n")];
    /* System headers have asm in inline functions. Lowering refuses those that are needed. */
    if (!assembly->is_blank && !(checker->function && checker->function->symbol->is_inline))
        REPORT(checker, statement->location, ASM_UNSUPPORTED);
    if (!checker->function && assembly->is_extended)
        REPORT(checker, statement->location, OUTSIDE_FUNCTION, "asm with operands");
    for (AstAsmOperand *output = assembly->outputs; output; output = output->next)
        check_operand(checker, output, true);
    for (AstAsmOperand *input = assembly->inputs; input; input = input->next)
        if (check_operand(checker, input, false))
            tie(checker, assembly, input);
    VECTOR_EACH (clobber, assembly->clobbers)
        check_string_text(checker, *clobber, "a clobber");
    VECTOR_EACH (label, assembly->labels)
        check_expr(checker, *label);
}
